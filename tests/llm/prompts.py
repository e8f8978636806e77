from cdpagent.llm.base import Prompt, Tool, ToolCall

JPEG = b"\xff\xd8\xff\xe0 a picture"
SCHEMA = {"type": "object", "properties": {"ref": {"type": "integer"}}, "required": ["ref"]}
PROMPT = Prompt(
    system="You operate a browser.",
    tools=(Tool("click", "Clicks an element.", SCHEMA),),
    stable="[7] button Private page text",
    fresh="Press the button.",
)
CLICKED = (ToolCall("click", {"ref": 7}),)


def click(_request):
    return "click", {"ref": 7}
