#!/bin/bash
# Backlog.md's task board for a made-up café. Without Git it contacts nobody. Leaves seed/.
set -euo pipefail
npm install --silent --prefix . --ignore-scripts backlog.md@1.52.0
PATH=$PWD/node_modules/.bin:$PATH
mkdir seed && cd seed
exec > /dev/null
backlog init 'Corner Cafe' --defaults --no-git --integration-mode none --auto-open-browser false
backlog milestone add 'Spring opening'
task() { backlog task create "$1" -s "$2" -a "$3" --priority "$4" -l "$5" -d "$6" "${@:7}"; }
task 'Paint the front door' 'To Do' maria low building 'Use the green paint from the cellar.'
task 'Order coffee beans' 'To Do' robin high supplies 'We need twelve kilos from Hill Roasters.'
task 'Print the new menus' 'In Progress' sam medium marketing 'Fifty copies on thick paper.' \
  --ac 'Check the prices' --ac 'Add the allergy notes' --ac 'Send the file to the printer'
task 'Fix the dishwasher' 'In Progress' robin high kitchen 'It leaks. The repair costs 140 pounds.'
task 'Buy a fax machine' 'To Do' sam low supplies 'One supplier still asks for faxes.'
task 'Renew the insurance' Done maria medium paperwork 'The policy runs for a year.'
task 'Hire a weekend waiter' 'To Do' maria medium staff 'Saturdays from nine to four.'
backlog doc create 'Opening hours'
echo 'We open at seven on weekdays. On Sundays we close at two.' >> backlog/docs/doc-1*.md
