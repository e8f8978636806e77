"""Describes a control so that it is found again on a later visit, and finds it. Pure."""

import hashlib
import re
from collections.abc import Sequence

from cdpagent.core.sites import host_of
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Control
from cdpagent.storage.own_names import OwnName


def described(control: Control, index: Index, name: str) -> OwnName:
    role, label, hint = _looks(control)
    alike = [one for one in index.controls if one.is_itself and _looks(one) == _looks(control)]
    return OwnName(
        site=host_of(index.view.url),
        name=name,
        role=role,
        label=label,
        hint=hint,
        id=_lasting_id(control),
        item=_item(control) if alike[1:] else "",
        place=alike.index(control),
        alike=len(alike),
        page=_page(index),
    )


def give_names(index: Index, names: Sequence[OwnName]) -> None:
    """Before the index is first searched."""
    site = host_of(index.view.url)
    for name in names:
        if name.site == site and (control := _find(index, name)):
            said = words(name.name)
            # "The compose button" is also just "compose".
            is_kind = said[1:] and said[-1] in vocabulary.KINDS
            control.own_names += (said, said[:-1]) if is_kind else (said,)


def _find(index: Index, name: OwnName) -> Control | None:
    """None where it could be mistaken for another. A site uses one id, such as "submit", for many
    things, so a changed label or a mere place counts only on the page where the name was given."""
    is_its_page = name.page == _page(index)
    same_role = [one for one in index.controls if one.is_itself and one.element.role == name.role]
    alike = [one for one in same_role if _looks(one) == (name.role, name.label, name.hint)]
    if name.item:
        found = [one for one in alike if _item(one) == name.item]
    else:
        near = same_role if is_its_page else alike
        found = [one for one in near if name.id and _lasting_id(one) == name.id]
        is_distinct = name.alike == 1 and bool(name.label or name.hint)
        if len(found) != 1 and len(alike) == name.alike and (is_distinct or is_its_page):
            found = alike[name.place : name.place + 1]
    return found[0] if len(found) == 1 else None


def _page(index: Index) -> str:
    return hashlib.sha256(index.view.url.encode()).hexdigest()[:12]


def _looks(control: Control) -> tuple[str, str, str]:
    label = re.sub(r"\s*\(\d+\)", "", control.label)  # "Inbox (3)"
    return control.element.role, label, control.element.attributes.get("hint", "")


def _lasting_id(control: Control) -> str:
    """One with a digit or a colon is likely to have been made up for this visit."""
    given = control.element.attributes.get("id", "")
    return "" if re.search(r"[\d:]", given) else given


def _item(control: Control) -> str:
    return control.place.item.title[:80] if control.place.item else ""
