"""Looking is a step: opening a menu to find what is not on show, and closing it again."""

from dataclasses import replace

from cdpagent.core.actions import Action, Click, Hover, Press
from cdpagent.language import intents
from cdpagent.language.en import say
from cdpagent.language.intents import Role
from cdpagent.language.parse import has_verb
from cdpagent.planners.direct.decide import Decision
from cdpagent.planners.direct.evidence import Certainty, certainty_of
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import select
from cdpagent.planners.direct.index import Control, is_menu_button
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.wording import called


def menu_to_try(decision: Decision, scene: Scene) -> Control | None:
    """The menu of the item that the words name, if it makes its entries only once it is open."""

    def is_unknown_menu(control: Control) -> bool:
        element = control.element
        is_shut = not element.states & {"expanded", "covered", "disabled"}
        return is_menu_button(control) and is_shut and "holds" not in element.attributes

    if not any(map(is_unknown_menu, scene.index.controls)):
        return None
    for reading in decision.readings:
        intent = reading.intent
        if not (isinstance(intent, intents.Activate) and intent.target and has_verb(reading)):
            continue
        terms = intent.target.terms
        place = terms[1:] if intent.how == "say" else tuple(one for one in terms if one.relation)
        if (
            any(one.role is Role.NAME for one in place)
            or intent.target.previous
            or intent.target.position
        ):
            found = select(scene, replace(intent.target, terms=place), "item", is_unknown_menu)
            sure = [
                one
                for one in found
                if certainty_of(one.clues) is Certainty.SURE and not one.objection
            ]
            if len(sure) == 1 and len(sure[0].controls) == 1:
                return sure[0].controls[0]
    return None


async def open_up(job: Job, opener: Control) -> None:
    element = opener.element
    # A link's menu drops down under the pointer; a click would leave the page.
    href = element.attributes.get("href", "#")
    leads_away = "#" not in href and href.startswith("http") and element.role == "link"
    action: Action = Hover(ref=element.ref) if leads_away else Click(ref=element.ref)
    if "arrows" in element.states:
        action = Press(keys="ArrowRight", ref=element.ref)
    named, job.named = job.named, True
    await job.act(action, say.DOING["open"][0].format(name=called(element)))
    job.named = named


async def put_back(job: Job, opener: Control) -> None:
    now = job.view.element(opener.element.ref)
    doing = say.DOING["close"][0].format(name=called(opener.element))
    if now and "popup" in now.states:
        await job.attempt(Press(keys="Escape"), doing)
        now = job.view.element(opener.element.ref)
    if now and "expanded" in now.states:
        await job.attempt(Click(ref=now.ref), doing)
