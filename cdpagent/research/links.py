"""Which links to follow: a search page's results, and a crawl's next pages."""

import base64
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, quote_plus, unquote, urlsplit

from cdpagent.core.sites import host_of, site_of
from cdpagent.core.view import HIDDEN, Block, Element, Text
from cdpagent.language.ranking import rank
from cdpagent.research.addresses import acts, carries_secret, may_act

_FURNITURE = {"navigation", "banner", "contentinfo", "complementary", "search", "menu", "dialog"}
_ADVERT = re.compile(r"ads?|advert(isement)?|sponsored( results?| links?)?", re.IGNORECASE)
_TRACKING = re.compile(r"(utm_\w+|\w*clid|msclkid|srsltid)=")
_NOT_A_PAGE = re.compile(
    r"\.(zip|gz|tar|7z|rar|exe|dmg|msi|deb|apk|iso|jpe?g|png|gif|webp|svg|mp[34]|mov|webm)$",
    re.IGNORECASE,
)
_RESULTS_PER_SITE = 2
_MOST_LINKS = 2000


@dataclass(frozen=True, slots=True)
class Link:
    """A link that is `aside` is in the page's furniture, or in an advert."""

    url: str
    label: str = ""
    aside: bool = False
    titles: bool = False


def links_in(root: Block) -> tuple[Link, ...]:
    adverts = {
        _card(node.parent)
        for node in root.walk()
        if isinstance(node, Text) and _ADVERT.fullmatch(node.text.strip())
    }
    links = (_link(one, adverts) for one in root.elements if is_web(one.attributes.get("href", "")))
    return tuple(links)[:_MOST_LINKS]


def is_web(url: str) -> bool:
    is_whole = HIDDEN not in url and "\\" not in url
    return is_whole and url.startswith(("http://", "https://")) and bool(host_of(url))


def search_address(template: str, query: str) -> str:
    """Engines take "!word" and "\\word" as orders to go straight to another site."""
    words = (re.sub(r"^(\W*[!\\])+|!+$", "", word) for word in query.split())
    return template.replace("{query}", quote_plus(" ".join(filter(None, words))))


def search_results(engine_url: str, links: Iterable[Link], query: str) -> list[str]:
    """The addresses that a page of results offers, the likeliest first."""
    engine = site_of(engine_url)
    offered = [
        replace(link, url=_unwrapped(link.url)) if site_of(link.url) == engine else link
        for link in links
        if not link.aside
    ]
    matches = rank(query, [f"{link.label} {link.url}" for link in offered])
    ranks: dict[str, int] = {}
    for link, match in zip(offered, matches, strict=True):
        leaves = site_of(link.url) != engine
        # A link that stays with the engine is one of its controls, unless it is a result's title.
        if (leaves or link.titles) and not _searches(link.url, engine_url) and not acts(link.url):
            url = plain(link.url)
            ranks[url] = max(ranks.get(url, 0), 2 * link.titles + 2 * bool(match) + leaves)
    taken: Counter[str] = Counter()
    first: list[str] = []
    later: list[str] = []
    for url in sorted(ranks, key=lambda url: -ranks[url]):
        taken[site_of(url)] += 1
        # Neither a title nor about the query: worth reading only if there is nothing else.
        if ranks[url] > 1 or max(ranks.values()) <= 1:
            (first if taken[site_of(url)] <= _RESULTS_PER_SITE else later).append(url)
    return first + later


def next_pages(start_url: str, links: Sequence[Link], about: str) -> list[str]:
    """The links within a site that seem only to lead somewhere, the best first."""
    site = site_of(start_url)
    matches = rank(about, [f"{link.label} {unquote(urlsplit(link.url).path)}" for link in links])
    scores: dict[str, float] = {}
    unsafe = set()
    for link, match in zip(links, matches, strict=True):
        url = plain(link.url)
        path = urlsplit(url).path
        if site_of(url) != site or _NOT_A_PAGE.search(path):
            continue
        if may_act(url, link.label) or carries_secret(url):
            unsafe.add(url)
        score = match + 0.25 * (not link.aside)
        scores[url] = max(scores.get(url, 0), score)
    return sorted((url for url in scores if url not in unsafe), key=lambda url: -scores[url])


def plain(url: str) -> str:
    """Without what only tracks the click or names a place in the page. "#/" starts a route."""
    parts = urlsplit(url)
    query = "&".join(one for one in parts.query.split("&") if not _TRACKING.match(one))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return parts._replace(path=parts.path or "/", query=query, fragment=route).geturl()


def _link(element: Element, adverts: set[Block | None]) -> Link:
    around = list(element.ancestors())
    return Link(
        element.attributes["href"],
        element.name,
        aside=any(block.kind in _FURNITURE or block in adverts for block in around),
        titles=any(block.kind == "heading" for block in around),
    )


def _card(block: Block | None) -> Block | None:
    while block is not None and block.kind != "item":
        block = block.parent
    return block


def _unwrapped(url: str) -> str:
    """Engines count clicks through an address of their own, which holds the real one."""
    for _, value in parse_qsl(urlsplit(url).query):
        if encoded := re.search(r"aHR0c[\w-]+", value):  # "http" in Base64
            with suppress(ValueError):
                value = base64.urlsafe_b64decode(encoded[0] + "==").decode()
        if is_web(value):
            return value
    return url


def _searches(url: str, engine_url: str) -> bool:
    return urlsplit(url)[:3] == urlsplit(engine_url)[:3]
