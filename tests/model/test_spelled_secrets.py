"""A password that is spelled reaches its field, and never the model."""

import re

from tests.model.reader import call, ref, replies, script

PAGE = "<label>Password <input id=word type=password autofocus></label>"
GOAL = "Sort this out for me, would you"


async def test_a_spelled_reply_is_joined_for_the_model(show, tab, with_model):
    def types_the_reply(request):
        placeholder = re.search(r"\{\{.*\}\}", replies(request)[0])[0]
        return "type", {"ref": ref(request, "Password"), "text": placeholder, "say": "Typing."}

    show(PAGE)
    agent = await with_model(script(call("clarify", "What is your password?"), types_the_reply))
    await agent.do(GOAL, replies=["Spell capital tango, zulu, 7, bravo."], yes=True)
    assert tab.js("word.value") == "Tz7b"
    assert not [one for one in agent.model.requests if re.search("tango|Tz7b", one.text)]


async def test_spelling_is_not_handed_over_nor_remembered_for_a_model(show, tab, with_model):
    show(PAGE)
    agent = await with_model(script())
    for words in ("set the password to spell tango, banana", "spell zulu, banana", "spell zulu"):
        await agent.do(words)
    assert (tab.js("word.value"), agent.model.requests) == ("z", [])
    await agent.do(GOAL)
    assert not re.search("tango|zulu", agent.model.requests[0].text)
