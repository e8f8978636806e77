"""Intents that stand in for a hand: steady scrolling, reading on, copying, attaching, naming."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from cdpagent.language import intents, spans
from cdpagent.language.en import hands_free as wording
from cdpagent.language.en import slots
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import fits
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground import controls
from cdpagent.planners.direct.ground.browser import plain
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.index import Index
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.passages import passages
from cdpagent.planners.direct.prose import Prose


def _glide(intent: intents.Glide, scene: Scene) -> Iterator[Binding]:
    if scene.gliding or not intent.bare:
        yield plain(intent)


def _recite(intent: intents.Recite, scene: Scene) -> Iterator[Binding]:
    recital = scene.recital
    if intent.op == "resume" and not intent.bare:
        labels = (one.label for one in scene.index.controls if len(one.words) == 2)
        if any(fits(wording.GO_ON, Phrase.of(one, said=False)) for one in labels):
            return
    if intent.op == "resume" and not (recital or intent.bare):
        # With nothing being read, it may be the page's own Continue.
        can_go_on = any(one.words == wording.CONTINUE for one in scene.index.controls)
        yield Binding(cost=1.0 * can_go_on, objection=wording.NOT_READING)
    elif not intent.bare or (recital and recital.fresh):
        yield plain(intent)


def excerpts(intent: intents.Excerpt, scene: Scene) -> tuple[Prose, list[spans.Found]]:
    """The stretches of the prose's body that the words may name."""
    prose = prose_of(scene.index)
    text, places = prose.body()
    here = places.get(scene.recital.at) if scene.recital else None
    return prose, spans.find(intent.span, spans.Page(text, here)) if text else []


def prose_of(index: Index) -> Prose:
    return Prose.of(passages(index))


def _excerpt(intent: intents.Excerpt, scene: Scene) -> Iterator[Binding]:
    """Words that are merely on the page may as well name a control, so a unit must be said."""
    said = intent.span
    if not ("from" in said.words or any(slots.unit(said[at : at + 1]) for at in range(len(said)))):
        return
    # A code editor draws its lines as prose, and to select those would select nothing in it.
    cost = 0.8 * any("partial" in one.element.states for one in scene.index.controls)
    for found in excerpts(intent, scene)[1][:1]:
        evidence = Evidence.CONTEXT if found.fit == "exact" else Evidence.SOUND
        if not found.bare:
            yield Binding((Move(intent),), dict.fromkeys(said, evidence), cost)


def _is_link(control: Control | None) -> bool:
    href = control.element.attributes.get("href", "") if control and control.is_itself else ""
    return href.startswith(("http", "mailto:"))


def _copy_address(intent: intents.CopyAddress, scene: Scene) -> Iterator[Binding]:
    if not intent.link:
        yield plain(intent)
    elif intent.target:
        for found in controls.bind(
            scene, intent.target, "click", _is_link, lambda it: Move(intent, it)
        ):
            yield replace(found, cost=found.cost + 0.6 * intent.target.previous)
    else:  # with no link at hand, it is the page's own
        yield Binding((Move(intent, next(filter(_is_link, (scene.subject, scene.focused)), None)),))


def _attach(intent: intents.Attach, scene: Scene) -> Iterator[Binding]:
    name = dict.fromkeys(intent.name, Evidence.LITERAL)
    for found in controls.upload(intents.Upload(target=intent.target), scene):
        moves = tuple(Move(intent, one.control) for one in found.moves)
        if intent.target or all(one.control and _takes_files(one.control) for one in moves):
            yield replace(found, moves=moves, clues={**found.clues, **name})


def _takes_files(control: Control) -> bool:
    return control.element.role == "file" or not wording.ATTACHING.isdisjoint(control.words)


def _name(intent: intents.Name, scene: Scene) -> Iterator[Binding]:
    def move(control: Control | None) -> Move:
        return Move(intent, control, None, intent.name.text)

    name = dict.fromkeys(intent.name, Evidence.LITERAL)
    if intent.target and not intent.target.previous:
        for found in controls.bind(scene, intent.target, "click", lambda it: it.is_itself, move):
            yield replace(found, clues={**found.clues, **name})
    elif intent.op != "add":
        yield Binding((move(None),), name)
    elif control := scene.subject or scene.focused:
        yield Binding((move(control),), name)
    else:
        yield Binding(cost=1, objection=wording.NAME_WHAT)


GROUNDERS: dict[type, Callable[[Any, Scene], Iterable[Binding]]] = {
    intents.Glide: _glide,
    intents.Recite: _recite,
    intents.Excerpt: _excerpt,
    intents.CopyAddress: _copy_address,
    intents.Attach: _attach,
    intents.Name: _name,
}
