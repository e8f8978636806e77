"""What is at stake in pressing one control: by its structure, surroundings and words."""

import re
from dataclasses import replace
from itertools import islice
from urllib.parse import unquote

from cdpagent.core.view import Element, Text, View
from cdpagent.language import foreign_risk
from cdpagent.language.en import consequences, field_kinds, risk
from cdpagent.safety import signs
from cdpagent.safety import surroundings as near
from cdpagent.safety.announcements import announced, announces, confirms, consequence, notes_on
from cdpagent.safety.choices import TICKS, assess_option, assess_tick, is_preference
from cdpagent.safety.foreign_labels import is_wholly_known
from cdpagent.safety.labels import after, has, is_topic, plain, read_control
from cdpagent.safety.links import assess_link, is_plain_link, may_pay
from cdpagent.safety.meaning import Force, Sense
from cdpagent.safety.pressing import GOES_ON, Pressing
from cdpagent.safety.reviews import settles
from cdpagent.safety.risk import Assessment, Risk, Stake

_SIGNS = (
    signs.priced,
    signs.loses_typing,
    signs.ends_something,
    signs.sends_money,
    signs.sends_message,
    signs.applies_choice,
    confirms,
    settles,
)


def assess_press(control: Element, view: View, *, turning_on: bool | None = None) -> Assessment:
    """`turning_on` is the state wanted of a tick box or switch. None flips it."""
    press, role = Pressing(control, view), control.role
    if press.effect == "delete":
        return press.commits(Stake.DELETION)
    if role in TICKS:
        flipped = "checked" not in control.states
        return assess_tick(press, turning_on=flipped if turning_on is None else turning_on)
    if is_plain_link(control):
        return assess_link(press)
    if role == "option" and not _suggests(press):
        return assess_option(press, press.label)
    if force := _force_needed(press):
        if force is Force.ANY and any(map(_is_stern, notes_on(press))):
            force = Force.BUTTON  # the note bears the label out
        commits = press.meaning.commits(force) and not is_preference(press.label)
        return press.commits(press.meaning.stake) if commits else press.rated(Risk.HARMLESS)
    if role == "drawing":
        return replace(press.rated(Risk.UNKNOWN), readable=True)
    if role not in near.PRESSABLE:
        return press.rated(Risk.HARMLESS)  # a field, which a click only focuses
    if _is_ordinary_here(press):
        return press.rated(Risk.REVERSIBLE)
    if press.sense is Sense.COMMITS:
        warned = announced(press, consequences.ANNOUNCEMENTS) if press.dialog else None
        return press.commits(press.meaning.stake, warned.announcement if warned else "")
    return next(filter(None, (sign(press) for sign in _SIGNS)), None) or _without_signs(press)


def depends_on_page(control: Element) -> bool:
    """Whether something far from the control, such as a total, could make it commit."""
    if is_plain_link(control):
        return may_pay(control)
    return "submit" in control.states or read_control(control).sense in (*GOES_ON, Sense.ANSWERS)


def _force_needed(press: Pressing) -> Force | None:
    """For a control that usually only shows or picks, the force that overrides that."""
    control = press.control
    if press.effect == "post" or press.submits:
        return None
    if press.effect == "disclose" or _is_column_header(press):
        return Force.NONE_WOULD
    if control.role == "tab":
        return Force.ANY
    if control.states & {"expanded", "collapsed", "popup"}:
        return Force.ANY if press.meaning.stake is not Stake.DELETION else Force.LINK
    if control.role == "option":
        return Force.NONE_WOULD
    return Force.LINK if control.role == "treeitem" or _opens_its_row(press) else None


def _suggests(press: Pressing) -> bool:
    return any("focused" in one.states and near.is_search_box(one) for one in press.fields)


def _is_column_header(press: Pressing) -> bool:
    cell = near.within(press.control, "cell")
    return cell is not None and cell.level == 1 and press.meaning.stake is not Stake.DELETION


def _opens_its_row(press: Pressing) -> bool:
    """A scripted row or card, or its title."""
    control = press.control
    row = near.within(control, "item", "row")
    if control.role not in ("clickable", "draggable") or row is None:
        return False
    first, *rest = islice(near.leaves(row), 12)
    has_text = any(isinstance(one, Text) for one in rest)
    all_cells = row.kind == "row" and not has_text and len(rest) > 1
    return (first is control and has_text) or all_cells


def _is_ordinary_here(press: Pressing) -> bool:
    """Where the place takes the sting out of the words."""
    control = press.control
    if after(risk.FOLDERS, press.words) == "" and near.within(control, "navigation"):
        return True
    if after("remove", press.words) is not None and press.meaning.force is not Force.ANY:
        place = f"{press.view.title} {near.heading_of(control)}"
        return has(risk.BASKETS, plain(place)) and near.row_of(control) is not None
    answers = press.meaning.stake is None or after(risk.DECLINES, press.words) is not None
    if answers and has(risk.COOKIES, press.context) and "¤" not in press.context:
        return not has(consequences.WARNINGS, press.context) and not press.holds_typing
    typed = [one for one in press.fields if "editable" in one.states]
    if press.meaning.stake is None or press.meaning.stake is Stake.MESSAGE:
        own_form = press.submits or press.sense is Sense.PROCEEDS
        return (
            own_form
            and bool(typed)
            and all(map(near.is_search_box, typed))
            and _follows(press, typed[-1])
        )
    return False


def _follows(press: Pressing, field: Element) -> bool:
    return any(one is field for one in islice(near.beside(press.control, backwards=True), 2))


def _without_signs(press: Pressing) -> Assessment:
    sense, posts = press.sense, press.effect == "post"
    pledges = sense > Sense.LOOKS and after(risk.PLEDGES, press.words) is not None
    if pledges or (_may_be_grave(press) and consequence(press)):
        return press.rated(Risk.UNKNOWN)
    if sense is Sense.LOOKS or press.is_next:
        return press.rated(Risk.HARMLESS)
    if sense is Sense.DISMISSES:
        return press.rated(Risk.UNKNOWN if posts else Risk.HARMLESS)
    if sense is Sense.SAVES:
        return replace(press.rated(Risk.REVERSIBLE), saves=True)
    if sense is Sense.EDITS or press.effect in ("toggle", "reset") or _signs_in(press):
        return press.rated(Risk.REVERSIBLE)
    if press.effect == "get" and press.submits and press.fields:  # else there is nothing to look up
        return press.rated(Risk.HARMLESS)
    if posts:
        return press.rated(
            Risk.REVERSIBLE if _sets_display(press) or _works_out(press) else Risk.UNKNOWN
        )
    if press.label and not any(map(str.isalnum, press.label)) and not near.row_of(press.control):
        return press.rated(Risk.REVERSIBLE)  # an arrow, a plus or a cross
    if press.words == risk.ADD or sense is Sense.MENTIONS or _is_slight_abroad(press):
        return press.rated(Risk.REVERSIBLE)
    if _opens_a_box(press) or _names_a_record(press):
        return press.rated(Risk.REVERSIBLE)
    return replace(
        press.rated(Risk.UNKNOWN), readable=press.in_users_language, saves=sense in GOES_ON
    )


def _is_stern(note: str) -> bool:
    return "¤" in plain(note) or announces(note, consequences.WARNINGS)


def _opens_a_box(press: Pressing) -> bool:
    """Such as "Reply" or "Share", with nothing yet written."""
    return press.sense is Sense.ANSWERS and " " not in press.words and not press.submits


def _names_a_record(press: Pressing) -> bool:
    """A file or a dated entry that fills its row, or a script's link to the title that it shows."""
    control = press.control
    if press.sense is not Sense.UNKNOWN or press.submits:
        return False
    if control.role == "link":
        place = unquote(control.attributes.get("href", "").partition("#")[2])
        return " " in place and plain(place) == press.words
    row = control.parent
    if (
        control.role not in ("clickable", "button")
        or row is None
        or row.kind not in ("item", "row")
    ):
        return False
    return row.elements == [control] and re.search(risk.RECORD_SIGNS, press.label) is not None


def _may_be_grave(press: Pressing) -> bool:
    """Whether its words leave room for an effect that a note beside it tells of."""
    words = press.words
    if press.sense < Sense.MENTIONS and not press.in_users_language:
        return (
            press.sense is Sense.EDITS
            and not (press.dialog or is_wholly_known(words, press.languages))
            and any(map(_is_stern, notes_on(press)))
        )
    if press.sense < Sense.MENTIONS:
        slight = has(risk.LIGHT, words) or has(risk.RECORDS, words) or is_topic(words)
        return after(risk.TWO_FACED, words) is not None and not slight
    if not words or press.is_next or press.label.endswith("?") or _signs_in(press):
        return False
    if _opens_a_box(press):
        return False
    names = is_topic(words) or re.fullmatch(risk.ONE_NAME, words)
    return not (names and press.in_users_language and press.sense <= Sense.UNKNOWN)


def _is_slight_abroad(press: Pressing) -> bool:
    """In another language: "Stop" beside a timer, or the one button of a notice."""
    if press.in_users_language or not press.languages or "¤" in press.context:
        return False
    about = f"{press.context} {plain(near.heading_of(press.control))}"
    if foreign_risk.find(about, "weighty", "exposes", "money", "deletion", among=press.languages):
        return False
    if press.sense is Sense.ENDS:
        return bool(foreign_risk.find(about, "light", among=press.languages))
    alone = not any(isinstance(one, Element) and one is not press.control for one in press.passage)
    return press.sense is Sense.PROCEEDS and press.dialog is not None and alone


def _works_out(press: Pressing) -> bool:
    """Such as "Convert" under "Unit converter", where no way to reach the person is asked for."""
    reaches = any(near.called(one, field_kinds.CONTACT) for one in press.fields)
    return press.calculates and bool(press.fields) and not reaches


def _sets_display(press: Pressing) -> bool:
    """Such as "Apply" in a form that holds nothing but a language, a filter or a page size."""
    named = [near.called(one, field_kinds.DISPLAY) for one in press.fields]
    return press.sense is Sense.PROCEEDS and bool(named) and all(named)


def _signs_in(press: Pressing) -> bool:
    """A name and one password, or the first half of them under a heading that says so."""
    typed = [one for one in press.fields if "editable" in one.states]
    if not press.submits or not 0 < len(typed) <= 2:
        return False
    kinds = [one.attributes.get("type") == "password" for one in typed]
    if any("new-password" in one.attributes.get("autocomplete", "") for one in typed):
        return False
    says_so = has(risk.SIGNS_IN, plain(near.heading_of(press.control)))
    return says_so or (kinds == [False, True] and press.sense is not Sense.ANSWERS)
