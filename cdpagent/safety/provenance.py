"""Where a model has been and what it was shown, and so what it may do without a yes."""

import re
from collections import deque
from collections.abc import Iterable
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit

from cdpagent.core import sites
from cdpagent.core.view import Element, View
from cdpagent.safety.data_flow import Crossing, DataFlow
from cdpagent.safety.labels import read_control
from cdpagent.safety.meaning import Sense
from cdpagent.safety.presses import assess_press
from cdpagent.safety.risk import Risk

_ADDRESS = re.compile(r"https?://[^\s<>\"'()\[\]]+")
_MARKDOWN_LINK = re.compile(r"\]\((https?://[^\s)]+)\)")
_COMMON_SUBDOMAIN = re.compile(
    r"(www|m|[a-z]{2}|app|blog|calendar|docs|drive|help|mail|maps|music|news|shop|store|support)\."
)
_TEXTS_KEPT, _WRITTEN_KEPT, _ADDRESSES_KEPT = 30, 200_000, 50_000


class Provenance:
    def __init__(self, *, chooses_sites: bool = False) -> None:
        self.flow = DataFlow(chooses_sites=chooses_sites)
        self.copied = ("", "")  # the address and the text of what the model put on the clipboard
        self._shown: deque[str] = deque(maxlen=_TEXTS_KEPT)
        self._visited: dict[str, str] = {}  # an address on each site that the model has read
        self._given: set[str] = set()  # addresses that someone else wrote
        self._written = ""  # by the model; a page may echo it, as text or as a link
        # The labels of links that act, by their address and then by its parameters.
        self._acting_links: dict[str, dict[frozenset[tuple[str, str]], str]] = {}
        self._assessed: set[tuple[str, int, str]] = set()
        self._noted: View | None = None
        self._agreed: set[str] = set()
        self._private: dict[str, bool] = {}

    def note_visit(self, url: str) -> None:
        if site := sites.site_of(url):
            self._visited.setdefault(site, url)
            self._given.add(_bare(url))

    def note_view(self, view: View) -> None:
        if view is self._noted:
            return
        self._noted = view
        self.note_visit(view.url)
        self.flow.note_view(view)
        self._give(element.attributes.get("href", "") for element in view.elements)
        self.note_text(view.text)
        self._note_links(view.elements, view)

    def note_read(self, view: View) -> None:
        """A whole page, of whose many links only those with a risk word are weighed."""
        self.flow.note_view(view)
        links = (one for one in view.elements if "href" in one.attributes)
        self._note_links((one for one in links if read_control(one).sense is Sense.COMMITS), view)

    def _note_links(self, links: Iterable[Element], view: View) -> None:
        for link in links:
            address = link.attributes.get("href", "#")
            if "#" in address or (address, link.ref, link.name) in self._assessed:
                continue
            self._assessed.add((address, link.ref, link.name))
            if (press := assess_press(link, view)).risk is Risk.COMMITS:
                page, parameters = _parted(address)
                self._acting_links.setdefault(page, {})[parameters] = press.label

    def note_written(self, text: str) -> None:
        self._written = (self._written + unquote_plus(text).casefold())[-_WRITTEN_KEPT:]

    def note_shown(self, text: str) -> None:
        """The model was given this, or wrote it."""
        if text:
            self._shown.append(text)

    def has_seen(self, text: str) -> bool:
        """Whether the model was given all of it, as it stands or as a field's quoted value."""
        wanted = _letters(text)
        return any(wanted in _letters(one) for one in reversed(self._shown))

    def is_models_own(self, url: str) -> bool:
        return (
            _bare(url) not in self._given and _bare(unquote_plus(url)).casefold() in self._written
        )

    def acting_link_to(self, url: str) -> str | None:
        """The label of a link to this address that pays, deletes or the like.

        A parameter or a fragment more does not make it another.
        """
        page, parameters = _parted(url)
        links = self._acting_links.get(page, {}).items()
        return next(
            (label for own, label in links if own == parameters or (own and own < parameters)), None
        )

    def note_text(self, text: str) -> None:
        """A written address with a query may be a form for the model to fill in, so it is not."""
        self._give(_MARKDOWN_LINK.findall(text))
        self._give(one.rstrip(".,;:") for one in _ADDRESS.findall(text) if "?" not in one)

    def note_words(self, words: str) -> None:
        self.flow.note_words(words)
        self._give(word.strip("\"“”'(),;").rstrip(".?!") for word in words.split())

    def agree_to_private(self, url: str) -> None:
        self._agreed.add(sites.site_of(url))

    def data_in(self, url: str) -> tuple[str, Crossing] | None:
        """The part of a model-composed address that could carry data from another site."""
        site = sites.site_of(url)
        if _bare(url) in self._given:
            return None
        parts = urlsplit(url)
        user = parts.netloc.rpartition("@")[0]
        subdomain = "" if ":" in site else sites.host_of(url).removesuffix(site)
        carried = (
            user,
            "" if _COMMON_SUBDOMAIN.fullmatch(subdomain) else subdomain.rstrip("."),
            parts.path.strip("/"),
            parts.query,
            parts.fragment,
        )
        if data := unquote(" ".join(filter(None, carried))):
            return (data, found) if (found := self.flow.crossing(url, data)) else None
        found = self.flow.holds_identifier(site, least=3) if ":" not in site else None
        return (site, found) if found else None

    async def enters_private(self, url: str, here: str) -> bool:
        """Whether a model that has read a public site would reach a private one, unagreed."""
        site = sites.site_of(url)
        if site in self._agreed or _origin(url) == _origin(here) or not await self._is_private(url):
            return False
        for visited in tuple(self._visited.values()):
            if not await self._is_private(visited):
                return True
        return False

    async def _is_private(self, url: str) -> bool:
        if not url.startswith("http"):
            return url.startswith("file:")
        host = sites.host_of(url)
        if host not in self._private:
            self._private[host] = bool(await sites.is_private(url))
        return self._private[host]

    def _give(self, urls: Iterable[str]) -> None:
        if len(self._given) + len(self._assessed) > _ADDRESSES_KEPT:  # a session may last weeks
            self._assessed.clear()
            self._given.clear()
        self._given.update([_bare(url) for url in set(urls) if not self.is_models_own(url)])


def _letters(text: str) -> str:
    return re.sub(r"\\+[nrt]?|\s", "", text)


def _bare(url: str) -> str:
    return re.sub(r"^(https?://)?(www\.)?", "", url).rstrip("/")


def _parted(url: str) -> tuple[str, frozenset[tuple[str, str]]]:
    page, _, query = url.partition("#")[0].partition("?")
    return unquote(_bare(page)), frozenset(parse_qsl(query, keep_blank_values=True))


def _origin(url: str) -> tuple[bool, str, int | None]:
    return url.startswith("file:"), sites.host_of(url), sites.port_of(url)
