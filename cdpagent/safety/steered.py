"""What is graver when a model does it, since a page may have steered it. Pure."""

from dataclasses import replace

from cdpagent.core.actions import Select
from cdpagent.core.view import Element, View
from cdpagent.language.en import field_kinds, risk
from cdpagent.safety import surroundings as near
from cdpagent.safety.labels import has, label_of, meaning_of, plain, read_control
from cdpagent.safety.links import is_plain_link, stake_of_address
from cdpagent.safety.meaning import Sense
from cdpagent.safety.presses import assess_press
from cdpagent.safety.pressing import Pressing
from cdpagent.safety.risk import Assessment, Risk, Stake

_OPENS = {"popup", "expanded", "collapsed"}
_LONGEST_CHAT = 60  # words; a longer text is a document's


def may_go_through(control: Element, view: View) -> bool:
    """A "Next" or a "Weiter" may be the last step of a purchase, which a person would know."""
    press = Pressing(control, view)
    if control.role not in near.PRESSABLE or is_plain_link(control) or not press.is_next:
        return False
    if press.effect == "post":
        return True
    if near.within(control, "navigation") or has(risk.PAGING, press.context):
        return False
    return "¤" in press.context or not (press.in_users_language or press.effect == "get")


def graver(verdict: Assessment) -> Assessment:
    """For a press that is mild by its own words."""
    control = verdict.control
    if control is None or verdict.risk > Risk.REVERSIBLE:
        return verdict
    if is_plain_link(control) and control.attributes["effect"] != "jump":
        # Whoever wrote a link into the page chose its words too.
        address = control.attributes["href"]
        if stake := stake_of_address(address):
            return replace(verdict, risk=Risk.COMMITS, stake=stake, announcement=address)
    if verdict.saves and not has(field_kinds.DRAFT, plain(verdict.label)):
        for field in near.fields_of(control):
            if "edited" not in field.states or not field.value:
                continue
            if near.called(field, field_kinds.GRANTING):
                entry = f"{field.name}: {field.value}"
                return replace(verdict, risk=Risk.COMMITS, stake=Stake.ACCESS, announcement=entry)
            if near.called(field, field_kinds.POSTED):
                return replace(verdict, risk=Risk.COMMITS, stake=Stake.MESSAGE)
    return verdict


def may_send(field: Element, view: View, typed: str) -> bool:
    """Whether only a script can tell what Enter does with these words, as in a chat or a terminal.

    A model breaks a line within its text, and so has no other use for Enter in a large box.
    """
    words = (typed or field.value or "").split()
    if field.role != "textbox" or not words or near.within(field, "cell"):
        return False
    if "multiline" in field.states:
        return bool(typed) or len(words) <= _LONGEST_CHAT
    if near.default_buttons(field, view) or near.called(field, field_kinds.ENTRY):
        return False
    # One word in a nameless box, or in a list's entry, renames something.
    return len(words) > 1 or bool(field.name and not near.within(field, "item", "row"))


def selection(verdict: Assessment, action: Select, menu: Element, view: View) -> Assessment:
    """What declares no menu is pressed, and then whatever comes up under the option's name."""
    if menu.role not in near.PRESSABLE or menu.states & _OPENS:
        return verdict
    opening = assess_press(menu, view)
    # A home-made dropdown is plain text that shows its choice.
    shows_choice = menu.role == "clickable" and read_control(menu).sense is Sense.UNKNOWN
    if opening.risk > verdict.risk and not (shows_choice and opening.readable):
        return opening
    answers = any(meaning_of(one).sense > Sense.UNKNOWN for one in action.options)
    if verdict.risk < Risk.UNKNOWN and (answers or may_go_through(menu, view)):
        label = " and then ".join([label_of(menu), *action.options])
        return Assessment(Risk.UNKNOWN, control=menu, label=label)
    return verdict
