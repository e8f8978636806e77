"""Runs the direct planner on a view that never changes, to see what it would do."""

from types import SimpleNamespace

from cdpagent.core.results import Step
from cdpagent.core.view import Block, Element, View
from cdpagent.planners.direct import DirectPlanner
from cdpagent.storage.settings import Settings


def view_of(*nodes):
    root = Block("page")
    for node in nodes:
        node.parent = Block("line", children=[node], parent=root)
        root.children.append(node.parent)
    controls = tuple(node for node in nodes if isinstance(node, Element))
    return View("https://shop.example/", "Shop", "", controls, root)


async def pursue_on(view, goal, *replies, model=False):
    """The conclusion, and the kinds of the actions taken. With no reply left, it says no."""
    steps, waiting = [], list(replies)

    async def act(action, say, named=False):
        steps.append(Step(action, True, "Done.", view))
        return steps[-1]

    async def observe(whole=False):
        return view

    async def ask(question):
        return waiting.pop(0) if waiting else "no"

    async def label(labels):
        pass

    task = SimpleNamespace(goal=goal, view=view, steps=steps, history=[], spoken=False)
    vars(task).update(act=act, observe=observe, ask=ask, label=label, redact=str)
    conclusion = await DirectPlanner(Settings(llm="openai" if model else "")).pursue(task)
    return conclusion, [step.action.kind for step in steps]
