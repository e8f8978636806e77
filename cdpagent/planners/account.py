"""What a task's steps came to, for the user, in the executor's words and not a model's."""

from collections.abc import Sequence

from cdpagent.core import actions
from cdpagent.core.results import Step
from cdpagent.language.en.outcomes import clipped

_ONLY_LOOKING = (
    actions.Find,
    actions.Hover,
    actions.Research,
    actions.Scroll,
    actions.ScrollTo,
    actions.SelectText,
    actions.Wait,
)
_TOLD = 4


def changing(steps: Sequence[Step]) -> list[Step]:
    """The steps that were meant to change something."""
    return [one for one in steps if not isinstance(one.action, _ONLY_LOOKING)]


def done_so_far(steps: Sequence[Step], lead: str = "So far:") -> str:
    """Empty if no step changed anything."""
    done = list(dict.fromkeys(clipped(one.did, 160) for one in changing(steps) if one.ok))
    more = f" And {len(done) - _TOLD} earlier steps." * (len(done) > _TOLD)
    return f"{lead} {' '.join(done[-_TOLD:])}{more}" if done else ""


def account(steps: Sequence[Step]) -> str:
    """For a task that ends unfinished."""
    failed = [one for one in changing(steps)[-1:] if not one.ok]
    sentences = [
        done_so_far(steps),
        *(f"What did not work: {clipped(one.detail, 200)}" for one in failed),
    ]
    return " ".join(filter(None, sentences)) or "I changed nothing."
