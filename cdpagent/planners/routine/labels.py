"""Whether two labels say the same. A word that could make another control of it counts."""

import re
from dataclasses import dataclass
from enum import IntEnum

from cdpagent.language.en import routines as vocabulary
from cdpagent.language.en.normalize import Words, is_plural, stem, words
from cdpagent.planners.direct.ground.variants import rewordings

_BRACKETS = re.compile(rf"\s*[(\[]\s*(?:in )?({vocabulary.UNITS})\s*[)\]]\W*$", re.IGNORECASE)
_LONGEST_PHRASE = 3


class Likeness(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    REWORDED = 2
    SAME = 3


@dataclass(frozen=True, slots=True)
class Setting:
    """`subject` holds the page's own words, which "Save" may gain to become "Save expense"."""

    subject: frozenset[str] = frozenset()
    is_field: bool = False
    in_row: bool = False


_NOWHERE = Setting()


def significant(text: str) -> Words:
    said = words(text)
    kept = tuple(one for one in said if one not in vocabulary.FILLER)
    return (*kept, *said[-1:] * text.endswith(" A")) if kept else said  # "Plan A"


def spelt(text: str) -> Words:
    """Its words with their plural endings, since "Ann Lees" is not "Ann Lee"."""
    return words(re.sub(r"(?<=[^\W\d]{2})s\b", " s", text, flags=re.IGNORECASE))


def holds(shown: Words, text: str) -> bool:
    return bool(said := words(text)) and any(
        shown[at : at + len(said)] == said for at in range(len(shown))
    )


def is_bare_undoing(label: str) -> bool:
    """Whether only its surroundings say what it deletes or closes."""
    return len(said := significant(label)) == 1 and said[0] in vocabulary.UNDOING


def likeness(was: str, now: str, setting: Setting = _NOWHERE) -> Likeness:
    if words(was) == words(now):
        return Likeness.SAME
    (old, old_unit), (new, new_unit) = _parts(was), _parts(now)
    if not (old and new):
        return Likeness.NONE
    if old_unit and new_unit and old_unit != new_unit:
        return Likeness.DOUBTFUL if old == new else Likeness.NONE
    if any(_is_same(one, new, setting) for one in _wordings(old)):
        return Likeness.REWORDED
    is_near = {*map(stem, old)} & {*map(stem, new)} or any(
        len(a) > 3 and a in b
        for one in old
        for other in new
        for a, b in ((one, other), (other, one))
    )
    return Likeness.DOUBTFUL if is_near else Likeness.NONE


def _parts(label: str) -> tuple[Words, str]:
    """Its words without a count such as that of "Issues 4", and its unit."""
    label = re.sub(vocabulary.ABBREVIATED, "number", label.strip(vocabulary.ARROWS), flags=re.I)
    unit = found[1].casefold() if (found := _BRACKETS.search(label)) else ""
    label = label[: found.start()] if found else label
    if (counted := re.fullmatch(r"(.*?(\w+))\s+\d+", label)) and is_plural(counted[2].casefold()):
        label = counted[1]
    said = significant(label)
    is_prompt = len(said) > 1 and said[0] in vocabulary.PROMPTS and said[1] != "all"
    return said[is_prompt:], "" if unit.isdecimal() else unit


def _unlinked(said: Words) -> Words:
    """The same for "Export as CSV" and "Export CSV"."""
    inner = (one for one in said[1:-1] if one not in vocabulary.LINKS)
    return (said[0], *inner, said[-1]) if said[2:] else said


def _wordings(said: Words) -> list[Words]:
    """It, and it with one word or phrase changed for a synonym."""
    found = [said]
    for start in range(len(said)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(said)) + 1):
            part = said[start:end]
            alike = [(it,) for one in vocabulary.SAME if {*part} < one for it in sorted(one)]
            found += [(*said[:start], *it, *said[end:]) for it in (*rewordings(part), *alike)]
    return found


def _is_same(old: Words, new: Words, setting: Setting) -> bool:
    if "".join(old) == "".join(new):  # "E-mail", "Check out"
        return True
    if any("".join(one) == "".join(old) for one in rewordings(new)):
        return True
    if (old := _unlinked(old)) == (new := _unlinked(new)):
        return True
    short, long = sorted((old, new), key=len)
    kept = tuple(one for one in long if one in short)
    extra = {one for one in long if one not in short}
    if setting.is_field and sorted(old) == sorted(new) and len(old) == 2:  # "Date due"
        return True
    if len(short) == 1 and short[0] in vocabulary.UNDOING and not setting.in_row:
        return False
    if len(old) == 2 and new == old[:1] and new[0] in vocabulary.SUBMIT:
        return True
    free = vocabulary.NEUTRAL.union(*(vocabulary.GOES_WITH.get(one, ()) for one in short))
    # A word in front makes another verb of a button, and a field that loses it is a vaguer one.
    if long[0] == short[0] or (setting.is_field and short is old):
        free |= setting.subject - vocabulary.QUALIFIERS
    return kept == short and bool(extra) and extra <= free and not any(map(str.isdigit, extra))
