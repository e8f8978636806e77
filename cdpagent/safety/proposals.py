"""What a question is about: what it names, what a yes to it covers, and what may be remembered."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import urlsplit

from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.principal import Principal
from cdpagent.core.sites import host_of, looks_private, site_of
from cdpagent.core.view import Block, Element, Text, View
from cdpagent.language.en import consent, field_kinds
from cdpagent.language.en.consent import Act, Proposal
from cdpagent.language.en.outcomes import clipped
from cdpagent.safety import surroundings as near
from cdpagent.safety.choices import TICKS
from cdpagent.safety.classify import target_of
from cdpagent.safety.labels import label_of, meaning_of, stake_in
from cdpagent.safety.meaning import Sense
from cdpagent.safety.money import AMOUNT, total_in, words_of
from cdpagent.safety.reviews import amount_in, payee_in, review_of
from cdpagent.safety.risk import Assessment, Stake
from cdpagent.storage.permissions import Permission

_NAME, _SENTENCE = 60, 120
_BEFORE, _AFTER = 30, 60  # leaves on each side of a control that stands in no row, form or dialog
_FURNITURE = ("navigation", "banner", "contentinfo", "complementary", "alert")
_CLOCKS = re.compile(r"\d+(:\d\d)+|\d+ ?(s|m|h|sec|min|second|minute|hour)s?\b")
_REMEMBERED = (None, Stake.MESSAGE, Stake.ACCESS, Stake.OTHER)
_LEAVING: dict[type, Act] = {actions.CloseTab: "close_tab", actions.Reload: "reload"}


class Opener(NamedTuple):
    """The last click, which may have opened a menu, and the controls that were there before it."""

    click: actions.Click
    known: frozenset[int]


def propose(
    action: Action,
    verdict: Assessment,
    view: View,
    redact: Callable[[str], str],
    opener: Opener | None = None,
) -> Proposal:
    """`view` is the whole page. Words are redacted before they are shortened."""

    def brief(text: str, limit: int = _NAME) -> str:
        return clipped(redact(" ".join(text.split())), limit)

    site, control = host_of(view.url) or consent.THIS_PAGE, verdict.control
    lost = tuple(brief(one.name) for one in verdict.drafts)
    if isinstance(action, actions.Upload):
        return Proposal("upload", site, ", ".join(PurePath(path).name for path in action.paths))
    act = _act(action, verdict, view)
    label = (
        action.keys[:20] if isinstance(action, actions.Press) and act == "key" else verdict.label
    )
    if isinstance(action, actions.TypeKeys) and (control is None or "editable" in control.states):
        return Proposal(
            "type_and_enter" if action.submit else "type", site, brief(action.text, 500)
        )
    proposal = Proposal(act, site, brief(label), lost=lost)
    if control is None or lost:
        return proposal
    things = _things(control, verdict, view)
    is_context = opener is not None and opener.click.button == "right"
    owner = _owner(control, view, opener)
    if owner and is_context and not things[1:] and (near.within(control, "menu") or not things):
        row = near.row_of(owner) if owner.role in ("button", *TICKS) or not owner.name else None
        things = [near.title_of(row, control) if row else owner.name]
    elif owner and not is_context and (row := near.row_of(owner)):
        things = [near.title_of(row, owner)]
    under = verdict.announcement
    if not under and not things and verdict.stake is not Stake.MONEY:
        under = _section_of(owner or control, view)
    amount, is_total = _amount(control, verdict, view)
    return replace(
        proposal,
        onto=brief(_onto(action, control, verdict, view)),
        thing=brief(things[0]) if things else "",
        count=len(things),
        under=brief(under, _SENTENCE) if under != label else "",
        amount=amount,
        is_total=is_total,
    )


def _owner(control: Element, view: View, opener: Opener | None) -> Element | None:
    """What opened the menu that it is in. A page may draw a menu far from that."""
    clicked = view.element(opener.click.ref) if opener else None
    if opener and opener.click.button == "right":
        return clicked
    menu = near.within(control, "menu")
    if near.within(control, "dialog") and not menu:
        return None
    is_new = opener is not None and control.ref not in opener.known
    if clicked and is_new and (menu or "popup" in clicked.states):
        return clicked
    shown = [one for one in view.elements if {"popup", "expanded"} <= one.states]
    shown = [one for one in shown if not near.within(one, "menu")]
    return shown[0] if menu and len(shown) == 1 else None


def _section_of(control: Element, view: View) -> str:
    """Its heading or, if that is over a box which has ended, the page's own."""
    heading = near.nearest_heading(control)
    if heading is None:
        return ""
    box = heading.parent
    is_apart = box and box not in control.ancestors() and box.elements and heading.level > 1
    return next(iter(_headings(view.root, level=1) if is_apart else ()), heading.text)


def _act(action: Action, verdict: Assessment, view: View) -> Act:
    control = verdict.control
    if control is None:
        if verdict.drafts:
            return _LEAVING.get(type(action), "leave")
        return "key" if isinstance(action, actions.Press) else "press"
    if isinstance(action, actions.Drag):
        return "drag"
    if control.role in TICKS:
        on = (
            action.checked if isinstance(action, actions.Check) else "checked" not in control.states
        )
        return "turn_on" if on else "turn_off"
    if "editable" in control.states and not isinstance(action, actions.Select):
        return "send"
    if control.role in ("combobox", "listbox", "option"):
        return "choose"
    return "press" if control is target_of(action, view) else "submit"


def _things(control: Element, verdict: Assessment, view: View) -> list[str]:
    """The control's own row or, for one in a toolbar, the rows that are selected."""
    if row := near.row_of(control):
        return [one for one in [near.title_of(row, control)] if one != control.name]
    if verdict.stake is Stake.MONEY or near.within(control, "dialog"):
        return []
    chosen = [one for one in _chosen(view) if one.role not in ("tab", "radio", "switch")]
    chosen = [one for one in chosen if not near.within(one, "navigation")] or chosen  # its folder
    rows = {row: one for one in chosen if (row := near.row_of(one)) and not _is_header(one)}
    return [near.title_of(row, control) for row in rows]


def _is_header(element: Element) -> bool:
    cell = near.within(element, "cell")
    return cell is not None and cell.level == 1


def _chosen(view: View) -> list[Element]:
    """Without the option that a closed dropdown shows, which is no selected row."""
    marked = (one for one in view.elements if one.states & {"checked", "selected"})
    return [one for one in marked if one.role != "option" or near.within(one, "listbox")]


def _onto(action: Action, control: Element, verdict: Assessment, view: View) -> str:
    if isinstance(action, actions.Drag):
        place = view.element(action.to)
        return label_of(place) if place else ""
    if verdict.stake not in (Stake.MESSAGE, Stake.MONEY):
        return ""
    filled = (one for one in near.fields_of(control) if one.value)
    named = next((one.value for one in filled if near.is_named(one, field_kinds.RECIPIENT)), "")
    return named or (payee_in(review_of(control)) if verdict.stake is Stake.MONEY else "")


def _amount(control: Element, verdict: Assessment, view: View) -> tuple[str, bool]:
    """The nearest amount that the action would spend, and whether it is a total."""
    if (
        verdict.stake not in (Stake.MONEY, None)
        and meaning_of(verdict.label).stake is not Stake.OTHER
    ):
        return "", False
    if AMOUNT.search(verdict.label):
        return "", False
    for field in near.fields_of(control):
        if field.value and near.called(field, field_kinds.AMOUNT):
            sign = "".join(re.findall(r"[$€£¥₹₩]", field.name)[:1])
            return sign * (not AMOUNT.search(field.value)) + clipped(field.value, 20), False
    review = review_of(control) if verdict.stake is Stake.MONEY and not near.row_of(control) else []
    if amount := amount_in(review):
        return amount, total_in(" ".join(review)) is not None
    passage = words_of(near.passage(control))
    prices = AMOUNT.findall(passage)
    own = near.row_of(control) or near.within(control, "dialog")
    if total := total_in(passage if own and prices else words_of(near.leaves(view.root))):
        return total, True
    return prices[-1] if prices and verdict.stake is Stake.MONEY else "", False


def circumstances(verdict: Assessment, view: View) -> tuple[object, ...]:
    """What must stay the same for a yes to hold: the control, its data, the words around it."""
    control = verdict.control
    typed = tuple((one.ref, one.value) for one in verdict.drafts)
    if control is None or verdict.stake is Stake.FILES:
        return view.url, typed
    area = near.row_of(control) or near.within(control, "form", "dialog")
    if area:
        around = list(near.leaves(area))
    else:
        around = [*islice(near.beside(control, backwards=True), _BEFORE)]
        around += islice(near.beside(control), _AFTER)
    words = words_of(one for one in around if _stays(one, area))
    fields = tuple(
        (one.name, one.value, "filled" in one.states) for one in (control, *near.fields_of(control))
        if one.role not in ("video", "audio")
    )  # fmt: skip
    # Outside a row, the open mail or the selection may lie anywhere.
    headings = [near.heading_of(control)] if near.row_of(control) else _headings(view.root)
    current = [one.ref for one in view.elements if one.states & {"checked", "selected", "current"}]
    timeless = _CLOCKS.sub("#", " ".join([words, *headings]))
    return view.url, typed, control.ref, timeless, fields[1:], control.value, current


def _stays(leaf: Text | Element, area: Block | None) -> bool:
    """False for what changes by itself, such as a notice or a menu's counter."""
    furniture = near.within(leaf, *(_FURNITURE if area is None else ("alert",)))
    return furniture is None or AMOUNT.search(words_of([leaf])) is not None


def _headings(root: Block, level: int = 0) -> list[str]:
    blocks = (node for node in root.walk() if isinstance(node, Block) and node.kind == "heading")
    ranked = (one for one in blocks if level in (0, one.level))
    return [one.text for one in ranked if not near.within(one, *_FURNITURE)]


def permission_for(
    proposal: Proposal, verdict: Assessment, view: View, principal: Principal
) -> Permission | None:
    """What "always allow" would store. None wherever money or deletion is, or may be, at stake."""
    control = verdict.control
    if control is None or not verdict.label or verdict.stake not in _REMEMBERED:
        return None
    if verdict.announcement or proposal.amount or not host_of(view.url):
        return None
    address = control.attributes.get("action", "")
    if stake_in(f"{verdict.label} {address} {proposal.under}") is not Stake.OTHER:
        return None
    if AMOUNT.search(words_of(near.passage(control))):
        return None
    is_vague = meaning_of(verdict.label).sense in (Sense.PROCEEDS, Sense.AGREES, Sense.ENDS)
    return Permission(
        site=site_of(view.url) if looks_private(view.url) else host_of(view.url),
        control=proposal.label,
        page=re.sub(r"\d+", "*", urlsplit(view.url).path) if is_vague else "",
        model=principal is not Principal.PERSON,
    )
