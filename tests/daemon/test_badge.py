import pytest

from cdpagent.conversation.state import State
from cdpagent.daemon.conversation_bubble import _badge
from cdpagent.planners.direct.session import Mode


@pytest.mark.parametrize(
    ("wake_word", "awake", "title"),
    [
        ("", False, "Dictating"),
        ("computer", True, "Dictating"),
        ("computer", False, "Dictating · Asleep"),
    ],
)
def test_dictation_does_not_seem_to_listen_while_it_sleeps(wake_word, awake, title):
    assert _badge(State(mode=Mode.DICTATING, wake_word=wake_word, awake=awake), "").title == title
