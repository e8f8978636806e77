"""Reading a model's reply, and choosing what of a long text it gets."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdpagent import Click, Type
from cdpagent.llm.base import Reply, ToolCall
from cdpagent.planners.model.decision import Malformed, decide
from cdpagent.planners.model.relevance import most_relevant
from cdpagent.planners.model.tools import MOVES, tools

CLICK = '{"name": "click", "arguments": {"ref": 3, "say": "A } in {it."}}'


@pytest.mark.parametrize(
    "text",
    [
        CLICK,
        f"Here you go:\n```json\n{CLICK}\n```",
        f"I think {{this}} is right: {CLICK} and so on {{",
        f'The steps [in order]: [{CLICK}, {{"done": "All done."}}]',
        f"<tool_call>{CLICK}</tool_call>",
        '{"action": "click", "ref": "[3]", "reason": "It fits."}',
        '{"action": {"type": "Click", "ref": 3}, "done": true}',
        '{"actions": [{"kind": "click", "ref": 3}], "answer": "Clicked."}',
        '{"click": {"ref": 3}}',
        '{"type": "function", "function": {"name": "click", "arguments": "{\\"ref\\": 3}"}}',
    ],
)
def test_a_call_is_found_in_prose(text):
    assert decide(Reply(text)).move == Click(ref=3)


@pytest.mark.parametrize(
    ("fields", "kind", "say"),
    [
        (
            {"question": "Which?", "options": ["A", "B"], "action": "click", "ref": 3},
            "offer",
            "Which?",
        ),
        ({"suggestion": "Try B?", "question": "Well?"}, "suggest", "Try B?"),
        ({"question": "Sure?", "action": "click", "ref": 3}, "clarify", "Sure?"),
        ({"action": "select", "ref": 3, "options": ["A", "B"]}, "select", ""),
        ({"action": "clarify", "question": "Who?"}, "clarify", "Who?"),
        ({"give_up": True, "reason": "Sold out.", "done": True}, "give_up", "Sold out."),
        ({"answer": "Four.", "done": True}, "answer", "Four."),
        ({"action": "answer", "text": "Four."}, "answer", "Four."),
        ({"done": True, "summary": "Added."}, "done", "Added."),
    ],
)
def test_fields_are_classified_in_a_fixed_priority(fields, kind, say):
    decision = decide(Reply(json.dumps(fields)))
    assert (decision.move.kind, decision.say) == (kind, say)


@pytest.mark.parametrize(
    "reply",
    [
        Reply("I have clicked it."),
        Reply('{"question": "Sure?", "then": {"action": "click", "ref": 3}'),
        Reply('{"question": "Sure?", "then": [{"action": "click", "ref": 3}]'),
        Reply('{"done": false, "say": "Not yet."}'),
        Reply(calls=(ToolCall("click", {"ref": 3}),), broken=True),
        Reply(calls=(ToolCall("click", {"ref": True}),)),
        Reply(calls=(ToolCall("click", {"x": 10, "y": 10}),)),
        Reply(calls=(ToolCall("click", '{"ref": 3'),)),
        Reply(calls=(ToolCall("evaluate", {"script": "1"}),)),
        Reply(calls=(ToolCall("answer_dialog", {"accept": True}),)),
        Reply(calls=(ToolCall("done", {}),)),
    ],
)
def test_anything_doubtful_is_malformed(reply):
    with pytest.raises(Malformed):
        decide(reply)


def test_only_the_first_call_counts():
    typing = ToolCall("type", {"ref": 3, "text": 42, "submit": None, "utterance": "Follow-up"})
    decision = decide(Reply(calls=(typing, ToolCall("done", {"say": "Done."}))))
    assert (decision.move, decision.utterance) == (Type(ref=3, text="42"), "follow_up")


KEYS = st.sampled_from([*MOVES, "action", "name", "arguments", "ref", "options", "question", "say"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@given(VALUES, st.text(max_size=10))
def test_any_reply_is_a_move_or_malformed(value, before):
    try:
        move = decide(Reply(before + json.dumps(value))).move
    except Malformed as fault:
        assert str(fault).endswith(".")
    else:
        assert move.kind in MOVES


def test_tool_schemas_keep_to_what_every_provider_reads():
    for tool in tools(sight=True):
        assert set(tool.schema) == {"type", "properties", "required"}
        assert all("type" in one for one in tool.schema["properties"].values())
        assert "say" in tool.schema["required"] and tool.description


@given(st.text("ab #|\n", max_size=3000), st.integers(0, 800))
def test_a_reading_keeps_to_its_budget(text, limit):
    assert len(most_relevant(text, "a b", limit)) <= limit


def test_a_row_of_a_long_table_keeps_its_header():
    rows = [f"| Town {number} | {number} |" for number in range(900)]
    rows[700] = "| Lighthouse Bay | 12 |"
    table = "\n".join(["| Place | Ferries |", "| --- | --- |", *rows])
    chosen = most_relevant(table, "how many ferries go to the lighthouse?", 1500)
    assert "| Place | Ferries |" in chosen and "Lighthouse Bay" in chosen
