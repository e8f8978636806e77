"""The wording of the gate's questions, and of the replies that only it takes.

No question ends in words that would answer it: the microphone may catch its own tail.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cdpagent.core.view import Dialog
from cdpagent.language.replies import is_yes

YES, NO, ALWAYS = "Yes", "No", "Always allow this here"
NOT_DONE = "All right, I have not done that."
DECLINED = "All right, I declined."
STOPPED_THERE = "All right, I have stopped there."
KEEPS_CHANGING = "The page keeps changing, so I have not done that."
CHANGED = "The page has changed."
ONLY_THIS_TIME = "I always ask about that, so your yes is for this once."
UNSEEN_DIALOG = (
    "The page is not responding. It may be showing a dialog from before I connected, "
    "which I cannot read or accept. Shall I cancel it?"
)
LEFT_SILENT = 'All right. You can still switch tabs, or say "close the tab".'
THIS_PAGE = "this page"

_ALWAYS = re.compile(
    r"((yes|ok|okay) )?(and )?(please )?(always( allow| do)?|allow always|don'?t ask( me)? again)"
    r"( this| that| it)?( here| on this (site|page))?( please)?"
)

Act = Literal[
    "press", "submit", "send", "choose", "turn_on", "turn_off", "drag", "drag_to", "upload", "key",
    "type", "type_and_enter", "leave", "reload", "close_tab",
]  # fmt: skip
_ACTS: dict[Act, str] = {
    "press": "Press {}",
    "submit": "Submit with {}",
    "send": "Send what is in {}",
    "choose": "Choose {}",
    "turn_on": "Turn on {}",
    "turn_off": "Turn off {}",
    "drag": "Drag {}",
    "drag_to": "Drag to {}",
    "upload": "Upload {}",
    "key": "Press the key {}",
    "type": "Type {}",
    "type_and_enter": "Type {} and press Enter",
    "leave": "Leave this page",
    "reload": "Reload this page",
    "close_tab": "Close the tab",
}


@dataclass(frozen=True, slots=True)
class Proposal:
    """What a question names. Any part but the act and the site may be empty."""

    act: Act
    site: str
    label: str = ""
    onto: str = ""
    """Where something is dragged to, or who a message is for."""
    thing: str = ""
    """The row or item acted on. With several, `count` says how many."""
    count: int = 0
    under: str = ""
    """The heading or the question that the control stands under."""
    amount: str = ""
    is_total: bool = False
    lost: tuple[str, ...] = ()
    """The names of fields whose text would be lost."""


def question(proposal: Proposal) -> str:
    label = f'"{proposal.label}"' if proposal.label else "an unlabelled control"
    parts = [_ACTS[proposal.act].format(proposal.label if proposal.act == "upload" else label)]
    if proposal.onto:
        parts.append(f'to "{proposal.onto}"')
    if proposal.count > 1:
        parts.append(f"for {proposal.count} selected items")
    elif proposal.thing:
        parts.append(f'for "{proposal.thing}"')
    if proposal.under:
        parts.append(f'under "{proposal.under}"')
    parts.append(f"{'to' if proposal.act == 'upload' else 'on'} {proposal.site}")
    text = " ".join(parts)
    if proposal.amount:
        text += f", for {'a total of ' * proposal.is_total}{proposal.amount}"
    if proposal.lost:
        first, more = proposal.lost[0], len(proposal.lost) - 1
        fields = f'"{first}"' if first else "a field"
        text += f", and lose what is typed in {fields}"
        text += f" and {more} other field{'s' * (more > 1)}" * bool(more)
    return f"{text}?"


def is_always(reply: str) -> bool:
    """Whether the whole reply agrees for good."""
    words = re.findall(r"[\w']+|\?", reply.casefold().replace("’", "'"))
    return _ALWAYS.fullmatch(" ".join(words)) is not None


def agrees(reply: str) -> bool:
    """Whether the gate would take the reply for consent, once or for good."""
    return is_yes(reply) or is_always(reply)


def remembered(control: str, site: str) -> str:
    return f'I will not ask again about "{control}" on {site}. The settings page can undo that.'


def about_dialog(dialog: Dialog, site: str) -> str:
    message = dialog.message or "Leave this page? Changes may not be saved."
    asking = f'The page is asking: "{message}"'
    return asking if dialog.kind == "prompt" else f"{asking} Shall I accept that on {site}?"


def about_resending(site: str) -> str:
    return f"Reload, and so send the last form a second time to {site}?"


def about_secret(field: str, site: str) -> str:
    where = site or "a frame of unknown origin"
    return f'Type the secret that you gave me into "{field}" on {where}?'


def about_drawing(site: str) -> str:
    return f"I cannot read the drawing on {site}. May the model click and drag in it for this task?"


def about_link(label: str, site: str) -> str:
    return f'Open the link "{label}" on {site}?'


def about_data(site: str, data: str, source: str, *, private: bool) -> str:
    place = f"{'the private address ' * private}{site}"
    return f'Open {place} with an address that carries "{data}"{source}?'


def from_sites(sites: Sequence[str], *, certain: bool) -> str:
    """Follows a quoted text, in `about_data` and `about_crossing`."""
    others = f" and {len(sites) - 2} more" * (len(sites) > 2)
    return (
        f", which {'was read on' if certain else 'may come from'} {' or '.join(sites[:2])}{others}"
    )


def about_crossing(verb: str, text: str, source: str, site: str) -> str:
    return f'{verb} "{text}"{source}, into {site or "a frame of unknown origin"}?'


def about_unseen(field: str, characters: int, site: str) -> str:
    where = f'"{field}"' if field else "a field"
    amount = f"{characters:,} characters" if characters else "the text"
    return f"Replace {amount} in {where} on {site}, though the model has seen only a part?"


def about_private(host: str, *, arrived: bool) -> str:
    place = f"the private address {host}" if host else "a file on this computer"
    if arrived:
        return f"That led from a public site to {place}. May the model read that page?"
    return f"Go from a public site to {place}?"
