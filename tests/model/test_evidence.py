"""A model's "done" is believed only as far as the page bears it out."""

from tests.model.reader import call, script, series

GOAL = "Sort this out for me, would you"
SAVE = call("click", ref="Save")
TYPE = call("type", ref="Name", text="Ada")


def saving(effect):
    return f"""<h1>Saved searches</h1><input aria-label=Name><p id=out></p><p id=clock>10:00</p>
        <button onclick="{effect}">Save</button> <button disabled>Keep</button>
        <button role=tab onclick="this.after('Sold out')">Stock</button> <a href=/home>Home</a>
        <form id=f novalidate onsubmit="checkValidity(); out.append('Draft saved'); return false">
        <input required aria-label=Town></form>"""


def done(evidence=""):
    return call("done", "Saved.", evidence=evidence)


SHOWS, LANDS = "out.append('All stored')", "className = 'pressed'"
FAILS = "out.append('Error: your changes could not be saved')"
CASES = {
    "new words": (SHOWS, [SAVE, done("all stored")], True),
    "a step": (SHOWS, [SAVE, done("step 1")], True),
    "an overcome failure": (SHOWS, [call("click", ref="Keep"), SAVE, done("All stored")], True),
    "a click into a field": (SHOWS, [SAVE, call("click", ref="Name"), done()], True),
    "words that are not there": (SHOWS, [SAVE, done("Order placed")], False),
    "words that were there before": (LANDS, [SAVE, done("Saved searches")], False),
    "a click that merely landed": (LANDS, [SAVE, done("step 1")], False),
    "its own typing": (LANDS, [TYPE, SAVE, done("Ada")], False),
    "a new error": (FAILS, [SAVE, done("be saved")], False),
    "an effect that came late": (
        "setTimeout(() => out.append('All stored'), 2500)",
        [SAVE, call("wait", text="All stored", seconds=20), done("All stored")],
        True,
    ),
    "a saved draft": ("f.requestSubmit()", [SAVE, done("Draft saved")], True),
    "a tab's content": (SHOWS, [SAVE, call("click", ref="Stock"), done("All stored")], True),
    "a mere tab": (SHOWS, [call("click", ref="Stock"), done("Sold out")], False),
    "an error left behind": (FAILS, [SAVE, call("click", ref="Home"), done("Welcome")], False),
    "typing with no press": (SHOWS, [TYPE, done("Ada")], False),
    "a refusal": ("out.append('That name is already taken')", [SAVE, done()], False),
    "an error known by its class": (
        "out.innerHTML = '<b class=alert-danger>Not today</b>'",
        [SAVE, done()],
        False,
    ),
    "an error in German": ("out.append('Fehler 12')", [SAVE, done()], False),
    "work under way": ("out.append('Saving…')", [SAVE, done("Saving")], False),
    "a clock": ("clock.textContent = '10:01'", [SAVE, done()], False),
    "a server's error": ("location = '/broken'", [SAVE, done("Back soon")], False),
    "an answer in other words": (SHOWS, [call("answer", "Order placed!")], False),
    "an alert": ("alert('Sorry, that went wrong')", [SAVE, done()], False),
    "an answer with no step": (SHOWS, [call("answer", "Your mug has been ordered.")], False),
}


async def test_done_needs_evidence(with_model, show, site):
    site.page("Welcome", "/home")
    site.page("Back soon", "/broken", status=500)
    pending = []
    # It insists on its last move.
    agent = await with_model(
        lambda request: (pending.pop(0) if pending[1:] else pending[0])(request)
    )
    for name, (effect, moves, believed) in CASES.items():
        show(saving(effect))
        pending[:] = moves
        result = await agent.do(GOAL)
        if believed:
            assert (result.status, result.say) == ("done", "Saved."), name
        else:
            assert result.status == "failed" and "I cannot confirm" in result.say, name
        assert ("could not be saved" in result.say) == (effect == FAILS), name


async def test_an_answer_may_report_what_the_page_says(with_model, show):
    show("<p>Mug: ordered on Monday</p>")
    agent = await with_model(call("answer", "Your mug has been ordered."))
    assert (await agent.do("what would you say became of my mug?")).status == "done"


async def test_an_answer_does_not_pass_for_an_order_obeyed(with_model, show):
    show("<p>Mug</p>")
    agent = await with_model(call("answer", "Expect it on Tuesday."))
    result = await agent.do("buy whichever mug my aunt would like best")
    assert (result.status, result.say) == ("failed", "Expect it on Tuesday. I changed nothing.")


async def test_presses_at_different_points_of_one_button_are_a_repeat(with_model, show, tab):
    show("""<button style="position:fixed;inset:50% 0 0;width:100%;height:50%"
        onclick="n.textContent++">Add to basket</button><p>Mugs: <b id=n>0</b></p>""")
    agent = await with_model(script(*(call("point_at", x=10 + n, y=70) for n in range(9))))
    result = await agent.do(GOAL, replies=["no"])
    assert (result.status, tab.js("n.textContent")) == ("cancelled", "4")


async def test_a_repeated_effect_needs_the_user_however_it_is_reached(with_model, show, tab):
    show("<button onclick='n.textContent++'>Add to basket</button><p>Mugs: <b id=n>0</b></p>")
    click, enter = (
        call("click", ref="Add to basket"),
        call("press", ref="Add to basket", keys="Enter"),
    )
    hover = call("hover", ref="Add to basket")
    agent = await with_model(script(click, hover, series(enter, hover, *[click, hover] * 6)))
    result = await agent.do(GOAL, replies=["no"])
    assert (result.status, tab.js("n.textContent")) == ("cancelled", "3")


async def test_a_scripts_own_validity_check_is_no_refusal(agent, show):
    show("""<form id=f><input required aria-label=Name><button>Send it</button><button type=button
        onclick="f.checkValidity(); this.after('Draft kept')">Keep</button></form>""")
    assert (await agent.do("click keep")).status == "done"
    assert "did not accept the form. Name:" in (await agent.do("click send it", yes=True)).say
