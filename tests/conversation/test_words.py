import pytest

from cdpagent.language.phrases import Control, after_new_task, control, is_correction


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Stop.", Control.STOP),
        ("No, no, stop it!", Control.STOP),
        ("Oh, never mind.", Control.STOP),
        ("Wait, stop", Control.STOP),
        ("Hang on, please.", Control.PAUSE),
        ("OK, go on.", Control.RESUME),
        ("What?", Control.REPEAT),
        ("don't stop", None),
        ("stop the video", None),
        ("cancel my subscription", None),
        ("continue to checkout", None),
        ("wait for the results", None),
        ("no", None),
        ("stop " * 5000 + "x", None),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_control_phrase_is_the_whole_utterance(text, meaning):
    assert control(text) is meaning


def test_corrections():
    assert all(map(is_correction, ["No, the blue one.", "Oh, I meant May", "click Save instead"]))
    assert not any(map(is_correction, ["notifications", "click no", "now press enter"]))


def test_new_task():
    assert after_new_task("New task: scroll down.") == "scroll down."
    assert after_new_task("new task scroll down") == "scroll down"
    assert after_new_task("New task assignments are due") is None
    assert after_new_task("New task.") is after_new_task("click new task now") is None
