"""A tab's documents, and the references that name elements in them."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cdpagent.browser.browser import Browser
from cdpagent.browser.tab import ANSWER_LIMIT_S, Tab
from cdpagent.cdp.connection import Json
from cdpagent.core.errors import BrowserError
from cdpagent.core.view import Element
from cdpagent.page.censor import Censor
from cdpagent.page.outcome import ActionFailed, Reaction
from cdpagent.page.world import DocumentGone, Refusal, World

_NOUNS = {
    "clickable": "item", "draggable": "item", "scrollable": "area", "textbox": "field",
    "spinbutton": "field", "searchbox": "search box", "combobox": "dropdown", "listbox": "list",
    "menuitem": "menu item", "radio": "option", "file": "file input", "date": "date field",
}  # fmt: skip
_RECHECK_S = 60
_TARGETS_KEPT = 50_000
# Enough dead references to name what a recent view held.
_DEAD_TARGETS_KEPT = 2_000


@dataclass(frozen=True, slots=True)
class Target:
    """An element to act on. As a string it is its kind and name, fit to be spoken."""

    world: World
    id: int
    label: str
    name: str = ""
    exact: bool = False
    """The point was chosen, so a press that misses is not aimed again."""

    def __str__(self) -> str:
        return self.label

    async def call(self, name: str, *args: object, timeout: float = ANSWER_LIMIT_S) -> Any:
        """Call a script on this element. Raises ActionFailed if it is gone or cannot be used."""
        try:
            return await self.world.call(name, self.id, *args, timeout=timeout)
        except Refusal as refusal:
            raise self.failure(refusal) from None
        except DocumentGone:
            raise self.failure(Refusal("gone", "")) from None

    async def inspect_again(self) -> Json | None:
        """Its state after an action, or that of its redrawn copy. None if the page has neither."""
        try:
            state: Json | None = await self.call("inspectAgain")
        except ActionFailed:
            return None
        return state

    def failure(self, refusal: Refusal) -> ActionFailed:
        detail = refusal.detail
        reason = {
            "gone": f'is gone: it now reads "{detail}"' if detail else "is gone from the page",
            "hidden": "is not visible",
            "covered": f"is covered by {detail}",
            "disabled": f"is {detail or 'disabled'}",
            "unstable": "will not stop moving",
        }.get(refusal.problem, detail)
        return ActionFailed(refusal.problem, f"The {self} {reason}.")


def _spoken(element: Element) -> str:
    return str(element).replace(element.role, _NOUNS.get(element.role, element.role), 1)


class Page:
    """`numbers` is shared by all tabs, so that no reference ever means two things."""

    def __init__(self, browser: Browser, tab: Tab, numbers: Iterator[int], censor: Censor) -> None:
        self.browser = browser
        self.tab = tab
        self.censor = censor
        self.reaction = Reaction()
        """To the latest input."""
        self._numbers = numbers
        self._worlds: dict[str, World] = {}
        self._targets: OrderedDict[int, Target] = OrderedDict()
        self._labelled: set[World] = set()
        self.labels: Mapping[int, str] = {}
        self._marked: World | None = None
        self._releasing: asyncio.Task[None] | None = None
        self._entering = asyncio.Lock()
        tab.on_new_document = self._on_new_document

    @property
    def url(self) -> str:
        return str(self.browser.targets.get(self.tab.id, {}).get("url", ""))

    @property
    def worlds(self) -> list[World]:
        """The documents seen so far that still live."""
        return [world for world in self._worlds.values() if world.alive and not world.session.ended]

    async def main_world(self) -> World:
        await self.tab.attach()
        async with self._entering:
            return await self.world_of(self.tab.frame_id, None)

    async def world_of(self, frame_id: str, owner: tuple[World, int] | None) -> World:
        session = self.tab.session_of(frame_id) or (owner[0].session if owner else self.tab.session)
        world = self._worlds.get(frame_id)
        if world is None or not world.alive or world.session is not session:
            world = await World.enter(self.tab, session, frame_id)
            self._worlds = {one.frame_id: one for one in (*self.worlds, world)}
        world.owner = owner
        return world

    async def child_world(self, parent: World, iframe: int) -> World:
        """The world inside an <iframe>. Raises DocumentGone or Refusal if it has none."""
        if iframe not in parent.child_frames:
            remote = await parent.remote("elementFor", iframe)
            node = (await parent.send("DOM.describeNode", objectId=remote.id))["node"]
            parent.release(remote)
            if "frameId" not in node:
                raise DocumentGone
            parent.child_frames[iframe] = node["frameId"]
        try:
            return await self.world_of(parent.child_frames[iframe], (parent, iframe))
        except DocumentGone:
            parent.child_frames.pop(iframe, None)  # moved in the tree, it is a new frame
            raise

    def register(self, world: World, local_id: int, element: Element) -> None:
        """Give the element its reference."""
        if local_id not in world.refs:
            world.refs[local_id] = next(self._numbers)
        element.ref = world.refs[local_id]
        self._targets[element.ref] = Target(world, local_id, _spoken(element), element.name)
        self._targets.move_to_end(element.ref)
        self._keep_newest(_TARGETS_KEPT)

    def target(self, ref: int) -> Target:
        if ref not in self._targets:
            raise ActionFailed("gone", f"Reference {ref} is not on this page.")
        return self._targets[ref]

    def label(self, labels: Mapping[int, str]) -> None:
        by_world: defaultdict[World, list[tuple[int, str]]] = defaultdict(list)
        for ref, text in labels.items():
            if target := self._targets.get(ref):
                by_world[target.world].append((target.id, text))
        for world in self._labelled | by_world.keys():
            world.post("label", by_world.get(world, []))
        self._labelled, self.labels = set(by_world), dict(labels)

    def mark(self, ref: int | None) -> None:
        """Ring this control, in place of any other, and bring it into view."""
        if self._marked is not None:
            self._marked.post("mark", None)
        target = self._targets.get(ref or 0)
        self._marked = target.world if target else None
        if target:
            target.world.post("mark", target.id)

    def note_saved(self) -> None:
        """What is typed on the page now is no longer `edited`."""
        for world in self.worlds:
            world.post("noteSaved")

    def release_once_hidden(self) -> None:
        """Detach when the user leaves the tab or the page, unless `hold` comes first.

        Chrome lets a background tab's dialogs block it only while a debugger is attached.
        """
        if self._releasing is None and (world := self._worlds.get(self.tab.frame_id)):
            self._releasing = asyncio.create_task(self._release(world))

    def hold(self) -> None:
        if self._releasing is not None:
            self._releasing.cancel()
            self._releasing = None

    async def _release(self, world: World) -> None:
        while world.alive and not world.session.ended:
            try:
                if await world.call("untilHidden", _RECHECK_S * 1000, timeout=_RECHECK_S * 2):
                    self.label({})
                    await world.call("endAction")
                    break
            except DocumentGone:
                break
            except BrowserError:  # held by a dialog, which we may yet be told to answer, or hung
                await self.tab.changed(_RECHECK_S)
        if not self.tab.crashed:
            self.tab.detach()
        self._keep_newest(0)  # or every tab left open would hold a megabyte of dead references

    def _keep_newest(self, count: int) -> None:
        while len(self._targets) > count:
            _, oldest = self._targets.popitem(last=False)
            oldest.world.refs.pop(oldest.id, None)

    def _on_new_document(self, frame_id: str) -> None:
        for world in self._worlds.values():
            if frame_id in (world.frame_id, self.tab.frame_id):
                world.alive = False
        if frame_id == self.tab.frame_id:
            self._keep_newest(_DEAD_TARGETS_KEPT)
