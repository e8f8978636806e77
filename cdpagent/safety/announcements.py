"""What the page says that a control does."""

import re
from dataclasses import replace

from cdpagent.core.view import Element, Text
from cdpagent.language import foreign_risk
from cdpagent.language.en import consequences, risk
from cdpagent.safety import surroundings as near
from cdpagent.safety.labels import after, has, meaning_of, plain, stake_in
from cdpagent.safety.meaning import Force, Meaning, Sense
from cdpagent.safety.pressing import GOES_ON, SLIGHT, Pressing
from cdpagent.safety.risk import Assessment, Stake

_PAGE_TEXTS = 400
_NEAREST = 3  # texts before a control that can be taken to describe it
_LONGEST_NOTE = 40  # words; a longer text is an article's, and not about a control
_MOST_SENTENCES = 2
_FULL_STOP = re.compile(r"\.\s+(?=\S)")
_SENTENCE_END = re.compile(r"[.!;]\s")
_CLAUSE_END = re.compile(r", | (?=and |but )")


def announces(text: str, phrases: str) -> bool:
    """Whether a text holds one of these phrases, or says that something grave happens at once."""
    words = plain(text)
    if foreign_risk.find(words, "warnings"):
        return True
    if phrases is consequences.ANNOUNCEMENTS:
        sudden = {one.language for one in foreign_risk.find(words, "at_once")}
        if foreign_risk.find(words, "money", "deletion", "fates", among=sudden):
            return True
    return any(
        has(phrases, one)
        or (
            phrases is consequences.ANNOUNCEMENTS
            and has(consequences.AT_ONCE, one)
            and has(consequences.FATES, one)
        )
        for one in _affirmed(text)
    )


def notes_on(press: Pressing) -> list[str]:
    """The control's description, and the few short texts that stand next to it."""
    at = next((at for at, one in enumerate(press.passage) if one is press.control), 0)
    before = [one for one in press.passage[:at] if isinstance(one, Text)][-_NEAREST:]
    texts = near.sentences(press.control, [*before, *press.passage[at:][:_NEAREST]])
    return [one for one in texts if len(one.split()) <= _LONGEST_NOTE]


def consequence(press: Pressing) -> str | None:
    """A note that tells of an effect beyond the page, by its form and whatever its verb is.

    It is a weak sign, so it counts only against a control that nothing else explains.
    """
    notes = notes_on(press)
    said = plain(" ".join(notes))
    if has(consequences.REASSURANCES, said) and "¤" not in said:
        return None
    orders = _gives_order(press)
    for note in (one for one in notes if len(_FULL_STOP.split(one)) <= _MOST_SENTENCES):
        if orders and "¤" in plain(note):
            return note
        if press.in_users_language:
            if any(has(consequences.EFFECTS, one) for one in _affirmed(note)):
                return note
        elif foreign_risk.find(plain(note), "fates", "warnings", "exposes", among=press.languages):
            return note
    return None


def _gives_order(press: Pressing) -> bool:
    """Beside a price, such a button is likelier to buy than to pick a size or a colour."""
    words = press.words
    if press.control.role == "link" or after(risk.SAMPLES, words) is not None:
        return False
    handles = after(risk.HANDLES, words) and not has(risk.LIGHT, words)
    return bool(handles) or any(after(one, words) is not None for one in (risk.ORDERS, risk.URGES))


def _affirmed(text: str) -> list[str]:
    """The plain sentences of a text, without clauses such as "nothing will be charged"."""

    def stands(clause: str) -> bool:
        return not has(consequences.DENIALS, clause) or has(consequences.FINALITY, clause)

    return [
        " ".join(filter(stands, filter(None, map(plain, _CLAUSE_END.split(sentence)))))
        for sentence in _SENTENCE_END.split(text)
    ]


def confirms(press: Pressing) -> Assessment | None:
    """The page, a dialog or the form's address announces what the button does."""
    sense = press.sense
    posts = press.effect == "post"
    refuses = sense is Sense.DISMISSES or after(risk.REFUSALS, press.words) is not None
    consumed = after(risk.CONSUMES, press.words)
    enjoys = consumed is not None and not has(risk.RECORDS, consumed)
    enjoys &= not refuses or press.dialog is not None  # to keep a plan there is to pay for it
    if enjoys and (charge := next(filter(_names_a_charge, notes_on(press)), None)):
        return press.commits(Stake.MONEY, charge)
    if refuses:
        return None
    if sense in SLIGHT and not posts and not (sense is Sense.EDITS and press.dialog):
        return None
    # In a dialog that asks something, "Next" is its yes.
    answers = press.dialog and any("?" in one for one in _texts(press)) and not press.fields
    if sense <= Sense.MENTIONS or (press.is_next and not (posts or answers)):
        return announced(press, consequences.WARNINGS)
    if granted := announced(press, consequences.ASKS_FOR_ACCESS):
        return replace(granted, stake=Stake.ACCESS)
    if (
        found := announced(press, consequences.ANNOUNCEMENTS)
        or _proposed(press)
        or _in_confirmation(press)
    ):
        return found
    path = press.control.attributes.get("action", "").partition("?")[0]
    address = meaning_of(plain(path.rstrip("/").rpartition("/")[2]))
    if address.commits(Force.LINK) and press.submits:
        return press.commits(address.stake)
    return press.commits(Stake.OTHER) if "danger" in press.control.states else None


def _names_a_charge(note: str) -> bool:
    words = plain(note)
    return has(risk.COSTS, words) or ("¤" in words and announces(note, consequences.CHARGES))


def _in_confirmation(press: Pressing) -> Assessment | None:
    """A dialog with nothing to fill in, which asks something and offers a way to refuse."""
    if not press.dialog or press.fields:
        return None
    texts = near.sentences(press.control, press.passage)
    buttons = (plain(one.name) for one in press.passage if isinstance(one, Element))
    refusable = any(after(risk.REFUSALS, one) is not None for one in buttons)
    asks = "alerted" in press.control.states or any("?" in one for one in texts)
    if not refusable or not (asks or press.sense is Sense.AGREES):
        return None
    return press.commits(stake_in(" ".join(texts)), max(texts[:3], key=len, default=""))


def _texts(press: Pressing) -> list[str]:
    """A "Yes" answers its page, however much stands between them."""
    texts = near.sentences(press.control, press.passage)
    if press.sense is Sense.AGREES and not press.dialog:
        area = near.within(press.control, "main")
        before = near.beside(press.control, backwards=True, inside=area)
        far = [one.text for one in before if isinstance(one, Text)][::-1]
        texts += far[:_PAGE_TEXTS]
    return [*texts, press.label]


def announced(press: Pressing, phrases: str) -> Assessment | None:
    texts = _texts(press)
    found = [one for one in texts if announces(one, phrases)]
    if not found:
        return None
    # A question, or a dialog's opening words, say more than "This cannot be undone".
    asked = [one for one in texts if "?" in one and one is not press.label]
    best = max(asked[:3], key=len, default=texts[0] if press.dialog else found[0])
    return press.commits(stake_in(" ".join([best, *found])), best * (best is not press.label))


def _proposed(press: Pressing) -> Assessment | None:
    """A heading or a question that names something that commits, as "Delete 3 files?" does."""
    if press.sense not in GOES_ON:
        return None
    heading = near.heading_of(press.control) if press.dialog or press.sense is Sense.AGREES else ""
    texts = _texts(press)[:-1]
    for text in (*(one for one in texts if press.dialog or "?" in one), heading):
        words = plain(text).split()[:40]
        starts = range(len(words)) if "?" in text else range(min(len(words), 1))
        meanings: list[Meaning] = [meaning_of(" ".join(words[at : at + 4])) for at in starts]
        if found := next((one for one in meanings if one.sense is Sense.COMMITS), None):
            return press.commits(found.stake, text)
    return None
