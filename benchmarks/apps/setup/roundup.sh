#!/bin/bash
# The Roundup issue tracker with made-up issues. Its mail goes to a file. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet roundup==2.6.0
mkdir -p seed
venv/bin/roundup-admin -i seed install classic sqlite \
  tracker_web=http://127.0.0.1:1/desk/,tracker_name=Helpdesk,mail_domain=example.com,mail_host=127.0.0.1,mail_debug=mail.log \
  > /dev/null
venv/bin/roundup-admin -i seed initialise unused-admin-password
cd seed && ../venv/bin/python - <<'END'
from roundup import date, instance, password

tracker = instance.open(".")
db = tracker.open("admin")
for name in ("Sam Lee", "Robin Shaw", "Maria Costa"):
    user = name.split()[0].lower()
    db.user.create(username=user, realname=name, address=f"{user}@example.com", roles="User",
                   password=password.Password("maple-river-42", config=db.config))
for name in ("hardware", "network", "billing"):
    db.keyword.create(name=name)
for title, priority, owner, messages in [
    ("Printer jams on thick paper", "bug", None,
     [("maria", "It jams in the second tray."), ("robin", "A new roller arrives on Wednesday.")]),
    ("Wifi drops in the kitchen", "urgent", "maria", [("robin", "It drops every ten minutes.")]),
    ("Invoice shows the wrong month", "bug", "sam", [("maria", "It says June instead of July.")]),
    ("Order a standing desk", "wish", None, [("robin", "One for the front office, please.")]),
]:
    sent = [
        db.msg.create(author=author, content=text, date=date.Date(f"2024-05-0{day}.10:00"))
        for day, (author, text) in enumerate(messages, 1)
    ]
    db.issue.create(title=title, priority=priority, assignedto=owner, messages=sent, status="chatting")
db.commit()
db.close()
END
