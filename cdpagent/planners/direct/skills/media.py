"""Video and audio."""

import re
from functools import partial
from typing import Literal

from cdpagent.core.actions import Media
from cdpagent.language.en import spoken
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.skills.clicking import press

Command = Literal["play", "pause", "mute", "unmute"]

_DOING = {"play": "Playing", "pause": "Pausing", "mute": "Muting", "unmute": "Unmuting"}
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_USUAL_SKIP_S = 10
_OF = "[(in|of|into) <media>]"


async def control(job: Job, command: Command) -> str:
    """With no player on the page, the word may be a button's."""
    view = job.view
    if not any(one.role in ("video", "audio") for one in view.elements):
        finder = await job.finder(whole=True)
        has_player = any(one.role in ("video", "audio") for one in finder.view.elements)
        vague = job.clause.phrase.last in ("it", "this", "that")
        if not has_player and not vague and finder.labels.has((command,)):
            return await press(job, await job.find(Phrase.of(command)))
        if not has_player and (vague or finder.labels.score((command,))):
            raise Miss
    return await job.act(Media(command=command), _DOING[command])


async def skip(job: Job, sign: int, span: Phrase | None = None) -> str:
    seconds = _seconds(span) if span else _USUAL_SKIP_S
    action = Media(command="seek", seconds=sign * seconds, relative=True)
    return await job.act(action, "Skipping ahead" if sign > 0 else "Skipping back")


async def seek(job: Job, span: Phrase | None = None) -> str:
    action = Media(command="seek", seconds=_seconds(span) if span else 0, relative=False)
    return await job.act(action, "Seeking")


def _seconds(span: Phrase) -> float:
    text = span.text.casefold().replace("half a minute", "30 seconds")
    text = spoken.numerals(re.sub(r"\ban? (?=hour|minute|second)", "1 ", text))
    if re.fullmatch(r"\d+([:.]\d\d){1,2}", text):
        return float(sum(int(n) * 60**i for i, n in enumerate(re.split("[:.]", text)[::-1])))
    part = r"(\d+(?:\.\d+)?)[ -]?(h|m|s)(?:ours?|in(?:ute)?s?|ec(?:ond)?s?)?\b"
    rest = re.sub(rf"{part}|\band\b|[, ]", "", text)
    if rest and not (rest.isdecimal() and "min" in text):
        raise Miss
    return sum(float(n) * _SECONDS[unit] for n, unit in re.findall(part, text)) + int(rest or 0)


SKILL = Skill(
    "Video and audio",
    (
        Rule(
            "Play",
            partial(control, command="play"),
            (
                "(play|unpause|resume [playing]|keep playing|start playing) [<media>]",
                "start <media>",
            ),
            ("play the video",),
        ),
        Rule(
            "Pause",
            partial(control, command="pause"),
            ("(pause|stop playing) [<media>]", "stop <media>"),
            ("pause",),
        ),
        Rule(
            "Mute",
            partial(control, command="mute"),
            ("(mute|silence) [<media>]", "[turn] ([the] (sound|audio) off|off the (sound|audio))"),
            ("mute",),
        ),
        Rule(
            "Unmute",
            partial(control, command="unmute"),
            ("(unmute|un mute) [<media>]", "[turn] ([the] (sound|audio) [back] on|on the sound)"),
            ("turn the sound on",),
        ),
        Rule(
            "Skip ahead",
            partial(skip, sign=1),
            (
                f"([skip|jump|go|seek|move] (ahead|forward)|skip) [by] {{span:duration}} {_OF}",
                "(skip|jump|go) {span:duration} (ahead|forward)",
                "(fast forward|fast-forward|skip (ahead|forward)) [<media>] [[by] {span:duration}]",
            ),
            ("skip ahead 30 seconds",),
        ),
        Rule(
            "Skip back",
            partial(skip, sign=-1),
            (
                f"[skip|jump|go|seek|move] (back|backward|backwards) [by] {{span:duration}} {_OF}",
                "(skip|jump|go) {span:duration} back",
                "(rewind|skip back) [<media>] [[by] {span:duration}]",
            ),
            ("rewind a minute",),
        ),
        Rule(
            "Seek",
            seek,
            (
                f"(skip|jump|go|seek|rewind|fast forward) to [the] {{span:duration}} [mark] {_OF}",
                "(restart|replay) <media>|(play|start) <media> (over|from the (start|beginning))",
            ),
            ("jump to 2:30", "restart the video"),
        ),
    ),
)
