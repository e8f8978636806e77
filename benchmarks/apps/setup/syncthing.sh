#!/bin/bash
# conda-forge's Syncthing, with the made-up folders and devices of a household. It looks for no
# other device and reports to nobody. Leaves seed/.
set -euo pipefail
command -v micromamba > /dev/null || { echo 'First install micromamba.' >&2; exit 1; }
micromamba create --quiet --yes --prefix "$PWD/package" --override-channels --channel conda-forge \
  --no-deps syncthing=2.0.15 > /dev/null
generate() { package/bin/syncthing generate --no-port-probing --home "$@" > /dev/null; }
generate seed/settings --gui-user sam --gui-password maple-river-42
for device in laptop phone tablet; do generate "others/$device"; done
python3 <<'END'
import copy
import json
import xml.etree.ElementTree as xml
from pathlib import Path

tree = xml.parse("seed/settings/config.xml")
root = tree.getroot()
options = root.find("options")
for name, value in {
    "listenAddress": "tcp://127.0.0.1:0", "globalAnnounceServer": "", "stunServer": "",
    "globalAnnounceEnabled": "false", "localAnnounceEnabled": "false", "relaysEnabled": "false",
    "natEnabled": "false", "startBrowser": "false", "urAccepted": "-1", "urSeen": "3", "urURL": "",
    "autoUpgradeIntervalH": "0", "releasesURL": "", "crashReportingEnabled": "false",
    "crashReportingURL": "",
}.items():
    options.find(name).text = value
for notice in options.findall("unackedNotificationID"):
    options.remove(notice)
root.find("defaults/folder").set("path", "~")
own = root.find("device")
own.set("name", "Study Computer")
ids = {"own": own.get("id")}
for key, name in [("laptop", "Work Laptop"), ("phone", "Robin Phone"), ("tablet", "Old Tablet")]:
    ids[key] = xml.parse(f"others/{key}/config.xml").find("device").get("id")
    device = copy.deepcopy(own)
    device.attrib.update(id=ids[key], name=name)
    root.append(device)
for label, shared, paused, files in [
    ("Documents", ["laptop"], False, ["lease.txt", "insurance.txt", "passport.txt"]),
    ("Holiday Photos", ["phone"], False, [f"beach-{number}.txt" for number in range(7)]),
    ("Music", ["laptop"], True, ["playlist.txt"]),
    ("School Work", [], False, ["essay.txt", "timetable.txt"]),
]:
    key = label.split()[0].lower()
    ids[key] = key
    folder = copy.deepcopy(root.find("defaults/folder"))
    folder.attrib.update(id=key, label=label, path=f"~/{label}")
    folder.find("paused").text = str(paused).lower()
    for device in shared:
        xml.SubElement(folder, "device", id=ids[device])
    root.append(folder)
    place = Path("seed/home", label)
    (place / ".stfolder").mkdir(parents=True)
    for name in files:
        (place / name).write_text(f"Made-up {name}\n")
tree.write("seed/settings/config.xml")
Path("seed/names.json").write_text(json.dumps({value: key for key, value in ids.items()}))
END
