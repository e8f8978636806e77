import asyncio

import pytest

from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.events import EventBus
from cdpagent.planners.base import Turn
from cdpagent.storage.settings import load_settings

POSTS = "".join(
    f"""<article><b>{name}</b><p>{text}</p><button id=like-{name}>Like</button>
    <button onclick="this.nextElementSibling.hidden ^= 1">More</button>
    <ul hidden><li><button id=mute-{name}>Mute</button></ul></article>"""
    for name, text in (("Maria", "Sunny today"), ("Ben", "Lunch was fine with Maria"), ("Cy", "Hi"))
)
ROWS = """<table><tr><th>Month<th>Action
    <tr><td>February<td><button id=february>Delete</button>
    <tr><td>March<td><button id=march>Delete</button>
    <tr><td>April<td>Locked</table>"""
MUGS = "".join(
    f"<div class=card><h3>{colour} mug</h3><button id={colour}>Add to cart</button></div>"
    for colour in ("red", "blue", "green")
)


async def test_by_label_synonym_kind_and_order(page, clicked):
    page("""<a id=in href=/a>Sign in</a> <button id=a>Go</button><button id=b>go</button>
        <button id=gear class="icon-gear" style="width:20px;height:20px"></button>
        <button id=both>Save and continue</button>""")
    assert await clicked("Log in, please.") == "in"
    assert await clicked('click "go"') == "b"
    assert await clicked("press the last button") == "both"
    assert await clicked("open the settings") == "gear"
    assert await clicked("click save and continue") == "both"


async def test_by_context(page, clicked):
    page(POSTS + ROWS)
    assert await clicked("like Maria's post") == "like-Maria"
    assert await clicked("For the post about lunch, click Like.") == "like-Ben"
    assert await clicked("delete the row for March") == "march"
    assert await clicked("delete the first row") == "february"
    assert await clicked("like the first and third posts") == "like-Maria like-Cy"


async def test_in_a_menu_that_must_be_opened_and_off_screen(page, clicked, tab):
    page(f"{POSTS}<div style='height:5000px'></div><button id=far>Contact us</button>")
    assert await clicked("find the post by Ben and mute it") == "mute-Ben"
    assert tab.js("document.querySelectorAll('ul:not([hidden])').length") == 1
    assert await clicked("click contact") == "far"


async def test_it_never_guesses(page, agent, tab):
    page(f"""<button id=create>Create account</button><button id=send>Send</button>
        <button id=unsubscribe>Unsubscribe</button>{ROWS}{POSTS}""")
    for words in (
        "delete my account",
        "don't send it",
        "subscribe",
        "delete the row for April",
        "delete the row for June",
        "click Send if it is ready",
        "click Send and then do a backflip",
        "click Send and Archive",
        "like Sofia's post",
        "click the unicorn",
        "how do I send this?",
    ):
        result = await agent.do(words, yes=True)
        assert tab.js("clicks") == [], words
        assert all(step.action.kind == "scroll_to" for step in result.steps), words


async def test_it_asks_which_and_takes_any_kind_of_reply(page, agent, clicked):
    page(MUGS + "<button id=help>Help</button>")
    result = await agent.do("add to cart")
    assert result.status == "needs_reply"
    assert result.questions == ["Add to cart: which one? 1, red mug; 2, blue mug; 3, green mug."]
    assert await clicked("add to cart", "Two.") == "blue"
    assert await clicked("add to cart", "the last one") == "green"
    assert await clicked("add to cart", "Um, the red one please. Thank you very much.") == "red"
    assert await clicked("add to cart", "the purple one", "3") == "green"
    assert await clicked("add to cart", "not the red one", "neither") == ""
    assert await clicked("add to cart", "click Help") == "help"


async def test_a_likeness_is_only_offered(page, clicked):
    page("<a id=cart href=/c>Cart</a>")
    assert await clicked("click card", "no") == ""
    assert await clicked("click card", "yes") == "cart"


async def test_a_click_with_no_effect_is_not_done(show, agent):
    show("<button>Nothing</button>")
    assert (await agent.do("click Nothing")).status == "failed"


async def test_numbers_reach_frames_and_follow_scrolling(page, site, do, clicked, tab):
    frame = site.page("<button onclick=\"parent.clicks.push('framed'); this.remove()\">x</button>")
    page(f"""<button id=a>x</button><iframe src={frame} height=40 style=vertical-align:top></iframe><button id=seven>7</button>
        <div style='height:4000px'></div><button id=low>x</button>""")
    await do("show numbers")
    assert await clicked("Click two.") == "framed"
    assert await clicked("1") == "a"
    assert await clicked("click 7") == ""
    await do("scroll to the bottom")
    assert await clicked("click number 4") == "low"
    await do("hide numbers")
    assert await clicked("click 7") == "seven"


async def test_follow_ups(page, do, clicked):
    page(MUGS)
    assert await clicked("add the red mug to the cart") == "red"
    assert await clicked("again") == "red"
    assert await clicked("No. The blue one.") == "blue"
    assert await clicked("click it again") == "blue"
    said = (await do("what can I say?")).say
    assert (await do("repeat that")).say == said


async def test_a_correction_takes_back_a_tick_and_a_link(site, show, do, tab):
    first, second = site.page("<h1>First</h1>"), site.page("<h1>Second</h1>")
    show(f"""<label><input type=checkbox id=r>Red</label><label><input type=checkbox id=b>Blue</label>
        <a href={first}>Pricing</a> <a href={second}>Printing</a>""")
    await do("tick red")
    await do("no, blue")
    assert tab.js("[r.checked, b.checked]") == [False, True]
    await do("click pricing")
    await do("I meant printing")
    assert tab.js("location.href") == second


async def test_a_reply_is_written_and_sent_only_after_a_yes(page, agent, tab):
    page("""<article>Ann: lunch? <button onclick="f.hidden=false">Reply</button></article>
        <form id=f hidden><textarea name=text></textarea><button>Send</button></form>""")
    words = "reply to Ann's message saying see you at noon"
    assert (await agent.do(words)).status == "needs_reply"
    assert tab.js("window.submitted") is None
    await agent.do(words, yes=True)
    assert tab.js("submitted") == {"text": "see you at noon"}


async def test_a_correction_takes_up_an_interrupted_chain(page, chromium, tab):
    class Interrupting(ScriptedUser):
        async def proceed(self):
            if tab.js("clicks.length") == 2:
                raise asyncio.CancelledError

    page(MUGS + "<button id=help>Help</button><button id=basket>Basket</button>")
    goal = "click Help, add the red mug to the cart, and then open the basket"
    bus, events = EventBus(), []
    bus.subscribe(events.append)
    async with open_runner(load_settings(cdp=chromium.url), bus) as runner:
        with pytest.raises(asyncio.CancelledError):
            await runner.run(goal, Interrupting())
        history = [Turn(goal, events[-1].result)]
        await runner.run("no, the blue one", ScriptedUser(), history=history)
    assert tab.js("clicks") == ["help", "red", "blue", "basket"]
