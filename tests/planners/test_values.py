import pytest

from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.events import EventBus
from cdpagent.core.view import Element
from cdpagent.storage.settings import load_settings
from tests.planners.still_page import EDITABLE, acts_on, field, view_of

FORM = """<p>Order number: A-1042</p><form>
    <label>First name <input id=first></label><label>Last name <input id=last></label>
    <label>Email <input id=email type=email></label><label>Password <input id=pw type=password></label>
    <label>Day <input id=day type=date></label><label>Volume <input id=volume type=range></label>
    <label>Country <select id=country><option>Chad<option>Trinidad and Tobago</select></label>
    <label>Notes <textarea id=notes></textarea></label><button>Log in</button></form>"""


async def test_values_take_the_form_their_field_wants(page, do, tab):
    page(FORM)
    for words, name, value in (
        ("Type Ann in the first name field.", "first", "Ann"),
        ("type rock in a hard place in notes", "notes", "rock in a hard place"),
        ('type "Hi, comma." in notes', "notes", "Hi, comma."),
        ("type the order number in notes", "notes", "A-1042"),
        ("enter lee in capitals as the surname", "last", "LEE"),
        ("set the email to jane dot doe at example dot com", "email", "jane.doe@example.com"),
        ("set the day to the fifth of March 2027", "day", "2027-03-05"),
        ("move the volume to seventy five", "volume", "75"),
        ("turn the volume down by 5", "volume", "70"),
        ("select Trinidad and Tobago", "country", "Trinidad and Tobago"),
        ("clear the notes", "notes", ""),
    ):
        await do(words)
        assert tab.js(f"{name}.value") == value, words
    await do("type Bo in first name and Li in last name")
    assert tab.js("[first.value, last.value]") == ["Bo", "Li"]


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        ("type tiger four two in the password", "tiger42"),
        ("my password is blue underscore sky seven", "blue_sky7"),
        ("type red dash fox four two in the password", "red-fox42"),
        ("type Tiger twenty one in the password", "tiger21"),
        ("type tiger double oh seven in the password", "tiger007"),
        ("type first underscore light in the password", "first_light"),
        ('type "tiger four two" in the password', "tiger four two"),
        ("type seven red horses run in the password", "seven red horses run"),
        ("type second wind in the password", "second wind"),
        ("type Tiger 42 in the password", "Tiger 42"),
        ("type sam four two in the username", "sam42"),
        ("type summer twenty five in the promo code", "summer25"),
        ("type level two in the title", "level two"),
        ("change the title to nothing at all", ""),
        ("set the title to an empty string", ""),
        ("the title should be completely blank", ""),
        ('change the title to "nothing at all"', "nothing at all"),
        ("change the title to nothing to lose", "nothing to lose"),
    ],
)
def test_words_that_stand_for_characters_or_for_none(words, typed):
    password = Element(1, "textbox", "Password", None, EDITABLE | {"secret"})
    others = field(2, "Username"), field(3, "Promo code"), field(4, "Title", "Baker")
    [move] = acts_on(view_of(password, *others), words)
    assert move.action.text == typed


async def test_a_row_or_a_column_is_no_part_of_the_value(page, do, tab):
    rows = "".join(f"<tr><td>{name}{'<td><input>' * 3}" for name in ("Atlas", "Borealis"))
    page(f"<table><thead><tr><th>Project<th>Mon<th>Tue<th>Wed<tbody>{rows}</table>")
    await do("put seven in Wednesday for Atlas")
    await do("put 4 for Borealis on Tuesday")
    await do("type gone for lunch in Monday for Atlas")
    typed = tab.js("[...document.querySelectorAll('input')].map(one => one.value)")
    assert typed == ["gone for lunch", "", "7", "", "4", ""]


async def test_text_never_goes_to_a_field_that_was_not_named(page, agent, tab):
    page("<label>Name <input id=only autofocus></label>")
    for words in (
        "type 42 in the age field",
        "write a poem about cats",
        "type the code shown above",
        "type my email",
    ):
        assert (await agent.do(words, yes=True)).status != "done", words
        assert tab.js("only.value") == ""


async def test_a_password_is_typed_and_never_said(page, agent, tab):
    page(FORM)
    failed = await agent.do("type swordfish in the old password box")
    result = await agent.do("log in with email ann@example.com and password hunter2", yes=True)
    assert tab.js("[email.value, pw.value, Boolean(window.submitted)]") == [
        "ann@example.com",
        "hunter2",
        True,
    ]
    again = await agent.do("again")
    assert not again.steps
    everything = str([failed.as_dict(), result.as_dict(), again.as_dict()])
    assert "hunter2" not in everything
    assert "swordfish" not in everything


async def test_a_heard_email_address_is_read_back_before_use(page, chromium, tab):
    page(FORM)
    words = "type jane at example dot com in the email field"
    async with open_runner(load_settings(cdp=chromium.url), EventBus()) as runner:
        user = ScriptedUser()
        user.spoken = True
        result = await runner.run(words, user, spoken=True)
        assert "jane@example.com" in result.questions[0]
        assert tab.js("email.value") == ""
        user = ScriptedUser(["no", "jayne at example dot com", "yes"])
        user.spoken = True
        await runner.run(words, user, spoken=True)
    assert tab.js("email.value") == "jayne@example.com"


async def test_several_boxes_at_once(page, do, agent, tab):
    colours = ("Red", "Green", "Blue", "Black and white")
    page("".join(f"<label><input type=checkbox>{colour}</label>" for colour in colours))
    ticks = "[...document.querySelectorAll('input')].map(box => +box.checked).join('')"
    assert not (await agent.do("tick red and purple")).steps
    for words, expected in (
        ("tick red, green and blue", "1110"),
        ("untick the first and third boxes", "0100"),
        ("select black and white and red", "1101"),
        ("uncheck everything except green", "0100"),
        ("select Red, Blue", "1110"),
        ("untick red green and blue", "0000"),
    ):
        await do(words)
        assert tab.js(ticks) == expected, words


async def test_a_slider_that_shows_its_value_only_as_text(page, do, agent, tab):
    page("""<p>Up to 20</p><div role=slider tabindex=0 style="width:20px;height:20px"
        onkeydown="const by = {ArrowRight: 2, ArrowLeft: -2}[event.key] ?? 0;
        shown.textContent = Math.min(20, +shown.textContent + by)"></div><p id=shown>20</p>""")
    await do("set the slider to 6")
    assert tab.js("shown.textContent") == "6"
    assert (await agent.do("set the slider to 30")).status == "failed"


async def test_a_date_is_picked_from_a_calendar(page, do, tab):
    page("""<label>Departure <input id=day readonly onclick="draw(0)"></label><div id=picker></div>
      <script>let month = 0; function draw(by) {
        month += by;
        const title = new Date(2027, month).toLocaleString("en", {month: "long", year: "numeric"});
        const days = [30, 31, ...Array.from({length: 30}, (_, at) => at + 1), 1, 2].map((n, at) =>
          `<button onclick="day.value = '${title} ${n} cell ${at}'">${n}</button>`);
        picker.innerHTML = `<button onclick=draw(-1)>‹</button> <b>${title}</b>
          <button onclick=draw(1)>›</button><div>${days.join("")}</div>`;
      }</script>""")
    await do("set departure to March 30th 2027")
    assert tab.js("day.value") == "March 2027 30 cell 31"


async def test_dictation(page, do, tab):
    page("<textarea id=note aria-label=Note></textarea><button id=send>Send</button>")
    await do("start dictation")
    for words in ("Dear Ann comma new line", "click Send", "Oops 😀 wrong.", "Scratch that."):
        await do(words)
    await do("full stop")
    assert tab.js("[note.value, clicks]") == ["Dear Ann,\nClick Send.", []]
    await do("Stop dictation.")
    await do("click Send", yes=True)
    assert tab.js("clicks") == ["send"]


async def test_dictated_words_are_not_obeyed_once_their_field_has_gone(page, do, clicked, tab):
    page("<textarea id=note></textarea><button id=send>Send</button>")
    await do("start dictation")
    tab.js("note.remove()")
    assert await clicked("click Send") == ""


async def test_copy_and_paste(page, do, tab):
    page("<textarea>Some words</textarea><input id=to>")
    await do("copy the text in the text area and paste it into the text box", "2")
    assert tab.js("to.value") == "Some words"


async def test_a_password_may_follow_its_name(page, agent, tab):
    page(FORM)
    for talk in ("please", "2 times", "once more"):
        await agent.do(f"type my password {talk}")
    assert tab.js("pw.value") == ""
    await agent.do("type in my password oak dash four two")
    assert tab.js("pw.value") == "oak-42"


async def test_words_that_may_be_a_password_are_not_said_back(page, agent):
    page(FORM)
    result = await agent.do("type my password swordfish")
    assert "swordfish" not in f"{result.say} {result.questions} {result.explanation}"
