"""Reading a page out, and quoting it in answer to a question. Reading never clicks."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from cdpagent.core.actions import ScrollTo
from cdpagent.core.sites import host_of
from cdpagent.language import embedding, intents
from cdpagent.language.en import hands_free, say
from cdpagent.planners.direct import offers, roles, wording
from cdpagent.planners.direct.answers import closest
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.ground.hands_free import prose_of
from cdpagent.planners.direct.ground.selection import main_series
from cdpagent.planners.direct.job import GaveUp, Job, Stopped
from cdpagent.planners.direct.passages import Passage, drafts, passages
from cdpagent.planners.direct.prose import Prose, Recital, said
from cdpagent.planners.direct.prose import quoted as quote

_AT_A_TIME = 900  # characters: about a minute of speech
_RESULTS_TOLD = 5


async def read(job: Job, move: Move) -> str:
    intent = move.intent
    assert isinstance(intent, intents.Read)
    if intent.part == "where":
        title, site = say.brief(job.task.redact(job.view.title), 80), host_of(job.view.url)
        sentence = say.THIS_IS_ON if site else say.THIS_IS
        return sentence.format(title=title, site=site) if title else say.sentence(site)
    if job.view.unreadable:
        raise GaveUp(job.view.unreadable)
    if intent.part == "results":
        return await _results(job)
    index = (await job.scene()).index
    found = await asyncio.to_thread(passages, index)
    if intent.part == "answer":
        found += await asyncio.to_thread(drafts, index)
        return await _answer(job, found, intent.text.text)
    prose = Prose.of(found)
    if not prose.sentences:
        raise GaveUp(say.NO_TEXT)
    if intent.part == "outline":
        return await _outline(job, prose)
    if intent.part == "section":
        titles = prose.starts("heading")
        start = next((at for at in titles if move.value in prose.sentences[at].text), 0)
        return await read_from(job, prose, start, next((at for at in titles if at > start + 1), 0))
    recital = job.memory.recital_on(job.view) if intent.part == "more" else None
    start = 0 if intent.part == "page" else recital.resume if recital else prose.on_screen
    return await read_from(job, prose, start)


async def recite(job: Job, move: Move) -> str:
    intent, recital = move.intent, job.memory.recital_on(job.view)
    assert isinstance(intent, intents.Recite)
    if intent.op == "pause":
        return hands_free.PAUSED
    if job.view.unreadable:
        raise GaveUp(job.view.unreadable)
    prose = await asyncio.to_thread(prose_of, (await job.scene()).index)
    if recital and intent.op == "resume":
        return await read_from(job, prose, recital.resume)
    if recital and intent.op == "again":  # the sentence that was cut short, or else all of it
        end = recital.start + len(recital.lines)
        return await read_from(
            job, prose, recital.at if recital.resume < end else recital.start, end
        )
    starts = prose.starts(intent.unit)
    here = recital.at if recital else prose.on_screen - (intent.op == "next")
    passed = sum(start <= here for start in starts)
    at = (
        passed
        if intent.op == "next"
        else passed - 2
        if intent.op == "previous"
        else max(0, passed - 1)
    )
    if not 0 <= at < len(starts):
        way = "previous" if intent.op == "previous" else "next"
        raise Stopped(hands_free.NO_MORE[way].format(unit=intent.unit))
    ends = [*starts, *prose.starts("heading")]
    return await read_from(
        job, prose, starts[at], min((it for it in ends if it > starts[at]), default=0)
    )


async def read_from(job: Job, prose: Prose, start: int, limit: int = 0) -> str:
    """Up to `limit`, if there is one, and no more than a minute's worth."""
    sentences = prose.sentences[: limit or None]
    if start >= len(sentences):
        return say.END_OF_PAGE
    lines: list[str] = []
    while start + len(lines) < len(sentences) and sum(map(len, lines)) < _AT_A_TIME:
        lines.append(say.sentence(job.task.redact(said(sentences[start + len(lines)]))))
    end = start + len(lines)
    await _highlight(job, prose.found, sentences[start])
    quotes = [prose.quotes(at) for at in range(start, end)]
    job.task.aids.highlight(quotes[0])
    job.memory.recital = Recital(job.view.url, start, start, end, lines, quotes)
    job.session.reciting = job.memory.recital, job.task.aids
    return " ".join(lines) + say.MORE_TO_READ * (end < len(sentences))


async def _highlight(job: Job, found: Sequence[Passage], passage: Passage) -> None:
    """The quotation is the answer, so it stands even where the page cannot be marked."""
    text, occurrence = quote(found, passage, passage.anchor[:300])
    await job.attempt(ScrollTo(text=text, occurrence=occurrence), say.HIGHLIGHTING)
    job.task.aids.highlight([(text, occurrence)])


async def _outline(job: Job, prose: Prose) -> str:
    view, redact, told = (await job.scene()).index.view, job.task.redact, prose.sentences
    titles = (one.text.partition("[")[0].rstrip(" ¶#") for one in told if one.is_heading)
    headings = [say.brief(redact(title), 40) for title in titles if title and title != view.title]
    opening = next((one for one in told if len(one.text) > 40 and one.text[-1] in ".!"), None)
    kinds = Counter("field" if roles.is_field(one) else one.role for one in view.elements)
    counts = [
        say.counted(kinds[kind], say.NOUNS[kind])
        for kind in ("link", "button", "field")
        if kinds[kind]
    ]
    parts = [say.THIS_IS.format(title=say.brief(redact(view.title or view.url), 80))]
    if opening:
        await _highlight(job, prose.found, opening)
        parts.append(say.IT_SAYS.format(text=say.brief(redact(opening.text), 240)))
    parts += [say.HEADINGS.format(names=say.series(headings[:6]))] * bool(headings)
    parts += [say.IT_HAS.format(counts=say.series(counts))] * bool(counts)
    return " ".join(parts)


async def _results(job: Job) -> str:
    index = (await job.scene()).index
    listed = [
        one
        for one in index.items
        if one.main or (one.handle and roles.is_tickable(one.handle.element))
    ]
    found = await asyncio.to_thread(main_series, listed)
    if not found:
        raise GaveUp(say.NO_RESULTS)
    titles = (say.brief(job.task.redact(one.title)) for one in found[:_RESULTS_TOLD])
    told = "; ".join(f"{number}, {title}" for number, title in enumerate(titles, 1))
    return f"{say.counted(len(found), say.NOUNS['result'])}. {told}."


async def _answer(job: Job, found: list[Passage], question: str) -> str:
    quoted = await asyncio.to_thread(
        closest, found, question, surely=job.has_model, nearness=embedding.nearness
    )
    if not quoted:
        raise GaveUp(say.NO_ANSWER_IN_PART if job.view.partial else say.NO_ANSWER)
    await _highlight(job, found, quoted[-1])
    job.memory.subject = quoted[-1].item or job.memory.subject
    if quoted[-1] in (sentences := Prose.of(found).sentences):  # for "go on" and "that sentence"
        at = sentences.index(quoted[-1])
        job.memory.recital = Recital(job.view.url, at, at, at + 1, [quoted[-1].text], fresh=False)
    text = " ".join([*(say.sentence(one.text) for one in quoted[:-1]), quoted[-1].text])
    return say.CLOSEST.format(text=say.brief(job.task.redact(text), 400))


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
