"""What is said of words that were not understood."""

import asyncio

from cdpagent.language.en import say
from cdpagent.language.mood import sets_a_condition
from cdpagent.language.parse import has_verb
from cdpagent.language.replies import is_only_a_reply
from cdpagent.language.terms import Role
from cdpagent.planners.direct.decide import Decision
from cdpagent.planners.direct.evidence import Evidence
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.perform import assist

_MOST_NAMED = 4  # more words than these are a sentence, and no name of a missing thing


async def not_understood(job: Job, decision: Decision, scene: Scene) -> str:
    """Which words had no evidence, and one thing that would work here."""
    if sets_a_condition(decision.phrase):
        return say.CANNOT_JUDGE
    if is_only_a_reply(decision.phrase.text):
        return say.NOTHING_AWAITED
    example = (await asyncio.to_thread(assist.examples, scene))[0]
    problem = _unknown_words(job, decision, scene) or say.NOT_UNDERSTOOD
    return f"{problem} {say.TRY.format(example=example)}"


def before_suggestions(job: Job, decision: Decision, scene: Scene) -> str:
    """Whoever is offered another thing than they named is told that theirs is not here."""
    clues = decision.candidates[0].clues.values() if decision.candidates else ()
    return _unknown_words(job, decision, scene) if Evidence.MEANING in clues else ""


def _unknown_words(job: Job, decision: Decision, scene: Scene) -> str:
    commands = [one for one in decision.readings if has_verb(one) and not one.rest]
    reading = min(commands, key=lambda one: (one.cost, -len(one.verb)), default=None)
    target = getattr(reading.intent, "target", None) if reading else None
    terms = [one for one in target.terms if one.role is Role.NAME] if target else []
    absent = [one for one in terms if not scene.index.vocabulary.issuperset(one.words)]
    places = {token.at for one in absent or terms for token in one.tokens if token.at >= 0}
    if job.is_guarded or not places or max(places) - min(places) >= _MOST_NAMED:
        return ""
    said = (one.text for one in decision.phrase if min(places) <= one.at <= max(places))
    return say.UNKNOWN_WORDS.format(words=say.quoted(" ".join(said)))
