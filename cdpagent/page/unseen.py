"""Gives a world what no script can see: click listeners and closed shadow roots."""

import asyncio
from collections.abc import Sequence

from cdpagent.cdp.errors import ProtocolError
from cdpagent.page.world import Remote, World

_CLICK_EVENTS = {"click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown"}
# Each new element costs a call, so a page with more gets the rest at its next observation.
_NEW_LISTENERS_LIMIT = 3000
_GROUP = "cdpagent-unseen"


async def reveal_listeners(world: World) -> None:
    assert world.document is not None
    reply = await world.send(
        "DOMDebugger.getEventListeners", objectId=world.document.id, depth=-1, pierce=True
    )
    nodes = dict.fromkeys(
        listener["backendNodeId"]
        for listener in reply["listeners"]
        if listener["type"] in _CLICK_EVENTS and "backendNodeId" in listener
    )
    added = [node for node in nodes if node not in world.listening][:_NEW_LISTENERS_LIMIT]
    removed = world.listening - nodes.keys()
    if added or removed:
        found = await _resolve(world, added)
        await world.call("noteListeners", list(found), list(removed), *found.values())
        world.listening = (world.listening - removed).union(added)
        await world.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)


async def reveal_closed_roots(world: World) -> bool:
    """Probe the hosts that the last snapshot suspected, all in one call. True if any had a root."""
    hosts = await world.object(
        "takeHostsToProbe",
        objectGroup=_GROUP,
        serializationOptions={
            "serialization": "deep",
            "maxDepth": 2,
            "additionalParameters": {"maxNodeDepth": 0, "includeShadowTree": "none"},
        },
    )
    roots = [
        root["value"]["backendNodeId"]
        for host in hosts["deepSerializedValue"].get("value", ())
        if (root := host.get("value", {}).get("shadowRoot"))
    ]
    found = await _resolve(world, roots)
    if found:
        await world.call("noteClosedRoots", *found.values())
    await world.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)
    return bool(found)


async def _resolve(world: World, nodes: Sequence[int]) -> dict[int, Remote]:
    async def resolve(node: int) -> str | None:
        try:
            reply = await world.session.send(
                "DOM.resolveNode",
                backendNodeId=node,
                executionContextId=world.context_id,
                objectGroup=_GROUP,
            )
        except ProtocolError:  # removed meanwhile, or in another frame
            return None
        object_id: str | None = reply["object"].get("objectId")
        return object_id

    found = await asyncio.gather(*map(resolve, nodes))
    return {node: Remote(one) for node, one in zip(nodes, found, strict=True) if one}
