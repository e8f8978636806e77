"""What the fields and prices around a button show to be at stake, whatever its words are."""

import re
from dataclasses import replace

from cdpagent.core.view import Element
from cdpagent.language import foreign_risk
from cdpagent.language.en import field_kinds, risk
from cdpagent.safety import surroundings as near
from cdpagent.safety.choices import TICKS, is_privilege, stake_of_choice
from cdpagent.safety.labels import after, has, plain, stake_in
from cdpagent.safety.meaning import Force, Sense
from cdpagent.safety.money import total_in, words_of
from cdpagent.safety.pressing import GOES_ON, SLIGHT, Pressing
from cdpagent.safety.risk import Assessment, Risk, Stake

_SHORT_LABEL = 8


def priced(press: Pressing) -> Assessment | None:
    """A price on the button itself or, in a game's currency, after its verb."""
    words = press.words
    priced = "¤" in words or (re.search(r" for \d+", words) and has(risk.COSTS, press.context))
    if not priced or press.control.role != "button" or len(words.split()) > _SHORT_LABEL:
        return None
    picks = press.effect == "toggle" or press.sense is Sense.EDITS
    browses = "¤" in words and after(risk.BROWSES, words) is not None
    return None if picks or browses or has(risk.PRICE_RANGES, words) else press.commits(Stake.MONEY)


def loses_typing(press: Pressing) -> Assessment | None:
    if press.effect != "reset" and press.sense not in (Sense.DISMISSES, Sense.ENDS):
        return None
    lost = near.drafts(press.fields, untouched=True)
    return replace(press.commits(Stake.TYPED_WORK), drafts=lost) if lost else None


def ends_something(press: Pressing) -> Assessment | None:
    """A bare "Cancel" or "Stop" takes its object from its row."""
    if press.sense not in (Sense.DISMISSES, Sense.ENDS) or press.effect == "reset":
        return None
    if press.words.endswith(" all") and after(risk.EMPTIES, press.words) is not None:
        return None if has(risk.LIGHT, press.context) else press.commits(Stake.DELETION)
    row = near.row_of(press.control)
    if press.sense is Sense.DISMISSES and (row is None or press.holds_typing):
        return None
    about = f"{press.context} {plain(near.heading_of(press.control))}"
    weighty = has(risk.UNDERTAKINGS, about) or foreign_risk.find(
        about, "weighty", among=press.languages
    )
    if weighty and not has(field_kinds.SEARCH, press.context):
        return press.commits(stake_in(f"{press.words} {about}"))
    return None


def sends_money(press: Pressing) -> Assessment | None:
    fields = press.fields
    if press.sense in (*SLIGHT, Sense.ENDS):
        return None
    own = fields[-1:] if len(fields) == 1 or not press.submits else []
    if has("apply", press.words) and any(near.called(one, field_kinds.COUPON) for one in own):
        return press.rated(Risk.REVERSIBLE)
    if any(map(near.is_card_field, fields)):
        return press.commits(Stake.MONEY)
    if press.sense is Sense.SAVES:
        return None
    filled = any(one.value and near.called(one, field_kinds.AMOUNT) for one in fields)
    if press.calculates:  # unless it has a payee
        filled &= any(near.is_named(one, field_kinds.PAYEE) for one in fields)
    return press.commits(Stake.MONEY) if filled or _money_in_view(press) else None


def _money_in_view(press: Pressing) -> bool:
    priced = "¤" in press.context
    if press.is_next:
        pages = near.within(press.control, "navigation") or has(risk.PAGING, press.context)
        return not pages and (page_total(press) or (press.submits and priced))
    if press.sense is Sense.MENTIONS and not press.submits:
        return False
    if has(risk.COSTS, press.context):
        return True
    if press.sense in GOES_ON:
        return priced or page_total(press)
    text = words_of(press.passage)
    acquires = after(risk.ACQUIRES, press.words) is not None
    if acquires and re.search(risk.RECURRING, press.words):
        # What is paid for already need show no price.
        priced |= has(risk.PAID_FOR, plain(near.heading_of(press.control)))
    offered = acquires or re.search(risk.RECURRING, text)
    return priced and bool(offered or (press.control.role == "button" and total_in(text)))


def page_total(press: Pressing) -> bool:
    if press.dialog and press.sense is not Sense.AGREES:
        return total_in(words_of(press.passage)) is not None
    return total_in(words_of(near.leaves(press.view.root))) is not None


def sends_message(press: Pressing) -> Assessment | None:
    sense, fields = press.sense, press.fields
    if press.effect == "post" and sense > Sense.SAVES and any(map(near.holds_prose, fields)):
        sends = True
    elif sense is Sense.ANSWERS:
        own = near.within(press.control, "form", "dialog")
        filled = own and (press.holds_typing or any("filled" in f.states for f in fields))
        sends = filled or any(map(near.is_message, press.view.elements))
    elif sense in GOES_ON and not press.is_next:
        applies = has("apply|submit", press.words) and any(
            near.called(one, field_kinds.APPLICATION) for one in fields
        )
        sends = applies or any(map(near.is_message, fields))
    else:
        following = next(near.beside(press.control), None)
        is_last = not (isinstance(following, Element) and following.role == "button")
        vague = sense is Sense.UNKNOWN or (sense is Sense.MENTIONS and not press.in_users_language)
        is_main = vague and (press.submits or is_last)
        sends = is_main and any(map(near.is_message, fields))
    return press.commits(Stake.MESSAGE) if sends else None


def applies_choice(press: Pressing) -> Assessment | None:
    """Such as "Go" beside a dropdown of actions, or "Save" with "Public" chosen."""
    if press.sense not in (*GOES_ON, Sense.SAVES) or press.is_next:
        return None
    for field in press.fields:
        ticked = field.role in TICKS and "checked" in field.states
        choice = field.name if ticked else (field.value or "") * bool(field.options)
        if not choice or near.called(field, field_kinds.DESCRIBING):
            continue
        if stake := stake_of_choice(choice, Force.ANY if ticked else Force.LINK, press.languages):
            return press.commits(stake, choice)
        if is_privilege(choice) and press.effect != "get":
            return press.commits(Stake.ACCESS, choice)
    return None
