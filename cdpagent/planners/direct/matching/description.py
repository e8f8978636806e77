"""The ways to take words such as "the second Reply button under Maria's post"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import after, before, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS
from cdpagent.planners.direct.matching import moments
from cdpagent.planners.direct.matching.kinds import KINDS, Kind
from cdpagent.planners.direct.matching.lexicon import CATEGORY_NOUNS, FILLERS, ITEM_NOUNS
from cdpagent.planners.direct.matching.words import Words, words

_DETERMINERS = frozenset(("the", "a", "an", "that", "this", "my", "those", "these", "any"))
_NAMING = (
    "[that is|that's|which is] (called|named|labelled|labeled|titled|marked|saying|reading)"
    "|(that|which) (says|reads)|with the (text|label|name|word|words|title|value)"
)
_SPELLING = {
    "start": "(that|which) (starts|begins) with|(starting|beginning) with",
    "end": "(that|which) ends (with|in)|ending (with|in)",
    "within": "(that|which) (contains|includes)|containing",
}
_RELATIONS = {
    "in": (
        "in|on|for|of|with|about|at|within|inside [of]|next to|beside|near|belonging to"
        "|(that|which) (has|mentions|is in|is for)|where|whose|mentioning|to"
    ),
    "by": "from|[sent|written|posted] by",
    "after": "after|below|under|underneath|beneath|following|[to the|on the] right of",
    "before": "before|above|over|preceding|[to the|on the] left of",
}
_SIDES = {
    "top": "top|topmost|upper|highest",
    "bottom": "bottom|bottommost|lower|lowest",
    "left": "left|leftmost|left hand|left-hand",
    "right": "right|rightmost|right hand|right-hand",
    "middle": "middle|centre|center",
}
_VAGUE_KINDS = (("box",), ("field",), ("input",), ("button",), ("element",), ("widget",))
_LONGEST = 24
_UNMARKED = 0.174  # with no word to mark the place, a part of a label is too little to act on


@dataclass(frozen=True, slots=True)
class Description:
    """One reading. `doubt` grows with each word that is not taken as part of the label."""

    label: Words = ()
    written: str = ""
    quoted: bool = False
    spelling: str = ""  # the label is only the "start" or "end" of the name, or "within" it
    kind: Kind | None = None
    item: str = ""  # the noun, if it names one of several repeated things
    place: int | None = None
    side: str = ""
    context: Phrase | None = None
    relation: str = "in"
    is_deed: bool = False  # the label is a verb, and the context is what it is done to
    doubt: float = 0.0

    @property
    def is_unmarked(self) -> bool:
        """Whether no word said that the context is a place, as in "the red button"."""
        return self.context is not None and self.doubt >= _UNMARKED


@lru_cache(maxsize=256)
def describe(phrase: Phrase) -> tuple[Description, ...]:
    if len(phrase) > _LONGEST:
        return (_labelled(phrase, Description()),)
    found = list(_placed(phrase, Description()))
    if shorter := before("[just] (below|above|here|there)|on (<page>)|[that is] shown", phrase):
        phrase = shorter
        found += _placed(phrase, Description(doubt=0.01))
    if (timed := moments.as_said(phrase.text)) != phrase.text:
        found += _placed(Phrase.of(timed), Description(doubt=0.01))
    for side, wording in _SIDES.items():
        if head := before(f"(at|on|in|to) the ({wording}) [side|corner] [of <page>]", phrase):
            found += _placed(head, Description(side=side, doubt=0.04))
    if owner := before("profile|page", phrase):
        found.append(_labelled(owner, Description(doubt=0.1)))
    for splits, is_deed in ((_splits, False), (_compounds, phrase.first in CONTROL_VERBS)):
        for head, relation, context, doubt in splits(phrase):
            base = Description(context=context, relation=relation, is_deed=is_deed, doubt=doubt)
            found += _placed(head, base)
    return tuple(dict.fromkeys(found))


def _splits(phrase: Phrase) -> Iterator[tuple[Phrase, str, Phrase, float]]:
    """Each way to part the control's own words from those that say where it is."""
    for relation, wording in _RELATIONS.items():
        for found in matches(f"{{head}} ({wording}) {{context}}", phrase):
            yield found["head"], relation, found["context"], 0.06
    # A purpose says what the control does, or which of its kind it is: "the bin to delete March".
    for found in matches("{head} [in order] to {verb:control_verb} [{context}]", phrase):
        if found["head"].said in ("add", "move", "save", "send", "copy"):
            continue  # "move to trash" and "add to order" say where to
        context = found.get("context", Phrase.of("it"))
        context = context[:1] if context.first in ("it", "them") else context
        yield found["head"], "in", context, 0.1
        if words(found["head"].without_first(_DETERMINERS).text) in KINDS:
            yield found["verb"], "in", context, 0.03


def _compounds(phrase: Phrase) -> Iterator[tuple[Phrase, str, Phrase, float]]:
    """The same where no preposition marks the place: "Maria's post", "delete March"."""
    led_by_verb = phrase.first in CONTROL_VERBS
    for cut in range(1, len(phrase)):
        start, rest = phrase[:cut], phrase[cut:]
        if start.mark:
            continue  # "red, green" is a list, not the green that is near red
        if rest.first in ("from", "by") and not led_by_verb:
            continue  # what follows is a sender, not a label
        if not led_by_verb:
            if len(rest) == 1 and start.first == "the" and rest.first not in CONTROL_VERBS:
                yield start, "in", rest, 0.18  # "the double room"
            # "The comments on the moss post" are not a sort of post.
            is_nested = re.search(r" (on|for|in|under) the ", start.said)
            if start.last not in FILLERS and slots.ordinal(start[-1:]) is None and not is_nested:
                owner = re.search(r"['’]s?$", start.tokens[-1].text)
                # "The message box" is one labelled so, sooner than any box near that word.
                doubt = _UNMARKED + (0.1 if words(rest.text) in KINDS else 0)
                yield (rest, "by", start, 0.06) if owner else (rest, "in", start, doubt)
        elif cut <= 3:
            owned = re.search(r"['’]s\b|\b(from|by) ", rest.text)
            yield start, "by" if owned else "in", rest, 0.07
            # "Add the blue mug to the cart" has its label on both sides.
            for end in range(1, len(rest)):
                if rest[end:].first in ("to", "as", "from", "for", "in", "out", "up", "off", "now"):
                    yield start + rest[end:], "in", rest[:end], 0.05


def _placed(phrase: Phrase, base: Description) -> Iterator[Description]:
    yield _labelled(phrase, base)
    phrase = phrase.without_first(_DETERMINERS)
    yield from _kinded(phrase, base)
    counted = replace(base, doubt=base.doubt + 0.06)
    for size in range(1, min(len(phrase), 4) + 1):
        if (place := slots.ordinal(phrase[:size])) is not None:
            yield from _kinded(phrase[size:], replace(counted, place=place))
    for found in matches("{rest} [number|no] {place:number}", phrase):
        noun = words(found["rest"].text)[-1:]
        if (noun in KINDS or ITEM_NOUNS.intersection(noun)) and (
            place := slots.label_number(found["place"])
        ):
            yield from _kinded(found["rest"], replace(counted, place=place, doubt=base.doubt + 0.3))
    for side, wording in _SIDES.items():
        if rest := after(wording, phrase):
            yield from _kinded(rest, replace(counted, side=side))


def _kinded(phrase: Phrase, base: Description) -> Iterator[Description]:
    # "The first link" counts links, not the controls that are labelled "link".
    counts_kind = (base.place or base.side) and not phrase.quoted and words(phrase.text) in KINDS
    yield _labelled(phrase, replace(base, doubt=base.doubt + 0.2) if counts_kind else base)
    named = replace(base, doubt=base.doubt + 0.01)
    for size in range(1, min(len(phrase), 3) + 1):
        for noun, rest in ((phrase[-size:], phrase[:-size]), (phrase[:size], phrase[size:])):
            if not all(noun.words):
                continue
            said = words(noun.text)
            if kind := KINDS.get(said):
                yield from _named(rest, replace(named, kind=kind))
                if not rest.quoted and (other := KINDS.get(words(rest.text))):  # "checkbox input"
                    yield replace(
                        named, kind=other if said in _VAGUE_KINDS else kind, doubt=named.doubt + 0.1
                    )
            if said and said[-1] in ITEM_NOUNS and said[:-1] in ((), ("search",), ("list",)):
                if rest.first not in ("from", "by"):  # that is its sender, not its title
                    # "The comments on that post" are not the post.
                    is_many = not rest and not base.place and noun.last != said[-1]
                    doubt = named.doubt + (0.36 if is_many else 0)
                    yield from _named(rest, replace(named, item=said[-1], doubt=doubt))
            elif not rest and (base.place or base.side) and CATEGORY_NOUNS.issuperset(said[:1]):
                if len(said) == 1:
                    yield replace(named, item=said[0])
            elif said == ("page",) and rest:
                yield _labelled(rest, named)


def _named(phrase: Phrase, base: Description) -> Iterator[Description]:
    yield _labelled(phrase, base)
    if name := after(_NAMING, phrase):
        yield _labelled(name, base)
    for found in matches("(with|showing) (the|a|an) {picture} (icon|symbol)", phrase):
        yield _labelled(found["picture"], base)
    for spelling, wording in _SPELLING.items():
        if part := after(f"({wording}) [the (word|letter|letters|text)]", phrase):
            yield _labelled(part, replace(base, spelling=spelling))


def _labelled(phrase: Phrase, base: Description) -> Description:
    return replace(base, label=words(phrase.text), written=phrase.text, quoted=phrase.quoted)
