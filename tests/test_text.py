"""A page cannot steer the terminal, or reorder what the user reads there or in the history."""

import logging
from datetime import UTC, datetime

from cdpagent.cli.output import show
from cdpagent.cli.service_log import DiscreetFormatter
from cdpagent.storage.history import Entry, StepEntry, Store

HOSTILE = "pay \u202e001\u202c \u2067to\u2069 \x1bשלום"
PLAIN = "pay 001 to שלום"


def test_in_the_terminal_and_the_log(capsys):
    show(HOSTILE)
    assert capsys.readouterr().out == f"{PLAIN}\n"
    assert DiscreetFormatter().format(logging.makeLogRecord({"msg": HOSTILE})) == PLAIN


def test_in_the_history():
    now, store = datetime.now(UTC), Store()
    step = StepEntry(action="click", say=HOSTILE, ok=True, problem=None, site="", seconds=1)
    entry = Entry(started=now, status="failed", heard=HOSTILE, reason=HOSTILE, steps=[step])
    store.write(name := store.new_name(now), entry)
    assert (store.folder / name).read_text("utf-8").count(PLAIN) == 3
