"""What is at stake in setting a switch, a tick box or a dropdown.

One that waits for a button is reversible, and that button is judged instead. Any other may act at
once, so its words and the words around it are read as a button's are.
"""

import re
from dataclasses import replace
from itertools import islice

from cdpagent.core.view import Element
from cdpagent.language import foreign_risk
from cdpagent.language.en import consequences, field_kinds, risk
from cdpagent.safety import surroundings as near
from cdpagent.safety.announcements import announced, announces, consequence
from cdpagent.safety.labels import after, has, meaning_of, plain, read_control, stake_in
from cdpagent.safety.meaning import Force, Sense
from cdpagent.safety.pressing import Pressing
from cdpagent.safety.risk import Assessment, Risk, Stake

TICKS = frozenset({"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"})
_TO_ITS_BUTTON = 12  # leaves


def assess_tick(press: Pressing, *, turning_on: bool) -> Assessment:
    control, label, words = press.control, press.label, press.words
    is_switch, reversible = control.role == "switch", press.rated(Risk.REVERSIBLE)
    if not is_switch and _waits(control):
        return reversible
    if turning_on:
        stake = stake_of_choice(label, Force.LINK if is_switch else Force.ANY, press.languages)
        if stake is None and not is_preference(label) and (is_switch or not near.row_of(control)):
            stake = _exposure(press)
    else:
        protects = has(field_kinds.PROTECTIONS, words) or foreign_risk.find(words, "protections")
        stake = Stake.ACCESS if protects else None
    if stake:
        return press.commits(stake)
    if is_preference(label):
        return reversible
    if foreign_risk.find(words, "settings", "light", among=press.languages):
        doubted = turning_on and press.sense > Sense.MENTIONS and consequence(press)
        return announced(press, consequences.WARNINGS) or (
            press.rated(Risk.UNKNOWN) if doubted else reversible
        )
    if verdict := _announced(press):
        return verdict
    mild = press.sense < Sense.MENTIONS and press.in_users_language and not is_switch
    if not turning_on or mild or has(risk.LIGHT, words):
        return reversible
    if is_switch and after(field_kinds.PERMITS, words) is not None:
        return press.commits(Stake.ACCESS)
    # A switch is a scripted button, and in another language its risk words may not be known.
    unread = is_switch and press.sense >= Sense.UNKNOWN and not press.in_users_language
    described = (is_switch or not near.row_of(control)) and consequence(press)
    return press.rated(Risk.UNKNOWN) if unread or described else reversible


def assess_option(press: Pressing, option: str) -> Assessment:
    """What is pressed is a dropdown, or the option itself where it stands alone."""
    menu, words = press.control, plain(option)
    verdict = press.rated(Risk.REVERSIBLE)
    force = Force.ANY if _only_describes(menu) else Force.LINK
    if stake := stake_of_choice(option, force, press.languages):
        verdict = press.commits(stake)
    elif _only_describes(menu) or _waits(menu):
        pass
    elif "¤" in words and re.search(risk.RECURRING, option):
        verdict = press.commits(Stake.MONEY)
    elif has(field_kinds.FINAL_STATES, words):
        verdict = press.commits(stake_in(words))
    elif is_privilege(option):
        verdict = press.commits(Stake.ACCESS)
    elif warned := _announced(press):
        verdict = warned
    elif not has(risk.LIGHT, f"{press.words} {words}") and consequence(press):
        verdict = press.rated(Risk.UNKNOWN)
    return replace(verdict, label=option)


def stake_of_choice(label: str, force: Force, languages: frozenset[str]) -> Stake | None:
    """If its words are an order of at least this force."""
    meaning = meaning_of(label, languages)
    if meaning.commits(force) and not is_preference(label):
        return meaning.stake
    return None


def is_privilege(choice: str) -> bool:
    words = plain(choice)
    return after(field_kinds.PRIVILEGES, words) is not None or foreign_risk.opens(words, "exposes")


def is_preference(label: str) -> bool:
    return after(field_kinds.PREFERENCES, plain(label)) is not None


def _exposure(press: Pressing) -> Stake | None:
    words = press.words
    exposes = has(field_kinds.EXPOSURES, words) or foreign_risk.find(words, "exposes")
    looks = press.sense is Sense.LOOKS and not has(field_kinds.AUDIENCES, words)
    return stake_in(press.label, Stake.ACCESS) if exposes and not looks else None


def _only_describes(menu: Element) -> bool:
    """A filter, a sort order or the topic of a message names things without doing them."""
    offers_all = any(after(field_kinds.EVERY, plain(one)) is not None for one in menu.options[:2])
    in_search = near.within(menu, "search") is not None
    return offers_all or in_search or near.called(menu, field_kinds.DESCRIBING)


def _waits(control: Element) -> bool:
    """Whether a button in its form, or just after it, is there to apply it."""
    if form := near.within(control, "form"):
        rest = near.beside(control, inside=form)
        return any(isinstance(one, Element) and "submit" in one.states for one in rest)
    rest = islice(near.beside(control, inside=near.within(control, "dialog")), _TO_ITS_BUTTON)
    buttons = (one for one in rest if isinstance(one, Element) and one.role == "button")
    return any(read_control(one).sense in (Sense.SAVES, Sense.PROCEEDS) for one in buttons)


def _announced(press: Pressing) -> Assessment | None:
    texts = near.sentences(press.control, press.passage)
    warnings = [
        one
        for one in texts
        if announces(one, consequences.ANNOUNCEMENTS)
        or announces(one, consequences.ASKS_FOR_ACCESS)
    ]
    return press.commits(stake_in(" ".join(warnings)), warnings[0]) if warnings else None
