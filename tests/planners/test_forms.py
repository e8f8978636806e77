import stat

import pytest

from cdpagent.core.errors import UsageError
from cdpagent.storage.profile import Profile

FORM = """<input type=search aria-label=Search><form>
    <label>Full name <input name=name></label>
    <label>E-mail <input name=email type=email required></label>
    <label>Town <input name=town></label>
    <label>Nickname <input name=nickname></label>
    <label>Room <input name=room pattern="[0-9]+"></label>
    <fieldset><legend>Size</legend><label><input type=radio name=size value=s>Small</label>
      <label><input type=radio name=size value=l>Large</label></fieldset>
    <label><input type=checkbox name=news>Newsletter</label>
    <button>Register</button></form>"""


async def test_it_fills_what_it_knows_and_asks_for_the_rest(page, agent, tab):
    page(FORM)
    await agent.do("Remember my name is Ann Lee.")
    replies = ["nonsense", "ann at example dot com", "Leeds, and remember it", "Skip."]
    result = await agent.do(
        "Fill out this form.", replies=[*replies, "attic", "large", "no", "12", "yes", "yes"]
    )
    assert tab.js("submitted") == {
        "name": "Ann Lee",
        "email": "ann@example.com",
        "town": "Leeds",
        "nickname": "",
        "room": "12",
        "size": "l",
    }
    assert "Room: Please match the requested format." in result.questions[-3]
    assert Profile().details() == {"name": "Ann Lee", "city": "Leeds"}


async def test_it_does_not_submit_without_a_yes(page, agent, tab):
    page("<form><label>Town <input name=town id=town></label><button>Save</button></form>")
    await agent.do("fill in the form", replies=["York", "maybe"])
    assert tab.js("[town.value, window.submitted]") == ["York", None]
    assert not Profile().path.exists()


async def test_a_payment_is_asked_about_once_and_with_its_amount(page, agent, tab):
    page(
        "<form><label>Town <input name=town></label><p>Total: $35</p><button>Continue</button></form>"
    )
    result = await agent.do("fill in the form", replies=["York", "no"])
    assert len(result.questions) == 2
    assert "$35" in result.questions[1]
    assert tab.js("window.submitted") is None


async def test_a_saved_date_that_reads_two_ways_is_asked_for(page, agent, tab):
    Profile().store("birthday", "05/04/1990")
    page("<form><label>Date of birth <input id=born type=date></label></form>")
    await agent.do("fill in the form", replies=["5 April 1990"])
    assert tab.js("born.value") == "1990-04-05"


async def test_a_refused_form_is_not_done(page, agent):
    page(FORM)
    result = await agent.do("submit the form", yes=True)
    assert result.status == "failed"
    assert "E-mail" in result.say


async def test_secrets_are_not_stored(page, agent):
    page(FORM)
    result = await agent.do("remember my password is hunter2")
    assert result.status == "failed"
    assert not Profile().path.exists()


def test_the_file_is_private_and_keeps_comments(home):
    home.mkdir()
    profile = Profile()
    profile.path.write_bytes(b'\xef\xbb\xbf# mine\r\nversion = 1\r\nzip = "LS1"  # home\r\n')
    profile.store("postal code", "YO1")
    profile.store("Surname", "Lee")
    assert profile.details() == {"postcode": "YO1", "last name": "Lee"}
    assert "# mine" in profile.path.read_text()
    assert stat.S_IMODE(profile.path.stat().st_mode) == 0o600
    profile.store("zip code", None)
    assert profile.lookup("postcode") is None


@pytest.mark.parametrize("text", ["name = ", "version = 2", "[name]\nfirst = 'A'"])
def test_a_file_that_cannot_be_read_is_never_overwritten(home, text):
    home.mkdir()
    profile = Profile()
    profile.path.write_text(text)
    with pytest.raises(UsageError, match=r"profile\.toml"):
        profile.store("city", "Leeds")
    assert profile.path.read_text() == text


async def test_commands_and_non_answers_are_not_typed(page, agent, tab):
    page("<form><label>Name <input id=a></label><label>Motto <input id=b></label></form>")
    replies = ["wait a second", "go on", "scroll down", "I don't know", "type go on"]
    await agent.do("fill out this form", replies=replies)
    assert tab.js("[a.value, b.value]") == ["", "go on"]


async def test_a_refused_answer_is_cleared_when_the_field_is_skipped(page, agent, tab):
    page(
        "<form><label>Guests <input id=n type=number max=8></label>"
        "<label>Town <input></label><button>Save</button></form>"
    )
    result = await agent.do("fill out this form", replies=["twelve", "York", "skip", "no"])
    assert "8" in result.questions[2]
    assert tab.js("n.value") == ""
