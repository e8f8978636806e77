"""Gives a world what no script can see: click listeners and closed shadow roots.

DOMDebugger.getEventListeners is only ever called on an object of the page's own world, and never
with `pierce`. Reporting one world's listeners to another corrupts Chromium's wrapper tables
(seen in 156), and the tab crashes at a later garbage collection.
"""

import asyncio
from collections.abc import Sequence

from cdpagent.cdp.connection import Json
from cdpagent.cdp.errors import ProtocolError
from cdpagent.page.world import Remote, World

_CLICK_EVENTS = {
    "click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown", "pointerup",
    "touchstart", "mouseenter", "mouseover", "drop",
}  # fmt: skip
# Each new element costs a call, so a page with more gets the rest at its next observation.
_NEW_LISTENERS_LIMIT = 3000
_GROUP = "cdpagent-unseen"
_DOCUMENT = 0


async def reveal_listeners(world: World) -> None:
    """Those of the document, outside its shadow roots."""
    if world.document is None:
        own = await world.remote("document")
        node = (await world.send("DOM.describeNode", objectId=own.id))["node"]
        reply = await world.send("DOM.resolveNode", backendNodeId=node["backendNodeId"])
        world.document = Remote(reply["object"]["objectId"])
    if await _note_listeners(world, {_DOCUMENT: world.document}):
        await world.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)


async def reveal_shadow_roots(world: World) -> bool:
    """Look into the hosts that the last snapshot asked about. True if there is more to see."""
    hosts = await world.object(
        "takeHostsToProbe",
        objectGroup=_GROUP,
        serializationOptions={
            "serialization": "deep",
            "maxDepth": 2,
            "additionalParameters": {"maxNodeDepth": 0, "includeShadowTree": "none"},
        },
    )
    roots = {
        root["value"]["backendNodeId"]: root["value"]["mode"]
        for host in hosts["deepSerializedValue"].get("value", ())
        if (root := host.get("value", {}).get("shadowRoot"))
    }
    closed = [
        root for root, mode in roots.items() if mode == "closed" and root not in world.listening
    ]
    if found := await _resolve(world, closed, executionContextId=world.context_id):
        await world.call("noteClosedRoots", *found.values())
    listeners_changed = await _note_listeners(world, await _resolve(world, list(roots)))
    await world.send("Runtime.releaseObjectGroup", objectGroup=_GROUP)
    return bool(found) or listeners_changed


async def _note_listeners(world: World, scopes: dict[int, Remote]) -> bool:
    """Bring the world up to date on these trees. True if anything changed."""
    replies = await asyncio.gather(
        *(
            world.send("DOMDebugger.getEventListeners", objectId=scope.id, depth=-1)
            for scope in scopes.values()
        )
    )
    added: list[int] = []
    removed: list[int] = []
    known = {}
    for scope, reply in zip(scopes, replies, strict=True):
        world.heard.update(one["type"] for one in reply["listeners"])
        before, now = world.listening.get(scope, set()), _listening_nodes(reply)
        new = [node for node in now if node not in before][:_NEW_LISTENERS_LIMIT]
        added += new
        removed += before - now.keys()
        known[scope] = (before & now.keys()).union(new)
    if added or removed:
        found = await _resolve(world, added, executionContextId=world.context_id)
        await world.call("noteListeners", list(found), removed, *found.values())
    world.listening.update(known)
    return bool(added or removed)


def _listening_nodes(reply: Json) -> dict[int, None]:
    return dict.fromkeys(
        listener["backendNodeId"]
        for listener in reply["listeners"]
        if listener["type"] in _CLICK_EVENTS and "backendNodeId" in listener
    )


async def _resolve(world: World, nodes: Sequence[int], **where: int) -> dict[int, Remote]:
    """Into the page's own world, unless told `where`."""

    async def resolve(node: int) -> str | None:
        params: Json = {"backendNodeId": node, "objectGroup": _GROUP, **where}
        try:
            reply = await world.session.send("DOM.resolveNode", **params)
        except ProtocolError:  # removed meanwhile
            return None
        object_id: str | None = reply["object"].get("objectId")
        return object_id

    found = await asyncio.gather(*map(resolve, nodes))
    return {node: Remote(one) for node, one in zip(nodes, found, strict=True) if one}
