#!/bin/bash
# django-helpdesk, with the made-up tickets of a small office. It sends no mail. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet django-helpdesk==2.6.1 django==5.2.20 djangorestframework==3.18.3
# Charts and the sorting of checklists would load scripts from other hosts.
sed -Ei '\#<script src="https://[^"]*"></script>#d' \
  venv/lib/python3*/site-packages/helpdesk/templates/helpdesk/*.html
PATH=$PWD/venv/bin:$PATH
mkdir seed && cd seed
django-admin startproject office .
cat >> office/settings.py <<'END'
INSTALLED_APPS += ["django.contrib.sites", "django.contrib.humanize", "rest_framework", "helpdesk"]
SITE_ID = 1
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = "/dashboard/"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
HELPDESK_TEAMS_MODE_ENABLED = False
HELPDESK_TICKETS_TIMELINE_ENABLED = False
END
cat >> office/urls.py <<'END'
from django.urls import include

urlpatterns.append(path("", include("helpdesk.urls")))
END
python manage.py migrate --verbosity 0
python manage.py shell --verbosity 0 <<'END'
from django.contrib.auth.models import User
from helpdesk.models import KBCategory, KBItem, Queue, Ticket

users = {}
for first, last in [("Sam", "Lee"), ("Robin", "Shaw"), ("Maria", "Costa")]:
    name = first.lower()
    users[name] = User.objects.create_user(
        name, f"{name}@example.com", "maple-river-42", first_name=first, last_name=last, is_staff=True
    )
computers, building = (
    Queue.objects.create(title=name, slug=name.lower(), allow_public_submission=True)
    for name in ("Computers", "Building")
)
for title, text, queue, sender, owner, priority in [
    ("Printer keeps jamming", "The printer on the second floor jams on every third page.", computers, "nina", "sam", 3),
    ("Heating is too low", "It is only 16 degrees in the meeting room.", building, "oliver", "robin", 2),
    ("Laptop for the new starter", "Priya joins the sales team on Monday and needs a laptop.", computers, "helen", "sam", 3),
    ("Kitchen tap is dripping", "The cold tap drips all day.", building, "oliver", None, 4),
    ("Cannot open the shared calendar", "It says that I have no permission.", computers, "tom", None, 3),
    ("Win a free cruise", "Reply today to claim your prize.", computers, "offers", None, 5),
    ("Broken chair in reception", "One of its wheels has come off.", building, "nina", "maria", 4),
    ("Projector shows no picture", "The lamp is on but the screen stays blue.", computers, "tom", "sam", 2),
]:
    Ticket.objects.create(
        title=title, description=text, queue=queue, submitter_email=f"{sender}@example.com",
        assigned_to=users.get(owner), priority=priority,
    )
for ticket, user, text in [
    (1, "robin", "The new roller costs 24 pounds."),
    (2, "robin", "The engineer is coming on Thursday."),
]:
    Ticket.objects.get(id=ticket).followup_set.create(title="Comment", comment=text, user=users[user], public=True)
checklist = Ticket.objects.get(id=3).checklists.create(name="First day")
for position, text in enumerate(["Order the laptop", "Create an email account", "Print a door badge"], 1):
    checklist.tasks.create(description=text, position=position)
category = KBCategory.objects.create(
    name="Office guide", title="Office guide", slug="guide", description="Common questions about the office."
)
for title, question, answer in [
    ("Guest wifi", "How do visitors get online?", "The guest network is called Harbour. Reception has the code."),
    ("Parking", "Where can I park?", "Staff park behind the warehouse. A permit costs 12 pounds a month."),
]:
    KBItem.objects.create(category=category, title=title, question=question, answer=answer)
END
