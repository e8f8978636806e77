"""Whether words are a value for a field, and the form in which the field wants them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cdpagent.core.view import Element
from cdpagent.language.en import say, slots, spelling, spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import identifier_words, is_participle, words
from cdpagent.language.en.spoken.spelling import names_a_case
from cdpagent.language.mood import ends_in_command
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.template import fits, slots_in
from cdpagent.planners.direct import roles, writing
from cdpagent.planners.direct.evidence import Certainty, Evidence, certainty_of
from cdpagent.planners.direct.facts import stated_value
from cdpagent.planners.direct.ground import scales
from cdpagent.planners.direct.ground.purposes import (
    CONVERTERS,
    SHORT,
    is_a_date,
    is_for_prose,
    is_of_its_sort,
    purpose,
)
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import select
from cdpagent.planners.direct.ground.variants import rewordings
from cdpagent.planners.direct.parts import FIGURE, Control
from cdpagent.planners.direct.wording import called
from cdpagent.storage.profile import detail_name, known


class Value(NamedTuple):
    text: str
    evidence: Evidence = Evidence.LITERAL
    objection: str = ""


def value_for(control: Control, said: Phrase, how: str, scene: Scene) -> Value | None:
    """None if the words are no attempt at a value for this field, as a remark about it is not."""
    element = control.element
    if said.quoted and not said.text:
        return Value("") if roles.takes_text(element) or element.role in roles.DATED else None
    if how in ("set", "state") and fits(values.EMPTY, said):
        return Value("") if how == "set" and roles.takes_text(element) else None
    if "secret" not in element.states and fits(values.WITH_THE_PASSWORD, said):
        return Value("", objection=say.WOULD_SHOW.format(name=called(element)))
    is_literal = said.quoted or (element.role == "slider" and scales.on_slider(element, said))
    if (
        not is_literal
        and purpose(control) == "date"
        and is_a_date(said)
        and roles.takes_text(element)
    ):
        return Value(spoken.date(said.text) or "")
    if len(said) <= SHORT and not is_literal and (stored := _stored(control, said, scene)):
        return stored
    if element.role in roles.DATED | {"slider", "color"}:
        setting = _setting(element, said)
        return setting if setting.text or how not in ("state", "bare") else None
    return _typed(control, said, how, scene)


def _typed(control: Control, said: Phrase, how: str, scene: Scene) -> Value | None:
    element, is_insisted = control.element, how not in ("state", "bare")
    text = text_for(control, said, scene)
    if writing.spelled(control, said) and not _misfit(control, said, text):
        return Value(text)
    if writing.is_spelled_badly(control, said):
        return Value("", objection=spelling.NOT_CHARACTERS)
    if "secret" in element.states:
        is_remark = not values.REMARKS.isdisjoint(words(said.words[0])) or _describes(said, False)
        return None if is_remark and (not is_insisted or said[1:]) else Value(text)
    if purpose(control) == "amount" and not said.quoted and (price := _as_a_price(said)):
        return Value(price, Evidence.LIKENESS)
    if how == "add" and not is_of_its_sort(control, said):
        return None
    if objection := _misfit(control, said, text):
        return Value("", objection=objection) if is_insisted else None
    evidence = _likeness(control, said, how)
    if evidence is Evidence.LITERAL and _names_a_cell(control, said, scene):
        evidence = Evidence.ASSUMED
    return None if evidence is None else Value(text, evidence)


def _as_a_price(said: Phrase) -> str | None:
    """As shops say it: "nineteen ninety nine". It may as well be 1999, so it is only a guess."""
    is_worded = said.text.replace("-", "").replace(" ", "").isalpha()
    parts = re.fullmatch(r"(\d\d?) (\d\d)", spoken.numerals(said.text)) if is_worded else None
    return f"{parts[1]}.{parts[2]}" if parts else None


def _names_a_cell(control: Control, said: Phrase, scene: Scene) -> bool:
    """Whether the words end in a row or a column of the field's table: "seven in Wednesday"."""
    parts = slots_in(values.AND_ITS_PLACE, said[-4:]) if control.place.item else None
    return parts is not None and any(
        found.controls and certainty_of(found.clues) is Certainty.SURE
        for target in targets(parts["name"])
        if not (target.number or target.position or target.previous)
        for found in select(scene, target, "value", _is_in_a_row)
    )


def _is_in_a_row(control: Control) -> bool:
    return bool(control.place.item) and (control.is_cell or roles.is_field(control.element))


def _stored(control: Control, said: Phrase, scene: Scene) -> Value | None:
    """A value that the words name: a saved detail or secret, or one that the page shows."""
    if scene.carried is not None and fits(values.CARRIED, said):
        return Value(scene.carried, Evidence.CONTEXT)
    if mine := slots_in(values.MINE, said):
        name = min(_names(said, mine["name"]), key=len)
        if placeholder := secret_named(scene, name):
            shows = "secret" not in control.element.states
            objection = say.WOULD_SHOW.format(name=called(control.element)) * shows
            return Value(placeholder, Evidence.CONTEXT, objection)
        if detail := known(dict(scene.details), detail_name(name)):
            return Value(detail, Evidence.CONTEXT)
        if "secret" in control.element.states:
            # Not by the user's words for it, which may run on into the secret itself.
            name = called(control.element).lower()
            return Value("", objection=say.NOT_STORED.format(name=name))
    if _describes(said, False) and (shown := stated_value(scene.index, said.text)):
        return Value(shown, Evidence.CONTEXT)
    return None


def _names(said: Phrase, name: Phrase) -> Iterator[str]:
    yield name.text
    if len(said) > 2 and fits(values.SAVED, said[1:2]):
        yield said[2:].text


def secret_named(scene: Scene, name: str) -> str | None:
    """The placeholder of the one stored secret that goes by this name."""
    ways = (words(name), *rewordings(words(name)))
    found = [one for one in scene.secrets if secret_name(one) == ways[0]]
    found = found or [
        one for one in scene.secrets if any({*way} <= {*secret_name(one)} for way in ways)
    ]
    return found[0] if len(found) == 1 else None


def secret_name(placeholder: str) -> tuple[str, ...]:
    return identifier_words(placeholder.strip("{}").partition(":")[2])


def takes_secret(control: Control, placeholder: str) -> bool:
    """A stored password is the present one, so it is not for "New password"."""
    shown = {word for name, _ in control.names for word in name}
    ways = (secret_name(placeholder), *rewordings(secret_name(placeholder)))
    is_new = bool(shown & values.NEW_SECRET - set(ways[0]))
    return "secret" in control.element.states and any(map(shown.issuperset, ways)) and not is_new


def _describes(said: Phrase, is_prose: bool) -> bool:
    if said.quoted or fits(values.INTRODUCED, said) or fits(values.SPELT, said):
        return False
    if len(said) > (SHORT if is_prose else 3 * SHORT):
        return False
    is_name = all(one.text[:1].isupper() or one.word in vocabulary.GRAMMAR for one in said)
    is_owned = any(re.search(r"['’]s$", one.text) for one in said[:-1]) and not is_name
    if fits(f"{values.DESCRIPTION}|{values.REWORDING}", said) or (
        any(one.quoted for one in said) and not is_prose
    ):
        return not (is_name and said[1:] and said.text[0].isupper())
    return not is_prose and (is_owned or (fits(values.PERHAPS_DESCRIPTION, said) and not is_name))


def is_only_described(said: Phrase) -> bool:
    """For new words in a text, where "it" or "the number" may well be just those words."""
    is_short = len(said) < 3 and said.words[0] in vocabulary.GRAMMAR
    return fits(values.REWORDING, said) or (_describes(said, True) and not is_short)


def _likeness(control: Control, said: Phrase, how: str) -> Evidence | None:
    """How far the words can be trusted to be the value itself."""
    is_prose = is_for_prose(control)
    said = _without_case(said)[0]
    is_dated = how != "bare" and not (is_prose or purpose(control)) and said[2:] and is_a_date(said)
    if said.quoted or is_dated or (how == "set" and _is_a_place(control, said)):
        return Evidence.LITERAL
    if (how == "type" and fits(values.FRAMED, said)) or (
        how == "set" and _is_unlike(control, said)
    ):
        return Evidence.ASSUMED
    if how == "set" and not is_prose and vocabulary.CONDITIONS.intersection(said.words[1:]):
        return None
    is_a_line = not values.SENTENCES.isdisjoint(control.words) and not control.element.value
    is_a_line &= said.words[0] not in values.REMARKS
    # A title may well be a sentence, and so may a message that is still to be written.
    is_a_text = "multiline" in control.element.states and not control.element.value and said[3:]
    may_be_one = how == "state" and (is_a_line or is_a_text)
    if _describes(said, is_prose):
        return Evidence.ASSUMED if how not in ("state", "bare") or may_be_one else None
    if how in ("type", "append", "insert", "add", "message", "say") or (how == "set" and is_prose):
        is_cut_badly = not is_prose and fits(values.HOLDS_COMMAND, said)
        return Evidence.ASSUMED if is_cut_badly else Evidence.LITERAL
    kind = purpose(control)
    if kind and len(said) <= SHORT and CONVERTERS[kind](said.text):
        return Evidence.LITERAL
    plain = [one.word for one in said if one.text.islower() and one.text.isalpha()]
    is_remark = any(word in values.REMARKS or word in vocabulary.HEDGES for word in plain)
    if how == "set":
        is_run_on = any(one.mark and one.mark != "." for one in said[:-1]) and is_remark
        is_run_on |= bool(plain) and ends_in_command(said)
        return Evidence.ASSUMED if is_run_on or _is_sentence(said, plain) else Evidence.LITERAL
    if is_remark or any(map(is_participle, plain)) or said.words[0] in vocabulary.GRAMMAR:
        return Evidence.ASSUMED if may_be_one else None
    if writing.is_user_name(control) and len(said) == 1:
        return Evidence.LITERAL
    if not plain and not (how == "bare" and (is_prose or control.is_verb)):
        return Evidence.LITERAL
    most = 4 if how == "state" and not control.element.value else 2
    return Evidence.ASSUMED if len(plain) <= most or may_be_one else None


def _is_unlike(field: Control, said: Phrase) -> bool:
    """Whether it would put words in place of a figure, or a remark in place of a text."""
    held = field.value
    if FIGURE.fullmatch(held) and field.element.role != "spinbutton":
        return not re.search(r"\d", spoken.numerals(said.text))
    is_a_remark = all(one.text.islower() and one.word in values.REMARKS for one in said)
    return bool(held) and (is_a_remark or fits(values.A_CORRECTION, said))


def _is_a_place(control: Control, said: Phrase) -> bool:
    """Elsewhere "the park" would describe a value."""
    is_plain = fits(values.A_PLACE, said) and not fits(values.DESCRIPTION, said)
    is_vague = values.NOT_A_PLACE.intersection(said.words)
    return is_plain and not is_vague and not values.PLACES.isdisjoint(control.words)


def _is_sentence(said: Phrase, plain: list[str]) -> bool:
    commands = (
        after in vocabulary.VERBS
        for word, after in zip(said.words, said.words[1:], strict=False)
        if word in values.JOINING
    )
    return any(commands) or not vocabulary.HEDGES.isdisjoint(plain) or len(said) > SHORT


def _misfit(control: Control, said: Phrase, text: str) -> str:
    """Why the field cannot take this, if it cannot."""
    element, kind = control.element, purpose(control)
    parts = {"value": say.quoted(said.text), "name": called(element)}
    if kind == "amount" and not said.quoted and _is_unclear_amount(said, text):
        return say.UNCLEAR_NUMBER.format(**parts)
    if _describes(said, False):
        return ""
    is_wrong = (element.role == "spinbutton" and spoken.number(text) is None) or (
        element.attributes.get("type") == "email" and "@" not in text and not said.quoted
    )
    if kind == "date" and values.DATE_FORMAT.search(element.attributes.get("placeholder", "")):
        is_wrong |= not is_of_its_sort(control, said)
    # The rest of such a sentence may well be the password.
    runs_on = len(text.split()) > 2 and not text.istitle() and not said.quoted
    is_wrong |= runs_on and writing.is_user_name(control)
    return say.NOT_A_VALUE.format(**parts) * is_wrong


def _is_unclear_amount(said: Phrase, text: str) -> bool:
    """Neither "about fifty" is an amount, nor "twelve fifty", which may be 12.50 or 1250."""
    parts = [slots.number(Phrase((one,))) for one in said[:SHORT] if one.word.isalpha()]
    numbers = [part for part in parts if part is not None]
    if text == said.text:
        return 2 * len(numbers) >= len(said)
    is_run = len(numbers) == len(said) and max(numbers) < 100 and float(text or 0) >= 100
    return is_run and any(10 <= number < 100 for number in numbers[1:])


def _setting(element: Element, said: Phrase) -> Value:
    """For a slider, a colour or a date."""
    text: str | None = None
    if len(said) > SHORT:
        pass
    elif element.role == "slider":
        text = scales.on_slider(element, said)
        low, high = scales.bounds(element)
        if text and element.value is not None and not low <= float(text) <= high:
            return Value(
                text, objection=say.OUT_OF_RANGE.format(name=called(element), low=low, high=high)
            )
    elif element.role == "color":
        is_hex = re.fullmatch(r"#[\da-fA-F]{6}", said.text)
        text = said.text if is_hex else values.COLOURS.get(said.said)
    elif element.role == "week":
        text = said.text if re.fullmatch(r"\d{4}-W\d\d", said.text) else None
    else:
        text = CONVERTERS[element.role](said.text)
    objection = say.NOT_A_VALUE.format(value=say.quoted(said.text), name=called(element))
    return Value(text) if text else Value("", objection=objection)


def _without_case(said: Phrase) -> tuple[Phrase, Callable[[str], str] | None]:
    for wording, change in values.CASES.items():
        if len(said) <= SHORT and (found := slots_in(wording, said)):
            return found["text"], change
    introduced = slots_in(values.INTRODUCED, said)
    return introduced["quote"] if introduced else said, None


def text_for(control: Control, said: Phrase, scene: Scene | None = None) -> str:
    """Quoted text is typed as it stands. Other text is taken as speech."""
    if letters := writing.spelled(control, said):
        return letters
    said, change_case = _without_case(said)
    text = said.text if said.quoted else _as_written(control, said, bool(scene and scene.spoken))
    if scene and scene.spoken and not (said.quoted or "secret" in control.element.states):
        if purpose(control) == "phone":  # a recogniser groups the digits as it likes
            text = spoken.phone(text) or text
        text = text if names_a_case(said.text) else writing.in_case(control, text)
        text = writing.with_own_words(text, scene.own_words, control, is_for_prose(control))
    return change_case(text) if change_case else text


def _as_written(control: Control, said: Phrase, is_heard: bool) -> str:
    element, text, kind = control.element, said.text, purpose(control)
    if "secret" in element.states:
        return writing.secret(text, is_heard) + said.mark.strip(".,")
    if len(said) <= 2 * SHORT:
        if element.role == "spinbutton" and (
            number := scales.number_in(said) or scales.month_on(element, said)
        ):
            return number
        is_written = kind in ("phone", "digits") and not re.search(r"[^\W\d]|\d,\d", text)
        is_written |= kind == "date" and not is_a_date(said)
        if kind and not is_written and (converted := CONVERTERS[kind](text)):
            return text if " " not in text and kind in ("email", "address") else converted
        is_cell = control.place.item and not (is_for_prose(control) or writing.is_name(control))
        if is_cell and (figure := spoken.numerals(text)).isdecimal():
            return figure
        if fits(values.SPOKEN_EMAIL, said) and (address := spoken.email(text)):
            return address
        if letters := _spelt(control, said):
            return letters
        if not is_for_prose(control) and _is_identifier(control, text):
            return spoken.identifier(text)
    # A recogniser ends everything with a full stop. It is the user's only after other sentences.
    is_prose = any(token.mark in (".", "!", "?") for token in said[:-1]) and len(said) > 4
    mark = said.mark if said.mark in ("!", "?") or (is_prose and said.mark == ".") else ""
    return text + mark if roles.is_search_box(element) else spoken.dictation(text + mark)


def _is_identifier(control: Control, text: str) -> bool:
    """By a sign that it names, or by digits that make one word of a user name or a code."""
    takes_one = writing.is_user_name(control) or not values.CODES.isdisjoint(control.words)
    is_one = spoken.numerals(text) != text and " " not in spoken.identifier(text)
    return (takes_one and is_one) or spoken.joined(text) != text


def _spelt(control: Control, said: Phrase) -> str | None:
    """Letters as one word. They keep the case they were written in, unless a case is named."""
    announced = slots_in(values.SPELT, said)
    letters = announced["text"] if announced else said
    singles = [one.text for one in said if len(one.text) == 1 and one.text.isalpha()]
    if not announced:
        is_listed = any(one.mark for one in said[:-1])
        is_led = len(said.words[0]) == 1 or said.words[0] in values.CASE_WORDS
        if not (is_led and len(said) > 2 and singles[1:]) or is_listed or is_for_prose(control):
            return None
    word = spoken.spelled(letters.text)
    if word is None or not values.CASE_WORDS.isdisjoint(letters.words):
        return word
    written = re.sub(r"[\s,.-]", "", letters.text)
    if written.casefold() == word:
        return written
    return word.upper() if singles and all(map(str.isupper, singles)) else word
