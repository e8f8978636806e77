"""Limits are judged by what a step waited for, never by the clock."""

import pytest

from cdpagent import Back, Click, Forward, Navigate, Reload, Wait
from tests.views import named, ref

SHOW = "out.textContent = 'Arrived'"
LATE = {
    "a slow request": f"fetch('/data?delay=0.9').then(() => {SHOW})",
    "a timer": f"setTimeout(() => {SHOW}, 1200)",
    "a timer after a change": f"out.textContent = 'Hm'; setTimeout(() => {SHOW}, 700)",
    "a debounced chain of requests": f"""out.textContent = 'Hm'; setTimeout(() =>
        fetch('/data?delay=0.2').then(() => fetch('/data?delay=0.3')).then(() => {SHOW}), 200)""",
    "a loading message": f"out.textContent = 'Loading…'; later(() => {SHOW}, 1200)",
    "a spinner": f"out.innerHTML = '<p class=spinner>o</p>'; later(() => {SHOW}, 900)",
    "something unseen": f"later(() => {SHOW}, 250)",
    "a fade": f"{SHOW}; out.animate([{{opacity: 0}}, {{opacity: 0}}], 300)",
    "a fade in a shadow root": f"{SHOW}; inner.animate([{{opacity: 0}}, {{opacity: 0}}], 600)",
}


@pytest.mark.parametrize("case", LATE)
async def test_a_click_waits_for_what_arrives_late(agent, show, site, case):
    site.page("data", "/data")
    show(f"""<button onclick="{LATE[case]}">Go</button><div id=host><div id=out></div></div>
        <script>const later = setTimeout.bind(window);
        host.attachShadow({{mode: "open"}}).innerHTML = "<div><slot></slot></div>";
        const inner = host.shadowRoot.firstChild</script>""")
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert step.ok
    assert "Arrived" in step.view.text


@pytest.mark.parametrize(
    "script",
    [
        f"fetch('/data?delay=0.6').then(() => {SHOW})",
        f"setTimeout(() => {SHOW}, 600)",
        f"out.textContent = 'Loading...'; setTimeout(() => {SHOW}, 600)",
    ],
)
async def test_a_new_page_is_waited_for(agent, site, script):
    site.page("data", "/data")
    url = site.page(f"<h1>Shop</h1><main id=out></main><script>{script}</script>")
    assert "Arrived" in (await agent.act(Navigate(url=url))).view.text


async def test_endless_activity_is_not_waited_for(agent, show, site, tab):
    def stream(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/event-stream")
        handler.end_headers()
        site.stopping.wait(10)

    site.routes["/stream"] = stream
    site.page("data", "/poll")
    show("""<style>@keyframes r { to { rotate: 1turn } }</style>
        <p class=spinner style="animation:r 1s infinite; width:1em">o</p><p id=t></p><p id=out></p>
        <button onclick="out.append('x'); fetch('/stream'); fetch('/poll?delay=9');
          later(() => out.append(' too late'), 7000)">Go</button><script>
        const later = setTimeout.bind(window);
        const spin = () => { t.textContent = performance.now(); requestAnimationFrame(spin) }; spin();
        const tick = () => setTimeout(tick, 50); tick(); new EventSource("/stream")</script>""")
    button = await ref(agent, "Go")
    tab.js("void fetch('/poll?delay=9'); new Promise((done) => later(done, 100))")
    step = await agent.act(Click(ref=button))
    assert step.ok
    assert "too late" not in step.view.text


async def test_a_request_that_never_ends_is_given_up_on(agent, show):
    show("<button onclick=\"this.append('ing'); fetch('/never?delay=60')\">Go</button>")
    assert "still loading" in (await agent.act(Click(ref=await ref(agent, "Go")))).detail


async def test_the_page_keeps_its_own_timers_afterwards(agent, show, tab):
    show("<button onclick=\"this.append('!')\">Go</button><script>const real = setTimeout</script>")
    await agent.act(Click(ref=await ref(agent, "Go")))
    assert tab.js("setTimeout === real")


async def test_redirects_history_and_the_back_forward_cache(agent, show, site, tab):
    end = site.page("<title>End</title>").replace(site.url, site.other_url)
    script = site.page(f"<script>location.replace('{end}?delay=0.3')</script>")
    show(f"""<title>Start</title><a href="{site.page("", status=302, headers={"Location": script})}">Go</a>
        <button onclick="this.append('!')">Still</button>
        <script>onpageshow = (e) => window.cached = e.persisted</script>""")
    assert (await agent.act(Click(ref=await ref(agent, "Go")))).view.title == "End"
    back = await agent.act(Back())
    assert (back.view.title, tab.js("cached")) == ("Start", True)
    assert (await agent.act(Click(ref=named(back.view, "Still").ref))).ok
    assert (await agent.act(Forward())).view.title == "End"
    assert (await agent.act(Forward())).problem == "not_found"
    tab.js("window.old = true")
    assert (await agent.act(Reload())).ok
    assert not tab.js("window.old")


async def test_single_page_navigation(agent, show, site):
    site.page("data", "/data")
    show(f"""<a href=/next onclick="event.preventDefault(); history.pushState(0, '', href);
        fetch('/data?delay=0.3').then(() => {SHOW})">Go</a><p id=out></p>
        <script>onpopstate = () => out.textContent = "Home"</script>""")
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert (step.view.url, "Arrived" in step.view.text) == (f"{site.url}/next", True)
    assert "Home" in (await agent.act(Back())).view.text


@pytest.mark.parametrize(
    "url",
    ["javascript:alert(1)", "file:///etc/hostname", "chrome://settings", "data:,x", "http://", ""],
)
async def test_only_http_and_https(agent, tab, url):
    assert (await agent.act(Navigate(url=url))).problem == "refused"
    assert tab.js("location.href") == "about:blank"


async def test_pages_that_do_not_load(agent, show, site, closed_port):
    dead = f"http://127.0.0.1:{closed_port}/"
    step = await agent.act(Navigate(url=dead))
    assert (step.problem, "refused the connection" in step.detail) == ("load_failed", True)
    assert "error 404" in (await agent.act(Navigate(url=f"{site.url}/missing"))).detail
    assert (await agent.act(Navigate(url=site.page("", status=204)))).problem == "no_effect"
    show(f'<a href="{dead}">Go</a>')
    assert (await agent.act(Click(ref=await ref(agent, "Go")))).problem == "load_failed"


async def test_wait(agent, show, tab):
    show("<p id=out></p>")
    assert (await agent.act(Wait(text="Arrived", seconds=0.1))).problem == "not_found"
    tab.js(f"setTimeout(() => {SHOW}, 300)")
    assert "Arrived" in (await agent.act(Wait(text="arrived"))).view.text


async def test_a_navigation_that_the_page_calls_off(agent, show):
    show('<a href="/away">Go</a><script>navigation.onnavigate = (e) => e.preventDefault()</script>')
    assert (await agent.act(Click(ref=await ref(agent, "Go")))).problem == "no_effect"


async def test_a_site_that_never_answers_is_given_up_on(agent, show, monkeypatch):
    monkeypatch.setattr("cdpagent.page.settle.NAVIGATION_LIMIT_S", 1)
    show('<title>Here</title><a href="/slow?delay=60">Go</a>')
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert (step.problem, step.view.title) == ("load_failed", "Here")
