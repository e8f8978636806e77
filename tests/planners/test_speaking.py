import pytest

from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.events import EventBus
from cdpagent.storage.settings import Settings
from tests.planners.hearing import Speaker


@pytest.mark.parametrize(
    ("label", "words", "heard", "again", "typed"),
    [
        (
            "Phone",
            "type five five five one two three four in phone",
            "5551234",
            "five five five one two four three",
            "5551243",
        ),
        ("Amount", "set the amount to fifteen", "15", "fifty", "50"),
        ("How much?", "type fifteen in how much", "15", "fifty", "50"),
    ],
)
async def test_a_spoken_number_is_read_back(page, chromium, tab, label, words, heard, again, typed):
    page(f"<label>{label} <input id=field></label>")
    user = ScriptedUser(["no", again, "yes"])
    user.spoken = True
    async with open_runner(Settings(cdp=chromium.url), EventBus()) as runner:
        result = await runner.run(words, user, spoken=True)
    assert result.questions[0] == f"I heard {heard}. Is that what you said?"
    assert len(result.steps) == 1
    assert tab.js("field.value") == typed


async def test_a_recognisers_grouping_of_a_phone_number_is_dropped(page, runner, tab):
    page("<label>Phone <input id=field></label>")
    await Speaker(runner)("Set the phone to 6149-609.", "Yes.")
    assert tab.js("field.value") == "6149609"


async def test_results_are_short_and_in_the_users_terms(show, do, site):
    show(
        f"<form action='{site.page('<title>Results</title>Found')}'>"
        "<input type=search name=q aria-label='Quick search'></form><label>Town <input></label>"
    )
    assert (await do("type Leeds in town")).say == "Typed Leeds in Town."
    assert (await do("search for asyncio")).say == "Searched for asyncio."
