"""Keeps the numbers on a page up to date between tasks, while the user scrolls or it changes."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from cdpagent.agent.executor import Executor
from cdpagent.core.errors import BrowserError
from cdpagent.page.aids import Aids
from cdpagent.planners.direct.numbers import number
from cdpagent.planners.direct.session import Session

_LOOK_EVERY_S = 0.5
_RENEW_EVERY = 120  # looks. The page takes down labels that nobody renews.


async def keep_numbered(
    executor: Executor, session: Session, using_tab: Callable[[], AbstractContextManager[None]]
) -> None:
    """Until the numbers are off or have expired, or their tab is closed or hidden."""
    page, aids = executor.page, Aids(executor.page)
    for look in itertools.count(1):
        await asyncio.sleep(_LOOK_EVERY_S)
        view = executor.view
        if page.tab.closed or view is None:
            return
        memory = session.memory(view)
        if not (session.keeps_numbers or memory.numbers_on(view)):
            page.label({})
            return
        with suppress(BrowserError):  # it is loading, or held by a dialog
            if look % _RENEW_EVERY == 0 or await aids.labels_are_stale():
                with using_tab():
                    page.hold()
                    if await aids.is_hidden():
                        return
                    view = await executor.observe()
                    if not view.unreadable and (session.keeps_numbers or memory.numbers_on(view)):
                        seen = await aids.seen(view)
                        page.label(number(memory, view, seen, renew=session.keeps_numbers))
