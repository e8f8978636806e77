"""The browser's own features: pages fetched ahead, service workers, downloads and printing."""

import asyncio
import json
import os

import pytest

import cdpagent
from cdpagent import Click, Navigate
from tests.chromium import Chromium, until
from tests.desktop.screen import Screen
from tests.views import ref

WORKER = b"""oninstall = () => skipWaiting();
onfetch = (event) => event.respondWith(new Response(
  "<title>Kept</title><script>fetch('%s')</script>", {headers: {"Content-Type": "text/html"}}))"""


def ahead(kind, url):
    rules = json.dumps({kind: [{"urls": [url]}]})
    return f'<script type=speculationrules>{rules}</script><a href="{url}">Next</a>'


def redirect(site, to):
    return site.page("", status=302, headers={"Location": to})


@pytest.fixture
def denied(monkeypatch):
    monkeypatch.setenv("CDPAGENT_DENIED_SITES", '["localhost"]')


@pytest.mark.parametrize("alone", [True, False])  # looking for the front tab makes it a target
async def test_a_prerendered_page_keeps_working(denied, chromium, site, tab, alone):
    site.requests.clear()
    away = redirect(site, f"{site.other_url}/after-prerender")
    second = site.page(
        "<script>if (document.prerendering) fetch('/prerendering')</script>"
        f'<button onclick="document.title = this.textContent = `Hit`">Go</button><a href="{away}">Away</a>'
    )
    # Chrome prerenders nothing for a tab that a debugger is attached to.
    tab.call("Target.createTarget", url=site.page(ahead("prerender", second)))
    if alone:
        chromium.close_tab(tab.id)
    until(lambda: ("GET", "/prerendering") in site.requests and len(chromium.tabs()) == 2 - alone)
    for _ in range(2):  # as it happens, and as a later connection finds it
        async with cdpagent.attach(chromium.url) as agent:
            if (await agent.observe()).url != second:
                assert (await agent.act(Click(ref=await ref(agent, "Next")))).ok
                assert (await agent.act(Click(ref=await ref(agent, "Go")))).ok
            assert (await agent.act(Click(ref=await ref(agent, "Away")))).problem == "refused"
    assert (chromium.tabs()[0]["url"], chromium.tabs()[0]["title"]) == (second, "Hit")
    assert ("GET", "/after-prerender") not in site.requests


async def test_a_prefetched_redirect_does_not_end_on_a_denied_site(denied, agent, site, tab):
    target = site.page("<title>Denied</title>", "/prefetched").replace(site.url, site.other_url)
    tab.go(start := site.page(ahead("prefetch", redirect(site, target))))
    until(lambda: ("GET", "/prefetched") in site.requests)
    assert (await agent.act(Click(ref=await ref(agent, "Next")))).problem == "refused"
    assert tab.js("location.href") == start


async def test_only_a_denied_sites_worker_is_bypassed(denied, agent, site, tab):
    script = WORKER % f"{site.url}/worker-page-ran".encode()
    site.routes["/app/sw.js"] = lambda h: h.reply(script, 200, {"Content-Type": "text/javascript"})

    def install(origin):
        tab.go(site.page("Hello").replace(site.url, origin))
        tab.js("navigator.serviceWorker.register('/app/sw.js').then((one) => { window.r = one })")
        until(lambda: tab.js("r.active?.state === 'activated'"))

    install(site.other_url)
    tab.go(start := site.page(f'<a href="{redirect(site, site.other_url + "/app/")}">Next</a>'))
    assert (await agent.act(Click(ref=await ref(agent, "Next")))).problem == "refused"
    assert tab.js("location.href") == start
    assert ("GET", "/worker-page-ran") not in site.requests
    tab.call("Storage.clearDataForOrigin", origin=site.other_url, storageTypes="service_workers")
    install(site.url)
    await agent.act(Navigate(url=f"{site.url}/app/"))
    assert tab.js("document.title") == "Kept"
    tab.call("Storage.clearDataForOrigin", origin=site.url, storageTypes="service_workers")


async def test_a_download_is_followed_to_its_end(chromium, agent, site, show, tab, tmp_path):
    tab.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    file = site.page("x", headers={"Content-Disposition": "attachment; filename=bill.html"})
    show(f'<a href=/none.zip download>Lost</a> <a href="{file}?delay=.3" target=_blank>Bill</a>')
    assert (await agent.act(Click(ref=await ref(agent, "Lost")))).problem == "load_failed"
    step = await agent.act(Click(ref=await ref(agent, "Bill")))
    assert [one.name for one in tmp_path.glob("*.*")] == ["bill.html"]
    assert (step.ok, step.changes.downloaded, step.changes.new_tab) == (True, True, False)
    assert len(chromium.tabs()) == 1
    show('<a href="/none.zip?delay=1" download onclick="this.append(\'…\')">Slow</a>')
    assert (await agent.act(Click(ref=await ref(agent, "Slow")))).problem == "load_failed"
    cut = {"Content-Disposition": "attachment", "Content-Length": 9000}
    for address in (site.page("x" * 2000, headers=cut), "/none.zip"):
        show(f'<a href="{address}" target=_blank>Lost</a>')
        assert (await agent.act(Click(ref=await ref(agent, "Lost")))).problem == "load_failed"


async def test_a_scripts_redirect_loop_is_stopped(agent, site, show):
    for here, there in (("/ping", "/pong"), ("/pong", "/ping")):
        site.page(f"<script>location.replace('{there}')</script>", here)
    show("<a href=/ping>Sign in</a>")
    step = await agent.act(Click(ref=await ref(agent, "Sign in")))
    assert (step.problem, "in a loop" in step.detail) == ("load_failed", True)
    asked = site.requests.count(("GET", "/ping"))
    await asyncio.sleep(0.3)
    assert site.requests.count(("GET", "/ping")) == asked


async def test_the_print_preview_is_closed_by_voice(tmp_path, site):
    with Screen() as x, Chromium(tmp_path, headless=False, env=os.environ | x.env) as chromium:
        tab = chromium.only_new_tab()
        tab.go(site.page('<button onclick="print(); window.back = true">Print</button>'))
        async with cdpagent.attach(chromium.url) as agent:
            assert "print preview is open" in (await agent.do("click print")).say
            assert (await agent.do("close the preview")).status == "done"
        assert tab.js("window.back")
        tab.close()
