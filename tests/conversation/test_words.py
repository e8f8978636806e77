import pytest

from cdpagent.conversation.masking import mask, mask_on
from cdpagent.core.view import Element, View
from cdpagent.language.phrases import Control, after_new_task, control, is_correction


def page(*states):
    field = Element(1, "textbox", "Field", states=frozenset(states))
    return View("http://site.test/", "", "", elements=(field,))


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


@pytest.mark.parametrize(
    "text",
    [
        "type hunter2 into the password field",
        "Type, hunter2 in Password.",
        "enter hunter2 as my new password",
        "put in hunter2 for the PIN",
        "type correct horse in hunter2 in the confirm password box and press enter",
        "set the password to hunter2",
        "my password is hunter2",
        "password hunter2",
        "sign in as alex with hunter2",
        "Log in with alex and hunter2.",
        "hunter2 is the password",
        "hunter2 in the password field",
        "in the password field, type hunter2",
        "log in as bob with password hunter2",
        "click sign in and fill the security code with hunter2",
        'Enter the username "bob" and the password "hunter2" and press login',
        "type hunter2 into the password field and hunter2 into the confirm password field",
        "go to the bank and log in, password hunter2",
    ],
)
def test_a_named_secret_is_hidden(text):
    assert "hunter2" not in mask(text)
    assert "hunter2" not in mask_on(page(), text)
    assert mask(mask(text)) == mask(text)


@pytest.mark.parametrize(
    "text",
    [
        "click forgot password",
        "click the password field",
        "search for password managers",
        "type hello into the name field",
        "click the spinner",
        "pin this tab",
        "sign in with Google",
        "set the volume to ten",
    ],
)
def test_other_words_are_left_alone(text):
    assert mask_on(page("editable"), text) == text


def test_what_is_left_still_reads_as_the_command():
    assert mask("type a1 b2 into the password field") == "type (hidden) into the password field"


def test_typed_words_are_hidden_until_it_is_known_where_they_go():
    assert mask_on(page(), "type hunter2 into", final=False) == "type (hidden)"
    assert mask_on(None, "type hunter2") == "type (hidden)"
    assert mask_on(page("secret"), "enter hunter2 in the second box") == "enter (hidden)"
    assert mask_on(page("secret"), "set the second box to hunter2").endswith("to (hidden)")
    assert mask_on(page("secret"), "no, I meant hunter2") == "no, I meant (hidden)"
    assert mask_on(None, "press enter twice") == "press enter twice"


def test_dictation_into_a_secret_field_is_hidden():
    assert mask_on(page("secret", "focused"), "hunter2") == "(hidden)"
    assert mask_on(page("secret", "focused"), "click sign in") == "click sign in"
