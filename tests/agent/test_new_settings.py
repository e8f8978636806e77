"""Settings that change under a running task."""

from cdpagent.agent.user import ScriptedUser
from cdpagent.core.events import TaskStarted
from cdpagent.storage.settings import load_settings
from tests.standins.openai_chat import OpenAiStandIn

OPEN_QUESTION = "ponder whether this suits my grandmother"


async def test_a_task_ends_with_the_settings_it_began_with(runner, show, monkeypatch):
    show("<p>A scarf")
    with OpenAiStandIn(lambda _: ("answer", {"say": "It does."})) as server:
        monkeypatch.setenv("CDPAGENT_LLM_API_KEY", server.key)
        without = load_settings()
        with_model = load_settings(llm_base_url=f"{server.url}/v1", llm_model="stand-in")
        plain = await runner.run(OPEN_QUESTION, ScriptedUser())
        coming = [with_model, without]
        runner._bus.subscribe(
            lambda it: isinstance(it, TaskStarted) and runner.apply(coming.pop(0))
        )
        assert (await runner.run(OPEN_QUESTION, ScriptedUser())).say == plain.say
        assert (await runner.run(OPEN_QUESTION, ScriptedUser())).say == "It does."
