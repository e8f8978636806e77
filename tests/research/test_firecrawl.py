"""Firecrawl's real SDK against a stand-in. Names resolve only in the `dns` fixture."""

import asyncio
import threading

import pytest

from cdpagent.research import firecrawl_client, researcher
from cdpagent.research.firecrawl_client import Firecrawl, check_firecrawl
from cdpagent.storage.settings import Settings
from tests.overlay.person import eventually
from tests.standins.firecrawl import FirecrawlStandIn

SHOP = "https://shop.example/cable"
PAGES = {
    SHOP: "# Cable\n$4 [Delivery](https://shop.example/delivery) [Log out](https://shop.example/x)",
    "https://shop.example/delivery": "# Delivery\n$2",
    "https://other.example/": "# Other\n$5",
    "https://forbidden.example/": "# Forbidden",
}


@pytest.fixture
def service(monkeypatch, dns):
    for name in ("shop.example", "other.example", "forbidden.example", "public.test"):
        dns[name] = "93.184.216.34"
    dns["wiki.example"] = "10.0.0.7"
    with FirecrawlStandIn(PAGES) as service:
        for name, value in service.env.items():
            monkeypatch.setenv(name, value)
        yield service
    assert service.broken_rules == []


async def test_it_searches_crawls_and_extracts(desk, service):
    service.results = [
        "https://forbidden.example/",
        "https://other.example/",
        "https://other.example/on",
    ]
    service.redirects["https://other.example/on"] = "https://forbidden.example/"
    found = await desk.research(
        desk.researcher(research="firecrawl"), query="cable", urls=[SHOP], crawl=5, extract="price"
    )
    assert {it.title: it.text.splitlines()[0] for it in found.sources} == {
        "Cable": 'Extracted: {"prices": ["$4"]}',
        "Delivery": 'Extracted: {"prices": ["$2"]}',
        "Other": 'Extracted: {"prices": ["$5"]}',
    }
    [failure] = found.failures
    assert "forbidden.example that I may not open" in failure
    scrapes = [it for it in service.requests if "url" in it]
    assert len(scrapes) == 4
    assert {(it["maxAge"], it["storeInCache"]) for it in scrapes} == {(0, False)}


async def test_tabs_read_what_it_cannot_may_not_or_was_not_chosen_for(desk, service, site):
    site.page("From the tab", "/plain")
    public = f"http://public.test:{site.port}/plain"
    chosen, not_chosen = desk.researcher(research="firecrawl"), desk.researcher()
    found = await desk.research(chosen, urls=[public, f"{site.url}/plain"])
    assert [it.text for it in found.sources] == ["From the tab"] * 2
    assert (await desk.research(not_chosen, urls=[public])).sources
    assert await chosen.read_elsewhere(SHOP) is None
    assert [it["url"] for it in service.requests] == [public]
    assert desk.notices == []


async def test_nothing_private_is_sent(service):
    client = Firecrawl(service.url, print)
    for url in ("https://wiki.example/", "https://unknown.example/", f"{SHOP}?token=1"):
        assert await client.scrape(url) is await client.search(f"see {url}", 5) is None
    assert service.requests == []
    await client.scrape(SHOP, "compare with wiki.example")
    assert "wiki" not in str(service.requests)


async def test_each_failure_is_told_once_and_then_it_rests(service, monkeypatch):
    for fault, advice in [
        ("expired", "valid key in FIRECRAWL_API_KEY"),
        ("throttle", "wait a minute"),
        (402, "out of credit"),
        (502, "try again later"),
        ("drop", "check the network"),
        ("html", "firecrawl_url"),
        ("hang", "did not answer in time"),
        *((fault, None) for fault in ("empty", "unsuccessful", 403, 408)),
    ]:
        notices = []
        client = Firecrawl(service.url, notices.append)
        service.fault, service.requests = fault, []
        monkeypatch.setattr(firecrawl_client, "CALL_LIMIT_S", 0.3 if fault == "hang" else 15)
        assert await client.scrape(SHOP) is await client.scrape(SHOP) is None
        if advice:
            [notice] = notices
            assert advice in notice
            assert service.key not in notice
            assert len(service.requests) <= 1
        else:
            assert (notices, len(service.requests)) == ([], 2), fault


@pytest.mark.parametrize("times", [1, 2])
async def test_cancelled_at_any_moment_it_leaves_no_socket_task_or_thread(
    service, monkeypatch, times
):
    loop, sockets = asyncio.get_running_loop(), []
    connect = loop.sock_connect

    async def noting(sock, address):
        sockets.append(sock)
        await connect(sock, address)

    monkeypatch.setattr(loop, "sock_connect", noting)
    client = Firecrawl(service.url, print)
    assert await client.scrape(SHOP)
    await eventually(lambda: sockets[0].fileno() < 0)
    tasks, threads = asyncio.all_tasks(), set(threading.enumerate())
    service.fault = "hang"
    monkeypatch.setattr(firecrawl_client, "CALL_LIMIT_S", 3)
    for turns in range(30):
        scraping = asyncio.create_task(client.scrape(SHOP))
        for _ in range(turns):
            await asyncio.sleep(0)
        for _ in range(times):
            scraping.cancel()
            await asyncio.sleep(0)
        with pytest.raises(asyncio.CancelledError):
            await scraping
    assert len(sockets) > 10
    await eventually(lambda: all(one.fileno() < 0 for one in sockets))
    await eventually(lambda: asyncio.all_tasks(loop) == tasks)
    new = (one.name for one in set(threading.enumerate()) - threads)
    assert all("process_request" in name or "asyncio" in name for name in new)


async def test_the_check_names_the_problem(service):
    service.faults = [402]
    assert "out of credit" in await check_firecrawl(Settings())
    service.faults = ["empty"]
    assert "read nothing" in await check_firecrawl(Settings())
    service.pages["https://example.com/"] = "# Example"
    assert await check_firecrawl(Settings()) is None
    assert service.requests[-1]["parsers"] == [{"type": "pdf", "maxPages": 10}]


async def test_after_a_throttle_it_keeps_to_ten_calls_a_minute(service, dns, monkeypatch):
    monkeypatch.setattr("cdpagent.core.fallback.REST_S", 0)
    dns["example.com"], service.faults = "93.184.215.14", ["throttle"]
    firecrawl = Firecrawl(service.url, lambda _: None)
    for _ in range(15):
        await firecrawl.scrape("https://example.com/")
    assert len(service.requests) == 10


async def test_a_self_hosted_one_needs_no_key_and_no_model(dns):
    dns["shop.example"] = "93.184.216.34"
    with FirecrawlStandIn(PAGES, self_hosted=True) as service:
        document = await Firecrawl(f"{service.url}/v2/", print).scrape(SHOP, "price")
    assert document.text == PAGES[SHOP]
    assert set(service.authorizations) == {None}


async def test_the_reader_shares_and_caches_a_fetch(desk, service, monkeypatch):
    monkeypatch.setattr(researcher, "READER_LIMIT_S", 60)
    read = desk.researcher(reader="firecrawl").read_elsewhere
    assert await asyncio.gather(read(SHOP), read(f"{SHOP}#top")) == [PAGES[SHOP]] * 2
    assert await read(SHOP) == PAGES[SHOP]
    assert await read(f"{SHOP}#access_token=1") is await read("about:blank") is None
    assert len(service.requests) == 1

    monkeypatch.setattr(researcher, "CACHE_S", 0)
    service.redirects[SHOP] = "https://shop.example/delivery"
    assert await read(SHOP) is None
    assert len(service.requests) == 2

    monkeypatch.setattr(researcher, "READER_LIMIT_S", 0.05)
    service.fault = "hang"
    assert await read("https://other.example/") is None
    assert desk.notices == []
