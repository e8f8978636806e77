"""The questions about what a model writes: where the text came from, and what it would replace."""

import asyncio
from collections.abc import AsyncIterator

from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.sites import host_of
from cdpagent.language.en import consent
from cdpagent.language.en.outcomes import clipped
from cdpagent.page import keys
from cdpagent.page.field_text import FieldText, field_text
from cdpagent.safety.browsing import Browsing
from cdpagent.safety.data_flow import Crossing, place_of
from cdpagent.safety.placeholders import PLACEHOLDER
from cdpagent.safety.provenance import Provenance

_QUOTED = 200
_ALWAYS_SHOWN = 200  # characters of a value that the smallest snapshot holds
_FEW_LETTERS, _FEW_WORDS = 40, 5
_WRITES = (actions.Type, actions.TypeKeys, actions.SetValue, actions.Select, actions.Press)


class Writing:
    def __init__(self, browsing: Browsing, provenance: Provenance) -> None:
        self.agreed: Action | None = None
        """The latest paste that the user has said yes to."""
        self._browsing = browsing
        self._provenance = provenance

    async def questions(self, action: Action) -> AsyncIterator[str]:
        """Asking for the next one means that the user said yes."""
        if not isinstance(action, _WRITES):
            return
        page, flow = self._browsing.page, self._provenance.flow
        # An action on a reference that has gone fails. A key goes to the page in any case.
        ref = getattr(action, "ref", None)
        if (field := await field_text(page, ref)) is None and ref is not None:
            return
        field = field or FieldText("")
        chord, text = _chord(action), self._text(action)
        if chord in ("c", "x"):
            self._provenance.copied = (field.origin, field.selected)
        source, copied = self._provenance.copied
        if chord == "v" and copied and place_of(source) != place_of(field.origin):
            yield self.question("Paste", copied, Crossing((place_of(source),), True), field.origin)
            self.agreed = action
        elif found := await asyncio.to_thread(flow.crossing, field.origin, text):
            yield self.question("Type", text, found, field.origin)
            flow.agree(field.origin, text)
        lost = self._browsing.bounds.redact(_replaced(action, field))
        if lost and (field.partial or await asyncio.to_thread(self._is_unseen, lost, text)):
            site = host_of(page.url) or consent.THIS_PAGE
            yield consent.about_unseen(
                self.quoted(field.name), len(lost) * (not field.partial), site
            )
        flow.note_written(field.origin, text)
        self._provenance.note_shown(text * (len(text) > _ALWAYS_SHOWN))

    def question(self, verb: str, text: str, found: Crossing, url: str) -> str:
        source = consent.from_sites(found.sources, certain=found.certain)
        return consent.about_crossing(verb, self.quoted(text), source, place_of(url))

    def quoted(self, text: str) -> str:
        """With its length if it is cut: what matters may come last."""
        text = " ".join(self._browsing.bounds.redact(text).split())
        more = f" ({len(text):,} characters)" * (len(text) > _QUOTED)
        return clipped(text, _QUOTED) + more

    def _is_unseen(self, lost: str, text: str) -> bool:
        return (
            len(lost) > _ALWAYS_SHOWN and lost not in text and not self._provenance.has_seen(lost)
        )

    def _text(self, action: Action) -> str:
        """What the page would get to read."""
        match action:
            case actions.Type(date=str() as date):
                return f"{action.text} {date}"
            case actions.Type() | actions.TypeKeys():
                return "" if PLACEHOLDER.fullmatch(action.text) else action.text
            case actions.SetValue():
                return action.value
            case actions.Select():  # what is no option of a native list is typed, to search for it
                menu = self._browsing.element(action.ref)
                is_native = menu is not None and menu.options and "editable" not in menu.states
                return "" if is_native else " ".join(action.options)
            case actions.Press() if (key := _key(action)) and not _chord(action):
                return key.text.strip() * action.times
        return ""


def _key(action: Action) -> keys.Key | None:
    try:
        return keys.parse_chord(action.keys) if isinstance(action, actions.Press) else None
    except ValueError:
        return None


def _chord(action: Action) -> str:
    """The letter of a chord such as Control+V."""
    key = _key(action)
    if key is None or not key.modifiers:
        return ""
    if key.key == "Insert":
        return "v" if key.modifiers & keys.SHIFT else "c"
    return key.key.lower() if key.modifiers & (keys.CONTROL | keys.META) else ""


def _replaced(action: Action, field: FieldText) -> str:
    """The text of the field that would be gone afterwards."""
    if isinstance(action, actions.Type) and (action.append or action.insert):
        return field.selected * action.insert
    if isinstance(action, actions.TypeKeys):
        return field.selected * bool(field.text)
    if isinstance(action, actions.Type | actions.SetValue):
        return field.text
    if not (field.text and isinstance(action, actions.Press) and (key := _key(action))):
        return ""
    deletes = key.key in ("Backspace", "Delete")
    if deletes and action.times > (_FEW_WORDS if key.modifiers else _FEW_LETTERS):
        return field.text
    return field.selected if deletes or key.text or _chord(action) in ("v", "x") else ""
