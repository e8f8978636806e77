"""Comparing the items of a list by price or rating."""

import re
from dataclasses import dataclass
from decimal import Decimal

from cdpagent.core.actions import ScrollTo
from cdpagent.core.view import Element, View
from cdpagent.language.en import spoken
from cdpagent.planners.direct.choosing import which_of
from cdpagent.planners.direct.endings import Miss, Stopped
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import before, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.language.vocabulary import WORDINGS
from cdpagent.planners.direct.matching import items, offers
from cdpagent.planners.direct.matching.context import is_hedged, telling
from cdpagent.planners.direct.matching.kinds import is_clickable, is_tickable
from cdpagent.planners.direct.matching.offers import Offer
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.skills.clicking import press
from cdpagent.planners.direct.speaking import brief, series

_ORDERS = ("cheapest", "dearest", "best rated", "worst rated")
_MONEY = "dollars|dollar|euros|euro|pounds|pound|bucks|quid"
_THAT = "[that is|that's|that are|that costs|that cost|costing|priced|for|at|is|are|costs|cost]"
_LIMITS = {
    "stars": "[with|rated] [at least|over|above] {amount} (stars|star) [or (more|better|higher)]",
    "below": f"{_THAT} (under|below|less than|cheaper than|up to|at most|no more than) {{amount}}",
    "above": f"{_THAT} (over|above|more than|at least) {{amount}}",
}
_ANYTHING = "one|ones|thing|things|something|anything|everything|price|what|what's|which|any"


@dataclass(frozen=True, slots=True)
class _Request:
    goods: Phrase
    order: str
    limits: dict[str, Decimal]
    place: int = 1


def _request(phrase: Phrase) -> _Request:
    phrase = (
        before("here|on (<page>)|in (the|this) list|available|of (them|these)", phrase) or phrase
    )
    order, limits = "", {}
    for name, wording in _LIMITS.items():
        for found in matches(f"[{{rest}}] {wording}", phrase):
            figure = (before(_MONEY, found["amount"]) or found["amount"]).text
            if amount := spoken.number(re.sub(r"[$€£¥₹]", "", figure).strip()):
                limits[name], phrase = Decimal(amount), found.get("rest", Phrase())
                break
    place = 1
    for found in matches("[the] {place:ordinal} {rest}", phrase):
        if fits("(<cheapest>|<dearest>|<best_rated>|<worst_rated>) [{_}]", found["rest"]):
            place, phrase = slots.ordinal(found["place"]) or 1, found["rest"]
    for name in _ORDERS:
        wording = WORDINGS[name.replace(" ", "_")]
        placed = f"[the] ({wording}) [of [the]] [{{goods}}]"
        trailing = f"[{{goods}}] [with|has|is|that is|that has] [the] ({wording})"
        if found_one := next(matches(f"{placed}|{trailing}", phrase), None):
            order, phrase = name, found_one.get("goods", Phrase())
            break
    if not (order or limits) or is_hedged(words(phrase.text)):
        raise Miss
    return _Request(
        Phrase() if fits(f"[the|a] ({_ANYTHING})", phrase) else phrase, order, limits, place
    )


def _candidates(view: View, request: _Request) -> list[Offer]:
    runs = [[offers.offer(item) for item in run] for run in items.series(view.root)]
    by_rating = "rated" in request.order
    runs = [[o for o in run if (o.rating if by_rating else o.price) is not None] for run in runs]
    runs = [run for run in runs if len(run) > 1] or runs
    # A grid's rows are items too, and so are the lines of one card: the cards are what counts.
    outer = {block for run in runs for one in run for block in items.around(one.item)}
    found = [one for run in runs for one in run if one.item not in outer]
    headings = (block.text for block in items.blocks(view.root) if block.kind == "heading")
    page = words(f"{view.title} {next(headings, '')}")
    goods = words(request.goods.text)
    named = offers.of_kind(found, goods, page) or [  # "the cheapest side", under "Sides"
        one for one in found if telling(goods) == words(items.heading_over(one.item))
    ]
    return [one for one in named if one.available]


def _within(offer: Offer, limits: dict[str, Decimal]) -> bool:
    price = offer.price
    return (
        ("below" not in limits or (price is not None and price <= limits["below"]))
        and ("above" not in limits or (price is not None and price >= limits["above"]))
        and ("stars" not in limits or (offer.rating or 0) >= limits["stars"])
    )


async def _compare(job: Job, phrase: Phrase) -> tuple[list[Offer], str]:
    """The items that come out best, and the words for how."""
    request = _request(phrase)
    view = await job.whole_view()
    found = await job.think(lambda: _candidates(view, request))
    if not found:
        what = job.quote(request.goods) if request.goods else "items"
        measure = "rating" if "rated" in request.order else "price"
        raise Miss(f"I can't find {what} with a {measure} on this page.", 0.7)
    signs = {one.currency for one in found if len(one.currency) == 1}
    if len(signs) > 1 and "rated" not in request.order:
        raise Stopped("These prices are in different currencies, so I can't compare them.")
    if not (fitting := [one for one in found if _within(one, request.limits)]):
        raise Stopped(f"None of the {len(found)} I found fits that.")
    if not request.order:
        return fitting, f"within that limit, of {len(found)}"
    sign = 1 if request.order in ("cheapest", "worst rated") else -1
    keys = [sign * float((o.rating if "rated" in request.order else o.price) or 0) for o in fitting]
    if not 0 < request.place <= len(keys):
        raise Stopped(f"I found only {len(keys)} to compare.")
    wanted = sorted(keys)[request.place - 1]
    best = [one for one, key in zip(fitting, keys, strict=True) if key == wanted]
    if request.place > 1:
        return best, f"number {request.place} from the {request.order} of {len(fitting)}"
    return best, f"the {request.order} of {len(fitting)}"


def _described(offer: Offer, how: str = "") -> str:
    rated = f", rated {offer.rating:g}" if "rated" in how else ""
    return brief(offer.title) + (f" at {offer.price_text}" if offer.price_text else "") + rated


async def _choose(job: Job, goods: Phrase) -> tuple[Offer, str]:
    best, how = await _compare(job, goods)
    job.committed = True
    chosen = best[await which_of(job, [_described(one) for one in best])] if best[1:] else best[0]
    control = items.main_control(chosen.item) or next(iter(chosen.item.elements), None)
    job.memory.subject = control.ref if control else None
    return chosen, f"{_described(chosen, how)} is {how}."


async def tell(job: Job, goods: Phrase) -> str:
    if job.upcoming:
        chosen, said = await _choose(job, goods)
        job.seeker.topic = job.memory.subject
        job.remarks.append(said)
        return ""
    best, how = await _compare(job, goods)
    if best[1:]:
        more = [f"{len(best) - 5} more"] if best[5:] else []
        return f"{len(best)} are {how}: {series([_described(o, how) for o in best[:5]] + more)}."
    chosen, said = await _choose(job, goods)
    await job.attempt(ScrollTo(text=chosen.title), "Showing it")
    return said


async def open_best(job: Job, goods: Phrase) -> str:
    chosen, said = await _choose(job, goods)
    controls = [one for one in chosen.item.elements if is_clickable(one)]
    choosing = fits("(<choose>|<tick>) {_}", job.clause.phrase)
    choices = [
        one
        for one in controls
        if choosing and (is_tickable(one) or fits("<choose> [{_}]", Phrase.of(one.name)))
    ]
    control = next(iter(choices), None) or items.main_control(chosen.item)
    if control is None and not (choosing and len(controls) == 1):
        raise Stopped(f"{said} It has no link to open.")
    return f"{said} {await press(job, control or controls[0])}"


async def act_on_best(job: Job, verb: Phrase, goods: Phrase, tail: Phrase | None = None) -> str:
    if verb.said in ("sort", "filter") or goods.first == "by":
        raise Miss
    chosen, said = await _choose(job, goods)
    refs = {one.ref for one in chosen.item.elements}
    label = verb + (tail or Phrase())
    if verb.said == "put":
        label = Phrase.of("add to") + label[2:]

    def on_its_card(element: Element) -> bool:
        return element.ref in refs and is_clickable(element)

    try:
        control = await job.find(label, on_its_card)
    except Miss:
        raise Miss(f"{said} I can't find {job.quote(label)} for it.", 0.8) from None
    return f"{said} {await press(job, control)}"


SKILL = Skill(
    "Comparing",
    (
        Rule(
            "Say which",
            tell,
            (
                "(<find> [me]|<show>|<what_is>|which (is|are)|(is|are) there) {goods:comparison}",
                "(which|what|any) {goods:comparison}",
                "how much is {goods:comparison}",
            ),
            ("which is the cheapest kettle?", "show me lamps under $40"),
        ),
        Rule(
            "Open it",
            open_best,
            ("(<open>|<click>|<choose>|<tick>|go to) {goods:comparison}",),
            ("open the best rated one under 50 euros",),
        ),
        Rule(
            "Use one of its controls",
            act_on_best,
            (
                "{verb:carrying_verb} {goods:comparison} {tail:destination}",
                "{verb:control_verb} [me] [in|on|for|to] {goods:comparison}",
                "(<open>|show [me]) {verb} (on|for|of) {goods:comparison}",
                "<click> {verb} (on|for|of|next to) {goods:comparison}",
            ),
            ("add the cheapest mug to the cart",),
        ),
    ),
    "It compares current prices, not crossed-out ones, and leaves out what is sold out or is only "
    "an accessory for the thing asked for.",
)
