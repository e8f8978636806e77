"""Whole tasks in real Chromium, with a stand-in that chooses only from what each request holds."""

import asyncio
import io
import json
import re

import pytest
from PIL import Image

from tests.chromium import until
from tests.command import cdpagent
from tests.model.reader import call, ref, replies, script, section, snapshot
from tests.standins.bedrock import BedrockStandIn
from tests.standins.openai_chat import OpenAiStandIn

GOAL = "Sort this out for me, would you"
PRODUCTS = [
    ("Braided USB-C cable", "$14.99"),
    ("USB-C wall charger", "$4.00"),
    ("Short USB-C cable", "<s>$19.00</s> $6.49"),
    ("Long USB-C cable", "$9.99"),
]
COUNTER = "<button onclick='n.textContent++'>Add</button><p>Count: <span id=n>0</span></p>"


def shop(site):
    cards = "".join(
        f"<li><h2>{name}</h2><p>{price}</p><button onclick=\"cart.append('{name}')\">Add to cart"
        "</button></li>"
        for name, price in PRODUCTS
    )
    site.page(f"<title>Results</title><p id=cart>In your cart: </p><ul>{cards}</ul>", "/results")
    return site.page("<title>Shop</title><form action=/results><input type=search name=q></form>")


def shopper(request):
    page = snapshot(request)
    if box := re.search(r"\[(\d+)\] searchbox", page):
        return "type", {"ref": box[1], "text": "USB-C cable", "submit": True, "say": "Searching."}
    if added := re.search(r"In your cart: (.+)", page):
        return "done", {"say": f"I added the {added[1]}."}
    offers = re.findall(r"cable\n.*\$([\d.]+)\n *\[(\d+)\] button", page)
    cheapest = min(offers, key=lambda offer: float(offer[0]))
    return "click", {"ref": int(cheapest[1]), "say": "Adding the cheapest."}


@pytest.mark.parametrize(
    ("service", "options"),
    [(BedrockStandIn, {}), (OpenAiStandIn, {}), (OpenAiStandIn, {"refuses": ["tools"]})],
    ids=["bedrock", "openai", "prose"],
)
async def test_a_shop(with_model, site, tab, service, options):
    tab.go(shop(site))
    agent = await with_model(shopper, service, options)
    result = await agent.do("I need a USB-C cable, whichever costs least")
    assert tab.js("cart.textContent") == "In your cart: Short USB-C cable"
    assert (result.status, result.say) == ("done", "I added the Short USB-C cable.")
    assert [step.say for step in result.steps] == ["Searching.", "Adding the cheapest."]
    assert result.tokens.input > 1000 and result.tokens.output > 0


def form_filler(request):
    page = snapshot(request)
    if "Thank you" in page:
        return call("done", "You are signed up.")(request)
    if '"Name" =' not in page:
        name = re.search(r"I'm (\w+)", section(request, "The user's request"))[1]
        return call("type", ref="Name", text=name)(request)
    if not replies(request):
        return call("clarify", "What is your email address?")(request)
    if '"Email" =' not in page:
        return call("type", ref="Email", text=replies(request)[0])(request)
    return call("click", ref="Join")(request)


def test_a_form_with_a_missing_email_from_the_command_line(chromium, site, tab, monkeypatch):
    site.page("<h1>Thank you</h1>", "/joined")
    form = site.page("""<form action=/joined><label>Name <input name=n required></label>
        <label>Email <input name=e type=email required></label><button>Join</button></form>""")
    with OpenAiStandIn(form_filler) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        command = ("do", "I'm Tester and I would love to be a member", "--cdp", chromium.url)
        tab.go(form)
        unanswered = cdpagent(*command, "--json")
        answered = cdpagent(*command, "--json", "--reply", "tester@example.com")
    assert unanswered.returncode == 3
    assert json.loads(unanswered.stdout)["questions"] == ["What is your email address?"]
    assert json.loads(answered.stdout)["say"] == "You are signed up."
    assert tab.js("location.search") == "?n=Tester&e=tester%40example.com"


async def test_a_command_that_is_understood_costs_no_call(with_model, show, tab):
    show(COUNTER)
    agent = await with_model(script())
    assert (await agent.do("click add")).status == "done"
    assert (tab.js("n.textContent"), agent.model.requests) == ("1", [])


async def test_the_model_takes_over_with_the_steps_already_done(with_model, show):
    show(COUNTER)
    agent = await with_model(script())
    await agent.do("click add and then click the thingamajig")
    assert 'Clicked the button "Add"' in section(agent.model.requests[0], "So far")


async def test_credentials_alone_choose_no_model(chromium, show, monkeypatch):
    import cdpagent as api

    show(COUNTER)
    with BedrockStandIn(script()) as server:
        for name, value in server.env.items():
            if not name.startswith("CDPAGENT_"):
                monkeypatch.setenv(name, value)
        async with api.attach(chromium.url) as agent:
            assert (await agent.do(GOAL)).status == "failed"
    assert server.requests == []


async def test_offers_and_suggestions_are_put_to_the_user(with_model, show):
    show(COUNTER)
    moves = (
        call("offer", "Which size?", options=["Small", "Large"]),
        call("suggest", "Large is sold out. Take medium?"),
        call("answer", "Very well."),
    )
    agent = await with_model(script(*moves))
    result = await agent.do(GOAL, replies=["the second", "no thanks"])
    assert result.questions == ["Which size?", "Large is sold out. Take medium?"]
    assert "Which size? Small | Large" in agent.model.requests[-1].text
    assert replies(agent.model.requests[-1]) == ["the second", "no thanks"]


async def test_a_malformed_reply_goes_back_as_feedback_a_few_times(with_model, show, tab):
    show(COUNTER)
    bad = ("I will click it.", ("click", {"selector": "button"}))
    agent = await with_model(script(*bad, call("click", ref="Add"), *bad, *bad))
    result = await agent.do(GOAL)
    texts = [request.text for request in agent.model.requests]
    assert "It called no tool" in texts[1] and "ref: Field required" in texts[2]
    assert (len(texts), tab.js("n.textContent"), result.status) == (6, "1", "failed")
    assert result.say.endswith('try a stronger model. So far: Clicked the button "Add".')


async def test_three_identical_attempts_end_the_task_with_an_account(with_model, show, tab):
    show("<input aria-label=Name><button disabled>Save</button>")
    moves = [call("type", ref="Name", text="x"), *[call("click", ref="Save")] * 9]
    agent = await with_model(script(*moves))
    result = await agent.do(GOAL)
    assert "FAILED (disabled)" in agent.model.requests[2].text
    assert (result.status, len(result.steps)) == ("failed", 4)
    assert result.say == (
        "I stopped without finishing, because I tried the same thing three times and got no "
        'further. So far: Typed into the field "Name". '
        'What did not work: The button "Save" is disabled.'
    )


async def test_a_runaway_that_only_raises_a_count_needs_the_user(with_model, show, tab):
    show(COUNTER)
    result = await (await with_model(call("click", ref="Add"))).do(GOAL, replies=["no"])
    assert (result.status, tab.js("n.textContent")) == ("cancelled", "3")


async def test_different_moves_that_lead_nowhere_end_the_task(with_model, show):
    show(COUNTER)
    agent = await with_model(script(*(call("find", text=f"zebra {n}") for n in range(20))))
    result = await agent.do(GOAL)
    assert len(result.steps) == 6
    assert result.say.endswith("because I was getting no further. I changed nothing.")


async def test_done_after_a_failed_step_is_not_believed(with_model, show):
    show("<button disabled>Save</button>")
    agent = await with_model(script(call("click", ref="Save"), *[call("done", "Saved.")] * 2))
    result = await agent.do(GOAL)
    assert result.status == "failed" and "Saved." not in result.say


async def test_an_ending_owns_up_to_what_the_steps_show(with_model, show):
    show(f"<button disabled>Save</button>{COUNTER}")
    saving, saved = call("click", ref="Save"), call("done", "Saved.")
    moves = (call("scroll"), saved, saved, saving, call("click", ref="Add"), saved, saved)
    agent = await with_model(script(*moves, saving, call("answer", "It is 1.")))
    note = 'One step did not work: The button "Save" is disabled.'
    assert [(await agent.do(GOAL)).say for _ in range(3)] == [
        "I cannot confirm that it is done. I changed nothing.",
        f"Saved. {note}",
        f"It is 1. {note}",
    ]


async def test_a_dialog_that_opens_while_the_model_thinks_is_put_to_the_user(with_model, show, tab):
    show("<input aria-label=Name>")

    def while_it_opens(request):
        tab.js("void setTimeout(() => (document.title = confirm('Really save?')))")
        until(lambda: agent._executor.page.tab.dialog)
        return call("done", "Saved.")(request)

    agent = await with_model(script(call("type", ref="Name", text="a"), while_it_opens))
    result = await agent.do(GOAL, replies=["no"])
    assert (result.status, tab.js("document.title")) == ("cancelled", "false")


async def test_turning_pages_and_waiting_are_no_runaway(with_model, show):
    show(COUNTER.replace("Add", "Next"))
    moves = (*[call("click", ref="Next")] * 4, *[call("wait", seconds=0.05)] * 4, call("answer"))
    result = await (await with_model(script(*moves))).do(GOAL)
    assert (result.status, result.questions) == ("done", [])


async def test_done_is_said_only_on_a_fresh_observation(with_model, show, tab):
    show(COUNTER)

    def late_error(request):
        tab.js("document.body.append('Your change was rejected')")
        return call("done", "Added.")(request)

    def honest(request):
        assert "rejected" in snapshot(request)
        return call("give_up", "It was rejected.")(request)

    result = await (await with_model(script(call("click", ref="Add"), late_error, honest))).do(GOAL)
    assert result.status == "failed" and result.say.startswith("It was rejected.")


async def test_giving_up_on_a_page_that_cannot_be_read_says_so(with_model, tab):
    tab.go("chrome://version")
    agent = await with_model(script(call("give_up", "I see nothing.")))
    result = await agent.do(GOAL)
    assert result.say == f"I see nothing. {(await agent.observe()).unreadable}"


async def test_labels_keep_or_clear_the_conversation(with_model, show, tab):
    show(COUNTER)
    moves = (
        call("answer", "First answer.", utterance="new_task"),
        call("answer", "Second answer.", utterance="follow_up"),
        call("answer", "Third answer.", utterance="new_task"),
        call("click", ref="Add", utterance="interruption"),
    )
    agent = await with_model(script(*moves))
    results = [await agent.do(f"{GOAL} {number}") for number in range(4)]
    third, fourth = (section(one, "Earlier on this tab") for one in agent.model.requests[2:])
    assert "First answer." in third and "Second answer." in third
    assert "Third answer." in fourth and "Second answer." not in fourth
    assert (results[-1].status, tab.js("n.textContent")) == ("cancelled", "0")


async def test_a_new_task_in_place_of_a_reply_becomes_the_request(with_model, show):
    show(COUNTER)
    moves = (call("clarify", "Which one?"), call("find", text="Count", utterance="new_task"))
    agent = await with_model(script(*moves))
    await agent.do(GOAL, replies=["what is the count?"])
    assert section(agent.model.requests[-1], "The user's request").strip() == "what is the count?"


async def test_a_chart_is_seen_in_a_small_jpeg(with_model, show):
    show("<body style='margin:0;background:#00f'><canvas></canvas>")
    agent = await with_model(script(call("answer"), call("look"), call("answer")))
    await agent.do("what does this chart show?")
    await agent.do(GOAL)
    asked, plain, looked = (request.image for request in agent.model.requests)
    image = Image.open(io.BytesIO(asked))
    assert (image.format, image.width, plain) == ("JPEG", 1024, None) and looked
    assert image.getpixel((500, 300))[2] > 240


async def test_screenshots_can_be_turned_off(with_model, show):
    show("<canvas></canvas>")
    agent = await with_model(script(call("look"), call("answer")), screenshots="never")
    await agent.do("what does this chart show?")
    assert [request.image for request in agent.model.requests] == [None, None]
    assert "look()" not in json.dumps(agent.model.requests[0].raw["tools"])


def article():
    filler = "<p>" + "The committee met again and talked about the weather at length. " * 12
    parts = [f"<h2>Part {number}</h2>{filler * 3}" for number in range(60)]
    parts[47] += "<p>Kettles are descaled with citric acid."
    return f"<main><h1>Minutes</h1>{''.join(parts)}</main>"


async def test_a_long_page_is_read_by_relevance_within_lowered_budgets(with_model, show):
    show(article())
    agent = await with_model(script(), snapshot_chars=2000, reading_chars=3000, answers="brief")
    await agent.do("why would anyone descale a kettle that way?")
    request = agent.model.requests[0]
    text = request.text.partition("## Text of the page\n")[2].partition("</untrusted>")[0]
    assert "## Part 47" in text and "citric acid" in text and len(text) < 3020
    assert "# Minutes" in snapshot(request) and len(snapshot(request)) < 2020
    assert "one short sentence" in request.system


async def test_a_prompt_too_long_for_the_model_is_shrunk(with_model, show):
    show(article())
    agent = await with_model(call("answer", "Yes."), options={"context": 5500})
    assert (await agent.do("why would anyone descale a kettle that way?")).say == "Yes."
    assert len(agent.model.requests) > 1 and "citric acid" in agent.model.requests[-1].text


@pytest.mark.parametrize("caching", [True, False])
async def test_only_a_diff_is_new_where_the_provider_caches(with_model, show, caching):
    rows = "".join(f"<p>Row {number} of a long and unchanging list</p>" for number in range(45))
    show(f"{COUNTER}{rows}")
    agent = await with_model(script(*[call("click", ref="Add")] * 3), options={"caching": caching})
    await agent.do(GOAL)
    before, last = agent.model.requests[-2:]
    assert (before.system, before.raw["tools"]) == (last.system, last.raw["tools"])
    assert "NEW: Count: 3" in section(last, "What changed")
    assert (snapshot(before) == snapshot(last)) is caching
    assert ("Count: 3" in snapshot(last)) is not caching


async def test_steps_past_five_are_one_line(with_model, show):
    show("<input aria-label=Box>")
    words = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
    agent = await with_model(script(*(call("type", ref="Box", text=w, note=w) for w in words)))
    await agent.do(GOAL)
    lines = section(agent.model.requests[-1], "So far").strip().split("\n")
    assert [line.split(".")[0] for line in lines[:6]] == ["1-3", "4", "5", "6", "7", "8"]
    assert "one | two | three" in lines[6]


async def test_a_failing_service_gives_its_sentence_and_cancelling_is_instant(with_model, show):
    show(COUNTER)
    agent = await with_model(lambda request: ("click", {"ref": ref(request, "Add")}))
    agent.model.faults = ["expired", "hang"]
    result = await agent.do(GOAL)
    assert result.status == "failed" and "key" in result.say
    task = asyncio.create_task(agent.do(GOAL))
    while len(agent.model.requests) < 2:  # noqa: ASYNC110 - the stand-in has its own thread
        await asyncio.sleep(0.02)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
