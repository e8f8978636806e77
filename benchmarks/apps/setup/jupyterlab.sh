#!/bin/bash
# JupyterLab over a few made-up files, with no news, update check or autosave. Leaves seed/.
set -euo pipefail
python3 -m venv venv
venv/bin/pip install --quiet jupyterlab==4.7.0 ipykernel==7.4.0
mkdir -p venv/share/jupyter/lab/settings seed/files/reports && cd seed/files
cat > ../../venv/share/jupyter/lab/settings/overrides.json <<'END'
{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": false},
 "@jupyterlab/docmanager-extension:plugin": {"autosave": false}}
END
printf 'We follow the old plan until Friday.\nThe results look good.\nAsk Robin about the budget.\n' > notes.txt
echo 'Nothing here is needed.' > scratch.txt
echo 'Sales rose in March.' > reports/march.txt
printf 'name,city,orders\nAlice,Leeds,12\nBen,York,7\n' > customers.csv
../../venv/bin/python - <<'END'
import nbformat
from nbformat.v4 import new_code_cell, new_notebook

cells = [new_code_cell(code) for code in ("price = 12", "count = 31", "print(price * count)")]
kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), "sales.ipynb")
END
