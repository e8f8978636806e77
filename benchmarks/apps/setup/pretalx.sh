#!/bin/bash
# pretalx, with the made-up programme of a gardening festival. It sends no mail and does not check
# for updates. The schedule's editor, which needs a build, is left out. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet pretalx==2025.2.2 django==5.2.20
PATH=$PWD/venv/bin:$PATH
mkdir seed && cd seed
cat > festival.py <<'END'
import os
from pathlib import Path

os.environ["PRETALX_DATA_DIR"] = os.getcwd()
os.environ["PRETALX_SITE_URL"] = f"http://127.0.0.1:{os.environ['PORT']}"
os.environ["PRETALX_DEBUG"] = "False"
from pretalx.settings import *

STATIC_ROOT = Path(os.environ["APP"], "static")
STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
VITE_IGNORE = True
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
END
export APP=${PWD%/*} PORT=1 DJANGO_SETTINGS_MODULE=festival
python -m django collectstatic --no-input --verbosity 0 > ../install.log
python -m django migrate --verbosity 0 >> ../install.log
python - >> ../install.log <<'END'
import datetime

import django

django.setup()
from django_scopes import scope, scopes_disabled
from pretalx.common.models.settings import GlobalSettings
from pretalx.event.models import Event, Organiser, Team
from pretalx.person.models import SpeakerProfile, User
from pretalx.schedule.models import Room
from pretalx.submission.models import Submission, SubmissionType, Tag, Track

settings = GlobalSettings().settings
settings.update_check_enabled, settings.update_check_ack = False, True


def person(name):
    email = f"{name.split()[0].lower()}@example.com"
    return User.objects.create_user(email=email, name=name, password="maple-river-42")


with scopes_disabled():
    sam = person("Sam Lee")
    club = Organiser.objects.create(name="Harbour Gardeners", slug="harbour")
    rights = ["create_events", "change_teams", "change_organiser_settings", "change_event_settings",
              "change_submissions"]
    Team.objects.create(
        organiser=club, name="Committee", all_events=True, is_reviewer=True,
        **{f"can_{one}": True for one in rights},
    ).members.add(sam)
    day = datetime.date(datetime.date.today().year + 2, 6, 12)
    event = Event.objects.create(
        organiser=club, name="Garden Festival", slug="garden", email="festival@example.com",
        date_from=day, date_to=day, is_public=True,
    )
with scope(event=event):
    talk = event.cfp.default_type
    workshop = SubmissionType.objects.create(event=event, name="Workshop", default_duration=90)
    food, wildlife = (
        Track.objects.create(event=event, name=name, color=colour)
        for name, colour in [("Food", "#aa5500"), ("Wildlife", "#227744")]
    )
    for at, (name, seats) in enumerate([("Main Hall", 180), ("Greenhouse", 25), ("Old Shed", 12)]):
        Room.objects.create(event=event, name=name, capacity=seats, position=at)
    for name in ("Beginners", "Outdoors"):
        Tag.objects.create(event=event, tag=name, color="#336699")
    for code, title, abstract, speaker, kind, track, state in [
        ("TOMATO", "Tomatoes on a balcony", "Grow a heavy crop in three small pots.", "Nina Patel", talk, food, "submitted"),
        ("HONEY3", "Keeping bees", "A first year with one hive.", "Oliver Grant", talk, wildlife, "submitted"),
        ("PONDS3", "Build a pond", "Dig and line a pond for frogs.", "Maria Costa", workshop, wildlife, "accepted"),
        ("WORMS3", "Compost made easy", "Turn kitchen scraps into soil.", "Tom Reed", talk, food, "confirmed"),
        ("MONEY3", "Get rich quick", "My secret method.", "Robin Shaw", talk, food, "submitted"),
        ("APPLES", "Pruning apple trees", "Bring your own gloves.", "Helen Ward", workshop, food, "submitted"),
    ]:
        user = person(speaker)
        SpeakerProfile.objects.create(event=event, user=user, biography="Has kept an allotment for ten years.")
        proposal = Submission.objects.create(
            event=event, code=code, title=title, abstract=abstract, submission_type=kind, track=track, state=state
        )
        proposal.speakers.add(user)
        proposal.update_talk_slots()
    Submission.objects.get(code="HONEY3").comments.create(user=sam, text="Oliver can only come in the afternoon.")
END
