"""What sort of clause a part of an utterance is, and what may follow it."""

from itertools import pairwise

from cdpagent.core import actions
from cdpagent.language import intents
from cdpagent.language.en import macros, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.intents import Reading
from cdpagent.language.parse import has_verb
from cdpagent.language.phrase import Phrase
from cdpagent.language.terms import Role
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.evidence import Candidate

ONLY_TALK = intents.Read | intents.Inquire | intents.Decline


def is_command(reading: Reading, may_be_labels: bool) -> bool:
    intent = reading.intent
    if not has_verb(reading) or reading.cost > 0.75 or reading.doubt:
        return False
    if isinstance(intent, ONLY_TALK | intents.FollowUp):
        return False
    if isinstance(intent, intents.Toggle | intents.Adjust) and reading.cost > 0.2:
        return False  # "no sugar" is a command only where there is sugar to leave out
    if isinstance(intent, intents.Activate) and intent.how == "say" and not reading.verb:
        tokens = intent.target.tokens if intent.target else []
        if tokens != sorted(tokens, key=lambda token: token.at):
            return False
    is_label = isinstance(intent, intents.Activate) and intent.how in ("say", "want")
    target = getattr(intent, "target", None)
    names = {term.words[0] for term in target.terms if term.role is Role.NAME} if target else set()
    is_open_ended = names & (vocabulary.HEDGES | vocabulary.OPEN_ENDED)
    return (may_be_labels or not is_label) and not is_open_ended and len(names) <= 6


def stands_alone(following: Reading, first: Reading) -> bool:
    """Whether words with no verb are a command of their own. After a verb they would share it."""
    if isinstance(first.intent, intents.Describe):
        return False
    if isinstance(following.intent, intents.Activate):
        return not has_verb(first) or not isinstance(
            first.intent, intents.Activate | intents.Toggle
        )
    return not has_text(following, how="type")


def names_a_command(reading: Reading) -> bool:
    """No control is called "Save and click Help", and to look for one is costly."""
    target = getattr(reading.intent, "target", None)
    said = [token.word for token in target.tokens] if target else []
    return any(
        one in (macros.AND, macros.THEN) and following in vocabulary.CLICKING
        for one, following in pairwise(said)
    )


def has_text(reading: Reading, how: str = "") -> bool:
    """Whether it ends in free text, which might go on past a joint."""
    text: Phrase = getattr(reading.intent, "text", Phrase())
    is_last = bool(text) and not text.quoted and text.tokens[-1].at == reading.phrase.tokens[-1].at
    is_typed = getattr(reading.intent, "how", "") in ("type", "append", "message", "say")
    return is_last and (is_typed or not how)


def has_object(command: Phrase) -> bool:
    return not vocabulary.GRAMMAR.isdisjoint(command.words[1:3])


def is_remark(phrase: Phrase) -> bool:
    """Whether the words may be passed over: no command, condition or report of what was said."""
    said = words(phrase.text)
    matters = vocabulary.CONDITIONS | vocabulary.REPORTING
    return vocabulary.IMPERATIVES.isdisjoint(said[:1]) and matters.isdisjoint(said)


def leads_on(candidate: Candidate) -> bool:
    """Whether the page may be another one afterwards."""
    staying = (actions.Check, actions.Type, actions.SetValue, actions.Select)
    return not all(isinstance(move.action, staying) for move in candidate.moves)


def sends_too_early(candidate: Candidate) -> bool:
    """A paraphrase presses "Add" to bring up a form, and not to send one that is still empty."""
    control, rest = candidate.moves[-1].control if candidate.moves else None, candidate.rest
    form = control.place.region("form") if control and "submit" in control.element.states else None
    is_a_means = bool(rest) and rest.tokens[0].at < 0 and rest.words[0] in values.FILLING
    return is_a_means and form is not None and any(map(roles.takes_text, form.elements))


def leaves(candidate: Candidate) -> bool:
    control = candidate.moves[-1].control if candidate.moves else None
    return control is None or control.element.role not in roles.BUTTONS
