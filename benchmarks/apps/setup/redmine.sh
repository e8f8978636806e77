#!/bin/bash
# Debian 12's Redmine, unpacked here so that it needs no system database, with the made-up projects
# of a village hall. It sends no mail. Leaves seed/.
set -euo pipefail
# Debian withdraws a release at each security update, so only the series is pinned.
download() { apt-get download -qq 'redmine=5.0.*' 2> /dev/null; }
download || { apt-get update -qq && download; }
mapfile -t needed < <(dpkg-deb -f redmine_*.deb Depends | grep -oE '\b(ruby|libjs)-[a-z0-9.-]+')
needed+=(ruby ruby-sqlite3 ruby-webrick)
if ! dpkg -s "${needed[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || { echo "First: sudo apt-get install ${needed[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${needed[@]}" > /dev/null
fi
dpkg -x redmine_*.deb package
ln -s /usr/share/{javascript,ruby-jquery-rails} package/usr/share
rm package/usr/share/redmine/{config/database.yml,Gemfile.lock,instances}
cp -rL package/usr/share/redmine site
mkdir seed
export DATA=$PWD/seed RAILS_ENV=production REDMINE_LANG=en SECRET_KEY_BASE=made-up
cd site
echo "gem 'sqlite3'; gem 'webrick'" > Gemfile.local
mkdir -p instances/default/config
cat > instances/default/config/database.yml <<'END'
production:
  adapter: sqlite3
  database: <%= ENV["DATA"] %>/db.sqlite3
  timeout: 10000
END
cat > config/additional_environment.rb <<'END'
config.action_mailer.perform_deliveries = false
config.logger = Logger.new(nil)
END
BUNDLE_SILENCE_ROOT_WARNING=1 bundle install --local --quiet
bundle exec ruby -W0 - <<'END'
require "./config/environment"
ActiveRecord::Migration.verbose = false
ActiveRecord::Base.connection.migration_context.migrate
END
bundle exec ruby -W0 - <<'END'
require "./config/environment"
Redmine::DefaultData::Loader.load("en")
Setting.app_title = "Village Hall"
Setting.login_required = "1"
Setting.self_registration = "0"
Setting.notified_events = []
Tracker.find(1).update!(name: "Repair")
Tracker.find(2).update!(name: "Improvement")
Tracker.find(3).update!(name: "Question")
sam, robin, maria = ["Sam Lee", "Robin Shaw", "Maria Costa"].map do |name|
  first, last = name.split
  User.create!(login: first.downcase, firstname: first, lastname: last, language: "en",
    mail: "#{first.downcase}@example.com", password: "maple-river-42").tap do |user|
    user.pref.auto_watch_on = []
    user.pref.save!
  end
end
User.current = sam
hall, fair = { "hall" => "Hall Renovation", "fair" => "Summer Fair" }.map do |key, name|
  project = Project.create!(name: name, identifier: key,
    enabled_module_names: %w[issue_tracking time_tracking news wiki calendar])
  [sam, robin, maria].each { |user| Member.create!(project: project, user: user, roles: [Role.givable.first]) }
  project
end
[
  [hall, 1, "Roof leaks above the stage", "Water comes in on the left side when it rains.", sam, "High"],
  [hall, 2, "Paint the entrance", "Use the green paint from the shed.", robin, "Normal"],
  [hall, 1, "Boiler makes a noise", "It bangs every morning.", nil, "Urgent"],
  [hall, 2, "New curtains", "The old ones have faded.", maria, "Low"],
  [hall, 3, "Test entry", "Please ignore this.", nil, "Normal"],
  [hall, 1, "Loose floorboard", "It is just inside the kitchen.", sam, "Normal"],
  [fair, 3, "Book the band", "They need a power socket.", robin, "Normal"],
  [fair, 3, "Order raffle tickets", "Five hundred should do.", maria, "Normal"],
].each do |project, tracker, subject, text, owner, priority|
  Issue.create!(project: project, tracker_id: tracker, subject: subject, description: text,
    author: maria, assigned_to: owner, priority: IssuePriority.find_by!(name: priority))
end
{ 1 => "The roofer quoted 850 pounds.", 7 => "The band can play from three until five." }.each do |id, text|
  issue = Issue.find(id)
  issue.init_journal(robin, text)
  issue.save!
end
TimeEntryActivity.first.update!(name: "Planning")
TimeEntryActivity.last.update!(name: "Building work")
page = WikiPage.new(wiki: hall.reload.wiki, title: "Wiki")
page.save_with_content(WikiContent.new(author: maria,
  text: "The hall is open on Tuesday and Saturday.\n\nThe spare key is kept at the post office."))
END
