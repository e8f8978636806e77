"""Replying and forwarding: open the form, write in it, and send."""

from cdpagent.core.view import Element
from cdpagent.planners.direct import values
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.pattern import after, fits
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching.items import item_around
from cdpagent.planners.direct.matching.kinds import is_field, is_search_box, takes_text
from cdpagent.planners.direct.meaning import refuse_composing
from cdpagent.planners.direct.seeking import Wanted
from cdpagent.planners.direct.skills.clicking import press
from cdpagent.planners.direct.skills.doing import do_as_labelled
from cdpagent.planners.direct.targets import only


async def reply(job: Job, verb: Phrase, text: Phrase, target: Phrase | None = None) -> str:
    refuse_composing(text)
    opened = await _open(job, verb + (target or Phrase()))
    areas = [one for one in opened if "multiline" in one.states]
    field = await _one_of(job, areas or opened, "a box for the reply")
    await values.put(job, field, after("the (text|message|words)", text) or text)
    return await _send(job, field, verb)


async def send_message(job: Job, text: Phrase) -> str:
    refuse_composing(text)
    field = await job.find(
        Phrase.of("message"), lambda one: takes_text(one) and not is_search_box(one)
    )
    await values.put(job, field, text)
    return await _send(job, field, Phrase.of("message"))


async def comment(job: Job, text: Phrase, target: Phrase) -> str:
    """For an item whose comment field is already on show."""
    if text.first == "on":
        raise Miss
    refuse_composing(text)
    verb = Phrase.of("comment")
    field = await job.find(verb, takes_text, scope=target)
    await values.put(job, field, text)
    return await _send(job, field, verb)


async def forward(job: Job, target: Phrase, recipient: Phrase) -> str:
    if recipient.first in ("my", "the", "a", "everyone", "him", "her", "them"):
        raise Miss("Say the name or address to forward it to.", 0.6)
    verb = Phrase.of("forward")
    opened = await _open(job, verb + target)
    lines = [one for one in opened if "multiline" not in one.states and not one.value]
    addressed = [
        one for one in lines if fits("(to|recipient|recipients) [{_}]", Phrase.of(one.name))
    ]
    field = await _one_of(job, addressed or lines, "a box for the recipient")
    await values.put(job, field, recipient)
    return await _send(job, field, verb)


async def _open(job: Job, deed: Phrase) -> list[Element]:
    """Returns the fields that came up, or else all that there are."""
    old = {one.ref for one in job.view.elements}
    await do_as_labelled(job, deed)
    job.seeker.topic = None
    fields = [one for one in job.view.elements if takes_text(one) and not is_search_box(one)]
    return [one for one in fields if one.ref not in old or "focused" in one.states] or fields


async def _one_of(job: Job, fields: list[Element], noun: str) -> Element:
    refs = {one.ref for one in fields}
    return await only(job, lambda one: one.ref in refs, noun)


async def _send(job: Job, field: Element, verb: Phrase) -> str:
    """The executor asks before anything is sent."""
    if job.upcoming:
        return "It is written."
    now = job.view.element(field.ref)
    home = item_around(now) if now else None
    for block in now.ancestors() if now else ():
        if home and block is home.parent and verb.said == "comment":
            break  # a button beyond the item sends something else
        inside = {one.ref for one in block.elements if not is_field(one)}
        for label in ("send", "post", "submit", verb.text):
            wanted = Wanted(Phrase.of(label), lambda one: one.ref in inside)  # noqa: B023
            match = await job.seeker.look(wanted, whole=False)
            if match.sure and (label != verb.text or "submit" in match.elements[0].states):
                return await press(job, match.elements[0])
    raise Miss("It is written, but I can't find a button to send it.")


SKILL = Skill(
    "Messages",
    (
        Rule(
            "Reply",
            reply,
            ("{verb:replying} [(to|on) {target}] (with|saying|and say) {text}",),
            ("reply to Ann's message saying see you at noon",),
        ),
        Rule(
            "Send a message",
            send_message,
            ("send (a|the) message (saying|that says) {text}", "send [the message] {text:quoted}"),
            ("send a message saying on my way",),
        ),
        Rule(
            "Comment",
            comment,
            ("comment {text} on {target}",),
            ("comment well done on Maria's post",),
        ),
        Rule(
            "Forward",
            forward,
            ("forward {target} to {recipient}",),
            ("forward the email from Ann to bo@example.com",),
        ),
    ),
)
