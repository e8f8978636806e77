"""Looking is a step: opening the places where applications keep an item's commands.

Each place is put back as it was unless it holds the command. Looking presses nothing that acts.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from urllib.parse import urlsplit

from cdpagent.core.actions import Action, Back, Check, Click, Hover, Press
from cdpagent.core.principal import Principal
from cdpagent.core.results import Question
from cdpagent.core.view import Element
from cdpagent.language import intents
from cdpagent.language.en import say, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.intents import Reading
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_yes
from cdpagent.language.targets import targets
from cdpagent.planners.direct import asking, roles
from cdpagent.planners.direct.decide import TIE, Act, Decision, ranked
from cdpagent.planners.direct.errands import Errand, doers, editing_in
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, Move
from cdpagent.planners.direct.ground.controls import picking
from cdpagent.planners.direct.ground.readings import ground
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.index import is_linked_submenu, is_menu_button
from cdpagent.planners.direct.job import Declined, GaveUp, Job
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.things import is_row_box, parts_of
from cdpagent.planners.direct.wording import called, name_of
from cdpagent.safety.classify import Risk, classify

Decide = Callable[[Phrase], Awaitable[tuple[Decision, Scene]]]
Look = Callable[[Control], Awaitable[Candidate | None]]

_MOST_MENUS = 8
_TOOLBAR_MENUS = 3


class Hunt:
    """For one errand. Each of its places gives what carries the errand out there, or None."""

    def __init__(self, job: Job, errand: Errand, scene: Scene, decide: Decide) -> None:
        self._job = job
        self._errand = errand
        self._scene = scene
        self._decide = decide
        self._undo: list[Callable[[], Awaitable[object]]] = []

    async def put_back(self) -> None:
        while self._undo:
            await self._undo.pop()()

    async def run(self, *, may_ask: bool) -> Candidate | None:
        """For several items, only what does it to all of them at once."""
        item = self._errand.item
        if item is None:
            return await self._in_menus(self._page_menus())
        if self._errand.items[1:]:
            return await self._in_turn([self._once_selected], item)
        # A command that is on show already is for whatever is selected.
        is_offered = await asyncio.to_thread(
            doers, self._errand, self._scene, self._outside(self._scene)
        )
        places = [self._in_context_menu, self._once_selected][:: -1 if is_offered else 1]
        inside = [self._on_its_page] * may_ask
        return await self._in_turn([self._among_its_own, self._in_place, *places, *inside], item)

    async def _in_turn(self, places: Iterable[Look], item: Control) -> Candidate | None:
        for place in places:
            if found := await place(item):
                return found
            await self.put_back()
        return None

    def _page_menus(self) -> list[Control]:
        """Any that is named like a word of the command comes first, and the site's own last."""
        said = set(words(self._errand.phrase.text))
        signs_out = any(map(said.issuperset, vocabulary.SIGNING_OUT))  # under the user's name
        menus = [
            one
            for one in self._scene.index.controls
            if _is_unopened_menu(one) and not one.repeated
            if one.element.role == "menuitem"
            or one.place.region("menu")
            or (signs_out and one.place.is_chrome)
            or (vocabulary.MENU_NAMES.intersection(one.words) and not _is_listed(one))
        ]
        menus.sort(key=lambda one: (said.isdisjoint(one.words), one.place.is_chrome))
        return menus[:_MOST_MENUS]

    def _outside(self, scene: Scene) -> list[Control]:
        """The controls that belong to none of the item's neighbours, nor to the site."""
        item = scene.index.control(self._errand.item.element.ref) if self._errand.item else None
        row = item.place.item if item else None
        others = {one for one in row.series if one is not row} if row else set()
        return [
            one
            for one in scene.index.controls
            if others.isdisjoint(one.place.items) and not one.place.is_chrome
        ]

    async def _doing(self, scene: Scene, among: Iterable[Control]) -> Candidate | None:
        usable = (one for one in among if "disabled" not in one.element.states)
        found = await asyncio.to_thread(doers, self._errand, scene, usable)
        if len({picking(one.reading.intent, one.control).effect for one in found}) != 1:
            return None
        reading, control, is_sure = found[0]
        by_label = intents.Activate(target=targets(Phrase.of(control.label, said=False))[0])
        moves = [picking(by_label, control)]
        if control.option:  # a list of commands has a button that runs the chosen one
            moves += [picking(by_label, one) for one in _button_after(control, scene)]
        if (item := self._errand.item) and not control.held:
            row = item.place.item
            is_the_row = row is not None and (row.handle is item or row.block.kind == "row")
            about = row.title if row and is_the_row else item.label
            if self._errand.items[1:]:
                about = say.counted(len(self._errand.items), say.NOUNS["checkbox"])
            moves[-1] = replace(moves[-1], about=about)
        clues = dict.fromkeys(reading.phrase, Evidence.LABEL if is_sure else Evidence.PARTIAL)
        return Candidate(tuple(moves), clues, rest=reading.rest, reading=reading)

    async def _among_new(self, before: Scene) -> tuple[Candidate | None, bool]:
        """And whether anything new has come up."""
        scene = await self._job.scene()
        new = [one for one in scene.index.controls if before.index.control(one.element.ref) is None]
        return await self._doing(scene, new), any(
            not _is_listed(one) or one.place.region("menu") for one in new
        )

    async def _in_menus(self, menus: Iterable[Control]) -> Candidate | None:
        for menu in menus:
            before = await self._job.scene()
            try:
                await open_up(self._job, menu)
            except GaveUp:  # the command may be in the next, and the user never named this one
                continue
            found, is_open = await self._among_new(before)
            self._undo.append(partial(put_back, self._job, menu, is_open=is_open))
            if found:
                return found
            await self.put_back()
        return None

    async def _among_its_own(self, item: Control) -> Candidate | None:
        """Its buttons and its menu, some of which may show only under the pointer."""
        job, scene = self._job, self._scene
        if scene.index.view.reveals and "covered" not in item.element.states:
            doing = say.DOING["hover"][0].format(name=called(item.element))
            await job.attempt(Hover(ref=item.element.ref), doing)
            scene = await job.scene()
        own = parts_of(item, scene)
        found = await self._doing(scene, (one for one in own if not one.is_title))
        return found or await self._in_menus(list(filter(_is_unopened_menu, own)))

    async def _in_place(self, item: Control) -> Candidate | None:
        """Only where the page says so: elsewhere a double click opens or runs the item."""
        told = (item.element.attributes.get("title", ""), *self._scene.index.frame)
        reading = editing_in(self._errand.phrase)
        if reading is None or not any(map(values.EDITED_IN_PLACE.search, told)):
            return None
        click = Click(ref=item.element.ref, count=2)
        move = Move(intents.Activate("double"), item, click)
        clues = dict.fromkeys(reading.phrase, Evidence.LABEL)
        return Candidate((move,), clues, rest=reading.rest, reading=reading)

    async def _in_context_menu(self, item: Control) -> Candidate | None:
        job, before = self._job, await self._job.scene()
        if not before.index.view.has_context_menu:
            return None
        doing = say.DOING["right"][0].format(name=name_of(item))
        await job.attempt(Click(ref=item.element.ref, button="right"), doing)
        found, is_open = await self._among_new(before)
        if is_open:
            self._undo.append(partial(job.attempt, Press(keys="Escape"), say.CLOSING_MENU))
        return found

    async def _once_selected(self, item: Control) -> Candidate | None:
        """With no other row, since a toolbar acts on every one that is ticked."""
        index = self._scene.index
        boxes = {one.place.item: one for one in index.controls if is_row_box(one)}
        meant = {one.place.item for one in self._errand.items}
        is_listed = len(boxes) > 1 or any(one and one.block.kind == "row" for one in boxes)
        if not (is_listed and meant <= boxes.keys()) or index.view.partial:
            return None
        for row, box in boxes.items():
            if roles.is_on(box.element) != (row in meant):
                await self._tick(box, on=row in meant)
                self._undo.append(partial(self._tick, box, on=row not in meant))
        scene = await self._job.scene()
        outside = self._outside(scene)
        # A toolbar keeps its rarer commands in a menu, which may have come up with the tick.
        menus = [one for one in outside if _is_unopened_menu(one) and not _is_listed(one)]
        return await self._doing(scene, outside) or await self._in_menus(menus[:_TOOLBAR_MENUS])

    async def _tick(self, box: Control, *, on: bool) -> None:
        doing = say.DOING["tick" if on else "untick"][0].format(name=name_of(box))
        await self._job.act(Check(ref=box.element.ref, checked=on), doing)

    async def _on_its_page(self, item: Control) -> Candidate | None:
        job, view = self._job, self._scene.index.view
        click, address = Click(ref=item.element.ref), item.element.attributes.get("href", "")
        is_plain = item.element.attributes.get("effect") == "get" and item.is_title
        is_plain &= urlsplit(address).netloc == urlsplit(view.url).netloc and not view.edited
        is_scripted = item.element.role in ("button", "clickable") and not item.is_verb
        is_scripted &= item.is_main or item.is_entry
        parts = parts_of(item, self._scene)  # a click on a task's wording may tick it off
        is_scripted &= all(is_row_box(one) for one in parts if one.element.role == "checkbox")
        verdict = classify(click, view, Principal.PERSON)
        is_safe = verdict.risk is Risk.HARMLESS or (
            is_scripted and not verdict.needs_consent(named=True)
        )
        if not ((is_plain or is_scripted) and is_safe):
            return None
        # Opening is not quite harmless: it marks a message as read.
        row = item.place.item
        name = say.brief(row.title) if row and item.is_main else called(item.element)
        asked = say.LOOK_INSIDE.format(name=name)
        reply = await job.task.ask(Question(asked, say.YES_NO, confirmation=True, guess=True))
        if not is_yes(reply):
            await asking.unless_a_command(job, reply, self._scene)
            raise Declined
        job.named = True
        await job.act(click, say.DOING["open"][0].format(name=called(item.element)))
        job.memory.subject = None
        decision, scene = await self._decide(self._errand.phrase)
        own = (
            one
            for one in scene.index.controls
            if not (one.place.is_chrome or (one.repeated and _is_listed(one)))
            if self._scene.index.control(one.element.ref) is None
        )
        found = await self._doing(scene, own)
        if not found and isinstance(decision.verdict, Act):
            found = decision.verdict.candidate
            sets = all(
                one.control and (one.control.option or not _is_press(one)) for one in found.moves
            )
            sets &= all(self._scene.index.control(ref) is None for ref in _refs(found))
            is_sure = sets and found.certainty is Certainty.SURE and not found.reading.skipped
            # The user has not seen this form, and means the item to change.
            found = (
                replace(found, rest=found.rest or Phrase.of(say.FINISH, said=False))
                if is_sure
                else None
            )
        if job.view.url != view.url:
            self._undo.append(partial(job.attempt, Back(), say.DOING["back"][0]))
        elif any(one.place.region("dialog") for one in scene.index.controls):
            self._undo.append(partial(job.attempt, Press(keys="Escape"), say.CLOSING_MENU))
        return found


def _refs(candidate: Candidate) -> list[int]:
    return [one.control.element.ref for one in candidate.moves if one.control]


def _is_press(move: Move) -> bool:
    return isinstance(move.action, Click) or move.action is None


def _is_listed(control: Control) -> bool:
    return control.place.item is not None and bool(control.place.item.series[1:])


def _is_unopened_menu(control: Control) -> bool:
    """One that makes its entries only once it is open."""
    element = control.element
    is_shut = not element.states & {"expanded", "covered", "disabled"}
    return is_menu_button(control) and is_shut and "holds" not in element.attributes


def _button_after(dropdown: Control, scene: Scene) -> list[Control]:
    controls = [one for one in scene.index.controls if one.is_itself]
    at = next(at for at, one in enumerate(controls) if one.element is dropdown.element)
    return [
        one
        for one in controls[at + 1 : at + 2]
        if one.element.role == "button" and len(one.words) < 3
    ]


async def option_meant(job: Job, dropdown: Control) -> Candidate | None:
    """Opens a dropdown for the option that the words mean: "cheapest" for "Price: low to high".

    It stays open if there is one. Any but a sure match is to be confirmed.
    """
    if "editable" in dropdown.element.states:
        return None
    known, said = (await job.scene()).index, Phrase.of(dropdown.label)
    await open_up(job, dropdown)
    scene = await job.scene()
    readings = [Reading(intents.Activate("choose", target=one), said) for one in targets(said)]
    found = [
        one
        for reading in readings
        for one in await asyncio.to_thread(ground, reading, scene)
        if len(refs := _refs(one)) == 1 and known.control(refs[0]) is None
        if one.certainty <= Certainty.LOOSE and not one.objection
    ]
    found = ranked(found)
    if sum(one.score <= found[0].score + TIE for one in found) != 1:
        await put_back(job, dropdown, is_open=True)
        return None
    best = found[0]
    is_sure = best.certainty is Certainty.SURE
    return best if is_sure else replace(best, clues=dict.fromkeys(said, Evidence.MENTION))


async def open_up(job: Job, opener: Control) -> None:
    element = opener.element
    # A link's menu drops down under the pointer; a click would leave the page.
    href = element.attributes.get("href", "#")
    leads_away = "#" not in href and href.startswith("http") and element.role == "link"
    leads_away |= is_linked_submenu(opener)
    action: Action = Hover(ref=element.ref) if leads_away else Click(ref=element.ref)
    if "arrows" in element.states:
        action = Press(keys="ArrowRight", ref=element.ref)
    named, job.named = job.named, True
    try:
        await job.act(action, say.DOING["open"][0].format(name=called(element)))
    finally:
        job.named = named


async def put_back(job: Job, opener: Control, *, is_open: bool = False) -> None:
    now = _as_it_is(job, opener)
    doing = say.DOING["close"][0].format(name=called(opener.element))
    stays = False
    # Escape may close the dialog around the menu too.
    shuts = now and "expanded" in now.states and "covered" not in now.states
    if not (shuts and opener.place.region("dialog")) and (
        is_open or (now and "popup" in now.states)
    ):
        stays = (await job.attempt(Press(keys="Escape"), doing)).problem == "no_effect" and is_open
        now = _as_it_is(job, opener)
    # Some menus hang on a checkbox, and some show their state nowhere.
    if now and (stays or now.states & {"expanded", "checked"} - opener.element.states):
        await job.attempt(Click(ref=now.ref), doing)


def _as_it_is(job: Job, opener: Control) -> Element | None:
    """Opening may have drawn it anew."""
    old = opener.element
    same = (one for one in job.view.elements if (one.role, one.name) == (old.role, old.name))
    return job.view.element(old.ref) or next(
        (one for one in same if "expanded" in one.states), None
    )
