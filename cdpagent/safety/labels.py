"""What a control's own words say that it does."""

import functools
import re
import unicodedata
from dataclasses import replace

from cdpagent.core.view import Element
from cdpagent.language import foreign_risk
from cdpagent.language.en import consequences, risk
from cdpagent.safety.foreign_labels import read_foreign
from cdpagent.safety.meaning import Force, Meaning, Sense
from cdpagent.safety.money import AMOUNT
from cdpagent.safety.risk import Stake

ENGLISH = frozenset({"en"})
_SHORT_LABEL = 8  # words; a longer one is a card's or a headline's
_SHORT_TITLE = 5
_CLAUSE_END = re.compile(r"[,:;&+/()—–·|!?]|\.(?!\w)| - | and | then ")
_SPLIT_HYPHEN = re.compile(r"-(?!it\b)")


_NUMBER = re.compile(r"(?:page )?\d+")
_ENGLISH_WORDS = (
    f"(?:{risk.COMMON_WORDS}|{risk.LOOKS}|{risk.LIGHT}|{risk.HANDLES}|{risk.PROCEEDS}|"
    f"{risk.EDITS}|{risk.SAVES}|{risk.ENDS}|{risk.AGREES}|{risk.BASKETS})"
)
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


def plain(text: str) -> str:
    """Lower-case words parted by single spaces, with "¤" for each amount of money."""
    text = _SPLIT_HYPHEN.sub(" ", foreign_risk.fold(AMOUNT.sub(" ¤ ", text)).replace("’", "'"))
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


def read_control(element: Element, languages: frozenset[str] | None = None) -> Meaning:
    if element.name in ("-", "−"):  # lowers a count, though its class often says "remove"
        return Meaning(Sense.EDITS)
    icons = {*element.attributes.get("hint", "").split(), *element.name}
    if icons & risk.DELETE_ICONS:
        return Meaning(Sense.COMMITS, Stake.DELETION, Force.LINK)
    if icons & risk.SEND_ICONS:
        return Meaning(Sense.COMMITS, Stake.MESSAGE)
    return meaning_of(label_of(element), languages)


@functools.lru_cache(maxsize=1024)
def meaning_of(label: str, languages: frozenset[str] | None = None) -> Meaning:
    """Grave words count in any language, and mild ones only in these, or else in the label's."""
    clauses = [plain(one) for one in _CLAUSE_END.split(AMOUNT.sub(" ¤ ", label).casefold())]
    clauses = [one for one in clauses if one]
    words = " ".join(clauses)
    is_short = len(words.split()) <= _SHORT_LABEL
    # After the colon of "Open task 7: Hire a waiter" comes a title, and no order.
    is_titled = after(risk.OPENS, plain(label.partition(":")[0])) and ":" in label
    told = clauses if is_short and not is_titled else clauses[:1]
    meanings = [_english(one, is_short) for one in told]
    # "Sign in (optional)" and "Like, 12" are not unknown; "Save and transmogrify" is.
    if meanings and not re.search(r" and | then |&", label):
        meanings[1:] = [one for one in meanings[1:] if one.sense not in _VAGUE]
    if len(meanings) > 1 and re.search(rf"(?:and|&) {risk.EMPTIES}$", label.casefold()):
        meanings.append(Meaning(Sense.COMMITS, Stake.DELETION))  # as in "Upload and replace"
    gravest = max(meanings, key=_gravity, default=Meaning(Sense.UNKNOWN))
    own = foreign_risk.likeliest(words) if languages is None else languages
    shared = languages in (None, ENGLISH)  # "Poster" is no French verb there
    foreign = read_foreign(_pattern(risk.LOOKALIKES).sub("_", words) if shared else words, own)
    if gravest.sense is not Sense.COMMITS:
        if (
            foreign.sense in _VAGUE
            and label.rstrip().endswith(("?", "\uff1f", "\u061f"))
            and gravest.sense is Sense.UNKNOWN
        ):
            return Meaning(Sense.MENTIONS)  # a question, which opens its answer
        if foreign.sense is Sense.COMMITS or gravest.sense is Sense.UNKNOWN:
            return foreign
        borrowed = all(is_english_word(one) or not one.isalpha() for one in words.split())
        return gravest if shared or (borrowed and foreign.sense is Sense.UNKNOWN) else foreign
    if languages and foreign.sense is Sense.EDITS:  # it only looks like English
        return foreign if foreign_risk.is_all(words, "plain", among=own) else gravest
    if len(clauses) > 1 and is_topic(clauses[-1]):  # a title, such as "Pay less: a guide"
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
        if after(risk.NOUNS, clause) == rest and is_topic(rest):
            return Meaning(Sense.LOOKS)
        if _is_put_right(clause, rest):
            return Meaning(Sense.EDITS)
        offers = words in (risk.OFFERS, risk.OFFERS_TO_SPEND) or after(risk.FOLDERS, clause) == ""
        return Meaning(
            Sense.COMMITS, stake, Force.BUTTON if offers else _force(clause, rest, stake)
        )
    return None


def _is_put_right(clause: str, rest: str) -> bool:
    if after(risk.DELETABLE, rest) == "" and after(risk.DELETES, clause) is not None:
        return True
    if clause.startswith("remove "):
        return has(risk.REMOVABLE, rest) and not has(risk.WEIGHTY, rest)
    return after(risk.ARRANGES, clause) is not None and _is_light(rest)


def _by_object(clause: str) -> Meaning | None:
    """For a clause whose verb commits or not according to what it is done to."""
    rest = after(risk.HANDLES, clause)
    if rest and has(risk.WEIGHTY, rest) and not is_topic(rest):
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
        is_page = " " in clause and is_topic(clause)
        return Sense.MENTIONS if is_light or is_page else Sense.UNKNOWN
    _, sense, rest = max(openings)
    if sense is Sense.AGREES and has(risk.COOKIES, rest):
        return Sense.EDITS
    if sense is Sense.ENDS and after(risk.DISMISSES, clause) is not None:
        return Sense.DISMISSES
    return Sense.EDITS if sense is Sense.PROCEEDS and _is_light(rest) else sense


def _is_light(words: str) -> bool:
    return has(risk.LIGHT, words) and not has(risk.WEIGHTY, words) and not has("account", words)


def is_topic(rest: str) -> bool:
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


def is_english_word(word: str) -> bool:
    return has(_ENGLISH_WORDS, word)


def stake_in(text: str, otherwise: Stake = Stake.OTHER) -> Stake:
    """Deletion or money, if the text speaks of either."""
    words = plain(text)
    if has(consequences.OF_DELETION, words) or foreign_risk.find(words, "deletion"):
        return Stake.DELETION
    money = has(consequences.OF_MONEY, words) or foreign_risk.find(words, "money")
    return Stake.MONEY if money else otherwise


def names_change(words: str, *, whole: bool) -> bool:
    """Whether plain words start with, or are, the name of any change at all, however slight."""
    verbs = f"(?:{risk.PAYS}|{risk.DELETES}|{risk.SENDS}|{risk.SLIGHT_CHANGES})"
    if has(risk.NEVER_TITLES, words) or foreign_risk.opens(words, "signs_out"):
        return True
    if whole:
        return after(verbs, words) == "" or foreign_risk.is_all(words, "deletion")
    foreign = read_foreign(words, foreign_risk.likeliest(words))
    return after(verbs, words) is not None or foreign.stake is Stake.DELETION


@functools.cache
def _pattern(words: str, *, plural: bool = True) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{words}){'s?' * plural}(?!\S)")
