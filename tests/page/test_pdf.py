"""PDFs in the browser's own viewer."""

import base64
import io
import json

from PIL import Image

from tests.chromium import Judge, until

PDF = {"Content-Type": "application/pdf", "Cache-Control": "no-store"}
FILLER = "<p>" + "These terms apply to every member of the club. " * 12
PAGES = [
    "Welcome to the rowing club.",
    "Boats are kept in the shed.",
    "The yearly fee is 40 pounds.",
]


def pages_scrolled(chromium):
    """How far down the viewer is, in pages, as the frame that draws them has it."""
    frames = [one for one in json.loads(chromium._request("list")) if one["type"] == "iframe"]
    judge = Judge(next(one for one in frames if one["url"].startswith("http")))
    try:
        return judge.js(
            f"Math.round(scrollY / document.documentElement.scrollHeight * {len(PAGES)})"
        )
    finally:
        judge.close()


async def test_a_pdf_behind_a_login_is_read_turned_and_searched(chromium, agent, site, show, tab):
    show("".join(f"<p style='break-before: page'>{text}{FILLER}" for text in PAGES))
    file = base64.b64decode(tab.call("Page.printToPDF")["data"])
    site.routes["/terms.pdf"] = lambda handler: (
        handler.reply(file, 200, PDF)
        if "member=1" in handler.headers.get("Cookie", "")
        else handler.reply(b"", 403)
    )
    tab.js("document.cookie = 'member=1; path=/terms.pdf; samesite=strict'")
    tab.go(f"{site.url}/terms.pdf")
    assert PAGES[0] in (await agent.do("read this page")).say
    assert (await agent.do("go to page 3")).say == "Showing page 3 of 3."
    until(lambda: pages_scrolled(chromium) == 2)
    assert (await agent.do("find shed on this page")).status == "done"
    until(lambda: pages_scrolled(chromium) == 1)
    assert "40 pounds" in (await agent.do("what is the yearly fee?")).say
    assert (await agent.do("scroll to the top")).status == "done"
    until(lambda: pages_scrolled(chromium) == 0)
    assert (await agent.do("go to page 9")).status == "failed"


async def test_a_scan_says_that_it_has_no_text(agent, site, tab):
    Image.new("RGB", (600, 800), "white").save(scan := io.BytesIO(), "PDF")
    site.routes["/scan.pdf"] = lambda handler: handler.reply(scan.getvalue(), 200, PDF)
    tab.go(f"{site.url}/scan.pdf")
    result = await agent.do("read this page")
    assert (result.status, "has no text" in result.say) == ("failed", True)
