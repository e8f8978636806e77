"""Times browser-use on the open tab. Runs in browser-use's own environment.

Arguments: the debugging address, the id of the button to click, and the number of rounds.
"""

import asyncio
import json
import sys
import time

from browser_use import BrowserSession, Tools


async def main(cdp_url: str, button_id: str, rounds: int) -> None:
    session = BrowserSession(cdp_url=cdp_url, keep_alive=True)
    await session.start()
    tools = Tools()
    times: dict[str, list[float]] = {"observe": [], "click": []}
    for _ in range(rounds + 1):
        began = time.perf_counter()
        state = await session.get_browser_state_summary(include_screenshot=False)
        times["observe"].append(time.perf_counter() - began)
        nodes = state.dom_state.selector_map.items()
        index = next(i for i, node in nodes if node.attributes.get("id") == button_id)
        began = time.perf_counter()
        await tools.click(index=index, browser_session=session)
        await session.get_browser_state_summary(include_screenshot=False)
        times["click"].append(time.perf_counter() - began)
    await session.stop()
    print(json.dumps({name: seconds[1:] for name, seconds in times.items()}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
