"""Routines' files, and the rows of a CSV file."""

import pytest

from cdpagent.cli.replaying import EachRow
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.planners.routine.wording import summaries
from cdpagent.storage.routines import Routines
from cdpagent.storage.rows import read_rows

CLAIM = """version = 1
start = "https://pay.example/new"

[[step]] # mine
do = "type"
text = 40
ask = "amount"
target = {label = "Amount"}

[[step]]
do = "click"
target = {role = "button", label = "Send"}
"""


@pytest.fixture
def store(home):
    (home / "routines").mkdir(parents=True)
    (home / "routines/claim.toml").write_text(CLAIM.replace("\n", "\r\n"), "utf-8-sig")
    return Routines()


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('"click"', '"clik"', 10),
        ('"click"', "click", 11),
        ('label = "Send"', 'lable = "Send"', 12),
        ('"click"', '"click"\nref = 3', 10),
        ('"click"', '"click"\ncount = 9', 12),
        ('ask = "amount"', 'paste = "total"', 7),
    ],
)
def test_a_damaged_file_is_named_with_its_line_and_spoils_no_other(store, old, new, line):
    (store.folder / "bad.toml").write_text(CLAIM.replace(old, new))
    bad, good = summaries()
    assert "bad.toml" in bad["problem"] and f"line {line}" in bad["problem"]
    assert good["steps"] == ["type the amount in Amount", "click Send"]


def test_nothing_is_lost_by_a_change_a_rename_or_a_deletion(store):
    routine = store.read("Claim")
    store.change("claim", routine, {0: routine.step[0].model_copy(update={"ask": "sum"})})
    assert "# mine" in store.path("claim").read_text() and store.read("claim").parameters == ["sum"]
    store.save("other", routine)
    assert store.read("other") == routine
    for name in ("Claim", "../up", ".hidden", ""):
        with pytest.raises(UsageError):
            store.rename("other", name)
    store.delete("claim")
    assert store.names() == ["other"]
    store.restore("claim")
    assert store.read("claim").parameters == ["sum"]


@pytest.mark.parametrize(
    "content",
    [
        'name,amount\n"Lee, Zoë",007\n'.encode(),
        "\ufeffsep=;\r\nClaims;;\r\n\r\n Amount ;Other;NAME\r\n007;x;Lee, Zoë\r\n;;\r\n".encode(),
        'name\tamount\rLee, Zoë\t="007"'.encode("utf-16"),
        'name,amount\n"Lee,\xa0Zoe\u0308",007'.encode(),
    ],
)
def test_rows_are_read_as_spreadsheets_save_them(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    [(_, row)] = read_rows(tmp_path / "a.csv", ["name", "amount"])
    assert row == {"name": "Lee, Zoë", "amount": "007"}


def test_a_cell_may_be_left_empty(tmp_path):
    (tmp_path / "a.csv").write_text("name,amount\nAl,\n,4\n")
    rows = [row for _, row in read_rows(tmp_path / "a.csv", ["name", "amount"])]
    assert rows == [{"name": "Al", "amount": ""}, {"name": "", "amount": "4"}]


@pytest.mark.parametrize(
    "last", ["Bo,1,234", "Bo", "Exported in May,", "Total,5", 'Bo,"4', "Bo,1.2E+11"]
)
def test_a_faulty_row_stops_the_file_before_its_first(tmp_path, last):
    (tmp_path / "a.csv").write_text(f"name,amount\nAl,1\n{last}\n")
    with pytest.raises(UsageError, match="line 3"):
        read_rows(tmp_path / "a.csv", ["name", "amount"])


@pytest.fixture
def run(store, tmp_path):
    """Runs "claim" for each of these amounts, and gives those that it tried."""

    def run(text, fails="", crashes="", doubtful=None, name="a.csv"):
        (file := tmp_path / name).write_text("amount\n" + "\n".join(text))
        runs, tried = EachRow("claim", {}, file, "utf-8", False, doubtful), ""
        for call in runs.calls():
            tried += (value := call.values["amount"])
            if value == crashes:
                break
            runs.result = {"status": "failed" if value == fails else "done", "steps": []}
        return tried

    return run


def test_a_file_that_was_saved_anew_repeats_no_row(run):
    assert run(["1.50", "2.00", "x", "4"], fails="x") == "1.502.00x"
    assert run(["1.5", "2", "3", "4"]) == "34"


def test_a_finished_row_that_has_changed_is_asked_about(run):
    assert run(["007", "2", "x"], fails="x") == "0072x"
    with pytest.raises(CdpAgentError, match=r"Line 2 .* has other values now"):
        run("723")
    assert run("723", doubtful="skip") == "3"
    assert run("723") == ""


def test_finished_rows_may_be_removed(run):
    assert run("12x4", fails="x") == "12x"
    assert run("34") == "34"


def test_a_copy_of_an_unfinished_file_is_asked_about(run):
    assert run("12x", fails="x") == "12x"
    with pytest.raises(CdpAgentError, match=r"Line 2 .* another file \(2 rows"):
        run("123", name="b.csv")
    assert run("123", name="b.csv", doubtful="skip") == "3"


def test_a_new_file_of_the_same_name_loses_no_row(run):
    assert run("12") == "12"
    assert run("123") == "3"
    with pytest.raises(CdpAgentError, match=r"Line 2 .* an earlier file"):
        run("14")
    assert run("14", doubtful="retry") == "14"


def test_no_row_is_repeated_after_a_failure_an_edit_or_a_crash(run):
    assert run("1123", fails="2") == "112"
    assert run("011453", crashes="5") == "045"
    with pytest.raises(CdpAgentError, match=r"Line 6 .* may have been sent"):
        run("011453")
    assert run("011453", doubtful="skip") == "3"
    assert run("011453") == ""
