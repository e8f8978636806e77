#!/bin/bash
# I Hate Money, with the made-up bills of a shared flat. It sends no mail. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet ihatemoney==7.2.1 flask==3.1.3 sqlalchemy==2.0.59
mkdir seed && cd seed
cat > app.py <<'END'
import logging
from pathlib import Path

from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.run import create_app


class Settings:
    SQLALCHEMY_DATABASE_URI = f"sqlite:///{Path('db.sqlite3').absolute()}"
    SECRET_KEY = "only-for-the-benchmark"
    SESSION_COOKIE_SECURE = ACTIVATE_DEMO_PROJECT = False
    MAIL_SUPPRESS_SEND = True


# It would ask a web service for exchange rates.
CurrencyConverter.get_rates = lambda self: dict.fromkeys(self.get_currencies(), 1.0)
logging.disable(logging.INFO)
app = create_app(Settings)
END
../venv/bin/python -B -W ignore - <<'END'
from datetime import date

from app import app
from ihatemoney.models import Bill, Person, Project, db
from werkzeug.security import generate_password_hash

with app.test_request_context():
    flat = Project(id="flat", name="Elm Street", contact_email="sam@example.com",
                   password=generate_password_hash("maple-river-42"), default_currency="XXX")
    people = {name: Person(name=name, project=flat) for name in ("Sam", "Robin", "Maria", "Ben")}
    db.session.add_all([flat, *people.values()])
    db.session.commit()
    for day, payer, what, amount, owers in [
        (2, "Sam", "Electricity", 96, people),
        (5, "Maria", "Groceries", 64, people),
        (9, "Robin", "Internet", 36, people),
        (12, "Ben", "Cinema tickets", 22, ["Ben", "Robin"]),
        (17, "Maria", "Vacuum cleaner", 140, people),
        (21, "Sam", "Pizza night", 48, people),
        (26, "Robin", "Light bulbs", 12, people),
    ]:
        db.session.add(Bill(what=what, amount=amount, date=date(2024, 5, day), bill_type="Expense",
                            payer_id=people[payer].id, owers=[people[name] for name in owers],
                            original_currency="XXX", project_default_currency="XXX"))
        db.session.commit()
END
