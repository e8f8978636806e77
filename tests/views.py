"""Picking things out of a view."""


def named(view, name, role=None):
    """The one element with this name."""
    found = [one for one in view.elements if one.name == name and role in (None, one.role)]
    assert len(found) == 1, f"{len(found)} elements are named {name!r} in:\n{view.text}"
    return found[0]


async def ref(agent, name, role=None):
    """Observes the page, and gives the reference of the one element with this name."""
    return named(await agent.observe(), name, role).ref
