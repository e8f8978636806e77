"""Grounds a reading, whatever its intent."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from cdpagent.core import actions
from cdpagent.core.view import Element
from cdpagent.language import intents
from cdpagent.language.en import macros, say, slots, spoken
from cdpagent.language.en import words as vocabulary
from cdpagent.language.intents import Intent, Reading
from cdpagent.language.parse import amend
from cdpagent.language.phrase import Phrase
from cdpagent.language.spelling import characters_in
from cdpagent.language.targets import targets
from cdpagent.language.template import ends_of, fits
from cdpagent.language.terms import Target
from cdpagent.planners.direct import facts, passages
from cdpagent.planners.direct.evidence import (
    Binding,
    Candidate,
    Certainty,
    Evidence,
    Move,
    certainty_of,
    score_of,
)
from cdpagent.planners.direct.ground import (
    adjusting,
    arranging,
    browser,
    controls,
    corrections,
    describing,
    editing,
    free_text,
    hands_free,
    inquiry,
    referring,
    spelling,
    statements,
    submitting,
    unnamed,
    values,
)
from cdpagent.planners.direct.ground.browser import plain
from cdpagent.planners.direct.ground.controls import bind, capped
from cdpagent.planners.direct.ground.scene import Earlier, Scene
from cdpagent.planners.direct.ground.selection import is_text_field
from cdpagent.planners.direct.parts import Control, Place
from cdpagent.storage.profile import detail_name, is_detail, is_secret_detail, known


def ground(reading: Reading, scene: Scene) -> list[Candidate]:
    """Each thing that the reading may come to on this page. There is none if nothing fits it."""
    if isinstance(reading.intent, intents.FollowUp) and _is_no_follow_up(reading):
        return []
    is_answer = fits(macros.ALSO_A_WORD, reading.verb) and bool(reading.verb.mark)
    if is_answer and isinstance(reading.intent, intents.Toggle):
        return []  # "no, the blue one" leaves nothing out
    skipped = dict.fromkeys(reading.skipped, Evidence.NONE)
    return [
        Candidate(
            one.moves,
            {**skipped, **one.clues},
            one.cost,
            one.objection,
            one.rest or reading.rest,
            reading=reading,
        )
        for one in corrections.vetted(reading, bindings(reading.intent, scene), scene)
    ]


def bindings(intent: Intent, scene: Scene) -> Iterable[Binding]:
    return _GROUNDERS.get(type(intent), _needing_no_page)(intent, scene)


def _needing_no_page(intent: Intent, _: Scene) -> Iterator[Binding]:
    yield plain(intent)


def _activate(intent: intents.Activate, scene: Scene) -> Iterator[Binding]:
    yield from (values.by_quantity(one, scene) for one in controls.activate(intent, scene))
    target = intent.target
    if target and target.number is not None and scene.numbers is None and intent.how == "click":
        objection = say.NO_SUCH_NUMBER.format(number=target.number) * (not scene.index.controls)
        yield replace(plain(intents.Assist("numbers on")), cost=1.5, objection=objection)
    if target and intent.how in ("open", "click") and _means_a_record(target):
        clues = dict.fromkeys(target.tokens, Evidence.CONTEXT)
        yield from (replace(one, clues=clues) for one in _record_at_hand(target, scene))
    if target and intent.how == "choose":
        # A dropdown may hide its options until it is open.
        said = Phrase(tuple(target.tokens))
        for control in scene.index.controls if len(said) < 5 and not target.kind else ():
            if (
                control.element.role == "combobox"
                and not control.element.options
                and control.is_itself
            ):
                for found in values.fill(intents.SetValue("set", said), control, scene):
                    is_typed = "editable" in control.element.states
                    yield capped(
                        replace(found, cost=1.2), Evidence.ASSUMED if is_typed else Evidence.PARTIAL
                    )


def _record_at_hand(target: Target, scene: Scene) -> Iterator[Binding]:
    """The item that was last spoken of, or else what was searched for."""
    item = scene.subject.place.item if scene.subject else None
    opening = intents.Activate("open", target=target)
    if item and item.main and item.series[1:] and not item.place.is_furniture:
        yield Binding((controls.picking(opening, item.main),), cost=0.15)
    elif scene.query:
        sought = replace(opening, target=targets(Phrase.of(scene.query, said=False))[0])
        for found in controls.activate(sought, scene):
            is_result = all(one.control and one.control.is_title for one in found.moves)
            if is_result and certainty_of(found.clues) < Certainty.NONE:
                yield replace(found, cost=0.15 + found.cost / 4)


def _means_a_record(target: Target) -> bool:
    said = [word for term in target.terms for word in term.words]
    is_personal = bool(said) and said[0] in vocabulary.PRONOUNS | vocabulary.POSSESSIVES
    return is_personal and vocabulary.RECORDS.issuperset(said[1:]) and not target.position


def _clipboard(intent: intents.Clipboard, scene: Scene) -> Iterator[Binding]:
    target = intent.target
    if target is None:
        yield plain(intent)
        return
    said = Phrase(tuple(target.tokens))
    if not (said and slots.unit(said[-1:])):  # "the last word" is not the last field
        yield from bind(
            scene, target, "value", is_text_field, lambda one: Move(intent, one), lambda _: 0.1
        )
    headings = facts.titles(scene.index) if fits(macros.THE_HEADING, said) else iter(())
    if intent.op == "copy" and (
        value := facts.stated_value(scene.index, said.text) or next(headings, "")
    ):
        move = Move(intent, value=value, order=say.COPY.format(value=say.quoted(value)))
        yield Binding((move,), dict.fromkeys(said, Evidence.CONTEXT), -0.3)


def _dictate(intent: intents.Dictate, scene: Scene) -> Iterator[Binding]:
    if intent.op != "start":
        yield plain(intent)
    elif intent.target:
        yield from bind(scene, intent.target, "value", is_text_field, lambda one: Move(intent, one))
    else:
        fields = list(filter(is_text_field, scene.index.controls))
        areas = [one for one in fields if "multiline" in one.element.states]
        for field in [one for one in fields if one is scene.focused] or areas or fields:
            yield Binding((Move(intent, field),))


def _set_value(intent: intents.SetValue, scene: Scene) -> Iterator[Binding]:
    ground_it = unnamed.set_value if intent.target is None else values.set_value
    return ground_it(intent, scene)


def _detail(intent: intents.Detail, scene: Scene) -> Iterator[Binding]:
    name = intent.name.text
    is_known = known(dict(scene.details), detail_name(name)) is not None
    if intent.op in ("say", "forget") and not is_known:
        if intent.op == "forget" or is_detail(name):
            yield Binding(cost=0.8, objection=say.NO_DETAIL.format(name=name))
    elif intent.op == "save" and intent.text:
        field = Control(Element(0, "textbox", name), name, Place())
        value = free_text.text_for(field, intent.text)
        digits = spoken.digits(value)  # a card number in words is still one
        yield plain(intent, value=digits if digits and is_secret_detail(name, digits) else value)
    else:
        yield plain(intent)


def _read(intent: intents.Read, scene: Scene) -> Iterator[Binding]:
    if intent.part != "section":
        yield plain(intent)
    elif (spot := passages.locate(scene.index, intent.text)) and spot.is_heading:
        yield replace(plain(intent, value=spot.text), cost=-0.2)


def _assist(intent: intents.Assist, _: Scene) -> Iterator[Binding]:
    yield replace(plain(intent), objection=say.UNSUPPORTED * (intent.op == "unsupported"))


def _is_no_follow_up(reading: Reading) -> bool:
    """A "no" with no pause after it belongs to the command: "no onions"."""
    phrase = reading.phrase
    if ends_of(macros.MEANT, getattr(reading.intent, "text", phrase)):
        return True  # another reading takes these words for grammar
    if characters_in(phrase.text):
        return False
    is_word = (
        fits(macros.ALSO_A_WORD, phrase[:1])
        and not phrase.tokens[0].mark
        and len(reading.verb) == 1
    )
    return is_word and phrase.words[1] not in vocabulary.ARTICLES


def _follow_up(intent: intents.FollowUp, scene: Scene) -> Iterator[Binding]:
    if intent.op == "again":
        yield from _again(intent, scene)
        return
    mended = list(spelling.mend(intent, scene)) if intent.op == "instead" else []
    yield from mended
    if mended and spelling.has_just_typed(scene):
        return
    # It is about the command that it fits best, and is worded most like: "the red mug", "the blue
    # one". Of two that it fits as well, it is about the one that was done.
    ways = [
        (
            min(score_of(one.clues, one.cost) for one in found) - 0.5 * _is_parallel(intent, old),
            found,
        )
        for old in (scene.earlier if intent.op == "instead" else scene.earlier[:1])
        if (found := list(_amended(intent, old, scene)))
    ]
    found = min(ways, key=lambda way: way[0])[1] if ways else []
    # "Bo too" comes before a plain "Bo", however few words it shares with what came before.
    points = found and isinstance(scene.earlier[0].intent, intents.Activate | intents.Toggle)
    fitting = (one for one in found if certainty_of(one.clues) <= Certainty.LOOSE)
    scores = (score_of(one.clues, one.cost) + 0.6 for one in fitting)
    gain = min(scores, default=0) if points and intent.op == "also" else 0
    yield from (replace(one, cost=one.cost - gain) for one in found)


def _is_parallel(intent: intents.FollowUp, earlier: Earlier) -> bool:
    target: Target | None = getattr(earlier.intent, "target", None)
    said = {token.word for token in target.tokens} if target else set()
    return not vocabulary.ARTICLES.isdisjoint(said.intersection(intent.text.words))


def _again(intent: intents.FollowUp, scene: Scene) -> Iterator[Binding]:
    found = [one for earlier in scene.earlier[:1] for one in bindings(earlier.intent, scene)]
    same = [one for one in found if any(move.control is scene.subject for move in one.moves)]
    for one in same or found:
        yield replace(one, moves=one.moves * intent.times, clues={} if same else one.clues)
    if not found:
        yield Binding(objection=say.NOTHING_EARLIER)


def _amended(intent: intents.FollowUp, earlier: Earlier, scene: Scene) -> Iterator[Binding]:
    if all(word in vocabulary.GRAMMAR for word in intent.text.words):
        return
    corrects = intent.op == "instead"
    undo = earlier.undo if corrects else None
    done = earlier.intent.target if isinstance(earlier.intent, intents.Activate) else None
    keeps_verb = not corrects and done is not None and done.has_verb
    for amended, is_clear in amend(earlier.intent, intent.text):
        if isinstance(undo, actions.Back):
            # The target is on the page before, so it is looked for once that is back.
            moves = (Move(intents.Navigate("back"), None, undo), Move(intents.Retry(amended)))
            yield Binding(
                moves, dict.fromkeys(intent.text, Evidence.PARTIAL), 0.5, rest=earlier.rest
            )
            return
        for found in bindings(amended, replace(scene, found=False)):
            if any(move.control is scene.subject and not move.value for move in found.moves):
                found = replace(found, cost=found.cost + 0.5)
            if keeps_verb and not all(one.control and one.control.is_verb for one in found.moves):
                continue
            taken_back = (Move(intent, scene.subject, undo),) if undo and scene.subject else ()
            found = replace(
                found, moves=taken_back + found.moves, rest=earlier.rest if corrects else Phrase()
            )
            yield (
                found
                if is_clear or isinstance(amended, intents.Read)
                else capped(found, Evidence.ASSUMED)
            )


_GROUNDERS: dict[type, Callable[[Any, Scene], Iterable[Binding]]] = {
    intents.Activate: _activate,
    intents.Toggle: controls.toggle,
    intents.Sort: arranging.sort,
    intents.Drag: arranging.drag,
    intents.Upload: controls.upload,
    intents.Locate: referring.locate,
    intents.Report: referring.report,
    intents.SetValue: _set_value,
    intents.Declare: statements.declare,
    intents.Edit: editing.edit,
    intents.Adjust: adjusting.adjust,
    intents.Navigate: browser.navigate,
    intents.Search: browser.search,
    intents.Scroll: browser.scroll,
    intents.ScrollTo: browser.scroll_to,
    intents.Zoom: browser.zoom,
    intents.Media: browser.media,
    intents.PressKey: browser.press_key,
    intents.Tabs: browser.tabs,
    intents.Dialog: browser.dialog,
    intents.Wait: browser.wait,
    intents.Clipboard: _clipboard,
    intents.Dictate: _dictate,
    intents.Spell: spelling.spell,
    intents.Correct: spelling.correct,
    intents.Mend: spelling.mend,
    intents.Form: submitting.form,
    intents.Describe: describing.describe,
    intents.Detail: _detail,
    intents.Inquire: inquiry.inquire,
    intents.Read: _read,
    intents.Assist: _assist,
    intents.FollowUp: _follow_up,
    **hands_free.GROUNDERS,
}
