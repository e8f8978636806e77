#!/bin/bash
# conda-forge's Gitea, with the made-up repositories of a garden club. Needs Git. Leaves seed/.
set -euo pipefail
command -v micromamba > /dev/null || { echo 'First install micromamba.' >&2; exit 1; }
micromamba create --quiet --yes --prefix "$PWD/package" --override-channels --channel conda-forge \
  --no-deps gitea=1.25.5 > /dev/null
# Gitea does not run as root, and no other user may be able to reach this folder.
seed=$PWD/seed work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/data/custom/conf"
cp package/bin/gitea "$work/data"
cd "$work/data"
cat > run <<'END'
#!/bin/bash
# Gitea with this folder's data, on $PORT. $HOME is the temporary folder that holds this one.
sed -Ei "/^WORK_PATH/d; /^(HTTP_PORT|ROOT_URL)/s/[0-9]+$/$PORT/" custom/conf/app.ini
[ "$(id -u)" = 0 ] || exec ./gitea "$@"
chown -R nobody "$PWD" && chown nobody "$(dirname "$PWD")"
USER=nobody exec setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups ./gitea "$@"
END
chmod +x run
cat > custom/conf/app.ini <<'END'
APP_NAME = Garden Club
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = 1
ROOT_URL = http://127.0.0.1:1
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[service]
DISABLE_REGISTRATION = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
END
PORT=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
export PORT HOME=$work
exec > /dev/null
./run migrate
for name in 'Sam Lee' 'Robin Shaw' 'Maria Costa'; do
  user=${name% *}
  ./run admin user create --username "${user,,}" --fullname "$name" --email "${user,,}@example.com" \
    --password maple-river-42 --must-change-password=false
done
./run web 2>&1 &
server=$!
trap 'kill "$server" 2> /dev/null || true; rm -rf "$work"' EXIT
python3 - <<'END'
import json
import os
import socket
import time
from base64 import b64encode
from urllib.request import ProxyHandler, Request, build_opener

port = int(os.environ["PORT"])
for _ in range(300):
    with socket.socket() as probe:
        if not probe.connect_ex(("127.0.0.1", port)):
            break
    time.sleep(0.2)


def api(path, user="sam", method="POST", **fields):
    login = b64encode(f"{user}:maple-river-42".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    request = Request(f"http://127.0.0.1:{port}/api/v1/{path}", json.dumps(fields).encode(), headers, method=method)
    build_opener(ProxyHandler({})).open(request, timeout=60).close()


def write(repository, name, text, user="sam", **more):
    api(f"repos/{repository}/contents/{name}", user, content=b64encode(text.encode()).decode(), **more)


api("user/repos", name="handbook", description="How the club works")
api("user/repos", "maria", name="recipes", description="What to cook with the harvest")
write("sam/handbook", "README.md", "# Club handbook\n\nMembership costs 35 pounds a year.\n", message="Start the handbook")
write("sam/handbook", "watering.txt", "Water the greenhouse every Monday before noon.\n", message="Add the watering rota")
write("maria/recipes", "README.md", "# Pumpkin soup\n\nSimmer it for 25 minutes.\n", "maria", message="Add the soup")
here = "repos/sam/handbook"
for user in ("robin", "maria"):
    api(f"{here}/collaborators/{user}", method="PUT", permission="write")
for name, colour in [("urgent", "#ee0701"), ("repairs", "#84b6eb"), ("question", "#cc317c")]:
    api(f"{here}/labels", name=name, color=colour)
for user, title, body, labels in [
    ("maria", "Shed roof is leaking", "Rain comes in above the workbench.", [2]),
    ("robin", "Order more compost", "We are down to the last two bags.", []),
    ("maria", "Gate lock is stuck", "The key no longer turns.", [1, 2]),
    ("sam", "Plan the spring fair", "We need stalls and a date.", []),
    ("robin", "Can we keep bees", "There is room behind the pond.", [3]),
]:
    api(f"{here}/issues", user, title=title, body=body, labels=labels)
    time.sleep(1)  # the list is sorted by whole seconds
api(f"{here}/issues/3/comments", "robin", body="The locksmith is coming on Thursday.")
write("sam/handbook", "parking.txt", "Park beside the north gate.\n", "robin", message="Add parking rules", new_branch="parking")
api(f"{here}/pulls", "robin", title="Add parking rules", body="Visitors keep blocking the lane.", head="parking", base="main")
END
./run manager flush-queues
kill "$server"
wait "$server" || true
# Its Git hooks name the folder that they were made in.
cat > serve <<'END'
#!/bin/bash
./run admin regenerate hooks && exec ./run web
END
chmod +x serve
rm -rf data/sessions
cp -r . "$seed"
