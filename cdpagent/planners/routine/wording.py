"""A routine's steps in words."""

from typing import Any

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.routine import RoutineStep, Target
from cdpagent.language.en import routines as words
from cdpagent.language.en import say
from cdpagent.safety.placeholders import PLACEHOLDER
from cdpagent.storage.routine_runs import Runs
from cdpagent.storage.routines import Routines, key_of


def secret_name(step: RoutineStep) -> str:
    is_secret = PLACEHOLDER.fullmatch(step.value)
    return step.value.strip("{} ").partition(":")[2].strip() if is_secret else ""


def named(target: Target | None) -> str:
    if target is None:
        return ""
    label = say.brief(target.label) or target.after or target.role
    if target.row:
        return words.FOR_ROW.format(label=label, row=say.brief(target.row[0]))
    is_needed = target.twins and target.group
    return words.IN_GROUP.format(label=label, group=say.brief(target.group)) if is_needed else label


def offered(found: Target, wanted: Target) -> str:
    """With what sets it apart from the one that was recorded."""
    name = named(found.model_copy(update={"twins": True}))
    if found.frame and found.frame != wanted.frame:
        return words.IN_FRAME.format(label=name, site=found.frame)
    is_moved = found.area == "dialog" != wanted.area and not found.group
    return words.IN_DIALOG.format(label=name) if is_moved else name


def told(step: RoutineStep) -> str:
    given = step.arguments
    signs = {
        "double": given.get("count") == 2 and step.do == "click",
        "right": given.get("button") == "right" and step.do == "click",
        "submit": given.get("submit"),
        "uncheck": given.get("checked") is False,
    }
    kind = next((one for one, holds in signs.items() if holds), step.do)
    name = step.ask or step.paste or secret_name(step)
    value = words.THE_VALUE.format(name=name) if name else step.day or f"‘{say.brief(step.value)}’"
    parts = {"text": "", **given, "target": named(step.target), "onto": named(step.onto)}
    tab = step.tab and (step.tab.title or step.tab.url)
    return words.STEPS.get(kind, kind).format_map(
        {**parts, "value": value, "name": step.name, "tab": tab}
    )


def summaries(only: str | None = None) -> list[dict[str, Any]]:
    """For programs and the settings page. A damaged routine has a `problem`. It blocks."""
    store, last = Routines(), Runs().last()
    found = []
    for name in [store.path(only).stem] if only else store.names():
        run = last.get(key_of(name))
        one: dict[str, Any] = {"name": name, "file": str(store.path(name)), "problem": None}
        one["last"] = run and run.model_dump(mode="json", exclude={"in_doubt"})
        try:
            routine = store.read(name)
        except CdpAgentError as error:
            one |= {"problem": str(error), "start": "", "parameters": [], "steps": []}
        else:
            steps = list(map(told, routine.step))
            one |= {"start": routine.start.url, "parameters": routine.parameters, "steps": steps}
        found.append(one)
    return found
