"""Watching an action: waiting until the page has finished reacting, and reading what it did."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from cdpagent.browser.tab import ANSWER_LIMIT_S, DialogOpen, Tab
from cdpagent.cdp.connection import Json, Session
from cdpagent.cdp.errors import NoAnswer, ProtocolError
from cdpagent.core.findings import Finding
from cdpagent.core.sites import host_of
from cdpagent.page.outcome import ActionFailed, Reaction
from cdpagent.page.page import Page, Target
from cdpagent.page.snapshot import NAVIGATION_LIMIT_S, browser_page
from cdpagent.page.world import DocumentGone, World, method_call, read_script

_QUIET_MS = 20
_CHANGES_LIMIT_MS = 700
_LOAD_LIMIT_S = 8.0
# How long work that the action started is waited for: longer while there is nothing to show.
_PATIENT_S, _BRISK_S = 5.0, 2.5
_PATIENT_TIMER_MS, _BRISK_TIMER_MS = 3000, 1000
_BLANK_PAGE_S = 2.0
_NO_EFFECT_S = 0.6
# A change that nothing ties to the input is its effect only if it does not come again.
_RECURRENCE_S = 1.8
# A change this near to a timer or a reply that the input brought about is their doing.
_CAUSE_S = 0.12
# For a request whose reply cannot change the page, as that of analytics cannot.
_UNHEARD_S = 0.06
_POPUP_S = 1.0
_DOWNLOAD_START_S = 8.0
_OVERALL_LIMIT_S = 30.0
_LOOP_STOPS = 10
_TIMERS = read_script("timers")


class Watch:
    def __init__(self, page: Page, target: Target | None) -> None:
        self._page = page
        self._tab = page.tab
        self._target = target
        self._worlds: list[World] = []
        self._distant: list[World] = []
        self._held_up = False
        self._timers: tuple[Session, str] | None = None
        self._timers_fired: list[float] = []
        self._stale: str | None = None
        self._changed_late = False
        self._first_late: float | None = None
        self._reaction = page.reaction = Reaction()

    async def begin(self) -> None:
        self._tab.traffic.mark()
        if browser_page(self._page.url):
            return
        main = await self._page.main_world()
        self._worlds = _with_parents(self._target.world) if self._target else [main]
        # A frame in the same process is cheap to watch, and a likely place for the effect.
        self._worlds += [
            world
            for world in self._page.worlds
            if world not in self._worlds and world.session is main.session
        ]
        self._distant = [world for world in self._page.worlds if world not in self._worlds]
        for world in self._distant:
            world.post("beginWatch", False)
        await asyncio.gather(self._begin_timers(), *map(self._begin_in, self._worlds))

    async def _begin_in(self, world: World) -> None:
        with suppress(DocumentGone):
            if await world.call("beginWatch", False):
                await self._tab.keep_awake()

    async def _begin_timers(self) -> None:
        session, document = self._worlds[0].session, self._worlds[0].document
        if document is None:
            return
        with suppress(ProtocolError):
            reply = await session.send(
                "Runtime.callFunctionOn",
                ANSWER_LIMIT_S,
                objectId=document.id,
                functionDeclaration=_TIMERS,
            )
            if "exceptionDetails" not in reply and "objectId" in reply["result"]:
                self._timers = session, reply["result"]["objectId"]

    def end(self) -> None:
        for world in (*self._worlds, *self._distant):
            world.post("endAction")
        if self._timers:
            session, timers = self._timers
            session.post("Runtime.callFunctionOn", **method_call(timers, "restore"))
            session.post("Runtime.releaseObject", objectId=timers)

    async def settle(self, *, expect_effect: bool = False) -> None:
        """Wait for navigation, requests, timers and changes to end, each up to its limit."""
        tab = self._tab
        began = time.monotonic()
        deadline = began + _OVERALL_LIMIT_S
        while time.monotonic() < deadline and not tab.closed and not tab.dialog:
            if tab.happenings.looping:
                await self._break_loop()
            if tab.navigating:
                await self._finish_navigation()
                began = time.monotonic()
                continue
            try:
                busy, blank = await self._calm()
                if not tab.navigating and not await self._wait(began, busy, blank, expect_effect):
                    break
            except (DocumentGone, DialogOpen):
                continue
            except NoAnswer:
                if not tab.navigating:  # calls are held back while a navigation is pending
                    raise
        self._reaction.unfinished |= time.monotonic() >= deadline
        # A new query may bring no view at all, unless that view is still being fetched.
        is_stale = self._stale == "surely" or (self._stale and tab.traffic.is_fetching)
        if is_stale and not (tab.happenings.navigated or tab.dialog or tab.closed):
            raise ActionFailed("load_failed", Finding("view_unchanged"))
        self._reaction.changed |= self._changed_late
        if expect_effect and not self.took_effect:
            self._reaction.changed = any(await asyncio.gather(*map(_changed_once, self._distant)))

    async def next_change(self, timeout: float) -> None:
        """Wait for the page to do something of its own accord, and then to settle."""
        await self._next_change(timeout)
        await self.settle()

    @property
    def took_effect(self) -> bool:
        seen = self._tab.happenings
        return bool(
            self._reaction.changed
            or self._reaction.scrolled
            or seen.navigated
            or seen.frame_navigated
            or seen.popup
            or seen.download
            or seen.file_chooser
            or seen.alerts
            or self._tab.closed
            or self._tab.dialog
        )

    async def _finish_navigation(self) -> None:
        tab = self._tab
        if not await tab.until(lambda: not tab.navigating or tab.dialog, NAVIGATION_LIMIT_S):
            if tab.closed:
                return
            await abandon_navigation(tab)
        await self._page.browser.refresh()

    async def _break_loop(self) -> NoReturn:
        """A script's loop ends only if it is stopped while on its way to the next page."""
        tab = self._tab
        for _ in range(_LOOP_STOPS):
            if not await tab.until(lambda: tab.navigating, _BLANK_PAGE_S / 2):
                break
            with suppress(ProtocolError):  # between two documents
                await tab.session.send("Page.stopLoading")
            await tab.until(lambda: not tab.navigating, _NO_EFFECT_S)
        raise ActionFailed("load_failed", Finding("redirect_loop", host_of(self._page.url)))

    async def _calm(self) -> tuple[bool, bool]:
        """Whether the page, once calm, shows that it is busy, and whether it has yet to draw."""
        if browser_page(self._page.url):
            return False, False
        main = await self._page.main_world()
        self._worlds = [world for world in self._worlds if world.alive and world is not main]
        self._worlds.append(main)
        reports = await asyncio.gather(*map(self._calm_in, self._worlds))
        reaction = self._reaction
        self._changed_late = False
        for report in filter(None, reports):
            reaction.changed |= report["prompt"] or any(map(self._is_caused, report["later"]))
            self._changed_late |= any(one["once"] for one in report["later"])
            self._held_up |= report["heldUp"]
            self._tab.happenings.download_expected |= report["download"]
            reaction.scrolled |= report["scrolled"]
            reaction.invalid = report["invalid"] or reaction.invalid
            reaction.passing = report["passing"] or reaction.passing
        if not main.alive:
            raise DocumentGone
        self._stale = reports[-1]["stale"] if reports[-1] else None
        if self._tab.happenings.frame_navigated or any(
            one and one["prompt"] for one in reports[:-1]
        ):
            self._stale = None  # the view is in a frame
        busy = any(report["busy"] for report in filter(None, reports))
        return busy or self._stale == "surely", bool(
            self._stale or (reports[-1] and reports[-1]["blank"])
        )

    def _is_caused(self, change: Json) -> bool:
        """Whether a timer or request of the input's explains each time that an element changed."""
        traffic = self._tab.traffic
        if not (self._timers_fired or traffic.prompted):
            return False
        causes = [*self._timers_fired, *traffic.replies]
        return bool(change["drawn"]) or all(
            any(abs(at / 1000 - cause) < _CAUSE_S for cause in causes) for at in change["times"]
        )

    async def _calm_in(self, world: World) -> Json | None:
        try:
            report: Json | None = await world.call(
                "calm", _QUIET_MS, _CHANGES_LIMIT_MS, timeout=_LOAD_LIMIT_S + 1
            )
        except DocumentGone:
            self._reaction.changed = True
            return None
        return report

    async def _wait(self, began: float, busy: bool, blank: bool, expect_effect: bool) -> bool:
        """Wait for one more thing that the page may still do. False if there is none."""
        tab, waited = self._tab, time.monotonic() - began
        if tab.happenings.popup:
            self._stale = None
            return False
        if tab.happenings.popup_expected and waited < _POPUP_S:
            await tab.changed(_POPUP_S - waited)
            return True
        if tab.happenings.download_expected and not tab.happenings.download:
            self._reaction.unfinished = waited >= _DOWNLOAD_START_S
            if not self._reaction.unfinished:
                await tab.changed(_DOWNLOAD_START_S - waited)
            return not self._reaction.unfinished
        shows_result = (self.took_effect or self._changed_late) and not self._held_up
        patient = busy or blank or not shows_result or tab.happenings.navigated
        left = (_PATIENT_S if patient else _BRISK_S) - waited
        if left <= 0:
            self._reaction.unfinished = busy or tab.traffic.pending()
            return False
        grace = _NO_EFFECT_S
        if self._changed_late:
            self._first_late = waited if self._first_late is None else self._first_late
            grace = self._first_late + _RECURRENCE_S
        may_skip = self.took_effect and not (busy or blank or self._held_up) and waited > _UNHEARD_S
        unheard = await self._unheard() if may_skip and tab.traffic.pending() else None
        if tab.traffic.pending(unheard):
            await tab.changed(min(left, 0.25 if waited > _UNHEARD_S else _UNHEARD_S - waited))
        elif await self._next_timer(_PATIENT_TIMER_MS if patient else _BRISK_TIMER_MS, left):
            pass
        elif busy or (blank and waited < _BLANK_PAGE_S):
            await self._next_change(min(left, 0.25))
        elif expect_effect and not self.took_effect and waited < grace:
            await self._next_change(grace - waited)
        else:
            self._reaction.unfinished = tab.traffic.is_fetching
            return False
        return True

    async def _unheard(self) -> list[str]:
        if self._timers is None or self._tab.happenings.navigated:
            return []
        session, timers = self._timers
        with suppress(ProtocolError, NoAnswer):
            call = method_call(timers, "unheard")
            reply = await session.send("Runtime.callFunctionOn", _NO_EFFECT_S, **call)
            return str(reply["result"].get("value", "")).splitlines()
        return []

    async def _next_timer(self, horizon_ms: int, timeout: float) -> bool:
        if self._timers is None or self._tab.happenings.navigated:
            return False
        session, timers = self._timers
        try:
            call = method_call(timers, "next", horizon_ms)
            reply = await session.send("Runtime.callFunctionOn", timeout, **call)
        except NoAnswer:
            return True
        except ProtocolError:  # its document has gone
            self._timers = None
            return True
        fired = reply["result"].get("value") is True
        if fired:
            self._timers_fired.append(time.time())
        return fired

    async def _next_change(self, timeout: float) -> None:
        changes = [world.call("nextChange", timeout * 1000) for world in self._worlds]
        await _first(self._tab.changed(timeout), *changes)


async def _changed_once(world: World) -> bool:
    """For a frame in another process, which may be hung and is not waited for."""
    with suppress(DocumentGone, NoAnswer):
        report = await world.call("calm", 0, 0, timeout=_NO_EFFECT_S)
        return report is not None and (
            report["prompt"] or any(one["once"] for one in report["later"])
        )
    return False


async def _first(*waits: Awaitable[object]) -> None:
    """Return when any of them ends. A failure shows again in the caller's next call."""
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _with_parents(world: World) -> list[World]:
    return [world, *(_with_parents(world.owner[0]) if world.owner else ())]


async def abandon_navigation(tab: Tab) -> NoReturn:
    await tab.session.send("Page.stopLoading")
    tab.navigating = False
    raise ActionFailed("load_failed", "The site took too long to answer.") from None


@asynccontextmanager
async def watching(page: Page, target: Target | None = None) -> AsyncIterator[Watch]:
    """Send input inside this block, then call `settle`."""
    watch = Watch(page, target)
    try:
        await watch.begin()
        yield watch
    finally:
        watch.end()
