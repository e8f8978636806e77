"""How a value is written in its field: as spelled, in the field's case, with the user's words."""

import re
from collections.abc import Callable, Sequence

from cdpagent.core.phonetics import ALIKE
from cdpagent.language.en import editing, spelling, spoken
from cdpagent.language.en.normalize import identifier_words
from cdpagent.language.en.spoken.spelling import BACKSPACE, mostly_characters, names_a_case
from cdpagent.language.phrase import Phrase
from cdpagent.language.spans import Span
from cdpagent.language.spelling import WORD, cased_like, closest_run
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.parts import Control
from cdpagent.storage.own_words import OwnWord

_LONGEST_SPELLED = 120  # words


def spelled(control: Control, said: Phrase) -> str | None:
    """The value in "spell K I M" or "Ann Leigh, spelled L E I G H". None for any other words."""
    cue = None if said.quoted or len(said) > _LONGEST_SPELLED else spelling.CUE.search(said.text)
    if cue is None:
        return None
    lead, words = spelling.BEFORE_CUE.sub("", said.text[: cue.start()]), said.text[cue.end() :]
    letters = spoken.characters(words)
    if not letters or BACKSPACE in letters:
        return None
    if "secret" in control.element.states:
        return letters
    run = closest_run(lead, letters)
    if run.likeness < ALIKE:
        is_prose = "multiline" in control.element.states
        if lead and (is_prose or not spelling.SPELLS_A_WORD.match(cue[0])):
            return None  # a sentence about spelling
        run = run._replace(start=0, end=len(lead))
    if not names_a_case(words):
        case = _case_of(control)
        letters = case(letters) if case else cased_like(lead[run.start : run.end], letters)
    return lead[: run.start] + letters + lead[run.end :]


def is_spelled_badly(control: Control, said: Phrase) -> bool:
    """Whether it is spelling of which a part is no character. It must not be typed as words."""
    cue = None if said.quoted else spelling.CUE.search(said.text)
    if cue is None or spelled(control, said):
        return False
    is_secret = "secret" in control.element.states and cue.end() < len(said.text)
    return is_secret or mostly_characters(said.text[cue.end() :], share=0.5)


def query(box: Control | None, said: Phrase, scene: Scene) -> str:
    """What is searched for stays as it was said, but for spelling and the user's own words."""
    own = scene.own_words if scene.spoken and not said.quoted else ()
    return (box and spelled(box, said)) or with_own_words(said.text, own, is_prose=True)


def secret(text: str, is_heard: bool) -> str:
    """Signs and digits that are named are written. A phrase of plain words stays as it is."""
    if " " in text and (spelt := spoken.digits(text) or spoken.spelled(text)):
        return spelt
    # Such a secret was spoken, so its capitals are the recogniser's.
    small = " ".join(word.lower() if word.istitle() else word for word in text.split(" "))
    written = spoken.identifier(small)
    names_digits = re.findall(r"\d", written) != re.findall(r"\d", small)
    is_word = " " in text and " " not in written
    is_numbered = is_word or re.search(r"\d\d$", written) is not None
    if is_numbered and (names_digits or (is_heard and is_word)):
        return re.sub(r",? (?=\d+$)", "", written)
    return written if spoken.joined(small) != small else text


def in_case(control: Control, text: str) -> str:
    """A recogniser's capitals say nothing of the user's wishes, so the field decides."""
    case = _case_of(control)
    return case(text) if case else text


def is_user_name(control: Control) -> bool:
    return _case_of(control) is _as_user_name


def is_name(control: Control) -> bool:
    return _case_of(control) is as_name


def as_name(text: str) -> str:
    """`McDonald` keeps its capitals, and the `upon` of a town its small letter."""

    def capitalised(found: re.Match[str]) -> str:
        word = found[0]
        if not word.islower() or (found.start() and word in spelling.PARTICLES):
            return word
        return re.sub(r"^\w(['’]\w(?=\w))?", lambda start: start[0].upper(), word)

    return text if "@" in text else WORD.sub(capitalised, text)


def in_place_of(text: str, span: Span, new: str) -> str:
    """A capital passes on if it belongs to the place, and not to the old word as a name's does.

    Figures give way to figures: "four pm" for "3 pm" is written "4 pm".
    """
    old = text[span.start : span.end]
    clock = (spoken.time(new) or "").removeprefix("0" * (old[:1] != "0"))
    ways = (spoken.digits(new) or "", spoken.numerals(new), clock)
    new = next((one for one in ways if one != old and _outline(one) == _outline(old)), new)
    if not old[:1].isupper() or (old[1:] and old.isupper() and old == text):
        return new
    line = text[: span.start].rpartition("\n")[2] + text[span.end :].partition("\n")[0]
    others = [one for one in WORD.findall(line) if one not in spelling.PARTICLES]
    is_title = len(others) > 1 and not any(map(str.islower, others)) and old.istitle()
    if is_title or editing.ALWAYS_CAPITAL.match(new) or _starts_a_sentence(text, span.start):
        return new[:1].upper() + new[1:]
    return new


def _outline(text: str) -> str:
    return re.sub(r"\d+", "0", text.lower())


def next_opening(text: str, span: Span) -> int:
    """Past the small letter that opens a sentence once these words are gone. 0 if none does."""
    goes_on = re.match(r",? (\w)([^\W\d_]*)[ ,'’].*?[.!?](?!\S)", text[span.end :])
    old = text[span.start : span.end]
    opens = old[:1].isupper() and old[-1].isalnum() and _starts_a_sentence(text, span.start)
    is_small = goes_on is not None and goes_on[1].islower() and (goes_on[1] + goes_on[2]).islower()
    return span.end + goes_on.end(1) if goes_on and opens and is_small else 0


def _starts_a_sentence(text: str, at: int) -> bool:
    line = text[: at + 1].rpartition("\n")[2]
    return not any(WORD.search(one[:-1]) for one in editing.SENTENCE.findall(line)[-1:])


def with_own_words(
    text: str, words: Sequence[OwnWord], control: Control | None = None, is_prose: bool = False
) -> str:
    """In prose only what was heard as a name gives way, so "poor" stays beside Poole."""
    meant = {form.casefold(): one.text for one in words for form in (*one.heard_as, one.text)}

    def written(found: re.Match[str]) -> str:
        word = meant.get(found[0].casefold(), found[0])
        if is_prose and found[0].islower():
            return found[0]
        return word.lower() if control and is_user_name(control) else word

    forms = "|".join(map(re.escape, sorted(meant, key=len, reverse=True)))
    return re.sub(rf"(?i)(?<!\w)(?:{forms})(?!\w)", written, text) if meant else text


def _as_user_name(text: str) -> str:
    """One with a number or a sign in it is one word: "sam 42". "Ann Lee" may well be two."""
    text = spoken.joined(text.lower())
    return re.sub(r",? (?=\d)|(?<=\d),? ", "", text)


def _case_of(control: Control) -> Callable[[str], str] | None:
    element = control.element
    if element.states & {"secret", "multiline"} or roles.is_search_box(element):
        return None
    declared = " ".join(element.attributes.get(key, "") for key in ("autocomplete", "type"))
    named = {*(word for name, _ in control.names for word in name), *identifier_words(declared)}
    alone = ({*name} for name, _ in control.names)
    is_a_users = any(one & spelling.USER and one <= spelling.USER | spelling.NAME for one in alone)
    if named & spelling.SMALL or is_a_users:
        return _as_user_name
    if named & spelling.CAPITALS or named >= spelling.POST_CODE:
        return str.upper
    return as_name if named & spelling.PROPER else None
