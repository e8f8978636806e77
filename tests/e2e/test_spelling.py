"""Signing in by spelling, through a real microphone."""

import asyncio

from cdpagent.core import events
from cdpagent.daemon.event_stream import _describe
from tests.e2e.room import room
from tests.pulse import speech

PAGE = """<title>Sign in</title><label>Username <input id=user autofocus></label>
<label>Password <input id=word type=password></label>"""


async def test_a_user_name_and_a_password_are_spelled(chromium, tab, show, pulse, tmp_path):
    show(PAGE)
    async with room(chromium, tab, pulse, tmp_path, output="text") as here:
        for words in (
            "Spell kilo, india, mike",
            "Next field",
            "Spell mode",
            "Capital tango, zulu, seven, bravo",
            "Delete",
        ):
            await here.hold()
            await here.say(speech(words, "piper:en_US-john-medium"))
            await here.release()
    assert await asyncio.to_thread(tab.js, "[user.value, word.value]") == ["kim", "Tz7"]
    told = [one.result.say for one in here.events if isinstance(one, events.TaskFinished)]
    assert told[-2:] == ["Typed 4 characters in Password.", "Deleted 1 character. That makes 3."]
    published = str([_describe(one) for one in here.events]).casefold()
    assert "tango" not in published and "tz7" not in published
