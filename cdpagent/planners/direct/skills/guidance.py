"""Examples of what to say, made from the page that is open."""

from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import fieldsets, items, offers
from cdpagent.planners.direct.matching.kinds import is_search_box, takes_text
from cdpagent.planners.direct.matching.resolve import Finder
from cdpagent.planners.direct.speaking import series

_MOST = 7


async def suggest(job: Job) -> str:
    if job.view.unreadable:
        examples = ["go to example.com", "search the web for the weather", "next tab"]
    else:
        finder = await job.finder(whole=False)
        examples = await job.think(lambda: _examples(finder))
    return f"You can say {series([f'“{example}”' for example in examples], 'or')}."


def _examples(finder: Finder) -> list[str]:
    view = finder.view
    named = [
        one
        for one in sorted(view.elements, key=items.is_furniture)
        if one.in_view and 2 < len(one.name) < 30 and not one.states & {"disabled", "covered"}
    ][:60]
    by_kind: dict[str, str] = {}
    for one in named:
        if not finder.find(Phrase.quoting(one.name)).sure:
            continue
        name = one.name.rstrip(" :*")
        if one.role in ("link", "button", "tab"):
            by_kind.setdefault("click", f"click {name}")
        elif one.role in ("checkbox", "switch"):
            by_kind.setdefault("tick", f"{'untick' if 'checked' in one.states else 'tick'} {name}")
        elif one.options:
            by_kind.setdefault("choose", f"choose {one.options[-1]} for {name}")
        elif takes_text(one) and not is_search_box(one) and "secret" not in one.states:
            by_kind.setdefault("type", f"type … in {name}")
    listed = items.main_series(view.root, "result")
    fitting = {
        "search for …": any(map(is_search_box, view.elements)),
        "fill out this form": any(fieldsets.entries(one)[1:] for one in fieldsets.forms(view.root)),
        "which is the cheapest?": sum(bool(offers.offer(one).price) for one in listed) > 1,
        "open the first result": len(listed) > 2,
        "play the video": any(one.role == "video" for one in view.elements),
        "play the audio": any(one.role == "audio" for one in view.elements),
        "scroll down": any(not one.in_view for one in view.elements),
    }
    examples = [*by_kind.values(), *(example for example, fits in fitting.items() if fits)]
    return [*examples[: _MOST - 2], "show numbers", "read this page"]


async def acknowledge(job: Job) -> str:
    return "Okay."


SKILL = Skill(
    "Help",
    (
        Rule(
            "Examples that fit this page",
            suggest,
            (
                "what (can|do|should) (i|you) (say|do) [here|now|on <page>]",
                "help [me]|[<show>|list] [the] commands|what are (the commands|my options)",
            ),
            ("what can I say?",),
        ),
        Rule(
            "Nothing",
            acknowledge,
            ("<thanks>|do nothing",),
            ("thanks",),
            alone=True,
        ),
    ),
)
