#!/bin/bash
# TiddlyWiki's server edition with a few made-up notes. Leaves seed/.
set -euo pipefail
npm install --silent --prefix . --ignore-scripts tiddlywiki@5.4.1
node_modules/.bin/tiddlywiki seed --init server > /dev/null
mkdir -p seed/tiddlers && cd seed/tiddlers
note() { printf 'title: %s\ntags: %s\nmodified: 20240501100000000\n\n%b' "$1" "$2" "$3" > "${1//[^A-Za-z]/}.tid"; }
note '$:/SiteTitle' '' 'Home notes'
note '$:/DefaultTiddlers' '' '[[Shopping list]] [[Garden plan]]'
note 'Shopping list' errands 'Buy milk, brown bread and six eggs.'
note 'Garden plan' outdoors 'Plant the beans in April. The shed needs paint.'
note 'Old receipts' errands 'These are all in the attic.'
note 'Boiler service' house 'The engineer comes on Monday at nine. The service costs 85 pounds.'
note 'Phone numbers' house '|!Who |!Number |\n|Dentist |555 0141 |\n|Plumber |555 0178 |'
