"""What is at stake in setting a switch, a tick box or a dropdown.

One that waits for a button is reversible, and that button is judged instead. Any other may act at
once, so its words and the words around it are read as a button's are.
"""

import re
from dataclasses import replace
from itertools import islice

from cdpagent.core.view import Element, View
from cdpagent.language import foreign_risk
from cdpagent.language.en import risk
from cdpagent.safety import surroundings as near
from cdpagent.safety.labels import (
    Force,
    Sense,
    after,
    announces,
    has,
    label_of,
    meaning_of,
    plain,
    read_control,
    stake_in,
)
from cdpagent.safety.page_language import in_users_language
from cdpagent.safety.risk import Assessment, Risk, Stake

TICKS = frozenset({"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"})
_TO_ITS_BUTTON = 12  # leaves


def assess_tick(control: Element, view: View, *, turning_on: bool) -> Assessment:
    label = label_of(control)
    words, is_switch = plain(label), control.role == "switch"
    reversible = Assessment(Risk.REVERSIBLE, control=control, label=label)
    if not is_switch and _waits(control):
        return reversible
    if turning_on:
        stake = stake_of_choice(label, Force.LINK if is_switch else Force.ANY)
        if stake is None and not is_preference(label) and (is_switch or not near.row_of(control)):
            stake = _exposure(label)
    else:
        stake = Stake.ACCESS if has(risk.PROTECTIONS, words) else None
    if stake:
        return replace(reversible, risk=Risk.COMMITS, stake=stake)
    if is_preference(label) or foreign_risk.words("settings").search(words):
        return reversible
    verdict = _announced(reversible, control)
    if verdict is not reversible or not is_switch or not turning_on or has(risk.LIGHT, words):
        return verdict
    if after(risk.PERMITS, words) is not None:
        return replace(verdict, risk=Risk.COMMITS, stake=Stake.ACCESS)
    # A switch is a scripted button, and in another language its risk words may not be known.
    unread = meaning_of(label).sense is Sense.UNKNOWN and not in_users_language(control, view)
    return replace(verdict, risk=Risk.UNKNOWN) if unread else verdict


def assess_option(menu: Element, option: str) -> Assessment:
    """`menu` is a dropdown, or the option itself where it stands alone."""
    reversible = Assessment(Risk.REVERSIBLE, control=menu, label=option)
    stake = stake_of_choice(option, Force.ANY if _only_describes(menu) else Force.LINK)
    if stake is None and not _only_describes(menu) and not _waits(menu):
        words = plain(option)
        if "¤" in words and re.search(risk.RECURRING, option):
            stake = Stake.MONEY
        elif has(risk.FINAL_STATES, words):
            stake = stake_in(words)
        else:
            return _announced(reversible, menu)
    return replace(reversible, risk=Risk.COMMITS, stake=stake) if stake else reversible


def stake_of_choice(label: str, force: Force) -> Stake | None:
    """If its words are an order of at least this force."""
    meaning = meaning_of(label)
    if meaning.commits(force) and not is_preference(label):
        return meaning.stake
    return None


def is_privilege(choice: str) -> bool:
    words = plain(choice)
    foreign = foreign_risk.words("exposes").match(words)
    return after(risk.PRIVILEGES, words) is not None or foreign is not None


def is_preference(label: str) -> bool:
    return after(risk.PREFERENCES, plain(label)) is not None


def _exposure(label: str) -> Stake | None:
    words = plain(label)
    exposes = has(risk.EXPOSURES, words) or foreign_risk.words("exposes").search(words)
    if exposes and meaning_of(label).sense is not Sense.LOOKS:
        return stake_in(label, Stake.ACCESS)
    return None


def _only_describes(menu: Element) -> bool:
    """A filter, a sort order or the topic of a message names things without doing them."""
    offers_all = any(after(risk.EVERY, plain(one)) is not None for one in menu.options[:2])
    in_search = near.within(menu, "search") is not None
    return offers_all or in_search or near.called(menu, risk.DESCRIBING_FIELDS)


def _waits(control: Element) -> bool:
    """Whether a button in its form, or just after it, is there to apply it."""
    if form := near.within(control, "form"):
        rest = near.beside(control, inside=form)
        return any(isinstance(one, Element) and "submit" in one.states for one in rest)
    rest = islice(near.beside(control, inside=near.within(control, "dialog")), _TO_ITS_BUTTON)
    buttons = (one for one in rest if isinstance(one, Element) and one.role == "button")
    return any(read_control(one).sense in (Sense.SAVES, Sense.PROCEEDS) for one in buttons)


def _announced(verdict: Assessment, control: Element) -> Assessment:
    if control.role not in TICKS and is_privilege(verdict.label):
        return replace(verdict, risk=Risk.COMMITS, stake=Stake.ACCESS)
    texts = near.sentences(control, near.passage(control))
    warnings = [
        one
        for one in texts
        if announces(one, risk.ANNOUNCEMENTS) or announces(one, risk.ASKS_FOR_ACCESS)
    ]
    if not warnings:
        return verdict
    stake = stake_in(" ".join(warnings))
    return replace(verdict, risk=Risk.COMMITS, stake=stake, announcement=warnings[0])
