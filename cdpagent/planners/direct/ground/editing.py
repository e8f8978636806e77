"""Edits to the text of a field: which field, which stretch of it, and what goes there."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cdpagent.core.actions import SelectText
from cdpagent.core.view import Element
from cdpagent.language import intents, spans
from cdpagent.language.boundaries import UNSTRIPPED
from cdpagent.language.en import editing, macros, say, spoken, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.spans import Found, Span
from cdpagent.language.template import fits
from cdpagent.planners.direct import roles, writing
from cdpagent.planners.direct.evidence import Binding, Evidence, Move
from cdpagent.planners.direct.ground import free_text
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import MOST_AT_ONCE, is_text_field, select
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.wording import called

CASES = {"lower": str.lower, "upper": str.upper, "title": writing.as_name}
_EVIDENCE = {"exact": Evidence.CONTEXT, "loose": Evidence.SOUND, "guess": Evidence.ASSUMED}
_THINGS = vocabulary.ITEM_NOUNS | vocabulary.PARTS | vocabulary.GRAMMAR
_GAPS = {"line": "\n", "paragraph": "\n\n"}
_TRAILING = re.compile(r"[.,;:!?)”]* *")
_LONGEST_TEXT = 100_000
_AROUND = 40  # characters on each side


def edit(intent: intents.Edit, scene: Scene) -> Iterator[Binding]:
    if intent.op == "replace" and fits(values.NOTHING, intent.text):
        intent = replace(intent, op="delete")
    if intent.target:
        for found in select(scene, intent.target, "value", _is_editable):
            for way in _in_field(intent, found.controls[0], scene, True) if found.controls else ():
                yield replace(way, clues={**found.clues, **way.clues}, cost=way.cost + found.cost)
        return
    if intent.op == "select" and intent.side and fits(editing.PAGE, intent.span):
        return  # to go to its end is to scroll
    needs_lines = intent.op == "insert" and intent.unit in _GAPS
    for field in filter(_is_editable, scene.index.controls):
        if needs_lines and "multiline" not in field.element.states:
            continue
        is_at_hand = field is scene.focused and not roles.is_search_box(field.element)
        cost = 0 if is_at_hand else 0.3 if "multiline" in field.element.states else 0.5
        if is_at_hand or (intent.op != "insert" or intent.span or cost < 0.5):
            for way in _in_field(intent, field, scene, is_at_hand):
                yield replace(way, cost=way.cost + cost)


def deed_of(intent: intents.Edit) -> str:
    """A change of case replaces text, and to delete a format deletes none."""
    if intent.style in CASES:
        return "replace"
    return "unstyle" if intent.style and intent.op == "delete" else intent.op


def _is_editable(control: Control) -> bool:
    unusable = {"secret", "covered", "disabled", "readonly"}
    return is_text_field(control) and unusable.isdisjoint(control.element.states)


def _in_field(
    intent: intents.Edit, field: Control, scene: Scene, is_meant: bool
) -> Iterator[Binding]:
    """A field `is_meant` if it was named, or the cursor is in it."""
    element, said = field.element, intent.span
    text, name = element.value or "", called(element)
    literal = dict.fromkeys(
        intent.text, Evidence.ASSUMED if _is_described(intent) else Evidence.LITERAL
    )
    if "partial" in element.states:
        # Putting the cursor in an editor reads all of its text.
        reading = Move(
            intents.Edit("select", "after"), field, SelectText(ref=element.ref, cursor="after")
        )
        clues = {**dict.fromkeys(said, Evidence.CONTEXT), **literal}
        objection = editing.TOO_LONG.format(name=name) * (len(text) >= _LONGEST_TEXT // 2)
        yield Binding((reading, Move(intents.Retry(intent))), clues, 1.0, objection)
        return
    found = _places(intent, element, scene)
    if not found and intent.op != "select" and is_meant and text and "multiline" in element.states:
        objection = editing.NOT_IN_TEXT.format(words=say.quoted(said.text), name=name)
        yield Binding(cost=3.5, objection=objection)
    for place in found:
        moves = tuple(_move(intent, field, one, scene) for one in reversed(place.spans))
        evidence = _EVIDENCE[place.fit]
        if not (is_meant or place.bare or "multiline" in element.states):
            evidence = Evidence.ASSUMED  # any short field has a last word
        if place.bare and _may_name_a_thing(intent, field, is_meant):
            evidence = Evidence.MENTION
        is_all = place.spans[0] == (0, len(text)) and "multiline" not in element.states
        cost = (0.4 if place.bare else -0.1) + evidence.cost + 0.4 * (is_all and place.bare)
        cost -= 1.5 * UNSTRIPPED * _has_its_ending(said, text[slice(*place.spans[0])])
        objection = say.TOO_MANY.format(count=len(moves)) * (len(moves) > MOST_AT_ONCE)
        if deed_of(intent) == "unstyle" and "rich" not in element.states:
            objection = editing.PLAIN_TEXT.format(name=name)
        elif deed_of(intent) == "style" and "rich" not in element.states:
            lacks = format_button(scene, intent.style) is None
            objection = editing.NO_FORMATS.format(name=name, style=intent.style) * lacks
        yield Binding(moves, {**dict.fromkeys(said, evidence), **literal}, cost, objection)


def _is_described(intent: intents.Edit) -> bool:
    """Whether the new words only say what to write, as "something friendlier" does."""
    said = intent.text
    is_named = said[2:] and fits(editing.NAMING, said[:2])
    return bool(said) and not is_named and free_text.is_only_described(said)


def _has_its_ending(said: Phrase, old: str) -> bool:
    """Whether the end of "see you then", which could pass for politeness, stands in the text."""
    return any(
        fits(macros.TRAILING, said[at:])
        and not said.tokens[at - 1].mark
        and Phrase.of(old[-_AROUND:]).words[at - 1 - len(said) :] == said.words[at - 1 :]
        for at in range(1, len(said))
    )


def _places(intent: intents.Edit, field: Element, scene: Scene) -> list[Found]:
    text = field.value or ""
    if intent.side and (not intent.span or fits(editing.DOCUMENT, intent.span)):
        return [Found((Span(0, len(text)),))]
    if fits(editing.AT_HAND, intent.span):
        return (
            [Found((Span(0, len(text)),))]
            if text and field.states >= {"focused", "multiline"}
            else []
        )
    # "Capitalise that" with nothing selected is about the last value, wherever it went.
    last = scene.entered[-1] if scene.entered and intent.style not in CASES else None
    recent = last.text if last and last.ref == field.ref == scene.subject_ref else ""
    cursor = Span(*field.cursor) if field.cursor else None
    page = spans.Page(text, cursor, recent, "rich" in field.states)
    return spans.find(intent.span, page) if text else []


def _may_name_a_thing(intent: intents.Edit, field: Control, is_meant: bool) -> bool:
    """Whether "delete the invoice" may be about an invoice, and not about those two words."""
    said = words(intent.span.text)
    if intent.op not in ("delete", "replace") or intent.target or intent.style:
        return False
    if intent.op == "delete":
        return not is_meant or (
            _THINGS.issuperset(said) and not vocabulary.GRAMMAR.issuperset(said)
        )
    return not is_meant and (said[0] in vocabulary.ARTICLES or roles.is_search_box(field.element))


def selecting(field: Element, span: Span, side: intents.Side = "") -> SelectText:
    text = field.value or ""
    wanted = "" if span == (0, len(text)) else text[span.start : span.end]
    occurrence, at = 1, text.find(wanted)
    while 0 <= at < span.start:
        occurrence, at = occurrence + 1, text.find(wanted, at + 1)
    return SelectText(ref=field.ref, text=wanted, occurrence=occurrence, cursor=side or None)


def _move(intent: intents.Edit, field: Control, span: Span, scene: Scene) -> Move:
    """Its action selects, and its value is what is then typed."""
    text = field.element.value or ""
    old, new = text[span.start : span.end], ""
    order = _order(intent, field, span)
    if deed_of(intent) == "delete":
        # In rich text the next word's letter would lose its format.
        reach = 0 if "rich" in field.element.states else writing.next_opening(text, span)
        span = Span(span.start, reach) if reach else spans.with_its_gap(text, span)
        new = text[reach - 1].upper() if reach else ""
    elif intent.style in CASES:
        new = CASES[intent.style](old)
    elif intent.op == "replace":
        new = _new_text(intent, field, scene)
        # "Twelve years, not ten" says again a word that follows.
        last = new.rpartition(" ")[2] * (" " in new and not intent.text.quoted)
        if last and re.match(rf" {re.escape(last)}\b", text[span.end :], re.IGNORECASE):
            new = new.removesuffix(f" {last}")
        new = new if intent.text.quoted else writing.in_place_of(text, span, new)
    elif intent.op == "insert":
        new, span = _insertion(intent, text, span, _new_text(intent, field, scene))
    return Move(intent, field, selecting(field.element, span, intent.side), new, order)


def _new_text(intent: intents.Edit, field: Control, scene: Scene) -> str:
    """In dictation "a comma" is two words. As all of an edit it is the mark."""
    said = intent.text
    if said[2:] and fits(editing.NAMING, said[:2]):
        return said[2:].text
    mark = spoken.dictation(said[1:].text) if said.words[0] in vocabulary.ARTICLES else ""
    is_mark = bool(mark) and not re.search(r"\w", mark)
    return mark if is_mark else free_text.text_for(field, said, scene)


def _insertion(intent: intents.Edit, text: str, span: Span, new: str) -> tuple[str, Span]:
    """With the stretch that it goes beside. A new line goes beside the whole of another."""
    is_after = intent.side == "after"
    gap = _GAPS.get(intent.unit, "")
    if not gap:
        if is_after and new.isspace() and (marks := _TRAILING.match(text, span.end)):
            span = Span(span.start, marks.end())  # no line starts with a full stop
        at = span.end if is_after else span.start
        return spans.fitted(text[:at], new, text[at:]), span
    end = text.find("\n", span.end)
    span = Span(text.rfind("\n", 0, span.start) + 1, len(text) if end < 0 else end)
    if not text or (is_after and text[: span.end].endswith("\n")):
        return new, span
    return (gap + new if is_after else new + gap), span


def _order(intent: intents.Edit, field: Control, span: Span) -> str:
    """The words around a stretch tell it from others like it."""
    text = field.element.value or ""
    old = say.quoted(text[span.start : span.end])
    order = editing.ORDERS[intent.side or ("style" if intent.style else intent.op)].format(old=old)
    if _is_described(intent):
        order = editing.VERBATIM[intent.op].format(order=order, new=say.quoted(intent.text.text))
    before = re.search(r"(\S+ +){0,2}\S*\Z", text[max(0, span.start - _AROUND) : span.start])
    after = re.match(r"\S*( +\S+){0,2}", text[span.end : span.end + _AROUND])
    assert before and after
    if span.end - span.start > _AROUND or not before[0] + after[0]:
        return editing.IN_FIELD.format(order=order, name=called(field.element))
    around = before[0] + text[span.start : span.end] + after[0]
    return editing.IN_TEXT.format(order=order, around=f"“{say.brief(around, 90)}”")


def format_button(scene: Scene, style: str) -> Control | None:
    """A plain field's toolbar puts the marks for a format around the selection."""
    found = [
        one
        for one in scene.index.controls
        if one.is_itself and one.element.role in roles.BUTTONS
        if any(style in name[:2] for name, _ in one.names)
    ]
    return found[0] if len(found) == 1 else None
