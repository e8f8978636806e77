"""What an address says about where it leads: its site, and whether that is on a private network."""

import asyncio
import functools
import ipaddress
import re
import socket
from collections.abc import Collection, Iterable
from contextlib import suppress
from unicodedata import category
from urllib.parse import unquote, urlsplit

from publicsuffixlist import PublicSuffixList

# The settings and history pages are served under this path, so that every process knows them.
OWN_PATH = "/cdpagent-settings/"

_IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_LOOKUP_LIMIT_S = 2.0


def host_of(url: str) -> str:
    """The host as a browser would read it, or "" if there is none."""
    try:
        # Browsers take a backslash for a slash, so "a.example\@b.example" leads to a.example.
        host = unquote(urlsplit(url.replace("\\", "/")).hostname or "")
        host = host.encode("idna").decode().lower().rstrip(".")
    except ValueError:
        return ""
    return str(_ip_address(host) or host)


def port_of(url: str) -> int | None:
    with suppress(ValueError):
        parts = urlsplit(url.replace("\\", "/"))
        return parts.port or _DEFAULT_PORTS.get(parts.scheme)
    return None


def site_of(url: str) -> str:
    """The domain that one owner registered. On a local address, each port is a site of its own."""
    host = host_of(url)
    if host and (_ip_address(host) or looks_private(url)):
        return f"{f'[{host}]' if ':' in host else host}:{port_of(url)}"
    return _suffixes().privatesuffix(host) or host


def site_pattern(text: str) -> str:
    """A site as people write it, as `host` or `host:port`. Raises ValueError for anything else."""
    text = text.strip().strip("\"'“”‘’«»,; ")
    url = text if "://" in text else "//" + text.removeprefix("*.")
    try:
        host, written, port = host_of(url), urlsplit(url).netloc, urlsplit(url).port
    except ValueError:
        host, written, port = "", "", None
    # Any sign would pass once it is encoded for the name servers.
    has_sign = any(not one.isascii() and category(one)[0] in "PZ" for one in written)
    if has_sign or not (_ip_address(host) or re.fullmatch(r"[\w-]+(\.[\w-]+)*", host)):
        raise ValueError("name a site, such as example.com")
    host = f"[{host}]" if ":" in host else host.removeprefix("www.")
    return host if port is None else f"{host}:{port}"


def covers(patterns: Iterable[str], url: str) -> bool:
    """Whether the address is on one of these sites, or on a subdomain of one."""
    host, port = host_of(url), port_of(url)
    return any(
        f".{host}".endswith(f".{host_of(f'//{one}')}") and port_of(f"//{one}") in (None, port)
        for one in patterns
    )


def denies(patterns: Collection[str], url: str) -> bool:
    """Like `covers`, but a bare name such as "example" means that name under any ending too."""
    site = _suffixes().privatesuffix(host_of(url)) or ""
    return covers(patterns, url) or site.partition(".")[0] in patterns


def looks_private(url: str) -> bool:
    """Whether the address alone shows it to be loopback, private or link-local."""
    host = host_of(url)
    if address := _ip_address(host):
        return not address.is_global
    return bool(host) and ("." not in host or host.endswith(_LOCAL_ENDINGS))


async def is_private(url: str) -> bool | None:
    """Like `looks_private`, but also looks the name up. None if it has no address here."""
    if looks_private(url):
        return True
    host = host_of(url)
    if _ip_address(host):
        return False
    found = [_ip_address(one) for one in await resolve(host)] if host else []
    return any(one is None or not one.is_global for one in found) if found else None


async def resolve(host: str) -> list[str]:
    try:
        async with asyncio.timeout(_LOOKUP_LIMIT_S):
            found = await asyncio.get_running_loop().getaddrinfo(host, None)
    except (OSError, ValueError):
        return []
    return [str(address[0]) for *_, address in found]


def is_own_page(url: str) -> bool:
    """Whether this is cdpagent's settings or history page."""
    if not looks_private(url):
        return False
    return OWN_PATH.strip("/") in unquote(urlsplit(url).path).replace("\\", "/").split("/")


def _ip_address(host: str) -> _IpAddress | None:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return getattr(address, "ipv4_mapped", None) or address
    # Browsers read "0x7f.1" and "2130706433" as addresses too.
    if re.fullmatch(r"((0x[\da-f]*|\d+)\.){0,3}(0x[\da-f]*|\d+)", host):
        with suppress(OSError):
            return ipaddress.IPv4Address(socket.inet_aton(re.sub(r"0x(?![\da-f])", "0", host)))
    return None


@functools.cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
