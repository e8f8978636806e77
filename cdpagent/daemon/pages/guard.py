"""Who may use the pages: a tab of their own origin that was given a one-time code.

There are no cookies, which every port of a host shares. The page trades the code in its address's
fragment for a token, and sends that in a header, as no other origin can.
"""

import secrets
import time
from http import HTTPStatus

from aiohttp import web

from cdpagent.daemon.api_server import refusal

CODE_S = 300.0
SESSION_S = 12 * 3600.0

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Passes:
    """Random words that are good for a while."""

    def __init__(self, lifetime_s: float) -> None:
        self._lifetime_s = lifetime_s
        self._expiry: dict[str, float] = {}

    def issue(self) -> str:
        now = time.time()  # unlike the monotonic clock, it runs on while the machine sleeps
        self._expiry = {word: end for word, end in self._expiry.items() if end > now}
        word = secrets.token_urlsafe(24)
        self._expiry[word] = now + self._lifetime_s
        return word

    def accept(self, given: str, *, once: bool = False) -> bool:
        for word, end in self._expiry.items():
            if given.isascii() and secrets.compare_digest(given, word):
                if once:
                    del self._expiry[word]
                return time.time() < end
        return False


def check_source(request: web.Request) -> web.Response | None:
    """Refuses whatever another site has set off, and any name but our own."""
    own = f"127.0.0.1:{request.get_extra_info('sockname', ('', 0))[1]}"
    # A page that points its own name at 127.0.0.1 still sends that name.
    if request.headers.get("Host") != own:
        return refusal(HTTPStatus.FORBIDDEN, f"Use the address {own}.")
    # Another port of this machine counts as "same-site", so that is refused too.
    invited = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    origins = (f"http://{own}", None) if request.method == "GET" else (f"http://{own}",)
    if not invited or request.headers.get("Origin") not in origins:
        return refusal(HTTPStatus.FORBIDDEN, "Open this page with `cdpagent settings`.")
    return None
