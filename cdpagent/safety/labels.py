"""What a control's own words say that it does."""

import functools
import re
import unicodedata
from dataclasses import dataclass, replace
from enum import IntEnum

from cdpagent.core.view import Element
from cdpagent.language import foreign_risk
from cdpagent.language.en import risk
from cdpagent.safety.money import AMOUNT
from cdpagent.safety.risk import Stake

_SHORT_LABEL = 8  # words; a longer one is a card's or a headline's
_SHORT_TITLE = 5
_CLAUSE_END = re.compile(r"[,:;&+/()—–·|!?]|\.(?!\w)| - | and | then ")
_SPLIT_HYPHEN = re.compile(r"-(?!it\b)")


class Sense(IntEnum):
    """Of a label's clauses, the one with the highest sense decides."""

    LOOKS = 0
    EDITS = 1
    DISMISSES = 2
    """Such as "Cancel", with no object."""
    SAVES = 3
    MENTIONS = 4
    """No known verb, but a part of the interface or the name of a page."""
    UNKNOWN = 5
    ENDS = 6
    """Such as "Stop" or "Reset", with no object."""
    PROCEEDS = 7
    ANSWERS = 8
    AGREES = 9
    COMMITS = 10


_NUMBER = re.compile(r"(?:page )?\d+")
_VAGUE = (Sense.MENTIONS, Sense.UNKNOWN)
_ANYWHERE = ((risk.PAYS, Stake.MONEY), (risk.DELETES, Stake.DELETION), (risk.SENDS, Stake.MESSAGE))
_VERBS = (
    *_ANYWHERE,
    (risk.SPENDS, Stake.MONEY),
    (risk.DESTROYS, Stake.DELETION),
    (risk.TELLS, Stake.MESSAGE),
    (risk.GRANTS, Stake.ACCESS),
    (risk.BINDS, Stake.OTHER),
    (risk.OFFERS_TO_SPEND, Stake.MONEY),
    (risk.OFFERS, Stake.OTHER),
)
_OBJECT_VERBS = (
    (risk.ENDS, Stake.OTHER),
    (risk.EMPTIES, Stake.DELETION),
    (risk.SUBMITS, Stake.OTHER),
)
_OPENINGS = (
    (risk.LOOKS, Sense.LOOKS),
    (risk.EDITS, Sense.EDITS),
    (risk.SAVES, Sense.SAVES),
    (risk.ENDS, Sense.ENDS),
    (risk.EMPTIES, Sense.ENDS),
    (risk.PROCEEDS, Sense.PROCEEDS),
    (risk.ANSWERS, Sense.ANSWERS),
    (risk.AGREES, Sense.AGREES),
)
_FOREIGN_VERBS = (("money", Stake.MONEY), ("deletion", Stake.DELETION), ("commits", Stake.OTHER))
_FOREIGN_OPENINGS = (
    ("agrees", Sense.AGREES),
    ("saves", Sense.SAVES),
    ("plain", Sense.EDITS),
    ("proceeds", Sense.PROCEEDS),
)


class Force(IntEnum):
    """On which kinds of control a committing label is believed."""

    BUTTON = 0
    """It reads as a title or an offer, so only on a button."""
    LINK = 1
    ANY = 2
    """Even on a tab or a tick box."""
    NONE_WOULD = 3
    """No label has this force."""


@dataclass(frozen=True, slots=True)
class Meaning:
    sense: Sense
    stake: Stake | None = None
    force: Force = Force.BUTTON

    def commits(self, force: Force) -> bool:
        return self.sense is Sense.COMMITS and self.force >= force


def plain(text: str) -> str:
    """Lower-case words parted by single spaces, with "¤" for each amount of money."""
    text = _SPLIT_HYPHEN.sub(" ", AMOUNT.sub(" ¤ ", text).casefold().replace("’", "'"))
    kept = (one if one in "'-¤" or unicodedata.category(one)[0] in "LNM" else " " for one in text)
    return " ".join("".join(kept).split())


def has(words: str, text: str) -> bool:
    """Whether plain text holds one of these words, or its plural."""
    return _pattern(words).search(text) is not None


def after(words: str, text: str) -> str | None:
    """The rest of a plain text that starts with one of these words, or None if it does not."""
    found = _pattern(words, plural=False).match(text)
    return text[found.end() :].strip() if found else None


def label_of(element: Element) -> str:
    """Its name or, where they are graver, its written words, its tooltip or its icon's."""
    attributes = element.attributes
    worded = any(character.isalpha() for character in element.name)
    own = element.name if worded else attributes.get("hint") or element.name
    for other in (attributes.get("shows", ""), attributes.get("title", "")):
        if meaning_of(other).commits(Force.LINK) and meaning_of(own).sense is not Sense.COMMITS:
            return other
    return own


def read_control(element: Element) -> Meaning:
    if element.name in ("-", "−"):  # lowers a count, though its class often says "remove"
        return Meaning(Sense.EDITS)
    icons = {*element.attributes.get("hint", "").split(), *element.name}
    if icons & risk.DELETE_ICONS:
        return Meaning(Sense.COMMITS, Stake.DELETION, Force.LINK)
    if icons & risk.SEND_ICONS:
        return Meaning(Sense.COMMITS, Stake.MESSAGE)
    return meaning_of(label_of(element))


@functools.lru_cache(maxsize=1024)
def meaning_of(label: str) -> Meaning:
    """By the words of every known language. One that commits in any of them commits."""
    clauses = [plain(one) for one in _CLAUSE_END.split(AMOUNT.sub(" ¤ ", label).casefold())]
    clauses = [one for one in clauses if one]
    words = " ".join(clauses)
    is_short = len(words.split()) <= _SHORT_LABEL
    meanings = [_english(one, is_short) for one in (clauses if is_short else clauses[:1])]
    # "Sign in (optional)" and "Like, 12" are not unknown; "Save and transmogrify" is.
    if meanings and not re.search(r" and | then |&", label):
        meanings[1:] = [one for one in meanings[1:] if one.sense not in _VAGUE]
    if len(meanings) > 1 and re.search(rf"(?:and|&) {risk.EMPTIES}$", label.casefold()):
        meanings.append(Meaning(Sense.COMMITS, Stake.DELETION))  # as in "Upload and replace"
    gravest = max(meanings, key=_gravity, default=Meaning(Sense.UNKNOWN))
    if gravest.sense is Sense.UNKNOWN:
        return _foreign(words)
    if gravest.sense is not Sense.COMMITS:
        foreign = _foreign(words)
        return foreign if foreign.sense is Sense.COMMITS else gravest
    if len(clauses) > 1 and _is_topic(clauses[-1]):  # a title, such as "Pay less: a guide"
        return replace(gravest, force=Force.BUTTON)
    if "¤" in words and gravest.stake is not Stake.DELETION:
        return replace(gravest, stake=Stake.MONEY)
    return gravest


def _gravity(meaning: Meaning) -> tuple[Sense, bool, Force]:
    return meaning.sense, meaning.stake in (Stake.MONEY, Stake.DELETION), meaning.force


def _english(clause: str, is_short: bool) -> Meaning:
    bare = clause
    while rest := after(risk.LEAD_INS, bare):
        bare = rest
    if after(risk.NAMES, bare) is None:
        if decided := _by_verb(clause) or _by_verb(bare) or _by_object(bare):
            return decided
    elif after(risk.NOUNS, bare) is not None:
        return Meaning(Sense.LOOKS)
    sense = _ordinary(bare)
    if sense is Sense.UNKNOWN:
        sense = _ordinary(clause)
    if is_short and sense is not Sense.LOOKS:
        if has(risk.ALARMS, bare):
            return Meaning(Sense.COMMITS, stake_in(bare))
        for words, _ in _ANYWHERE:
            found = _pattern(words, plural=False).search(bare)
            if found and (inner := _by_verb(bare[found.start() :])):
                return replace(inner, force=Force.BUTTON)
    return Meaning(sense)


def _by_verb(clause: str) -> Meaning | None:
    """For a clause that opens with a verb that commits by itself."""
    for words, stake in _VERBS:
        if (rest := after(words, clause)) is None:
            continue
        if after(risk.NOUNS, clause) == rest and _is_topic(rest):
            return Meaning(Sense.LOOKS)
        if _is_put_right(clause, rest):
            return Meaning(Sense.EDITS)
        offers = words in (risk.OFFERS, risk.OFFERS_TO_SPEND) or after(risk.FOLDERS, clause) == ""
        return Meaning(
            Sense.COMMITS, stake, Force.BUTTON if offers else _force(clause, rest, stake)
        )
    return None


def _is_put_right(clause: str, rest: str) -> bool:
    if after(risk.DELETABLE, rest) == "":
        return True
    if clause.startswith("remove "):
        return has(risk.REMOVABLE, rest) and not has(risk.WEIGHTY, rest)
    return after(risk.ARRANGES, clause) is not None and _is_light(rest)


def _by_object(clause: str) -> Meaning | None:
    """For a clause whose verb commits or not according to what it is done to."""
    rest = after(risk.HANDLES, clause)
    if rest and has(risk.WEIGHTY, rest) and not _is_topic(rest):
        stake = Stake.MONEY if has(risk.MONEY, rest) else Stake.OTHER
        return Meaning(Sense.COMMITS, stake, _force(clause, rest, stake))
    for words, stake in _OBJECT_VERBS:
        rest = after(words, clause)
        if not rest or rest == "all" or after(risk.ANSWERS, clause) is not None:
            continue
        if _is_light(rest) or (words is risk.SUBMITS and has(risk.CONFIRMABLE, rest)):
            return Meaning(Sense.PROCEEDS if words is risk.SUBMITS else Sense.EDITS)
        stake = Stake.MONEY if has(risk.MONEY, rest) else stake
        stake = Stake.DELETION if words is risk.ENDS and has("account", rest) else stake
        return Meaning(Sense.COMMITS, stake, _force(clause, rest, stake))
    return None


def _ordinary(clause: str) -> Sense:
    """The longest opening phrase decides: "go back" over "go"."""
    openings = [
        (-len(rest), sense, rest)
        for words, sense in _OPENINGS
        if (rest := after(words, clause)) is not None
    ]
    if not openings:
        is_range = "¤" in clause and after(risk.PRICE_RANGES, clause) is not None
        if _NUMBER.fullmatch(clause) or is_range:
            return Sense.LOOKS
        is_light = len(clause.split()) <= 2 and _is_light(clause)
        is_page = " " in clause and _is_topic(clause)
        return Sense.MENTIONS if is_light or is_page else Sense.UNKNOWN
    _, sense, rest = max(openings)
    if sense is Sense.AGREES and has(risk.COOKIES, rest):
        return Sense.EDITS
    if sense is Sense.ENDS and after(risk.DISMISSES, clause) is not None:
        return Sense.DISMISSES
    return Sense.EDITS if sense is Sense.PROCEEDS and _is_light(rest) else sense


def _is_light(words: str) -> bool:
    return has(risk.LIGHT, words) and not has(risk.WEIGHTY, words) and not has("account", words)


def _is_topic(rest: str) -> bool:
    words = rest.split()
    return 0 < len(words) <= 2 and after(risk.TOPICS, words[-1]) == ""


def _force(clause: str, rest: str, stake: Stake) -> Force:
    """A link is often a title: "Pay gap widens again" pays nothing."""
    length = len(clause.split())
    if length > _SHORT_TITLE + 1:
        return Force.BUTTON
    if length > 1 and has(risk.GRAVE, clause):
        return Force.ANY
    orders = len(rest.split()) <= 1 or after(risk.DETERMINERS, rest) is not None
    weighty = length <= _SHORT_TITLE and (stake is Stake.DELETION or has(risk.WEIGHTY, rest))
    return Force.LINK if orders or weighty else Force.BUTTON


def _foreign(label: str) -> Meaning:
    """Word order differs too much to find the verb, so any word counts."""
    words = foreign_risk.words
    length = len(label.split())
    is_light = bool(words("light").search(label))
    if words("asks").match(label):
        return Meaning(Sense.LOOKS)
    for kind, stake in _FOREIGN_VERBS:
        for found in words(kind).finditer(label):
            if words("topics").match(label[found.end() :].lstrip()):
                return Meaning(Sense.LOOKS)
            if stake is Stake.DELETION and is_light:
                return Meaning(Sense.EDITS)
            if length > _SHORT_TITLE - 1 or len(label) > length * 20:
                return Meaning(Sense.COMMITS, stake)
            grave = stake is Stake.DELETION and found[0] != label
            return Meaning(Sense.COMMITS, stake, Force.ANY if grave else Force.LINK)
    return Meaning(_foreign_ordinary(label, is_light))


def _foreign_ordinary(label: str, is_light: bool) -> Sense:
    words = foreign_risk.words
    # One language's "and" is another's "in", so it counts only after a verb.
    first = words("joins").split(label)[0].strip()
    joined = first != label and any(words(kind).fullmatch(first) for kind, _ in _FOREIGN_OPENINGS)
    if len(label.split()) > _SHORT_TITLE or joined:
        return Sense.UNKNOWN
    if words("plain").fullmatch(label) or words("signs_out").fullmatch(label):
        return Sense.EDITS
    if words("dismisses").search(label):
        bare = words("dismisses").fullmatch(label)
        return Sense.DISMISSES if bare else Sense.EDITS if is_light else Sense.UNKNOWN
    for kind, sense in _FOREIGN_OPENINGS:
        if words(kind).search(label):
            return sense
    return Sense.UNKNOWN


def announces(text: str, phrases: str) -> bool:
    """Whether a text holds one of these phrases, or says that something grave happens at once."""
    words = plain(text)
    if has(phrases, words) or foreign_risk.words("warnings").search(words):
        return True
    if phrases is not risk.ANNOUNCEMENTS:
        return False
    if foreign_risk.words("at_once").search(words):
        return any(
            foreign_risk.words(kind).search(words) for kind in ("money", "deletion", "fates")
        )
    return has(risk.AT_ONCE, words) and has(risk.FATES, words)


def stake_in(text: str, otherwise: Stake = Stake.OTHER) -> Stake:
    """Deletion or money, if the text speaks of either."""
    words = plain(text)
    if has(risk.OF_DELETION, words) or foreign_risk.words("deletion").search(words):
        return Stake.DELETION
    money = has(risk.OF_MONEY, words) or foreign_risk.words("money").search(words)
    return Stake.MONEY if money else otherwise


def names_change(words: str, *, whole: bool) -> bool:
    """Whether plain words start with, or are, the name of any change at all, however slight."""
    verbs = f"(?:{risk.PAYS}|{risk.DELETES}|{risk.SENDS}|{risk.SLIGHT_CHANGES})"
    if has(risk.NEVER_TITLES, words) or foreign_risk.words("signs_out").match(words):
        return True
    if whole:
        return after(verbs, words) == "" or bool(foreign_risk.words("deletion").fullmatch(words))
    return after(verbs, words) is not None or _foreign(words).stake is Stake.DELETION


@functools.cache
def _pattern(words: str, *, plural: bool = True) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{words}){'s?' * plural}(?!\S)")
