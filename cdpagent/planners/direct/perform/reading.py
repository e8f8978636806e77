"""Reading a page out, and quoting it in answer to a question. Reading never clicks."""

import asyncio
from collections import Counter

from cdpagent.core.actions import ScrollTo
from cdpagent.core.sites import host_of
from cdpagent.language import embedding, intents
from cdpagent.language.en import say
from cdpagent.planners.direct import offers, roles, wording
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.job import GaveUp, Job
from cdpagent.planners.direct.passages import Passage, closest, passages

_AT_A_TIME = 900  # characters: about a minute of speech
_MOST_COMPARED = 300
_LEAST_COSINE = 0.33
_RESULTS_TOLD = 5


async def read(job: Job, move: Move) -> str:
    intent = move.intent
    assert isinstance(intent, intents.Read)
    if intent.part == "where":
        title, site = say.brief(job.task.redact(job.view.title), 80), host_of(job.view.url)
        return say.THIS_IS_ON.format(title=title, site=site) if title else say.sentence(site)
    if job.view.unreadable:
        raise GaveUp(job.view.unreadable)
    if intent.part == "results":
        return await _results(job)
    found = await asyncio.to_thread(passages, (await job.scene()).index)
    if intent.part == "answer":
        return await _answer(job, found, intent.text.text)
    prose = [one for one in found if one.is_content and not one.only_controls] or found
    if not prose:
        raise GaveUp(say.NO_TEXT)
    if intent.part == "outline":
        return await _outline(job, found, prose)
    if intent.part == "section":
        titles = [at for at, one in enumerate(prose) if one.is_heading]
        start = next((at for at in titles if move.value in prose[at].text), 0)
        end = next((at for at in titles if at > start + 1), len(prose))
        return await _read_from(job, found, prose[:end], start)
    url, reached = job.memory.reading
    return await _read_from(
        job, found, prose, reached * (intent.part == "more" and url == job.view.url)
    )


async def _read_from(job: Job, found: list[Passage], prose: list[Passage], start: int) -> str:
    if start >= len(prose):
        return say.END_OF_PAGE
    end, size = start, 0
    while end < len(prose) and size < _AT_A_TIME:
        size += len(prose[end].text)
        end += 1
    await _highlight(job, found, prose[start])
    job.memory.reading = job.view.url, end
    texts = (say.brief(job.task.redact(one.text), _AT_A_TIME) for one in prose[start:end])
    return " ".join(map(say.sentence, texts)) + say.MORE_TO_READ * (end < len(prose))


async def _highlight(job: Job, found: list[Passage], passage: Passage) -> None:
    """The quotation is the answer, so it stands even where the page cannot be marked."""
    anchor = passage.anchor[:300]
    earlier = sum(
        one.text.casefold().count(anchor.casefold()) for one in found[: found.index(passage)]
    )
    await job.attempt(ScrollTo(text=anchor, occurrence=earlier + 1), say.HIGHLIGHTING)


async def _outline(job: Job, found: list[Passage], prose: list[Passage]) -> str:
    view, redact = (await job.scene()).index.view, job.task.redact
    titles = (one.text.partition("[")[0].rstrip(" ¶#") for one in prose if one.is_heading)
    headings = [say.brief(redact(title), 40) for title in titles if title and title != view.title]
    opening = next((one for one in prose if len(one.text) > 40 and one.text[-1] in ".!"), None)
    kinds = Counter("field" if roles.is_field(one) else one.role for one in view.elements)
    counts = [
        say.counted(kinds[kind], say.NOUNS[kind])
        for kind in ("link", "button", "field")
        if kinds[kind]
    ]
    parts = [say.THIS_IS.format(title=say.brief(redact(view.title or view.url), 80))]
    if opening:
        await _highlight(job, found, opening)
        parts.append(say.IT_SAYS.format(text=say.brief(redact(opening.text), 240)))
    parts += [say.HEADINGS.format(names=say.series(headings[:6]))] * bool(headings)
    parts += [say.IT_HAS.format(counts=say.series(counts))] * bool(counts)
    return " ".join(parts)


async def _results(job: Job) -> str:
    index = (await job.scene()).index
    found = await asyncio.to_thread(main_series, [one for one in index.items if one.main])
    if not found:
        raise GaveUp(say.NO_RESULTS)
    titles = (say.brief(job.task.redact(one.title)) for one in found[:_RESULTS_TOLD])
    listed = "; ".join(f"{number}, {title}" for number, title in enumerate(titles, 1))
    return f"{say.counted(len(found), say.NOUNS['result'])}. {listed}."


async def _answer(job: Job, found: list[Passage], question: str) -> str:
    quoted = await asyncio.to_thread(closest, found, question, surely=job.has_model)
    if not quoted and not job.has_model:
        quoted = await asyncio.to_thread(_nearest_in_meaning, found, question)
    if not quoted:
        raise GaveUp(say.NO_ANSWER)
    await _highlight(job, found, quoted[-1])
    text = " ".join([*(say.sentence(one.text) for one in quoted[:-1]), quoted[-1].text])
    return say.CLOSEST.format(text=say.brief(job.task.redact(text), 400))


def _nearest_in_meaning(found: list[Passage], question: str) -> list[Passage]:
    """For a question that shares no word with its answer. Only a sentence can be one."""
    sentences = [one for one in found if one.text.endswith(".") and not one.is_heading]
    if not 0 < len(sentences) <= _MOST_COMPARED:
        return []
    cosines = embedding.nearness([(question, one.text) for one in sentences])
    best = max(cosines, default=0)
    return [sentences[cosines.index(best)]] if best >= _LEAST_COSINE else []


async def report(job: Job, move: Move) -> str:
    intent, control = move.intent, move.control
    assert isinstance(intent, intents.Report)
    assert control is not None
    element, name = control.element, wording.name_of(control)
    if intent.of == "comparison" and intent.target and control.place.item:
        offer, best = offers.offer(control.place.item), intent.target.best
        by_rating = best in ("best rated", "worst rated")
        figure = (
            say.RATED.format(offer.rating) if by_rating else say.PRICED.format(offer.price_text)
        )
        what = f"{say.brief(offer.item.title)} {figure}"
        return (
            say.WINNER.format(what=what, best=best)
            if best and not intent.target.position
            else f"{what}."
        )
    if roles.is_tickable(element):
        return say.IS_STATE.format(name=name, state=say.ON if roles.is_on(element) else say.OFF)
    if "secret" in element.states:
        return say.IS_SECRET.format(name=name)
    return (
        say.HOLDS.format(name=name, value=say.brief(job.task.redact(element.value), _AT_A_TIME))
        if element.value
        else say.IS_EMPTY.format(name=name)
    )


async def locate(job: Job, move: Move) -> str:
    """With a command to follow, singling the item out is all there is to do."""
    assert move.control is not None
    item = move.control.place.item
    text = (item.title if item else move.control.label)[:80]
    if job.rest or not text:
        return ""
    return (await job.act(ScrollTo(text=text), say.DOING["scroll_to"][0])).detail
