"""Research in background tabs of a real browser."""

import asyncio
import gzip
import threading
from urllib.parse import quote

from cdpagent.research import researcher


def paths(site):
    return [path for _, path in site.requests if path != "/favicon.ico"]


def hanging(site, path):
    """An address that never answers, and an event that is set when it is requested."""
    requested = threading.Event()
    site.routes[path] = lambda _: (requested.set(), site.stopping.wait())
    return site.url + path, requested


async def test_a_search_reads_its_results_as_the_user(desk, site, show, tab):
    show("<script>document.cookie = 'member=yes'</script>")
    site.routes["/price.js"] = lambda handler: handler.reply(
        b"document.body.append(document.cookie.includes('member=yes') ? '$4' : '$9')"
    )
    first = site.page("<title>One</title><h1>Cable</h1><script src=/price.js></script>", "/one")
    packed = {"Content-Encoding": "gzip", "Content-Type": "text/html; charset=iso-8859-1"}
    site.routes["/two"] = lambda it: it.reply(
        gzip.compress(b"<title>Two</title>\xa35"), 200, packed
    )
    site.page(
        f"""<nav><a href={site.url}/app>Cable app</a></nav><ol>
        <li><span>Ad</span><h2><a href={site.url}/advert>Cable offer</a></h2>
        <li><h2><a href="/out?to={quote(first)}">First</a></h2><a href=/cached>Cached</a>
        <li><h2><a href={site.url}/forbidden>Second</a></h2>
        <li><h2><a href={site.url}/two?utm_source=x>Third</a></h2>
        </ol><a href=/find?page=2>Next</a><a href={site.url}/blog>Our blog</a>""",
        "/find",
    )
    searcher = desk.researcher(search_url=f"{site.other_url}/find?q={{query}}")
    found = await desk.research(searcher, query=r"!bang \cable")
    assert [(it.url, it.title, it.text) for it in found.sources] == [
        (first, "One", "# Cable\n\n$4"),
        (f"{site.url}/two", "Two", "£5"),
    ]
    assert found.failures == ()
    assert set(paths(site)[1:]) == {"/find?q=bang+cable", "/one", "/two", "/price.js"}


async def test_refused_addresses_are_never_fetched_and_failures_are_named(desk, site):
    moved = site.page("", "/moved", status=302, headers={"Location": "/forbidden-1"})
    script = site.page(
        f"""<p>Stays</p><iframe src={site.other_url}/forbidden-2></iframe>
        <script>onload = () => location = '/forbidden-3'</script>"""
    )
    file = site.page("x", "/file", headers={"Content-Disposition": "attachment"})
    found = await desk.research(urls=[moved, script, file, f"{site.url}/none", "file:///etc"])
    assert [it.text.split()[0] for it in found.sources] == ["Stays"]
    assert found.failures == (
        "Could not read 127.0.0.1/moved: it leads on to an address at 127.0.0.1 that I may not open.",
        "Could not read 127.0.0.1/file: it is a file, not a page.",
        "Could not read 127.0.0.1/none: it answered with error 404.",
        'I only open http and https addresses, not "file:///etc".',
    )
    assert not [path for path in paths(site) if "forbidden" in path]


async def test_a_page_cannot_reach_the_user(desk, site):
    seen = []
    root = desk.browser.connection.root
    root.on("Browser.downloadWillBegin", seen.append)
    await root.send("Browser.setDownloadBehavior", behavior="deny", eventsEnabled=True)
    noisy = site.page(
        """<body><a id=save download href="data:text/plain,x"></a><audio autoplay src=/noise.wav></audio>
        <form id=order method=post action=/order></form><script>
        alert(1); print(); save.click(); order.submit(); onbeforeunload = () => true;
        document.body.append([confirm(1), open('/popup'), document.featurePolicy.allowsFeature('autoplay')].map(String));
        </script>""",
        "/noisy",
    )
    redirect = site.page("", "/to-noisy", status=302, headers={"Location": noisy})
    [source] = (await desk.research(urls=[redirect])).sources
    assert (source.url, source.text) == (noisy, "false,null,false")
    assert (paths(site), seen, desk.asked) == (["/to-noisy", "/noisy"], [], [noisy])


async def test_a_crawl_follows_the_relevant_links_and_none_that_act(desk, site):
    start = site.page(
        f"""<a href=/about>About us</a> <a href=/a1>Log out</a> <a href=/returns/delete>Returns</a>
        <a href="/returns?_wpnonce=1">Returns</a> <a href=/forbidden>Returns</a>
        <a href={site.other_url}/returns>Returns</a> <a href=/help#top>Help with a return</a>""",
        "/start",
    )
    site.page("<a href=/start>Home</a> <a href=/jobs>Jobs</a> <a href=/deep>Returning</a>", "/help")
    site.page("About", "/about")
    site.page("30 days", "/deep")
    found = await desk.research(urls=[start], crawl=3, about="how do returns work?")
    assert [it.url.removeprefix(site.url) for it in found.sources] == [
        *("/start", "/help", "/about", "/deep")
    ]
    assert sorted(paths(site)) == ["/about", "/deep", "/help", "/start"]


async def test_a_crawl_follows_links_without_the_users_cookies(desk, site, show):
    show("<script>document.cookie = 'member=yes'</script>")
    cookies = {}

    def page(handler):
        cookies[handler.path] = handler.headers.get("Cookie")
        html = b"<p><a href=/x7>Weiter</a><script>document.write(document.cookie)</script>"
        handler.reply(html, 200, {"Content-Type": "text/html"})

    site.routes["/konto"] = site.routes["/x7"] = page
    found = await desk.research(urls=[f"{site.url}/konto"], crawl=1)
    assert cookies == {"/konto": "member=yes", "/x7": None}
    assert ["member" in one.text for one in found.sources] == [True, False]


async def test_tabs_stay_behind_and_close_on_cancellation(desk, site, tab, chromium):
    stuck = [hanging(site, f"/stuck-{number}") for number in range(2)]
    urls = [url for url, _ in stuck]
    task = asyncio.create_task(desk.research(urls=urls))
    for _, requested in stuck:  # both at once
        assert await asyncio.to_thread(requested.wait, 60)
    assert len(chromium.tabs()) == 3
    assert list(desk.browser.tabs) == [(await desk.browser.active_tab()).id] == [tab.id]
    assert tab.js("document.visibilityState") == "visible"
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()
    assert len(chromium.tabs()) == 1


async def test_a_tab_that_is_still_opening_is_closed_too(desk, site, tab, chromium):
    desk.browser.connection.root.on("Target.targetCreated", lambda _: task.cancel())
    task = asyncio.create_task(desk.research(urls=[site.url]))
    await asyncio.wait([task])
    assert task.cancelled()
    await desk.researchers[0].close()
    assert len(chromium.tabs()) == 1


async def test_what_was_read_by_the_deadline_is_kept(desk, site, monkeypatch):
    deadlines, timeout = [], asyncio.timeout

    def noting(delay):
        deadlines.append(timeout(delay))
        return deadlines[-1]

    monkeypatch.setattr(researcher.asyncio, "timeout", noting)
    stuck, requested = hanging(site, "/stuck")
    task = asyncio.create_task(desk.research(urls=[site.page(f"<a href={stuck}>On</a>")], crawl=1))
    assert await asyncio.to_thread(requested.wait, 60)
    deadlines[0].reschedule(0)
    found = await task
    assert len(found.sources) == 1
    assert found.failures == ("Could not read 127.0.0.1/stuck: it took too long to answer.",)
