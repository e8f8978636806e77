"""What a label in another language says. Word order differs too much to find its verb."""

from cdpagent.language.foreign_risk import Found, find, is_all, opens
from cdpagent.safety.meaning import Force, Meaning, Sense
from cdpagent.safety.risk import Stake

_LONGEST_ORDER = 4  # words; a longer label may be a title
_LONGEST_MILD = 5
_LONGEST_WORD = 20  # characters, for scripts without spaces
_MOST = 0.75  # of a label's characters
_EASTERN = "\u0900"  # Devanagari and the scripts after it
_VERBS = {"money": Stake.MONEY, "deletion": Stake.DELETION, "commits": Stake.OTHER}
_ORDINARY = {"saves": Sense.SAVES, "plain": Sense.EDITS, "proceeds": Sense.PROCEEDS}
_ENDING = ("dismisses", "ends")
_PARTS = ("light", "settings")
_NAMES = (*_PARTS, "shown", "topics")


def read_foreign(label: str, own: frozenset[str]) -> Meaning:
    """Of plain words. Grave ones count in any language, and mild ones only in the page's own."""
    if opens(label, "asks", among=own):
        return Meaning(Sense.LOOKS)
    if is_all(label, "ends", among=own):
        return Meaning(Sense.ENDS)
    length, excused = len(label.split()), None
    is_title = length > _LONGEST_ORDER or len(label) > length * _LONGEST_WORD
    topics = find(label, "topics", among=own)
    for kind, stake in _VERBS.items():
        for verb in _standing(label, own, kind):
            if any(_names_page(label, one, verb) for one in topics):
                excused = Sense.MENTIONS
            elif _resets_a_part(label, verb, own):
                excused = Sense.EDITS
            elif is_title:
                return Meaning(Sense.COMMITS, stake)
            else:
                grave = stake is Stake.DELETION and verb.end - verb.start < len(label)
                return Meaning(Sense.COMMITS, stake, Force.ANY if grave else Force.LINK)
    if find(label, "weighty", among=own) and _standing(label, own, "agrees", *_ENDING):
        return Meaning(Sense.COMMITS, Stake.OTHER, Force.BUTTON if is_title else Force.LINK)
    sense = _ordinary(label, own)
    return Meaning(sense if excused is None or sense is Sense.AGREES else excused)


def _standing(label: str, own: frozenset[str], *kinds: str) -> list[Found]:
    """The words of these kinds, in any language, that the page's own has no mild use for.

    Such a use is a longer phrase, as "continue buying" is, or the same word with another meaning.
    """
    mild = find(label, "plain", "signs_out", "handles", *_ENDING, *_PARTS, among=own)
    grave = find(label, *kinds)
    native = {(one.start, one.end) for one in grave if one.language in own}

    def covers(phrase: Found, word: Found) -> bool:
        span = word.start, word.end
        if (phrase.start, phrase.end) == span:
            return span not in native
        return phrase.kind not in _PARTS and phrase.start <= word.start and word.end <= phrase.end

    return [word for word in grave if not any(covers(phrase, word) for phrase in mild)]


def _names_page(label: str, topic: Found, verb: Found) -> bool:
    """As in "history of payment" and, where a verb is also a noun, "payment history"."""
    leads = verb.kind == "money" and 0 <= verb.start - topic.end <= 1
    follows = verb.kind != "deletion" and 0 <= topic.start - verb.end <= 1
    return leads or (follows and label[verb.start] >= _EASTERN)


def _resets_a_part(label: str, verb: Found, own: frozenset[str]) -> bool:
    """As "Clear the filters" does, and "Delete the filtered photos" does not."""
    if any(one.start == verb.start for one in find(label, "ends", among=own)):
        parts = find(label, *_PARTS, among=own)
    else:
        parts = find(label, "light", among=own) if verb.kind == "deletion" else []
    parts = [one for one in parts if one.end <= verb.start or one.start >= verb.end]
    known = [verb, *parts, *find(label, "common", among=own)]
    return bool(parts) and _share(label, known) >= _MOST


def is_wholly_known(label: str, own: frozenset[str]) -> bool:
    """Whether a mild label leaves no word unread that could change its meaning."""
    known = find(label, "plain", "saves", "signs_out", "common", *_NAMES, among=own)
    return bool(find(label, "light", among=own)) or _share(label, known) == 1


def _share(label: str, found: list[Found]) -> float:
    """How much of a label these phrases cover."""
    covered = {at for one in found for at in range(one.start, one.end)}
    return sum(at in covered or one == " " for at, one in enumerate(label)) / max(len(label), 1)


def _ordinary(label: str, own: frozenset[str]) -> Sense:
    def holds(*kinds: str) -> bool:
        return bool(find(label, *kinds, among=own))

    if is_all(label, "plain", "signs_out", among=own):
        return Sense.EDITS
    if is_all(label, "dismisses", among=own):
        return Sense.DISMISSES
    if is_all(label, "handles", among=own):
        return Sense.MENTIONS
    if any(one.language in own for one in _standing(label, own, "agrees")):
        return Sense.AGREES
    joined = any(one.start and one.end < len(label) for one in find(label, "joins", among=own))
    if len(label.split()) > _LONGEST_MILD or joined or holds("exposes"):
        return Sense.UNKNOWN
    if any(one.language in own for one in _standing(label, own, *_ENDING)):
        undoes = _share(label, find(label, "plain", *_ENDING, among=own)) == 1  # as "cancel mute"
        return Sense.EDITS if undoes or holds(*_PARTS) else Sense.UNKNOWN
    if holds("next") and len(label.split()) == 2 and not holds("weighty"):
        return Sense.MENTIONS
    if sense := next((sense for kind, sense in _ORDINARY.items() if holds(kind)), None):
        return sense
    names = find(label, *_NAMES, "handles", "common", among=own)
    is_part = holds(*_NAMES) and _share(label, names) >= _MOST
    return Sense.MENTIONS if is_part else Sense.UNKNOWN
