#!/bin/sh
# Starts Chrome, Chromium, Edge or Brave with a debugging port. Takes the flags of `cdpagent launch`.
here=$(dirname "$0")
for program in "$here/../.venv/bin/cdpagent" cdpagent; do
    if command -v "$program" >/dev/null 2>&1; then
        exec "$program" launch "$@"
    fi
done
echo "cdpagent is not installed; run 'make run' in $here/.. first." >&2
exit 1
