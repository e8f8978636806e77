#!/bin/bash
# The Lounge, on Debian 12's ngIRCd, with made-up neighbours. Leaves seed/ and serve.py.
set -euo pipefail
command -v micromamba > /dev/null || { echo 'First install micromamba.' >&2; exit 1; }
micromamba create --quiet --yes --prefix "$PWD/venv" --override-channels --channel conda-forge \
  nodejs=26.8.2 > /dev/null
PATH=$PWD/venv/bin:$PATH
apt-get download -qq ngircd=26.1-1+deb12u1 libident 2> /dev/null
for file in *.deb; do dpkg -x "$file" package; done
# It names its IRC library by a Git commit. This is the library's release.
echo '{"overrides": {"irc-framework": "4.14.0"}}' > package.json
npm install --silent --prefix . --ignore-scripts --omit=optional thelounge@4.5.2
# Its update check has no setting. Nor has the wait before it saves, which would outlast a step.
server=node_modules/thelounge/dist/server
sed -i 's/versions.expiresAt > time/true/' $server/plugins/changelog.js
sed -i 's/}, 5000, { maxWait: 20000 })/}, 100)/' $server/client.js
mkdir -p seed/users
cat > seed/config.js <<'END'
module.exports = {
  host: '127.0.0.1', port: +process.env.PORT, lockNetwork: true, messageStorage: ['sqlite'],
  defaults: {name: 'Neighbours', host: '127.0.0.1', port: +process.env.IRC_PORT, tls: false},
};
END
node > seed/users/sam.json <<'END'
console.log(JSON.stringify({
  password: require('bcryptjs').hashSync('maple-river-42', 11), log: true,
  networks: [{
    uuid: '00000000-0000-4000-8000-000000000000', name: 'Neighbours', host: '127.0.0.1',
    nick: 'Sam', username: 'sam', realname: 'Sam Lee', tls: false,
    channels: ['#general', '#books', '#football', '#garden'].map(name => ({name})),
  }],
}));
END
cat > serve.py <<'END'
"""Starts both servers. The neighbours write once Sam has joined, and then stay connected."""
import os
import socket
import sqlite3
import subprocess
import time
from pathlib import Path

TOPICS = {"general": "Street party on Saturday at noon", "books": "This month we read Middlemarch",
          "football": "Five a side in the park", "garden": "Seeds and tools to share",
          "recipes": "What is for dinner"}
LINES = [
    ("Maria", "#general", "Good morning everyone"),
    ("Ben", "#general", "The bins go out on Wednesday this week"),
    ("Clara", "#general", "Has anyone seen a grey cat?"),
    ("Clara", "#books", "We meet at the library on Thursday at 7"),
    ("Maria", "#books", "Who can bring biscuits?"),
    ("Robin", "#football", "We lost again"),
    ("Ben", "#garden", "My ladder is in the green shed if anyone needs it"),
    ("Robin", "#garden", "I have spare tomato plants"),
    ("Maria", "#garden", "The water will be off until lunchtime"),
    ("Maria", "Sam", "Could you feed my fish on Sunday?"),
]
app = Path(__file__).parent
with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
Path("ngircd.conf").write_text(
    f"[Global]\nName=chat.example\nInfo=Neighbours\nListen=127.0.0.1\nPorts={port}\n"
    "MotdPhrase=Welcome\n[Limits]\nMaxConnectionsIP=0\nMaxPenaltyTime=0\nMaxNickLength=20\n"
    "PingTimeout=86400\n[Options]\nDNS=no\nIdent=no\nPAM=no\nIncludeDir=\n"
    + "".join(f"[Channel]\nName=#{name}\nTopic={topic}\n" for name, topic in TOPICS.items())
)
library = next(app.glob("package/**/libident.so.0")).parent
subprocess.Popen([app / "package/usr/sbin/ngircd", "-n", "-f", "ngircd.conf"],
                 env={"LD_LIBRARY_PATH": library})
people = {}
for name in ("Maria", "Ben", "Clara", "Robin"):
    while (link := socket.socket()).connect_ex(("127.0.0.1", port)):
        time.sleep(0.1)
    link.sendall(f"NICK {name}\r\nUSER {name.lower()} 0 * :{name}\r\n".encode())
    next(line for line in link.makefile() if " 376 " in line)  # the end of the greeting
    link.sendall(f"JOIN #{',#'.join(TOPICS)}\r\n".encode())
    people[name] = link
lounge = subprocess.Popen([app / "node_modules/.bin/thelounge", "start"],
                          env={**os.environ, "THELOUNGE_HOME": os.getcwd(), "IRC_PORT": str(port)})
next(line for line in link.makefile() if line.startswith(":Sam!") and "#garden" in line)
log = sqlite3.connect("logs/sam.sqlite3")
for count, (name, target, text) in enumerate(LINES, 1):
    people[name].sendall(f"PRIVMSG {target} :{text}\r\n".encode())
    while log.execute("select count(*) from messages where type = 'message'").fetchall() < [(count,)]:
        time.sleep(0.02)
while '"query"' not in Path("users/sam.json").read_text():
    time.sleep(0.05)
Path("ready").touch()
lounge.wait()
END
