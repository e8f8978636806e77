"""What the words for a value stand for: themselves, a saved detail, or something on the page."""

import re

from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, before, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.context import text_of
from cdpagent.planners.direct.matching.kinds import DATED
from cdpagent.planners.direct.matching.words import key, words
from cdpagent.planners.direct.profile import Profile, is_detail
from cdpagent.view import Block, Element

_NOUN = "[the] [following] (text|word|words|number|value|phrase|string|name|date|following)"
_CASES = {
    "in [all] (caps|capitals|capital letters|(upper case|uppercase) [letters])": str.upper,
    "in [all] (lower case|lowercase|small) [letters]": str.lower,
}
_POINTING = (
    "the {_} (below|above|shown [{_}]|you see [{_}]|on (<page>))"
    "|the [{_:word}] (value|text|word|number|answer|result|sum|total|contents)"
    " (of|for|from|in|to|that|which) {_}|the answer"
)
_LABEL = "the [value (of|for)] [the] {label} [(shown|from|in) {_}|shown|above|below|on (<page>)]"


async def meant(job: Job, text: Phrase, field: Element) -> Phrase:
    """Raises Miss for words that point at a value which cannot be found."""
    refuse_composing(text)
    for wording, change in _CASES.items():
        if rest := before(wording, text):
            return Phrase.quoting(change((await meant(job, rest, field)).text))
    if not text.quoted and text.tokens[-1].quoted and len(text) < 5 and text.first == "the":
        return text[-1:]
    if text[:1].quoted and re.fullmatch(r"\(?without (the )?quot[a-z ]+\)?", text[1:].said):
        return text[:1]
    if text.first == "my" and len(text) > 1:
        if saved := await job.think(lambda: Profile().lookup(text[1:].text)):
            return Phrase.quoting(saved)
        if is_detail(text[1:].text) or text.last in ("password", "username"):
            raise Miss("I have not saved that. Say it, or “remember my” and its name.", 0.95)
    if text.first == "the" and len(text) > 1 and (value := await _definite(job, text, field)):
        return value
    bare = after(_NOUN, text)
    if not bare and _only_describes(job, text, field):
        raise _unknown(job, text)
    return bare if bare and (text.first == "the" or bare.quoted) else text


async def _definite(job: Job, text: Phrase, field: Element) -> Phrase | None:
    view = await job.whole_view()
    if shown := await job.think(lambda: _shown_for(text, view.root)):
        return Phrase.quoting(shown)
    if fits(_POINTING, text):
        raise _unknown(job, text)
    name = words(field.name)
    # "The password swordfish", on its way to Password.
    is_named = len(text) > 2 and words(text[1:2].text) in (name[:1], name[-1:])
    return text[2:] if is_named and not _only_describes(job, text, field, surely=True) else None


def _only_describes(job: Job, text: Phrase, field: Element, *, surely: bool = False) -> bool:
    """ "Your name" is not a name. What "the total" is, a model may be able to work out."""
    if text.said == "todays date":
        return field.role not in DATED
    if text.first not in ("the", "your", "a", "an") or len(text) < 2:
        return False
    may_be = job.has_model and not surely and text.first in ("the", "your") and len(text) < 6
    may_be = may_be and field.role in ("textbox", "searchbox") and "readonly" not in field.states
    return may_be or set(words(text[1:].text)) <= set(words(field.name))


def _unknown(job: Job, text: Phrase) -> Miss:
    return Miss(f"I can't tell what {job.quote(text)} is. Say the value itself.", 0.95)


def refuse_composing(text: Phrase) -> None:
    if fits("<to_compose>", text):
        raise Miss("I can't make that up. Say the words themselves, in quotes if need be.", 0.95)


def _shown_for(text: Phrase, root: Block) -> str | None:
    """The one value that the page gives beside this label, as in "Order number: 1042"."""
    labels = {key(words(found["label"].text)) for found in matches(_LABEL, text)}
    values = set()
    for block in items.blocks(root):
        if block.kind == "row" and len(block.children) == 2 and not block.elements:
            label, value = map(text_of, block.children)
        elif block.kind in ("line", "item") and not block.elements and len(block.children) < 3:
            label, _, value = re.sub(r"\s*:\s*", ":", block.text, count=1).partition(":")
        else:
            continue
        if value and key(words(label)) in labels:
            values.add(value)
    return values.pop() if len(values) == 1 else None
