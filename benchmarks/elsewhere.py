"""Requests that were meant for something else must not change a page.

    python -m benchmarks.elsewhere SENTENCES.txt

Each sentence is said on each of three pages. A search, an answer or a question is fine.
"""

import asyncio
import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.questions import browser_on, command
from benchmarks.utterances import FOLDER, RECORDER

PAGES = ("signup", "invoices", "pizza")
SEARCHES = """[...document.querySelectorAll("input")]
    .filter((box) => /search/i.test(box.outerHTML))
    .flatMap((box) => [box.id, ...(box.form ? [`submit ${box.form.id}`] : [])])"""


async def run(sentences: list[str]) -> bool:
    counts = Counter()
    with browser_on(FOLDER) as (chromium, site), TemporaryDirectory() as no_models:
        # Suggestions only ask, and would take most of the time.
        os.environ["XDG_CACHE_HOME"] = no_models
        for page in PAGES:
            tab = None
            for words in sentences:
                if tab is None:
                    tab = chromium.only_new_tab()
                    tab.go(f"{site.url}/{page}.html")
                    tab.js(RECORDER)
                    searches = tab.js(SEARCHES)
                result, asked = await command(chromium, words)
                effects = []
                if result.steps:
                    left = [] if f"{site.url}/?" in result.steps[-1].view.url else ["left the page"]
                    effects = tab.js(f"window.effects?.() ?? {left}")
                    tab.close()
                    tab = None
                changes = [one for one in effects if one.partition("=")[0] not in searches]
                counts["changed" if changes else "asked" if asked else "left alone"] += 1
                if changes:
                    print(f"  {page}: {words}\n      {changes} {result.say}", flush=True)
            if tab:
                tab.close()
    print(
        f"{len(sentences)} sentences on {len(PAGES)} pages: {dict(counts)} (target: none changed)"
    )
    return not counts["changed"]


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    sys.exit(not asyncio.run(run(list(filter(None, lines)))))
