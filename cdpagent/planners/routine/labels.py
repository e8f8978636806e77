"""Whether two labels say the same. A word that could make another control of it counts."""

import re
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


def significant(text: str) -> Words:
    said = words(text)
    return tuple(one for one in said if one not in vocabulary.FILLER) or said


def likeness(was: str, now: str, subject: frozenset[str] = frozenset()) -> Likeness:
    """`subject` holds the page's own words, which "Save" may gain to become "Save expense"."""
    if words(was) == words(now):
        return Likeness.SAME
    (old, old_unit), (new, new_unit) = _parts(was), _parts(now)
    if not (old and new):
        return Likeness.NONE
    if old_unit and new_unit and old_unit != new_unit:
        return Likeness.DOUBTFUL if old == new else Likeness.NONE
    if any(_is_same(one, new, subject) for one in _wordings(old)):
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
    unit = found[1].casefold() if (found := _BRACKETS.search(label)) else ""
    label = label[: found.start()] if found else label
    if (counted := re.fullmatch(r"(.*?(\w+))\s+\d+", label)) and is_plural(counted[2].casefold()):
        label = counted[1]
    said = significant(label)
    is_prompt = len(said) > 1 and said[0] in vocabulary.PROMPTS and said[1] != "all"
    return said[is_prompt:], "" if unit.isdecimal() else unit


def _wordings(said: Words) -> list[Words]:
    """It, and it with one word or phrase changed for a synonym."""
    found = [said]
    for start in range(len(said)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(said)) + 1):
            part = said[start:end]
            alike = [(it,) for one in vocabulary.SAME if {*part} < one for it in sorted(one)]
            found += [(*said[:start], *it, *said[end:]) for it in (*rewordings(part), *alike)]
    return found


def _is_same(old: Words, new: Words, subject: frozenset[str]) -> bool:
    if "".join(old) == "".join(new):  # "E-mail", "Check out"
        return True
    if any("".join(one) == "".join(old) for one in rewordings(new)):
        return True
    short, long = sorted((old, new), key=len)
    kept = tuple(one for one in long if one in short)
    extra = {one for one in long if one not in short}
    free = vocabulary.NEUTRAL.union(*(vocabulary.GOES_WITH.get(one, ()) for one in short))
    # Only what follows may name the subject: "Company name" is not "Name".
    free |= subject if long[: len(short)] == short else frozenset()
    return kept == short and bool(extra) and extra <= free and not any(map(str.isdigit, extra))
