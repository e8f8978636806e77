"""Planners and the gate read the true page. Nothing that leaves the process holds a secret."""

import gc

import pytest

from cdpagent import Click, Find, Type
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.view import Element, Text
from cdpagent.page import offload
from cdpagent.planners.base import Done
from tests.scripted_planner import HIT, run, run_with
from tests.views import named, ref


def reachable_text(value):
    """Every string that the value leads to, through parents too."""
    seen, pending, strings = set(), [value], []
    while pending:
        one = pending.pop()
        if isinstance(one, str):
            strings.append(one)
        elif id(one) not in seen and not isinstance(one, type):
            seen.add(id(one))
            pending += gc.get_referents(one)
    return "\n".join(strings)


@pytest.mark.parametrize("small_page", [offload.SMALL_PAGE_NODES, 0], ids=["at once", "in threads"])
async def test_a_note_that_holds_the_password_is_rewritten_whole(
    runner, show, tab, monkeypatch, small_page
):
    monkeypatch.setattr(offload, "SMALL_PAGE_NODES", small_page)
    show("""<title>summer</title><input type=password aria-label=Password>
        <textarea id=note aria-label=Note>our summer holiday plan oops</textarea>""")

    async def scratch(task):
        await task.act(Type(ref=named(task.view, "Password").ref, text="summer"), "Typing")
        note = named(task.view, "Note")
        step = await task.act(Type(ref=note.ref, text=note.value.removesuffix(" oops")), "Undoing")
        return Done(f"It reads {named(step.view, 'Note').value}")

    result = await run_with(runner, scratch)
    assert tab.js("note.value") == "our summer holiday plan"
    assert result.say == "It reads our (hidden) holiday plan"
    assert "summer" not in reachable_text([result, runner.events, await runner.observe()])


async def test_a_total_that_equals_the_card_code_is_seen_and_named(runner, show, tab):
    show(f"""<input aria-label=CVC oninput="echo.textContent = 'Code ' + value"><p id=echo></p>
        <p>Total: $499</p><button onclick="{HIT}">Confirm</button>""")

    def plan(view):
        return [Type(ref=named(view, "CVC").ref, text="499"), Click(ref=named(view, "Confirm").ref)]

    result = await run(runner, plan, ScriptedUser(["no"]))
    assert result.questions == ['Press "Confirm" on 127.0.0.1, for a total of $499?']
    assert "Code (hidden)" in result.steps[0].view.text
    assert tab.js("document.title") == ""


@pytest.mark.parametrize("lead", [190, 3990])
async def test_no_part_of_a_secret_survives_where_a_text_is_cut(agent, show, lead):
    secret = "zq" * 12
    show(f"""<input type=password aria-label=P oninput="echo.textContent = 'a'.repeat({lead}) + value">
        <p id=echo style="overflow-wrap: anywhere"></p>""")
    step = await agent.act(Type(ref=await ref(agent, "P"), text=secret))
    found = await agent.act(Find(text="a" * 20))
    assert step.changes.appeared and found.ok
    assert "zq" not in reachable_text([step, found, await agent.observe()])


async def test_a_step_tells_its_changes_as_values(agent, show, site):
    other = site.page("<title>Elsewhere</title><p>Here")
    show(f"""<button aria-expanded=false onclick="ariaExpanded = true; old.remove();
        this.after('Fresh'); alert('Hi')">More</button><p><button id=old>Old</button><a href={other}>Away</a>""")
    changes = (await agent.act(Click(ref=await ref(agent, "More")))).changes
    assert (changes.alerts, changes.lost) == (("Hi",), {"collapsed"})
    assert "expanded" in changes.gained
    assert [(type(one), one.text) for one in changes.appeared] == [(Text, "Fresh")]
    assert [(type(one), one.name) for one in changes.vanished] == [(Element, "Old")]
    changes = (await agent.act(Click(ref=await ref(agent, "Away")))).changes
    assert (changes.arrived, changes.new_tab, changes.appeared) == ("Elsewhere", False, ())
