import json
import urllib.request

import pytest

from cdpagent.browser.browser import Browser
from cdpagent.cdp.connection import Connection
from cdpagent.core.actions import Research
from cdpagent.page.pages import Pages
from cdpagent.research.researcher import Researcher
from cdpagent.safety.bounds import Bounds
from cdpagent.safety.secrets import Secrets
from cdpagent.storage.settings import Settings


class Desk:
    """Researches in the real browser. Addresses that hold "forbidden" are not admitted."""

    def __init__(self, browser):
        self.browser = browser
        self.notices = []
        self.asked = []
        self.researchers = []

    def researcher(self, **settings):
        settings = Settings(**settings)
        pages = Pages(self.browser, Bounds(settings, Secrets(), self.browser.connection.address))
        self.researchers.append(Researcher(settings, pages, self.notices.append))
        return self.researchers[-1]

    async def admit(self, url):
        self.asked.append(url)
        return "forbidden" not in url

    async def research(self, researcher=None, about="", **action):
        researcher = researcher or self.researcher()
        return await researcher.research(Research(**action), admit=self.admit, about=about)


@pytest.fixture(scope="session")
def socket_url(chromium):
    with urllib.request.urlopen(f"{chromium.url}/json/version") as reply:
        return json.load(reply)["webSocketDebuggerUrl"]


@pytest.fixture
async def desk(chromium, socket_url, site):
    before = len(chromium.tabs())
    site.requests.clear()
    connection = await Connection.open(socket_url)
    desk = Desk(await Browser.open(connection))
    yield desk
    for researcher in desk.researchers:
        await researcher.close()
    await connection.close()
    assert len(chromium.tabs()) <= before
