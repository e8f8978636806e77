"""The few settings that words may change, and the user's own names for controls."""

import asyncio

from cdpagent.core.sites import host_of
from cdpagent.language import intents
from cdpagent.language.en import hands_free as wording
from cdpagent.language.en import say
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct import own_names
from cdpagent.planners.direct.evidence import Move
from cdpagent.planners.direct.job import Job, Stopped
from cdpagent.planners.direct.wording import label_of
from cdpagent.storage.own_names import OwnNames
from cdpagent.storage.settings import Settings, change_setting, load_settings

_RATES = (50, 65, 80, 100, 120, 145, 175, 210, 250)
_VOLUMES = (10, 20, 35, 60, 100)


def _new_value(change: intents.Change, now: Settings) -> tuple[str, object]:
    """None for the value if it can go no further. No other setting is within reach of words."""

    def step(scale: tuple[int, ...], value: int, up: bool) -> int | None:
        beyond = [one for one in scale if (one > value if up else one < value)]
        return beyond[0 if up else -1] if beyond else None

    values: dict[str, tuple[str, object]] = {
        "faster": ("speech_rate", step(_RATES, now.speech_rate, True)),
        "slower": ("speech_rate", step(_RATES, now.speech_rate, False)),
        "usual speed": ("speech_rate", 100),
        "louder": ("speech_volume", step(_VOLUMES, now.speech_volume, True)),
        "quieter": ("speech_volume", step(_VOLUMES, now.speech_volume, False)),
        "text": ("output", "text"),
        "voice": ("output", "voice_and_text"),
        "stay awake": ("awake_s", 0),
        "doze": ("awake_s", now.awake_s or Settings.model_fields["awake_s"].default),
    }
    return values[change]


async def configure(job: Job, move: Move) -> str:
    assert isinstance(move.intent, intents.Configure)
    change, daemon = move.intent.change, job.session.daemon
    if change == "sleep":  # a program's words, or hands-free is off
        if daemon:
            daemon.sleep()
        return wording.CHANGED[change]
    if change in ("settings", "history"):
        if daemon is None:
            raise Stopped(wording.NEEDS_DAEMON)
        await daemon.open_page("settings" if change == "settings" else "history")
        return wording.CHANGED[change]
    name, value = _new_value(change, await asyncio.to_thread(load_settings))
    if value is None:
        raise Stopped(wording.AT_ITS_LIMIT)
    if daemon:
        await daemon.change_setting(name, value)
    else:
        await asyncio.to_thread(change_setting, name, value)
    return wording.CHANGED[change].format(value=value)


async def name(job: Job, move: Move) -> str:
    intent, site = move.intent, host_of(job.view.url)
    assert isinstance(intent, intents.Name)
    here = [one.name for one in job.memory.names if one.site == site]
    if intent.op == "list":
        return wording.YOUR_NAMES.format(names=say.series(here)) if here else wording.NO_NAMES
    if move.control:
        index = (await job.scene()).index
        if (control := index.control(move.control.element.ref)) is None:
            raise Stopped(wording.NAME_WHAT)
        described = own_names.described(control, index, job.task.redact(move.value))
        await asyncio.to_thread(OwnNames().store, site, described.name, described)
        return wording.NAMED.format(site=site, label=label_of(control), name=say.quoted(move.value))
    said = words(move.value)
    known = next((one for one in here if said in (words(one), words(one)[:-1])), None)
    if known is None:
        raise Stopped(wording.NO_SUCH_NAME.format(name=say.quoted(move.value)))
    await asyncio.to_thread(OwnNames().store, site, known, None)
    return wording.NAME_FORGOTTEN.format(name=say.quoted(known))
