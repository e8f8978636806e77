"""A decision in words: whole, in one sentence, and with what may be a secret left out."""

from collections.abc import Sequence
from dataclasses import fields

from cdpagent.core.view import HIDDEN
from cdpagent.language import intents
from cdpagent.language.dictated import is_about_secrets, is_plain_question
from cdpagent.language.en import say
from cdpagent.language.intents import Intent
from cdpagent.language.parse import has_verb
from cdpagent.language.phrase import Phrase, Token
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import wording
from cdpagent.planners.direct.decide import Act, Choose, Confirm, Decision, Refuse
from cdpagent.planners.direct.evidence import Candidate, Certainty, Evidence, Move
from cdpagent.storage.profile import is_secret_detail
from cdpagent.storage.sensitive import looks_like_password

_SHOWN = 8


def evidence_for(candidate: Candidate) -> list[tuple[Token, Evidence]]:
    """For every word of its command."""
    reading = candidate.reading
    first = (
        reading.verb.tokens[0].at
        if reading.verb
        else min((one.at for one in candidate.clues), default=0)
    )
    left = {token.at for token in candidate.rest}
    clues = {token.at: clue for token, clue in candidate.clues.items()}
    return [
        (one, clues.get(one.at, Evidence.POLITENESS if one.at < first else Evidence.GRAMMAR))
        for one in (*reading.skipped, *reading.phrase, *reading.rest)
        if one.at >= 0 and one.at not in left
    ]


def explain(decisions: Sequence[Decision], hidden: frozenset[int] = frozenset()) -> str:
    """The readings, the evidence and the verdict of each. Words at `hidden` places are masked."""
    lines = []
    for decision in decisions:
        lines.append(f"Words: {masked(decision.phrase, hidden)}")
        kinds = dict.fromkeys(_intent(one.intent, hidden) for one in decision.readings)
        lines += [
            f"Readings: {len(decision.readings)}",
            *(f"  {one}" for one in list(kinds)[:_SHOWN]),
        ]
        lines.append(f"Candidates: {len(decision.candidates)}")
        for one in decision.candidates[:_SHOWN]:
            what = (
                _intent(one.reading.intent, hidden)
                if hidden
                else one.objection or wording.order(one.moves)
            )
            lines.append(f"  {what} ({one.certainty.name.lower()}, cost {one.score:.2f})")
            clues = (f"{_word(token, hidden)}: {clue.title}" for token, clue in evidence_for(one))
            lines.append(f"    {say.brief(', '.join(clues), 400)}")
        lines.append(f"Verdict: {type(decision.verdict).__name__}")
    return "\n".join(lines)


def why(decision: Decision, heard: str, hidden: frozenset[int], reason: str) -> str:
    verdict = decision.verdict
    parts = {"heard": say.quoted(heard), "reason": reason, "because": "", "what": "", "count": ""}
    if isinstance(verdict, Act | Confirm):
        candidate = verdict.candidate
        parts["what"] = say.THAT if hidden else wording.order(candidate.moves)
        weak = [pair for pair in evidence_for(candidate) if pair[1].rank > Evidence.CONTEXT.rank]
        if weak:
            token, weakest = max(weak, key=lambda pair: pair[1].rank)
            title = say.NO_EVIDENCE if weakest is Evidence.NONE else weakest.title
            parts["because"] = say.BECAUSE.format(
                word=say.quoted(_word(token, hidden)), evidence=title
            )
    elif isinstance(verdict, Choose):
        parts["count"] = str(len(verdict.candidates))
    elif isinstance(verdict, Refuse) and hidden:
        parts["reason"] = say.NOT_UNDERSTOOD
    return say.WHY[type(verdict).__name__].format(**parts).strip()


def may_give_secret(decision: Decision, *, has_model: bool) -> bool:
    """By its words alone. To ask about a password, or to point at that word, gives none.

    Words that go to a model are unexplained as a rule, so there one's shape hides only itself.
    """
    if any(_saves_a_secret(move) for one in decision.candidates[:1] for move in one.moves):
        return True
    commands = [one for one in decision.readings if has_verb(one)]
    only_mentions = not any(one.rest for one in commands) and any(
        isinstance(one.intent, intents.Read | intents.Search | intents.Decline)
        or (isinstance(one.intent, intents.Activate) and one.intent.how in ("click", "open"))
        for one in commands
    )
    is_suspect = not has_model and password_like(decision.phrase, [decision])
    return bool(is_about_secrets(decision.phrase.text) or is_suspect) and not only_mentions


def _saves_a_secret(move: Move) -> bool:
    intent = move.intent
    if not isinstance(intent, intents.Detail) or intent.op != "save":
        return False
    return is_secret_detail(intent.name.text, move.value)


def password_like(phrase: Phrase, decisions: Sequence[Decision]) -> frozenset[int]:
    """The places of the words that look like a password, and were put to no other use."""
    used = {
        token.at
        for one in decisions
        if isinstance(one.verdict, Act | Confirm)
        for token, _ in evidence_for(one.verdict.candidate)
    }
    return frozenset(one.at for one in phrase if looks_like_password(one.text)) - used


def unexplained(phrase: Phrase, decisions: Sequence[Decision]) -> frozenset[int]:
    """The places of the words that were not shown to be something other than a secret."""
    known: set[int] = set()
    for decision in decisions:
        verbs = (token.at for reading in decision.readings for token in reading.verb)
        known.update(verbs)
        best = decision.candidates[0] if decision.candidates else None
        if best is None or best.certainty is Certainty.NONE or best.objection:
            continue
        values = {
            token.at
            for move in best.moves
            if not _is_open_value(move.intent, best)
            for token in getattr(move.intent, "text", ())
        }
        values |= {
            token.at
            for move in best.moves
            if move.control and "secret" in move.control.element.states
            for token in getattr(move.intent, "text", ())
        }
        known.update(
            token.at for token, clue in evidence_for(best) if clue.certainty <= Certainty.LOOSE
        )
        known -= values
    return frozenset(token.at for token in phrase) - known


def _is_open_value(intent: Intent, candidate: Candidate) -> bool:
    """Whether its text was plainly meant for a search, a question, or a field that was named."""
    is_named = isinstance(intent, intents.SetValue) and intent.target is not None
    is_asked = isinstance(intent, intents.Read) and is_plain_question(intent.text.text)
    return candidate.certainty <= Certainty.LOOSE and (
        is_named or isinstance(intent, intents.Search | intents.ScrollTo | intents.Edit) or is_asked
    )


def masked(phrase: Phrase, hidden: frozenset[int]) -> str:
    said: list[str] = []
    for token in phrase:
        if token.at not in hidden:
            said.append(Phrase((token,)).text if not token.quoted else f'"{token.text}"')
            said[-1] += token.mark
        elif said[-1:] != [HIDDEN]:
            said.append(HIDDEN)
    return " ".join(said)


def _word(token: Token, hidden: frozenset[int]) -> str:
    return HIDDEN if token.at in hidden else token.text


def _intent(intent: Intent, hidden: frozenset[int]) -> str:
    parts = []
    for field in fields(intent):
        value = getattr(intent, field.name)
        if isinstance(value, Target):
            parts.append(f"{field.name}=[{_target(value, hidden)}]")
        elif isinstance(value, Phrase):
            parts += [f"{field.name}={say.quoted(masked(value, hidden))}"] if value else []
        elif value not in (None, "") and not (
            hidden and field.name in ("url", "path", "keys", "number")
        ):
            parts.append(f"{field.name}={value}")
    return f"{type(intent).__name__}({', '.join(parts)})"


def _target(target: Target, hidden: frozenset[int]) -> str:
    terms = (one for one in target.terms if one.role is not Role.GRAMMAR)
    said = [
        f"{one.relation}{':' * bool(one.relation)}{masked(Phrase(one.tokens), hidden).rstrip('.,')}"
        for one in terms
    ]
    facts = {field.name: getattr(target, field.name) for field in fields(target)[1:-1]}
    return " ".join(
        [*said, *(f"{name}={value}" for name, value in facts.items() if value and not hidden)]
    )
