#!/bin/bash
# Debian 12's DokuWiki, unpacked here so that no web server comes with it. Leaves seed/.
set -euo pipefail
needed=(php-cli php-xml php-mbstring php-geshi php-phpseclib php-random-compat libphp-simplepie
  libjs-jquery libjs-jquery-cookie libjs-jquery-ui)
if ! dpkg -s "${needed[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || { echo "First: sudo apt-get install ${needed[*]}" >&2; exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${needed[@]}" > /dev/null
fi
apt-get download -qq dokuwiki=0.0.20220731.a-2 2> /dev/null
dpkg -x dokuwiki_*.deb package
# The package's links expect to be installed at the root: some lead into it, some to libraries.
python3 - <<'END'
import os
from pathlib import Path

root = Path("package").absolute()
for link in [path for path in root.rglob("*") if path.is_symlink()]:
    target = os.path.normpath("/" / link.parent.relative_to(root) / link.readlink())
    link.unlink()
    if found := [path for path in (f"{root}{target}", target) if os.path.exists(path)]:
        link.symlink_to(found[0])
END
cp -rL package/usr/share/dokuwiki seed && cd seed
rm -rf conf data && cp -rL ../package/etc/dokuwiki conf
mkdir -p data/{attic,cache,index,locks,log,media,media_attic,media_meta,meta,pages,tmp}
echo '<?php define("DOKU_CONF", __DIR__ . "/../conf/");' > inc/preload.php
cat > conf/local.php <<'END'
<?php
$conf = array_merge($conf, [
  "title" => "Office Wiki", "savedir" => __DIR__ . "/../data", "useacl" => 1, "license" => "",
  "superuser" => "@admin", "updatecheck" => 0, "dnslookups" => 0, "jquerycdn" => 0,
]);
END
echo '* @ALL 8' > conf/acl.auth.php
# shellcheck disable=SC2016
php -r 'echo "sam:", password_hash("maple-river-42", PASSWORD_BCRYPT), ":Sam Lee:sam@example.com:user\n";' \
  > conf/users.auth.php
cat > data/pages/start.txt <<'END'
====== Office Wiki ======
Everything about the office is kept here.
  * [[handbook|Staff handbook]]
  * [[meeting_notes|Meeting notes]]
  * [[lunch_ideas|Lunch ideas]]
END
cat > data/pages/handbook.txt <<'END'
====== Staff handbook ======
These rules apply to everyone.
===== Holidays =====
You have 26 days of leave a year. Book them three weeks ahead.
===== Expenses =====
Hand in receipts within 30 days. The meal limit is 25 pounds a day.
===== Parking =====
Park behind the blue building. Visitors get a permit at reception.
===== Contacts =====
^ Team ^ Person ^ Extension ^
| Payroll | Clara Moss | 204 |
| Facilities | Ben Carter | 311 |
| Security | Grace Wood | 450 |
END
cat > data/pages/meeting_notes.txt <<'END'
====== Meeting notes ======
The next meeting is on Tuesday in the small room.

Bring the draft budget. Coffee is provided.
END
php bin/indexer.php --quiet 2> /dev/null
rm -rf data/cache/*
