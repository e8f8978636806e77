"""The Python interface."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any

from pydantic import TypeAdapter, ValidationError

from cdpagent.agent.executor import Executor
from cdpagent.agent.runner import Runner, open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.actions import Action
from cdpagent.core.errors import UsageError
from cdpagent.core.events import EventBus
from cdpagent.core.results import Result, Step
from cdpagent.core.view import View
from cdpagent.planners.base import Turn
from cdpagent.planners.routine.commands import checked_call
from cdpagent.planners.routine.wording import summaries
from cdpagent.safety.gate import in_advance
from cdpagent.storage.settings import load_settings

_ACTION: TypeAdapter[Action] = TypeAdapter(Action)
_TURNS_KEPT = 20


class Agent:
    """Get one from `attach`. It starts on the tab in front, and stays there if the user switches.

    Its own actions move it to other tabs. Once its tab has closed and that has been reported,
    `observe` and `do` start again on the tab in front. Calls made at once take turns.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._executor: Executor | None = None
        self._lost_tab = False
        self._history: list[Turn] = []
        self._turn = asyncio.Lock()

    async def observe(self) -> View:
        """A snapshot of the page. Raises BrowserError if the tab is closed, crashed or hung."""
        async with self._working() as executor:
            return await executor.bounds.masked(await executor.observe())

    async def act(self, action: Action) -> Step:
        """Perform one action, without asking for consent: the caller chose it."""
        try:
            action = _ACTION.validate_python(action)
        except ValidationError:
            raise UsageError("act takes an action, such as cdpagent.Click(ref=3).") from None
        async with self._working(may_move=False) as executor:
            return await executor.masked(await executor.act(in_advance(action)))

    async def do(self, text: str, *, replies: Iterable[str] = (), yes: bool = False) -> Result:
        """Run one task. Each reply answers the next question; `yes` answers confirmations."""
        user = ScriptedUser([replies] if isinstance(replies, str) else replies, yes)
        async with self._working() as executor:
            result = await self._runner.run(text, user, tab=executor, history=self._history)
        turn = Turn(self._runner.last_goal, result)
        kept = [] if result.utterance == "new_task" else self._history
        self._history = [*kept, turn][-_TURNS_KEPT:]
        return result

    async def routines(self) -> list[dict[str, Any]]:
        """The objects of `cdpagent routines list --json`."""
        return await asyncio.to_thread(summaries)

    async def run_routine(
        self,
        name: str,
        values: Mapping[str, object] | None = None,
        *,
        replies: Iterable[str] = (),
        yes: bool = False,
    ) -> Result:
        """Replay one. Raises UsageError if there is none such, or a value does not fit it."""
        call = await asyncio.to_thread(checked_call, name, values or {})
        user = ScriptedUser([replies] if isinstance(replies, str) else replies, yes)
        async with self._working() as executor:
            return await self._runner.run(call.goal, user, tab=executor, routine=call)

    @asynccontextmanager
    async def _working(self, *, may_move: bool = True) -> AsyncIterator[Executor]:
        async with self._turn:
            if self._executor is None or (self._lost_tab and may_move):
                self._executor = await self._runner.executor()
            executor = self._executor
            try:
                yield executor
            finally:
                self._runner.browser.rest()
                self._lost_tab = executor.page.tab.closed


@asynccontextmanager
async def attach(url: str | None = None) -> AsyncIterator[Agent]:
    """Attach to the browser at this debugging address or, with none, to the one that is found.

    Raises BrowserError if there is no browser, and UsageError for wrong settings.
    """
    settings = await asyncio.to_thread(load_settings, cdp=url)
    async with open_runner(settings, EventBus()) as runner:
        yield Agent(runner)
