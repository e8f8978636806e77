"""Scrolling and zooming."""

from functools import partial
from typing import Literal

from cdpagent.core.actions import Scroll, ScrollTo, Zoom
from cdpagent.core.view import Block, Text, View
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import after, before, fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import telling
from cdpagent.planners.direct.matching.labels import SURE, Labels, names_of_text
from cdpagent.planners.direct.matching.lexicon import REGIONS
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.targets import only

Direction = Literal["up", "down", "left", "right", "top", "bottom"]

_DIRECTIONS: dict[Direction, str] = {
    "up": "up|upward|upwards",
    "down": "down|downward|downwards",
    "left": "left",
    "right": "right",
    "top": "top|beginning|start",
    "bottom": "bottom|end",
}
_AMOUNTS = {"<little>": 0.3, "<lot>": 2.5, "[by] half a (page|screen)": 0.5}
_AREA = "[(in|inside|on|within|of) {area}]"
_MORE = "[more|some more|further|farther]"


async def scroll(
    job: Job,
    direction: Phrase | None = None,
    amount: Phrase | None = None,
    area: Phrase | None = None,
    *,
    all_the_way: bool = False,
) -> str:
    way = next(
        (way for way, said in _DIRECTIONS.items() if fits(said, direction or Phrase())), None
    )
    way = way or _last_direction(job)
    if all_the_way and way in ("up", "down"):
        way = "top" if way == "up" else "bottom"
    ref = await _scroller(job, area) if area and not fits("<page>", area) else None
    screens = 100 if all_the_way else _screens(amount)
    doing = f"Scrolling to the {way}" if way in ("top", "bottom") else f"Scrolling {way}"
    return await job.act(Scroll(direction=way, screens=screens, ref=ref), doing)


def _last_direction(job: Job) -> Direction:
    steps = job.task.history[-1].result.steps if job.task.history else []
    last = steps[-1].action if steps else None
    return "up" if isinstance(last, Scroll) and last.direction == "up" else "down"


def _screens(amount: Phrase | None) -> float:
    if amount is None:
        return 0.8
    named = next((screens for said, screens in _AMOUNTS.items() if fits(said, amount)), None)
    return named or min(100, 0.9 * slots.count(amount.without_first(("by",))))


async def _scroller(job: Job, area: Phrase) -> int:
    """Any control in a scrolling area stands for it."""
    said = words(area.text)
    match = await job.seeker.look(Wanted(area, lambda one: one.role in ("scrollable", "textbox")))
    if match.sure:
        return match.elements[0].ref
    kinds = {kind for kind, names in REGIONS.items() if set(said) & set(names.split())}
    finder = await job.finder(whole=False)
    scrollers = [one for one in job.view.elements if one.role in ("scrollable", "listbox")]
    named = finder.among(scrollers, area) if telling(said) or kinds else []
    if len(named) == 1:
        return named[0].ref
    for block in items.blocks(job.view.root):
        titled = telling(said) and set(telling(said)) <= set(words(block.name))
        if (titled or block.kind in kinds) and block.elements:
            return block.elements[0].ref
    if telling(said) and len(scrollers) != 1:
        raise job.seeker.missing(area)
    inner = ("scrollable", "listbox")
    return (await only(job, lambda one: one.role in inner or "multiline" in one.states, "that")).ref


async def scroll_to(job: Job, target: Phrase, *, by_heading: bool = False) -> str:
    view = await job.whole_view()
    name = before("section|heading|part|area|button|link|table", target) or target
    name = after("the (word|words|text)|the|where it says", name) or name
    if name.said == "footer":
        return await job.act(Scroll(direction="bottom"), "Scrolling to the bottom")
    if not (found := await job.think(lambda: _place_of(view, name, by_heading))):
        raise Miss(f"I can't find {job.quote(name)} on this page.", 0.4)
    said = await job.act(found, f"Scrolling to {job.quote(name)}")
    holding = await job.think(lambda: items.mentioning(view.root, telling(words(name.text))))
    if len(holding) == 1 and holding[0].elements:
        job.memory.subject = (items.main_control(holding[0]) or holding[0].elements[0]).ref
    return said


def _place_of(view: View, name: Phrase, by_heading: bool) -> ScrollTo | None:
    """A heading of that name, though a table of contents may mention it first."""
    headings = [block for block in items.blocks(view.root) if block.kind == "heading"]
    scores = Labels(headings, lambda one: names_of_text(one.text)).score(words(name.text))
    best = max(headings, key=lambda one: scores.get(one, 0), default=None)
    if best is None or scores.get(best, 0) < SURE:
        shown = name.text.casefold() in view.root.text.casefold()
        return ScrollTo(text=name.text) if shown and name.text and not by_heading else None
    first = next(node for node in best.walk() if not isinstance(node, Block))
    text = first.text if isinstance(first, Text) else first.name
    earlier = 0
    for node in view.root.walk():
        if node is first:
            break
        if not isinstance(node, Block):
            shown_text = node.text if isinstance(node, Text) else node.name
            earlier += shown_text.casefold().count(text.casefold())
    return ScrollTo(text=text, occurrence=earlier + 1) if text else None


async def zoom(job: Job, way: Literal["in", "out", "reset"], times: Phrase | None = None) -> str:
    doing = "Resetting the zoom" if way == "reset" else f"Zooming {way}"
    return [await job.act(Zoom(direction=way), doing) for _ in range(slots.count(times))][-1]


SKILL = Skill(
    "Scrolling and zooming",
    (
        Rule(
            "Scroll",
            scroll,
            (
                f"[scroll|go|move|page|keep (scrolling|going)] [<page>] [back] {_MORE} [to the]"
                f" {{direction:direction}} [<page>] [{{amount:amount}}] {_MORE} {_AREA}",
                f"(scroll|go|move) {{amount:amount}} {_MORE} {{direction:direction}} {_AREA}",
                f"(scroll|keep scrolling) [<page>] [{{amount:amount}}] {_MORE}",
                "scroll {area} [to the] {direction:direction} [{amount:amount}]",
                "scroll {direction:direction} {area:definite} [{amount:amount}]",
            ),
            ("scroll down", "go up a little", "scroll the sidebar down two pages"),
        ),
        Rule(
            "Scroll to an end",
            partial(scroll, all_the_way=True),
            (
                "[scroll|go|jump|skip|take me|move] [back] [all the way|right] [up|down]"
                f" [to] [the] [very] {{direction:end}} {_AREA}",
                f"[scroll|go] all the way [back] {{direction:direction}} {_AREA}",
                "scroll {direction:direction} all the way",
                "scroll {area} [all the way] [up|down] to the [very] {direction:end}",
            ),
            ("go to the top", "scroll to the bottom of the list"),
        ),
        Rule(
            "Scroll to a heading or some words",
            scroll_to,
            ("scroll [up|down] (to|until you (see|reach|find)) {target}",),
            ("scroll to Reviews",),
        ),
        Rule(
            "Go to a section",
            partial(scroll_to, by_heading=True),
            ("(go|jump|skip|take me) [up|down] to {target:section}",),
            ("jump to the History section",),
        ),
        Rule(
            "The same, where no link has that name",
            scroll_to,
            ("(go|jump|skip|take me) [up|down] to {target}",),
            ("jump to Reviews",),
            fallback=True,
        ),
        Rule(
            "Zoom in",
            partial(zoom, way="in"),
            (
                f"zoom in [on <page>] [<little>|{{times:times}}] {_MORE}",
                "[make (it|this|everything|[the] (text|font)|<page>)] [<little>] (bigger|larger)",
                "(enlarge|magnify) [<page>|the text]",
                "increase [the] (zoom|(text|font) size)",
            ),
            ("zoom in", "make the text bigger"),
        ),
        Rule(
            "Zoom out",
            partial(zoom, way="out"),
            (
                f"zoom [back] out [<little>|{{times:times}}] {_MORE}",
                "[make (it|this|everything|[the] (text|font)|<page>)] [<little>] smaller",
                "(decrease|reduce) [the] (zoom|(text|font) size)",
            ),
            ("zoom out",),
        ),
        Rule(
            "Normal size",
            partial(zoom, way="reset"),
            (
                "(reset|restore) [the] zoom [level]|zoom reset",
                "[back to|zoom [back] to] (normal|actual|default|original) (size|zoom)",
                "zoom [back] to (normal|100%|100 percent)",
            ),
            ("reset the zoom",),
        ),
    ),
)
