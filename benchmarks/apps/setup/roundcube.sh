#!/bin/bash
# Debian 12's Roundcube, unpacked here so that no web server comes with it. Leaves seed/.
set -euo pipefail
needed=(php-cli php-xml php-mbstring php-intl php-sqlite3 php-pear php-auth-sasl php-mail-mime
  php-net-smtp php-masterminds-html5 php-guzzlehttp-guzzle libjs-bootstrap4 libjs-jquery
  libjs-jquery-minicolors libjs-jquery-ui libjs-jstimezonedetect)
if ! dpkg -s "${needed[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || { echo "First: sudo apt-get install ${needed[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${needed[@]}" > /dev/null
fi
# Debian withdraws a revision at each security update, so only the makers' version is pinned.
apt-get download -qq 'roundcube-core=1.6.5+*' 2> /dev/null
dpkg -x roundcube-core_*.deb package
python3 -m venv venv
venv/bin/pip install -q aiosmtpd==1.4.6 pymap==0.36.7 pysasl==1.2.0
# The package's links expect to be installed at the root: some lead into it, some to libraries.
python3 - <<'END'
import os
from pathlib import Path

root = Path("package").absolute()
for link in [path for path in root.rglob("*") if path.is_symlink()]:
    target = os.path.normpath("/" / link.parent.relative_to(root) / link.readlink())
    link.unlink()
    if found := [path for path in (f"{root}{target}", target) if os.path.lexists(path)]:
        link.symlink_to(found[0])
END
cp -rL package/usr/share/roundcube web
sed -i "s|'/var/lib/roundcube/'|'$PWD/web/'|" web/program/include/iniset.php
rm -rf web/config && cp -rL package/etc/roundcube web/config
cat > web/config/config.inc.php <<'END'
<?php
$data = getenv("DATA");
$config = [
  "db_dsnw" => "sqlite:///$data/db.sqlite3", "temp_dir" => "$data/temp", "log_dir" => "$data/temp",
  "imap_host" => getenv("IMAP"), "smtp_host" => getenv("SMTP"), "smtp_user" => "", "smtp_pass" => "",
  "des_key" => "made-up-for-a-benchmark!", "plugins" => [], "enable_spellcheck" => false,
  "message_sort_col" => "date",
];
END
cat > serve.py <<'END'
"""Roundcube, an IMAP server, and an SMTP server that only files mail in delivered/."""
import asyncio, os, socket, subprocess, time
from aiosmtpd.handlers import Mailbox
from aiosmtpd.smtp import SMTP

smtp = socket.create_server(("127.0.0.1", 0))
with socket.create_server(("127.0.0.1", 0)) as probe:
    imap = probe.getsockname()
subprocess.Popen(
    f"pymap --host 127.0.0.1 --port {imap[1]} --no-tls --no-service managesieve maildir --layout fs .".split()
)
while socket.socket().connect_ex(imap):
    time.sleep(0.1)
own = {"IMAP": "%s:%d" % imap, "SMTP": "%s:%d" % smtp.getsockname(), "DATA": os.getcwd()}
subprocess.Popen(
    ["php", "-d", "display_errors=0", "-S", f"127.0.0.1:{os.environ['PORT']}"],
    cwd=f"{os.environ['APP']}/web",
    env=os.environ | own,
)
loop, sink = asyncio.new_event_loop(), Mailbox("delivered")
loop.run_until_complete(loop.create_server(lambda: SMTP(sink, hostname="mail.test", loop=loop), sock=smtp))
loop.run_forever()
END
mkdir -p seed/temp && cd seed
../venv/bin/python - <<'END'
import sqlite3
from email.message import EmailMessage
from pathlib import Path
from pysasl.hashing import BuiltinHash

FOLDERS = ["Drafts", "Sent", "Junk", "Trash", "Receipts", "Family"]
INBOX = [  # the name that judges use, sender, subject, flags, text
    ("library", "City Library", "Your books are due soon", "S", "Please return your two books by 21 March."),
    ("receipt", "Corner Books", "Receipt for your order", "S", "Thank you for your order. The total was 42 pounds."),
    ("photos", "Grace Wood", "Holiday photos", "S", "I have printed the photos from the coast. Come and see them."),
    ("offer", "Garden World", "Spring sale starts today", "S", "All seeds and pots are half price this week."),
    ("boiler", "Ben Carter", "Boiler repair", "S", "Hello Sam,\n\nThe engineer comes on Monday morning. The repair will cost 85 pounds.\n\nBen"),
    ("dentist", "Park Dental", "Appointment reminder", "", "Dear Sam,\n\nYour appointment is on Thursday 19 March at 10:30.\n\nPlease bring your insurance card."),
    ("lunch", "Clara Moss", "Lunch on Friday?", "", "Hi Sam,\n\nAre you free for lunch on Friday? We could try the noodle bar.\n\nClara"),
]
Path("pymap-etc-passwd").write_text("sam:x::::mail:\n")
Path("pymap-etc-shadow").write_text(f"sam:{BuiltinHash(rounds=1).hash('maple-river-42')}:::::::\n")
for folder in ["", *FOLDERS]:
    for part in ("cur", "new", "tmp"):
        Path("mail", folder, part).mkdir(parents=True)
Path("mail/subscriptions").write_text("".join(f"{one}\n" for one in FOLDERS))
for day, (name, sender, subject, flags, text) in enumerate(INBOX, 2):
    message = EmailMessage()
    message["From"] = f"{sender} <{sender.split()[0].lower()}@example.com>"
    message["To"], message["Subject"] = "Sam Lee <sam@example.com>", subject
    message["Date"], message["Message-ID"] = f"{day} Mar 2026 09:15 +0000", f"<{name}@seed.test>"
    message.set_content(text)
    Path(f"mail/cur/177000000{day}.{name}:2,{flags}").write_bytes(bytes(message))

database = sqlite3.connect("db.sqlite3")
database.executescript(Path("../web/SQL/sqlite.initial.sql").read_text())
database.execute("insert into users (username, mail_host) values ('sam', '127.0.0.1')")
database.execute("""insert into identities (user_id, standard, name, email)
    values (1, 1, 'Sam Lee', 'sam@example.com')""")
for name in ("Ben Carter", "Clara Moss", "Grace Wood"):
    first, last = name.split()
    email = f"{first.lower()}@example.com"
    card = f"BEGIN:VCARD\nVERSION:3.0\nN:{last};{first};;;\nFN:{name}\nEMAIL;TYPE=INTERNET;TYPE=HOME:{email}\nEND:VCARD"
    database.execute(
        "insert into contacts (user_id, name, firstname, surname, email, vcard, words) values (1, ?, ?, ?, ?, ?, ?)",
        (name, first, last, email, card, f" {name} {email}".lower()),
    )
database.commit()
END
