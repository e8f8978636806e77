"""Reading a page out, and quoting it in answer to a question."""

from collections import Counter
from functools import partial

from cdpagent.core.actions import ScrollTo
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import before, fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import items
from cdpagent.planners.direct.matching.kinds import is_field
from cdpagent.planners.direct.matching.labels import SURE, Labels, names_of_text
from cdpagent.planners.direct.matching.passages import Passage, closest, passages
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.speaking import brief, called, counted, series

_AT_A_TIME = 900  # characters: about a minute of speech
_IT = "<page>|<this>|[the|this] (article|story|text|post)"


async def _passages(job: Job) -> list[Passage]:
    view = await job.whole_view()
    return await job.think(lambda: passages(view.root))


async def _prose(job: Job) -> list[Passage]:
    found = await _passages(job)
    prose = [one for one in found if one.is_content and not one.only_controls]
    if not (prose or found):
        raise Miss("This page has no text to read.", 0.7)
    return prose or found


async def read_on(job: Job, resume: bool) -> str:
    url, reached = job.memory.reading
    return await _read_from(
        job, await _prose(job), reached if resume and url == job.view.url else 0
    )


async def read_part(job: Job, name: Phrase) -> str:
    name = before("section|part|paragraph", name) or name
    if {"email", "message", "mail"} & set(name.words) and fits("{_} (from|about|by) {_}", name):
        raise Miss  # one opens it
    field = await job.seeker.look(Wanted(name, is_field))
    if field.sure and field.score > 0.8 and "secret" not in field.elements[0].states:
        value = field.elements[0].value
        return f"{called(field.elements[0])} {f'holds “{value}”' if value else 'is empty'}."
    prose = await _prose(job)
    titles = [at for at, passage in enumerate(prose) if passage.is_heading]
    scores = Labels(titles, lambda at: names_of_text(prose[at].text)).score(words(name.text))
    start = max(titles, key=lambda at: scores.get(at, 0), default=-1)
    if scores.get(start, 0) < SURE:
        link = await job.seeker.look(Wanted(name, lambda one: one.role == "link"), whole=True)
        if link.score >= SURE and job.clause.phrase.first == "read":
            raise Miss  # one opens it
        return await answer(job, name)
    end = next((at for at in titles if at > start + 1), len(prose))
    return await _read_from(job, prose[:end], start)


async def _read_from(job: Job, prose: list[Passage], start: int) -> str:
    if start >= len(prose):
        return "That is the end of the page."
    end, size = start, 0
    while end < len(prose) and size < _AT_A_TIME:
        size += len(prose[end].text)
        end += 1
    await _highlight(job, prose[start])
    job.memory.reading = job.view.url, end
    text = " ".join(_as_sentence(brief(one.text, _AT_A_TIME)) for one in prose[start:end])
    return text + (" Say “keep reading” for more." if end < len(prose) else "")


def _as_sentence(text: str) -> str:
    return text if text.endswith(tuple(".!?:…")) else f"{text}."


async def _highlight(job: Job, passage: Passage) -> None:
    """The quotation is the answer, so it stands even where the page cannot be marked."""
    anchor = passage.anchor[:300]
    earlier = 0
    for other in await _passages(job):
        if other == passage:
            break
        earlier += other.text.casefold().count(anchor.casefold())
    await job.attempt(ScrollTo(text=anchor, occurrence=earlier + 1), "Highlighting it")


async def outline(job: Job) -> str:
    if job.has_model and {"about", "describe"}.intersection(job.clause.phrase.words):
        raise Miss  # that asks for a summary
    view = await job.whole_view()
    prose = [one for one in await _passages(job) if one.is_content and not one.only_controls]
    titles = (one.text.partition("[")[0].rstrip(" ¶#") for one in prose if one.is_heading)
    headings = [brief(title, 40) for title in titles if title and title != view.title]
    opening = next((one for one in prose if len(one.text) > 40 and one.text[-1] in ".!"), None)
    kinds = Counter("field" if is_field(one) else one.role for one in view.elements)
    counts = [counted(kinds[kind], kind) for kind in ("link", "button", "field") if kinds[kind]]
    parts = [f"This is “{brief(view.title or view.url, 80)}”."]
    if opening:
        await _highlight(job, opening)
        parts.append(f"It says: “{brief(opening.text, 240)}”")
    if headings:
        parts.append(f"Its headings include {series(headings[:6])}.")
    if counts:
        parts.append(f"It has {series(counts)}.")
    return " ".join(parts)


async def where(job: Job) -> str:
    site = job.view.url.partition("//")[2].partition("/")[0] or job.view.url
    return f"This is “{brief(job.view.title, 80)}”, on {site}." if job.view.title else f"{site}."


async def list_items(job: Job) -> str:
    view = await job.whole_view()
    found = await job.think(lambda: items.main_series(view.root, "result"))
    if not found:
        raise Miss("I can't find a list of results on this page.", 0.7)
    titles = "; ".join(f"{n}, {brief(items.title_of(one))}" for n, one in enumerate(found[:5], 1))
    return f"{counted(len(found), 'result')}. {titles}."


async def answer(job: Job, question: Phrase) -> str:
    found = await _passages(job)
    quoted = await job.think(lambda: closest(found, question.text, surely=job.has_model))
    if not quoted:
        raise Miss("I found nothing about that on this page.", 0.7)
    await _highlight(job, quoted[-1])
    text = " ".join([*(_as_sentence(one.text) for one in quoted[:-1]), quoted[-1].text])
    return f"The closest I found is: “{brief(text, 400)}”"


SKILL = Skill(
    "Reading",
    (
        Rule(
            "Read the page out",
            partial(read_on, resume=False),
            (
                f"read [me] [out] [{_IT}] [to me] [out|aloud|out loud]",
                f"what does ({_IT}) say|start reading",
            ),
            ("read this page",),
        ),
        Rule(
            "Read on",
            partial(read_on, resume=True),
            ("(keep|continue|carry on|go on) reading|read (on|the rest)",),
            ("keep reading",),
        ),
        Rule(
            "Read the results",
            list_items,
            ("(read [me] [out]|list|what are) the [search] (results|items|headlines)",),
            ("read the results",),
        ),
        Rule(
            "Say what is here",
            outline,
            (
                "<what_is> (on <page>|here|(<page>|this) about|this [page])",
                f"(describe|tell me about) ({_IT})|what am i looking at|what do you see",
            ),
            ("what's on this page?",),
        ),
        Rule(
            "Say which page this is",
            where,
            ("where am i|(what|which) (page|site) (is this|am i on)|<what_is> the [page] title",),
            ("where am I?",),
        ),
        Rule(
            "Read a section or a field",
            read_part,
            ("read [me] [out|back] {name:definite}", "<what_is> in {name:definite}"),
            ("read the Shipping section",),
        ),
        Rule(
            "Quote the passage closest to a question",
            answer,
            (
                "{question:question}",
                "(find out|check|see) {question:asked}",
                "(tell me|know) (about {question}|{question:definite}|{question:fact})",
            ),
            ("what's the price?", "is there a returns policy?"),
        ),
    ),
    "An answer is a quotation from the page, highlighted there. It is the closest passage by its "
    "words, and may not settle the question. With a language model configured, the model answers "
    "all but a plain look-up of a price, phone number or email address.",
)
