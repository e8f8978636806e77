"""What the words for a value stand for: themselves, a saved detail, or something on the page."""

import re

from cdpagent.core.view import Element
from cdpagent.planners.direct.choosing import go_on_if_agreed
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, before, fits, matches
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.matching.kinds import DATED, is_search_box, takes_text
from cdpagent.planners.direct.matching.stated import labelled_values
from cdpagent.planners.direct.matching.words import key, words
from cdpagent.planners.direct.seeking import Effort
from cdpagent.storage.profile import Profile, is_detail

_NOUN = "[the] [following] (text|word|words|number|value|phrase|string|name|date|following)"
_CASES = {
    "in [all] (caps|capitals|capital letters|(upper case|uppercase) [letters])": str.upper,
    "in [all] (lower case|lowercase|small) [letters]": str.lower,
}
_POINTING = (
    "the {_} (below|above|shown [{_}]|you see [{_}]|on (<page>))"
    "|the [{_:word}] (value|text|word|number|answer|result|sum|total|contents)"
    " (of|for|from|in|to|that|which) {_}|the answer"
    "|the (name|date) (of|for|from|that|which) {_}|the text (backwards|in reverse|again)"
)
# After a field's name, these words tell where its value is to be had: "the code from my email".
WHERE_IT_IS = "(from|on|in|of|for) (my|the|your|that|this) {_}|[that|which] (i|you|we|they) {_}"
_VALUE_NOUN = "code|number|name|address|id|price|total|amount|date|value|age|email|phone|text|word"
_MY_DETAIL = (
    "my [{_}] (password|username)|my [{_:word}] {_:word} (number|code|id|address|reference)"
)
# These may be the words to type, and as well a riddle, a correction or one more command.
_DOUBTFUL = (
    "the {_:word} [[{_:word}] of {_}]|your {_:word} [{_:word}]"
    "|the (largest|biggest|smallest|highest|lowest|longest|shortest|correct|missing) {_}"
    f"|(the {{_:word}}|{{_:possessive}}) [{{_:word}}] ({_VALUE_NOUN})"
    f"|(a|an|any|some) [{{_:word}}] [{{_:word}}] ({_VALUE_NOUN}|integer|digit|letter) [{{_}}]"
    "|(the|my) {_} (from|in|on) (my|your|that) {_}|(the|my) {_} (i|you|we|they) {_}"
    "|(whichever|how (many|much)|what (you|the|it|is)) {_}"
    "|{_:number} (plus|minus|times|divided by) {_:number}"
    "|{_} (actually|i mean|no wait|and i|(and|but) (<negation>|{_:control_verb})) {_}"
    "|{_:word} or {_:word}|{_} (when|if|once|unless) (you|you're|it|it's) {_}|{_} and nothing else"
)
_RELATING = frozenset(("of", "for", "to", "after", "before", "than", "like"))
_PROSE_FIELDS = frozenset(words("message comment reply chat subject question ask task caption"))
_LABEL = "[the [value (of|for)]] [the] {label} [(shown|from|in) {_}|shown|above|below|on (<page>)]"


async def meant(job: Job, text: Phrase, field: Element) -> Phrase:
    """Raises Miss for words that point at a value which cannot be found."""
    refuse_composing(text)
    for wording, change in _CASES.items():
        if rest := before(wording, text):
            return Phrase.quoting(change((await meant(job, rest, field)).text))
    if quotation := _quotation_in(text):
        return quotation
    if text.said == "nothing" and takes_text(field) and text.text.islower():
        return Phrase.quoting("")
    if fits("{_:possessive} {_}", text) and (shown := await shown_for(job, text)):
        return Phrase.quoting(shown)
    if text.first == "my" and len(text) > 1:
        if saved := await job.think(lambda: Profile().lookup(text[1:].text)):
            return Phrase.quoting(saved)
        if is_detail(text[1:].text) or fits(_MY_DETAIL, text):
            raise Miss("I have not saved that. Say it, or “remember my” and its name.", 0.95)
    if text.first == "the" and len(text) > 1 and (value := await _definite(job, text, field)):
        return value
    bare = after(_NOUN, text)
    if not bare and _only_describes(job, text, field):
        raise _unknown(job, text)
    if bare and (text.first == "the" or bare.quoted):
        return bare
    return await _short_value(job, text) if _is_for_short_values(field) else text


async def _short_value(job: Job, text: Phrase) -> Phrase:
    if (thanked := before("<thanks>", text)) and thanked.mark:
        text = thanked.marked("")
    if _is_doubtful(text):
        if job.has_model or (job.effort is Effort.NEAR and not job.committed):
            raise _unknown(job, text)
        await go_on_if_agreed(job, f"Shall I type the very words {job.quote(text)}?")
    return text


def _quotation_in(text: Phrase) -> Phrase | None:
    """The quoted text, if the other words only speak of it."""
    if text.tokens[-1].quoted and len(text) < 5 and text.first == "the":
        return None if text.words[-2] in _RELATING else text[-1:]
    is_aside = re.fullmatch(r"without (the )?quot[a-z ]+|\(.*\)", text[1:].said)
    return text[:1] if text[:1].quoted and is_aside else None


async def _definite(job: Job, text: Phrase, field: Element) -> Phrase | None:
    if shown := await shown_for(job, text):
        return Phrase.quoting(shown)
    if fits(_POINTING, text):
        raise _unknown(job, text)
    name = words(field.name)
    # "The password swordfish", on its way to Password.
    is_named = len(text) > 2 and words(text[1:2].text) in (name[:1], name[-1:])
    if is_named and fits(WHERE_IT_IS, text[1:].without_first(name)):
        raise _unknown(job, text)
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


def _is_for_short_values(field: Element) -> bool:
    """Prose or a search may say anything."""
    if field.role != "textbox" or field.states & {"multiline", "readonly", "secret"}:
        return False
    return not is_search_box(field) and _PROSE_FIELDS.isdisjoint(words(field.name))


def _is_doubtful(text: Phrase) -> bool:
    """Capital letters mark a title. Words beside a quotation as a rule say what to do with it."""
    if len(text) > 1 and (text[:1].quoted or text[-1:].quoted):
        return True
    is_title = text.first in ("the", "a", "an", "your") and not text[:2].text.islower()
    return not is_title and fits(_DOUBTFUL, text)


def _unknown(job: Job, text: Phrase) -> Miss:
    return Miss(f"I can't tell what {job.quote(text)} is. Say the value itself.", 0.95)


def refuse_composing(text: Phrase) -> None:
    if fits("<to_compose>", text):
        raise Miss("I can't make that up. Say the words themselves, in quotes if need be.", 0.95)


async def shown_for(job: Job, text: Phrase) -> str | None:
    """The one value that the page gives beside this label, as in "Order number: 1042"."""
    if not fits("(the|{_:possessive}) {_}", text):
        return None
    root = (await job.whole_view()).root
    pairs = await job.think(lambda: list(labelled_values(root)))
    labels = {words(found["label"].text) for found in matches(_LABEL, text)}
    keys = set(map(key, labels))
    values = {value for label, value in pairs if key(label) in keys}
    if not values and fits(_POINTING, text):  # "the code above" may be the voucher code
        values = {value for label, value in pairs if label[-1:] in labels}
    return values.pop() if len(values) == 1 else None
