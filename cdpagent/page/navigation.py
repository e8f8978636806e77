"""Going places in one tab, and answering its dialogs."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from cdpagent.browser.print_preview import close_print_preview
from cdpagent.browser.tab import ANSWER_LIMIT_S, Tab
from cdpagent.cdp.errors import NoAnswer, TargetGone
from cdpagent.core.actions import AnswerDialog, Back, Forward, Navigate, Reload
from cdpagent.core.errors import BrowserError
from cdpagent.core.findings import Finding
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page
from cdpagent.page.settle import Watch, abandon_navigation
from cdpagent.page.snapshot import NAVIGATION_LIMIT_S, closed_to_us
from cdpagent.page.world import DocumentGone

_POPUP_ADDRESS_S = 2.0
_DOWNLOAD_S = 8.0
_HUNG_S = 0.3
_LOAD_ERRORS = {
    "ERR_NAME_NOT_RESOLVED": "there is no such site",
    "ERR_CONNECTION_REFUSED": "it refused the connection",
    "ERR_INTERNET_DISCONNECTED": "there is no network",
    "ERR_CONNECTION_TIMED_OUT": "it did not answer",
    "ERR_TOO_MANY_REDIRECTS": "it redirects in a loop",
}


def web_address(text: str) -> str:
    """The address with its scheme. Raises ActionFailed for anything but http and https."""
    url = text.strip()
    if not re.match(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", url, re.IGNORECASE):
        local = re.match(r"(localhost|[\d.]+|\[[\da-f:]+\])([:/]|$)", url, re.IGNORECASE)
        url = f"{'http' if local else 'https'}://{url}"
    with suppress(ValueError):
        parts = urlsplit(url)
        host = parts.hostname or ""
        if (
            parts.scheme in ("http", "https")
            and re.fullmatch(r"[^\s\\]+", host)
            and parts.port != 0
        ):
            return url
    raise ActionFailed("refused", f'I only open http and https addresses, not "{text[:80]}".')


def check_loaded(page: Page) -> None:
    """Raise ActionFailed if the page that the last action led to did not load."""
    seen = page.tab.happenings
    site = urlsplit(page.url).netloc or "the page"
    if seen.navigated and seen.http_status >= 400:
        raise ActionFailed("load_failed", f"{site} answered with error {seen.http_status}.")
    if seen.navigated and seen.load_error:
        code = seen.load_error.removeprefix("net::")
        raise ActionFailed(
            "load_failed", f"I could not load {site}: {_LOAD_ERRORS.get(code, code)}."
        )


async def finish_download(tab: Tab) -> None:
    """Wait for the file that the last action began to fetch. Raises ActionFailed if that fails."""
    if file := tab.happenings.download:
        await tab.until(lambda: file.state != "inProgress", _DOWNLOAD_S)
        if file.state == "canceled":
            raise ActionFailed("load_failed", Finding("download_failed", file.name))


async def _go(page: Page, method: str, **params: Any) -> None:
    """These calls work on a crashed or discarded tab too: they are the way out of one."""
    tab = page.tab
    session = await tab.listen()
    if tab.dialog is not None:
        tab.check()
    seen = tab.happenings
    for world in page.worlds:  # an app may answer within its document, and take its time
        if world.owner is None:
            with suppress(BrowserError):
                await world.call("beginWatch", False, timeout=_HUNG_S)
    try:
        reply = await session.send(method, NAVIGATION_LIMIT_S, **params)
    except NoAnswer:
        await abandon_navigation(tab)
    await tab.until(
        lambda: (
            tab.navigating
            or tab.dialog
            or seen.navigated
            or seen.moved_within_page
            or reply.get("errorText") == "net::ERR_ABORTED"
        ),
        ANSWER_LIMIT_S,
    )
    if error := reply.get("errorText"):
        seen.load_error = error
    await page.browser.refresh()
    await _settle(page)
    if tab.dialog is not None:
        tab.check()
    if not (seen.navigated or seen.moved_within_page or seen.download or reply.get("isDownload")):
        raise ActionFailed("no_effect", "The browser stayed on this page.")


async def _settle(page: Page) -> None:
    watch = Watch(page, None)
    try:
        await watch.settle()
    finally:
        watch.end()


async def navigate(page: Page, action: Navigate) -> Outcome:
    url = web_address(action.url)
    await _go(page, "Page.navigate", url=url)
    return Outcome(f"Went to {urlsplit(url).hostname}.")


async def travel(page: Page, action: Back | Forward) -> Outcome:
    session = await page.tab.connect()
    history = await session.send("Page.getNavigationHistory")
    index = history["currentIndex"] + (-1 if isinstance(action, Back) else 1)
    if not 0 <= index < len(history["entries"]):
        raise ActionFailed("not_found", f"There is no page to go {action.kind} to.")
    await _go(page, "Page.navigateToHistoryEntry", entryId=history["entries"][index]["id"])
    return Outcome(f"Went {action.kind}.")


async def reload(page: Page, _: Reload) -> Outcome:
    await _go(page, "Page.reload")
    return Outcome("Reloaded the page.")


async def answer_dialog(page: Page, action: AnswerDialog) -> Outcome:
    tab = page.tab
    if (dialog := tab.dialog) is None:
        raise ActionFailed("not_found", "The page has no dialog open.")
    if tab.print_preview:
        if not await close_print_preview(page.browser.connection, tab):
            raise ActionFailed("unavailable", Finding("preview_stuck"))
        return Outcome(Finding("preview_closed"))
    text = dialog.default if action.text is None else action.text
    await tab.session.send("Page.handleJavaScriptDialog", accept=action.accept, promptText=text)
    await tab.until(lambda: tab.dialog is not dialog, ANSWER_LIMIT_S)
    await _settle(page)
    return Outcome(f"{'Accepted' if action.accept else 'Dismissed'} the dialog.")


async def settle_popup(page: Page) -> None:
    """A new tab is blank at first, and its page began to load before we could listen."""
    tab = page.tab
    # It has no address at all until its server has answered, perhaps with a file.
    await tab.until(lambda: page.url, NAVIGATION_LIMIT_S)
    await tab.until(lambda: page.url != "about:blank", _POPUP_ADDRESS_S)
    with suppress(TargetGone, DocumentGone):  # a tab opened for a download closes again
        await _settle(page)
        if not (tab.closed or tab.dialog or closed_to_us(page, page.url)):
            status = await (await page.main_world()).call("httpStatus")
            if status >= 400:
                tab.happenings.http_status = status
                tab.happenings.visits[page.url] += 1
