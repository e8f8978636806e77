"""How a stand-in model reads a request. It knows nothing else of the page."""

import re


def section(request, title):
    found = re.search(rf"^## {title}.*\n((?:(?!## [A-Z]|</untrusted>$).*\n?)*)", request.text, re.M)
    return found[1] if found else ""


def snapshot(request):
    return request.text.partition("## Snapshot of the page\n")[2].partition("</untrusted>")[0]


def ref(request, name):
    found = re.findall(rf'\[(\d+)\] \w+ "{re.escape(name)}"', snapshot(request))
    assert found, f"nothing is named {name!r} in:\n{request.text}"
    return int(found[0])


def replies(request):
    return re.findall(r"^The user replied: (.*)", request.text, re.M)


def call(tool, say="Working.", **arguments):
    """A move. Each of its `ref` and `to` is a control's name, looked up in the request."""

    def move(request):
        named = {key: ref(request, arguments[key]) for key in ("ref", "to") if key in arguments}
        return tool, {**arguments, **named, "say": say}

    return move


def series(*moves, say="Working."):
    """These moves as the list of one call."""

    def move(request):
        made = [one(request) for one in moves]
        return "act", {"actions": [{"kind": kind, **rest} for kind, rest in made], "say": say}

    return move


def script(*moves):
    """Makes these moves in turn, whatever comes of them, and then gives up."""
    pending = list(moves)

    def brain(request):
        move = pending.pop(0) if pending else call("give_up", "No more moves.")
        return move(request) if callable(move) else move

    return brain
