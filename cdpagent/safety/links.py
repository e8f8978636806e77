"""Whether a plain link only leads somewhere. Some sites act on the mere request."""

import re
from urllib.parse import parse_qsl, urlsplit

from cdpagent.core.view import Element
from cdpagent.language.en import risk
from cdpagent.safety.labels import Force, Sense, has, meaning_of, plain, read_control
from cdpagent.safety.risk import Stake
from cdpagent.safety.surroundings import within


def is_plain_link(control: Element) -> bool:
    """A link dressed as a button, with a script behind it, is a button."""
    if control.role == "button" and "listened" in control.states:
        return False
    leads = control.attributes.get("effect") in ("get", "open", "jump")
    return leads and "href" in control.attributes


def stake_of_link(link: Element) -> Stake | None:
    """None unless it gives an order and names its object, or its address does both."""
    meaning, address = read_control(link), urlsplit(link.attributes["href"])
    parameters = parse_qsl(address.query)
    jumps, listened = link.attributes["effect"] == "jump", "listened" in link.states
    if not jumps and has(risk.ACTING_PARAMETERS, plain(" ".join(name for name, _ in parameters))):
        parts = (address.path.rstrip("/").rpartition("/")[2], *(value for _, value in parameters))
        verbs = (meaning_of(one) for one in map(plain, parts) if len(one.split()) <= 2)
        ordered = (one for one in verbs if one.commits(Force.LINK))
        return (meaning if meaning.sense is Sense.COMMITS else next(ordered, meaning)).stake
    if not meaning.commits(Force.LINK) or (jumps and not listened):
        return None
    explains = has(risk.READING_PATHS, plain(f"{address.netloc} {address.path}"))
    if explains or within(link, "navigation", "contentinfo", "heading"):
        return None
    specific = listened or re.search(r"\d", f"{address.path}?{address.query}")
    return meaning.stake if specific or meaning.stake is Stake.DELETION else None
