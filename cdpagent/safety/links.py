"""Whether a plain link only leads somewhere. Some sites act on the mere request."""

import re
from urllib.parse import parse_qsl, urlsplit

from cdpagent.core.view import Element, Text
from cdpagent.language.en import consequences, field_kinds, risk
from cdpagent.safety.announcements import announces, consequence, notes_on
from cdpagent.safety.labels import after, has, meaning_of, plain, read_control, stake_in
from cdpagent.safety.meaning import Force, Sense
from cdpagent.safety.pressing import GOES_ON, Pressing
from cdpagent.safety.risk import Assessment, Risk, Stake
from cdpagent.safety.signs import page_total
from cdpagent.safety.surroundings import beside, within

_LONGEST_ORDER = 6  # words


def is_plain_link(control: Element) -> bool:
    """A link dressed as a button, with a script behind it, is a button."""
    if control.role == "button" and "listened" in control.states:
        return False
    leads = control.attributes.get("effect") in ("get", "open", "jump")
    return leads and "href" in control.attributes


def assess_link(press: Pressing) -> Assessment:
    if stake := _stake(press):
        return press.commits(stake)
    if may_pay(press.control) and page_total(press):
        return press.commits(Stake.MONEY)
    if not _only_explains(press.control) and (note := _note_against(press)):
        return press.commits(stake_in(note, press.meaning.stake or Stake.OTHER), note)
    return press.rated(Risk.HARMLESS)


def may_pay(link: Element) -> bool:
    """Whether it stands for the button under a total. A plain "Checkout" only leads there."""
    meaning = read_control(link)
    pays = meaning.sense is Sense.COMMITS and meaning.stake is Stake.MONEY
    goes_on = meaning.sense is Sense.AGREES or (link.role == "button" and meaning.sense in GOES_ON)
    return (pays or goes_on) and len(link.name.split()) <= 3 and not _only_explains(link)


def _stake(press: Pressing) -> Stake | None:
    """None unless it gives an order and names its object, or its address does both."""
    link, meaning = press.control, press.meaning
    address = urlsplit(link.attributes["href"])
    parameters = parse_qsl(address.query)
    jumps, listened = link.attributes["effect"] == "jump", "listened" in link.states
    if not jumps and has(risk.ACTING_PARAMETERS, plain(" ".join(name for name, _ in parameters))):
        parts = (address.path.rstrip("/").rpartition("/")[2], *(value for _, value in parameters))
        verbs = (meaning_of(one) for one in map(plain, parts) if len(one.split()) <= 2)
        ordered = (one for one in verbs if one.commits(Force.LINK))
        return (meaning if meaning.sense is Sense.COMMITS else next(ordered, meaning)).stake
    if not meaning.commits(Force.LINK) or (jumps and not listened) or _only_explains(link):
        return None
    specific = listened or re.search(r"\d", f"{address.path}?{address.query}")
    return meaning.stake if specific or meaning.stake is Stake.DELETION else None


def stake_of_address(url: str) -> Stake | None:
    """If it gives an order and names its object, as /mail/delete?id=7 does. A search is none."""
    address = urlsplit(url)
    parameters = parse_qsl(address.query)
    if has(risk.READING_PATHS, plain(f"{address.netloc} {address.path.rpartition('/')[0]}")):
        return None
    path = [re.sub(r"\.\w{2,4}$", "", one) for one in address.path.split("/") if one]
    # The verb comes last, or just before its object's number.
    parts = path[-2:] if path and path[-1].isdecimal() else path[-1:]
    parts += [value for name, value in parameters if has(risk.ACTING_PARAMETERS, plain(name))]
    has_object = any(map(str.isdecimal, path)) or any(
        re.search(r"\d|@", value) for name, value in parameters if not name.startswith("utm_")
    )
    has_terms = any(has(field_kinds.TERMS, plain(name)) for name, _ in parameters)
    for words in map(plain, parts):
        meaning = meaning_of(words)
        is_order = len(words.split()) <= 2 and meaning.commits(Force.LINK)
        # /order/7 shows an order, and /order?item=7&qty=2 may place one.
        if is_order and has_object and (has_terms or after(risk.NOUNS, words) is None):
            return meaning.stake
    return None


def _only_explains(link: Element) -> bool:
    address = urlsplit(link.attributes["href"])
    explains = has(risk.READING_PATHS, plain(f"{address.netloc} {address.path}"))
    return explains or within(link, "navigation", "contentinfo", "heading") is not None


def _note_against(press: Pressing) -> str | None:
    """For a link that stands as a button does, after the words that tell what it would do."""
    link = press.control
    previous = next(beside(link, backwards=True, inside=within(link, "item", "row")), None)
    if press.sense <= Sense.MENTIONS or press.is_next or len(press.words.split()) > _LONGEST_ORDER:
        return None
    if not isinstance(previous, Text) or (previous.parent is link.parent and link.name.islower()):
        return None  # a title, one of a list, or a part of a sentence
    words = press.words
    if press.sense is Sense.ANSWERS or (press.sense is Sense.UNKNOWN and _is_name(press)):
        return None
    orders = press.sense in (Sense.COMMITS, Sense.AGREES, Sense.ENDS)
    orders |= after(risk.ORDERS, words) is not None
    orders |= (
        bool(after(risk.HANDLES, words))
        and after(risk.BEGINS, words) is None
        and not has(risk.LIGHT, words)
    )
    phrases = consequences.ANNOUNCEMENTS if orders else consequences.WARNINGS
    if note := next((one for one in notes_on(press) if announces(one, phrases)), None):
        return note
    effect = consequence(press)
    return effect if effect and (orders or "¤" in plain(effect)) else None


def _is_name(press: Pressing) -> bool:
    """An English label that opens with no known verb, and is long or ends as a noun does."""
    words = press.words.split()
    verbal = any(after(one, press.words) is not None for one in (risk.HANDLES, risk.ORDERS))
    if verbal or not press.in_users_language:
        return False
    return not 0 < len(words) <= 2 or re.fullmatch(risk.ONE_NAME, words[-1]) is not None
