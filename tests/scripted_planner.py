"""A planner that does as a test tells it."""

from cdpagent import Click
from cdpagent.agent.user import ScriptedUser
from cdpagent.planners.base import Done
from tests.views import named

HIT = "document.title = 'hit'; return false"


def run(runner, plan, user=None, *, named=True):
    """Runs a task. `plan(view)` gives its actions, and is given the view before the first."""

    async def pursue(task):
        for action in plan(task.view):
            await task.act(action, f"Doing {action!r}", named=named)
        return Done(task.steps[-1].detail)

    return run_with(runner, pursue, user)


def run_with(runner, pursue, user=None):
    """Runs a task with this function as its planner."""
    runner._planner = type("Planner", (), {"pursue": staticmethod(pursue)})()
    return runner.run("goal", user or ScriptedUser())


def click(name):
    return lambda view: [Click(ref=named(view, name).ref)]
