"""What a step leaves for the next command to refer to."""

from cdpagent.core import actions
from cdpagent.language import intents
from cdpagent.language.parse import parse
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.scene import Earlier
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.parts import Control

_WHILE_READING = (intents.Read, intents.Recite, intents.Configure, intents.Excerpt)


def note(job: Job, move: Move, url: str, rest: Phrase) -> None:
    """Keeps what "it", "again" and "no, the other one" will refer to."""
    intent, control = move.intent, move.control
    if job.memory.recital and not isinstance(intent, _WHILE_READING):
        job.memory.recital.fresh = False
    if not isinstance(intent, intents.Glide):
        job.memory.glide = None
    if isinstance(intent, intents.Inquire) and control:
        job.memory.subject = control.element.ref
    if isinstance(intent, intents.Assist | intents.Decline | intents.FollowUp | intents.Inquire):
        return
    if isinstance(intent, intents.Search) or (control and roles.is_search_box(control.element)):
        job.memory.query = move.value or job.memory.query
    undo: actions.Action | None = None
    if isinstance(move.action, actions.Check) and control and control.element.role != "radio":
        undo = move.action.model_copy(update={"checked": not move.action.checked})
    elif isinstance(move.action, actions.Click) and job.view.url != url:
        undo = actions.Back()
    job.found = isinstance(intent, intents.Locate) or (job.found and job.view.url == url)
    if control:
        job.memory.subject = _lasting(control, job).element.ref
    pending = (
        [Earlier(one.intent, None, one.rest) for one in parse(rest) if one.cost < 0.5]
        if rest
        else []
    )
    is_secret = control is not None and "secret" in control.element.states
    job.memory.earlier = [] if is_secret else [Earlier(intent, undo, rest), *pending]


def _lasting(control: Control, job: Job) -> Control:
    """A button that showed under the pointer, or a redrawn cell, leaves "it" to its item."""
    handle = control.place.item.handle if control.place.item else None
    is_passing = control.element.role == "button" or control.is_cell
    is_gone = is_passing and job.view.element(control.element.ref) is None
    return handle if handle and is_gone and job.view.element(handle.element.ref) else control
