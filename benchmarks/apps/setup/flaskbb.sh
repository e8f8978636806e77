#!/bin/bash
# FlaskBB, with the made-up forum of a cycling club. It sends no mail. Leaves seed/.
set -euo pipefail
command -v micromamba > /dev/null || { echo 'First install micromamba.' >&2; exit 1; }
micromamba create --quiet --yes --prefix "$PWD/venv" --override-channels --channel conda-forge \
  python=3.14 pip > /dev/null
venv/bin/pip install --quiet flaskbb==2.2.0 flaskbb-plugin-conversations==2.0.2 flask==3.1.3 \
  sqlalchemy==2.0.59 wtforms==3.2.1 pluggy==1.6.0
# This release lets members start topics only in forums that are locked.
sed -i 's/return self._is_forum_locked()/return not self._is_forum_locked()/' \
  venv/lib/python3.14/site-packages/flaskbb/utils/requirements.py
PATH=$PWD/venv/bin:$PATH
mkdir seed && cd seed
cat > flaskbb.cfg <<'END'
import os

SQLALCHEMY_DATABASE_URI = f"sqlite:///{os.getcwd()}/db.sqlite3"
WHOOSHEE_DIR = f"{os.getcwd()}/index"
SECRET_KEY = "only-for-the-benchmark"
ALLOWED_HOSTS = ["127.0.0.1"]
MAIL_SUPPRESS_SEND = True
USE_DEFAULT_LOGGING = RATELIMIT_ENABLED = False
CELERY_CONFIG = {"broker_url": "memory://", "result_backend": "cache+memory://"}
END
cat > app.py <<'END'
import os

from flaskbb import create_app

app = create_app(os.path.abspath("flaskbb.cfg"), os.getcwd())
END
flaskbb --config "$PWD/flaskbb.cfg" --instance "$PWD" install --force --no-plugins \
  --username admin --email admin@example.com --password maple-river-42 > ../install.log 2>&1
python -B -W ignore - <<'END'
from uuid import uuid4

from app import app
from conversations.models import Conversation, Message
from flaskbb.extensions import db
from flaskbb.forum.models import Category, Forum, Post, Topic
from flaskbb.management.models import Setting
from flaskbb.utils.populate import create_user

with app.test_request_context():
    db.create_all()
    Setting.update({"project_title": "Cycling Club", "project_subtitle": "Rides, repairs and cake"})
    people = {name: create_user(name, "maple-river-42", f"{name.lower()}@example.com", "member")
              for name in ("Sam", "Maria", "Ben", "Clara")}
    category = Category(title="Club", position=1).save()
    for position, (title, topics) in enumerate({
        "Rides": {
            "Sunday ride to the coast": [
                ("Maria", "We leave from the station at 9:30. The route is 42 miles."),
                ("Ben", "I will bring a pump.")],
            "Evening loop for beginners": [("Sam", "We meet on Tuesday outside the library.")],
        },
        "Repairs": {
            "Squeaky brakes": [("Ben", "My brakes squeal in the rain. Any ideas?"),
                               ("Clara", "Clean the rims with vinegar.")],
            "Best winter tyres": [("Clara", "Which ones get the fewest punctures?")],
        },
        "For sale": {
            "Child seat": [("Clara", "Hardly used. I am asking 25 pounds.")],
            "Cheap watches": [("Ben", "Amazing deals on watches, today only!")],
        },
    }.items()):
        forum = Forum(title=title, category_id=category.id, position=position).save()
        for subject, ((author, text), *replies) in topics.items():
            topic = Topic(title=subject)
            topic.save(user=people[author], forum=forum, post=Post(content=text))
            for author, text in replies:
                Post(content=text).save(user=people[author], topic=topic)
    for author, subject, text in [("Ben", "Spare helmet", "Found it, thanks anyway."),
                                  ("Maria", "Club dinner", "It is at the Red Lion. Are you coming?")]:
        sam, sender = people["Sam"].id, people[author].id
        Conversation(subject=subject, shared_id=uuid4(), user_id=sam, to_user_id=sam, unread=True,
                     from_user_id=sender).save(Message(message=text, user_id=sender))
END
