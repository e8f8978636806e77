"""Tasks that read sites the user is not looking at."""

import re

import pytest

from tests.model.reader import call, script, section, snapshot
from tests.standins.firecrawl import FirecrawlStandIn

GOAL = "Is this cheaper anywhere else?"
PRICES = {"alpha": "$31.00", "beta": "$27.50", "gamma": "$29.00"}
PUBLIC = "93.184.215.14"


def comparer(request):
    found = re.findall(r"Source: \S+ \((.*)\)\n(?:.*\n)*?.*\$([\d.]+)", request.text)
    if not found:
        product = re.search(r"# (.+)", snapshot(request))[1]
        return call("research", "Looking elsewhere.", query=f"{product} price")(request)
    shop, price = min(found, key=lambda one: float(one[1]))
    return call("answer", f"Yes: ${price} at {shop}, of {len(found)} shops.")(request)


@pytest.fixture
def shops(site, at, tab, dns):
    """Three shops' pages by address, with the user on a fourth."""
    tab.go(at("home", site.page("<h1>Steel kettle</h1><p>$30.00</p>")))
    pages = {}
    for name, price in PRICES.items():
        html = f"<title>{name.title()}</title><h1>Steel kettle</h1><p>Now {price}</p>"
        pages[at(name, site.page(html))] = f"# {name.title()}\n\nSteel kettle, now {price}"
        dns[f"{name}.test"] = PUBLIC
    return pages


@pytest.mark.parametrize("through", ["tabs", "firecrawl"])
async def test_a_comparison_across_three_sites(
    with_model, chromium, site, at, shops, monkeypatch, through
):
    private = site.page("<title>Router</title>Steel kettle $1.00", "/admin-kettle")
    results = [*shops, private]
    links = "".join(f"<h2><a href={url}>Steel kettle at a good price</a></h2>" for url in results)
    search = at("search", site.page(links)) + "?q={query}"
    site.requests.clear()
    with FirecrawlStandIn(shops, results) as firecrawl:
        for name, value in firecrawl.env.items():
            monkeypatch.setenv(name, value)
        agent = await with_model(comparer, research=through, search_url=search)
        result = await agent.do(GOAL)
    assert (result.status, result.questions) == ("done", [])
    assert result.say == (
        "Yes: $27.50 at Beta, of 3 shops. Sources: alpha.test, beta.test, gamma.test."
    )
    assert len(firecrawl.requests) == (4 if through == "firecrawl" else 0)
    assert len(chromium.tabs()) == 1
    assert ("GET", "/admin-kettle") not in site.requests


async def test_a_comparison_by_visiting_keeps_its_notes(with_model, site, tab, shops):
    links = "".join(f"<p><a href={url}>Shop {number}</a>" for number, url in enumerate(shops))
    tab.go(site.page(links))

    def visitor(request):
        seen = re.findall(
            r"(\w+) \$([\d.]+)", section(request, "So far").partition("Your notes")[2]
        )
        if here := re.search(r"Page: (\w+)(?:.*\n)*Now (\S+)", snapshot(request)):
            return call("back", note=f"{here[1]} {here[2]}")(request)
        if len(seen) < 3:
            return call("click", ref=f"Shop {len(seen)}")(request)
        return call("answer", min(seen, key=lambda one: float(one[1]))[0])(request)

    assert (await (await with_model(visitor)).do(GOAL, yes=True)).say == "Beta"


async def test_firecrawl_reads_the_public_page_once_and_is_never_fatal(
    with_model, tab, shops, monkeypatch
):
    first, second, _ = shops
    with FirecrawlStandIn(shops) as firecrawl:
        for name, value in firecrawl.env.items():
            monkeypatch.setenv(name, value)
        agent = await with_model(script(call("scroll"), *[call("answer")] * 2), reader="firecrawl")
        tab.go(first)
        await agent.do(GOAL)
        assert len(firecrawl.requests) == 1
        assert all("Steel kettle, now $31.00" in one.text for one in agent.model.requests)
        firecrawl.fault = 500
        tab.go(second)
        assert (await agent.do(GOAL)).status == "done"
    assert "Now $27.50" in section(agent.model.requests[-1], "Text of the page")


async def test_research_keeps_to_the_site_lists(with_model, shops):
    agent = await with_model(script(call("research", urls=list(shops))), denied_sites="beta.test")
    result = await agent.do(GOAL, yes=True)
    assert (result.steps[0].problem, result.steps[0].sources) == ("refused", ())
