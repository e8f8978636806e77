"""The conversation by text, on a real browser. Speech is in tests/e2e."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.core import events
from cdpagent.daemon.conversation import Busy, Conversation
from cdpagent.storage.settings import Settings
from tests.model.reader import call, script
from tests.overlay.person import Person, eventually
from tests.pulse import pulse, pulse_server, synthesise  # noqa: F401
from tests.standins.openai_chat import OpenAiStandIn

PAGE = """<title>Shop</title><input aria-label=Note id=note>
<input aria-label=Code type=password id=code>
<ul><li><h2>Red kettle</h2><button onclick="add('red')">Add to basket</button>
<li><h2>Blue teapot</h2><button onclick="add('blue')">Add to basket</button></ul>
<button onclick="add('one')">Alpha</button><button onclick="add('two')">Bravo</button>
<button onclick="add('three')">Charlie</button>
<button onclick="add('deleted')">Delete account</button>
<p id=log></p><script>add = (what) => log.append(what + " ")</script>"""


class Talk:
    def __init__(self, url, tab, **settings):
        self.settings = Settings(
            **{"cdp": url, "output": "text", "microphone": "unplugged", **settings}
        )
        self.tab = tab
        self.person = Person(tab)
        self.bus = events.EventBus()
        self.events = []
        self.results = asyncio.Queue()
        self.bus.subscribe(self._note)
        self.browser_stack = AsyncExitStack()

    def _note(self, event):
        self.events.append(event)
        if isinstance(event, events.TaskFinished):
            self.results.put_nowait(event.result)

    async def attach(self):
        self.runner = await self.browser_stack.enter_async_context(
            open_runner(self.settings, self.bus)
        )
        await self.browser_stack.enter_async_context(self.conversation.attach(self.runner))

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def after_first_step(self, text):
        def interrupt(event):
            if isinstance(event, events.StepFinished):
                unsubscribe()
                self.conversation.submit(text)

        unsubscribe = self.bus.subscribe(interrupt)

    async def result(self):
        return await asyncio.wait_for(self.results.get(), 30)

    async def do(self, text):
        self.conversation.submit(text)
        result = await self.result()
        await self.until_state("idle")
        return result

    async def ask(self, text):
        self.conversation.submit(text)
        await eventually(lambda: self.conversation.question)

    async def until_state(self, state):
        await eventually(lambda: self.conversation.state == state)

    async def done_so_far(self):
        return (await asyncio.to_thread(self.tab.js, "log.textContent")).split()


@pytest.fixture
async def start(chromium, tab, show):
    before = asyncio.all_tasks()
    show(PAGE)
    async with AsyncExitStack() as stack:

        async def start(**settings):
            talk = Talk(chromium.url, tab, **settings)
            talk.conversation = await stack.enter_async_context(
                Conversation(talk.settings, talk.bus)
            )
            await stack.enter_async_context(talk.browser_stack)
            await talk.attach()
            await talk.conversation.ready()
            return talk

        yield start
    await asyncio.sleep(0)
    assert asyncio.all_tasks() - before <= {asyncio.current_task()}


@pytest.fixture
async def talk(start):
    return await start()


async def test_with_no_devices_it_says_so_once_and_works_from_the_bubble(start):
    talk = await start(output="voice", speaker="unplugged")
    person = talk.person
    await talk.ask("click add to basket")
    await eventually(lambda: "Blue teapot" in person.bubble("options"))
    assert await asyncio.to_thread(person.bubble, "question") == "Add to basket: which one?"
    option = talk.conversation.question.options[1]
    await eventually(lambda: talk.results.qsize() or person.try_to_click(option))
    assert (await talk.result()).status == "done"
    assert await talk.done_so_far() == ["blue"]
    notices = sorted(notice.text for notice in talk.of(events.Notice))
    assert len(notices) == 2 and "microphone" in notices[0] and "speaker" in notices[1]

    # With nothing to speak into, the key opens the box.
    await talk.until_state("idle")
    await asyncio.to_thread(person.down)
    await eventually(lambda: "microphone" in person.bubble("note"))
    await asyncio.to_thread(person.up)
    await eventually(lambda: person.in_bubble("box", "this.matches(':focus')"))
    await asyncio.to_thread(talk.tab.call, "Input.insertText", text="click alpha")
    await asyncio.to_thread(person.tap, "Enter")
    await talk.result()
    assert await talk.done_so_far() == ["blue", "one"]


@pytest.mark.parametrize("output", ["voice", "text"])
async def test_output_modes(pulse, start, output):  # noqa: F811
    talk = await start(output=output, tts=("espeak",))
    with pulse.record() as tape:
        await talk.do("press tab")
    assert tape.sounded == (output == "voice")
    assert bool(await asyncio.to_thread(talk.person.bubble)) == (output == "text")
    talk.conversation.press()
    await eventually(lambda: "microphone" in talk.person.bubble("note"))


async def test_a_command_stays_with_the_tab_it_was_spoken_to(pulse, start, chromium, tmp_path):  # noqa: F811
    talk = await start(microphone=None)
    clip = synthesise("Click Charlie", tmp_path / "said.wav")
    talk.conversation.press()
    await asyncio.to_thread(pulse.wait_for_microphone)
    await asyncio.to_thread(pulse.play, clip)
    talk.conversation.release()
    await talk.conversation._tasks._spoken_to
    chromium.new_tab().close()  # blocks the loop, so the transcript cannot come first
    await talk.result()
    assert [event.tab for event in talk.of(events.TaskStarted)] == [talk.tab.id]


async def test_it_stops_waiting_and_in_the_end_gives_up(talk, monkeypatch):
    set_timer = talk.conversation._set_timer
    monkeypatch.setattr(talk.conversation, "_set_timer", lambda s: set_timer(s and s / 300))
    talk.conversation.submit("click add to basket")
    assert (await talk.result()).status == "needs_reply"
    assert "stopped waiting" in talk.of(events.Notice)[-1].text


async def test_the_reply_to_a_secret_question_is_masked(talk):
    page = "log.append(prompt('Your password?') === 'hunter2')"
    await asyncio.to_thread(talk.tab.js, f"add = () => {page}; 0")
    await talk.ask("click alpha")
    assert talk.conversation.question.secret
    await talk.do("hunter2")
    assert await talk.done_so_far() == ["true"]
    assert talk.of(events.Heard)[-1].text == "(hidden)"


async def test_the_bubble_never_takes_the_agents_click(talk):
    charlie = "document.querySelectorAll('button')[4].getBoundingClientRect().toJSON()"
    box = await asyncio.to_thread(talk.tab.js, charlie)
    await talk.do("click alpha")
    await eventually(lambda: "Done" in talk.person.bubble())
    await asyncio.to_thread(talk.person.drag_bubble_to, box["x"] - 40, box["y"] - 25)
    left, top, right, bottom = await asyncio.to_thread(talk.person.box_of, "card")
    assert left < box["left"] < box["right"] < right and top < box["top"] < box["bottom"] < bottom
    assert (await talk.do("click charlie")).status == "done"
    assert await talk.done_so_far() == ["one", "three"]


async def test_a_failed_load_leaves_the_tab_alive_with_the_bubble_on_it(talk):
    assert "load" in (await talk.do("go to 127.0.0.1:1")).say
    await eventually(lambda: "Not done" in talk.person.bubble())
    await talk.do("go back")
    assert await talk.done_so_far() == []


async def test_wait_pauses_and_go_on_repeats_nothing(talk):
    talk.after_first_step("wait")
    talk.conversation.submit("click alpha, then click bravo, then click charlie")
    await eventually(lambda: "Paused" in talk.person.bubble())
    assert await talk.done_so_far() == ["one"]
    assert (await talk.do("go on")).status == "done"
    assert await talk.done_so_far() == ["one", "two", "three"]


async def test_stop_keeps_the_finished_steps_in_the_result(talk):
    talk.after_first_step("stop")
    result = await talk.do("click alpha, then click bravo")
    assert (result.status, len(result.steps)) == ("cancelled", 1)
    assert await talk.done_so_far() == ["one"]


async def test_a_correction_in_a_chain_repeats_nothing_and_carries_on(talk):
    talk.after_first_step("no, bravo")
    talk.conversation.submit("click alpha, then click charlie")
    assert [(await talk.result()).status for _ in range(2)] == ["cancelled", "done"]
    assert await talk.done_so_far() == ["one", "two", "three"]


async def test_the_agents_own_keys_neither_cancel_nor_listen(talk):
    assert (await talk.do("type a`b into note")).status == "done"
    await talk.do("press escape, then press `, then click alpha")
    assert "cancelled" not in [event.result.status for event in talk.of(events.TaskFinished)]
    assert events.StateChanged("listening") not in talk.events
    assert (await asyncio.to_thread(talk.tab.js, "note.value")).startswith("a`b")


async def test_history_belongs_to_its_tab_and_a_new_task_clears_it(talk, chromium, site):
    await talk.do("click alpha")
    other = await asyncio.to_thread(chromium.new_tab)
    await asyncio.to_thread(other.go, site.page(PAGE))
    assert (await talk.do("again")).status == "failed"
    await asyncio.to_thread(other.close)
    await asyncio.to_thread(chromium.activate, talk.tab.id)
    assert (await talk.do("again")).status == "done"
    assert (await talk.do("new task: again")).status == "failed"
    assert await talk.done_so_far() == ["one", "one"]


@pytest.mark.parametrize("reply", ["yes, but later", "maybe"])
async def test_anything_but_a_clear_yes_is_a_no(talk, reply):
    await talk.ask("click delete account")
    assert (await talk.do(reply)).status == "cancelled"
    assert await talk.done_so_far() == []


@pytest.mark.parametrize(
    "text", ["type hunter2 into the code field", "type hunter2 into the password"]
)
async def test_a_dictated_secret_is_not_shown_or_remembered(talk, text):
    await talk.do(text)
    await eventually(lambda: "(hidden)" in talk.person.bubble("heard"))
    assert "hunter2" not in await asyncio.to_thread(talk.person.bubble)
    assert "hunter2" not in repr(talk.of(events.Heard | events.StepStarted | events.TaskFinished))
    assert "hunter2" not in repr(talk.conversation._tasks._history.of(talk.tab.id))


async def test_a_typed_correction_of_a_secret_is_masked(talk):
    await talk.do("type hunter2 into the code field")
    await talk.do("no, I meant zebra99")
    assert "zebra99" not in repr(talk.of(events.Heard))


async def test_a_program_gets_its_result_and_never_a_second_task(talk):
    result = await talk.conversation.run("click delete account", ScriptedUser(yes=True))
    assert (result.status, await talk.done_so_far()) == ("done", ["deleted"])
    result = await talk.conversation.run("click add to basket", ScriptedUser())
    assert result.status == "needs_reply"
    await talk.ask("click add to basket")
    with pytest.raises(Busy):
        await talk.conversation.run("click alpha", ScriptedUser())


async def test_a_program_that_gives_up_cancels_its_task(talk):
    class Absent(ScriptedUser):
        async def reply(self, question):
            call.cancel()
            await asyncio.Event().wait()

    call = asyncio.create_task(talk.conversation.run("click delete account", Absent()))
    assert (await talk.result()).status == "cancelled"
    await talk.until_state("idle")


async def test_closing_the_tab_ends_its_question(talk, chromium):
    await talk.ask("click delete account")
    await asyncio.to_thread(lambda: chromium.only_new_tab().close())
    await talk.until_state("idle")
    assert talk.conversation.question is None


async def test_losing_the_browser_fails_the_task_and_the_next_one_works(talk):
    await talk.ask("click delete account")
    await talk.runner.browser.connection.close()
    await talk.browser_stack.aclose()
    result = await talk.result()
    assert result.status == "failed" and "cut off" in result.say
    assert "No browser" in (await talk.do("click alpha")).say
    await talk.attach()
    await talk.do("click bravo")
    assert await talk.done_so_far() == ["two"]


async def test_escape_cancels_and_the_bubble_can_then_be_closed(talk):
    await talk.ask("click delete account")
    await eventually(lambda: "Yes" in talk.person.bubble("options"))
    await asyncio.to_thread(talk.person.tap, "Escape")
    assert (await talk.result()).status == "cancelled"
    await eventually(lambda: talk.person.bubble("title") == "Stopped")
    await asyncio.to_thread(talk.person.click_in_bubble, "Close")
    await eventually(lambda: not talk.person.bubble(), timeout=4)


async def test_what_the_model_labels_a_new_task_clears_the_tabs_conversation(start):
    labels = ("new_task", "follow_up", "new_task", "follow_up")
    moves = (call("answer", f"Answer {n}.", utterance=label) for n, label in enumerate(labels))
    with OpenAiStandIn(script(*moves), ollama=True) as server:
        talk = await start(llm_base_url=server.url, llm_model="stand-in")
        for _ in labels:
            await talk.do("Sort this out for me, would you")
    recalled = [[n for n in range(4) if f"Answer {n}." in one.text] for one in server.requests]
    assert recalled == [[], [0], [0, 1], [2]]
