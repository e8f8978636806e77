"""The browser's tabs. A page's own tabs come first where the words fit both."""

from functools import partial

from cdpagent.core.actions import CloseTab, OpenTab, SwitchTab
from cdpagent.core.view import TabInfo
from cdpagent.planners.direct.choosing import which_of
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching import position
from cdpagent.planners.direct.matching.labels import SURE, Labels
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.speaking import brief, called, counted

_NEW = "[a|another] (new|separate|fresh|blank) [browser] tab|another tab"
_NAMED = "([the|my] {name} [browser] tab|[the] [browser] tab [number|with|called|for] {name})"


async def open_tab(job: Job, address: Phrase | None = None) -> str:
    url = slots.address(address) if address else None
    return await job.act(OpenTab(url=url), "Opening a new tab")


async def open_link(job: Job, target: Phrase) -> str:
    link = await job.find(target, lambda one: "href" in one.attributes)
    action = OpenTab(url=link.attributes["href"])
    return await job.act(action, f"Opening {called(link)} in a new tab")


async def close(job: Job, name: Phrase | None = None) -> str:
    tab = await _named(job, name) if name else None
    doing = f"Closing {brief(tab.title)}" if tab else "Closing this tab"
    return await job.act(CloseTab(tab=tab.id if tab else None), doing)


async def switch(job: Job, name: Phrase) -> str:
    counts = slots.ordinal(name) or slots.label_number(name)
    has_own = any(one.role == "tab" for one in job.view.elements)
    if counts and has_own and "browser" not in job.clause.phrase.words:
        raise Miss
    return await _switch_to(job, await _named(job, name))


async def step(job: Job, by: int) -> str:
    tabs = job.view.tabs
    if len(tabs) < 2:
        raise Miss("This is the only tab.")
    at = next((index for index, tab in enumerate(tabs) if tab.current), 0)
    return await _switch_to(job, tabs[(at + by) % len(tabs)])


async def _switch_to(job: Job, tab: TabInfo) -> str:
    return await job.act(SwitchTab(tab=tab.id), f"Switching to {brief(tab.title)}")


async def _named(job: Job, name: Phrase) -> TabInfo:
    tabs = job.view.tabs
    if place := slots.ordinal(name) or slots.label_number(name):
        found = position.nth(tabs, place)
    elif name.said == "other":
        found = [tab for tab in tabs if not tab.current]
    else:
        labels = Labels(tabs, lambda tab: ((words(tab.title), 1), (words(tab.url), 0.9)))
        scores = labels.score(words(name.text))
        top = max(scores.values(), default=0)
        found = [tab for tab in tabs if scores.get(tab, 0) >= max(SURE, top - 0.04)]
    if not found:
        raise Miss(f"I can't find a tab for {job.quote(name)}.", 0.45)
    return found[await which_of(job, [tab.title for tab in found])] if found[1:] else found[0]


async def list_tabs(job: Job) -> str:
    tabs = job.view.tabs
    titles = "; ".join(f"{n}, {brief(tab.title, 40)}" for n, tab in enumerate(tabs[:12], 1))
    return f"{counted(len(tabs), 'tab')}: {titles}{'; and more' if tabs[12:] else ''}."


SKILL = Skill(
    "Tabs",
    (
        Rule(
            "Open a tab",
            open_tab,
            (
                f"[open [up]|create|start|make|give me] ({_NEW}) [(to|with|on|at|for)"
                " {address:address}]",
                f"<go> {{address:address}} in ({_NEW})",
                "open a tab",
            ),
            ("new tab", "open example.com in a new tab"),
        ),
        Rule(
            "Open a link in a tab",
            open_link,
            (f"(<open>|<click>) {{target}} in ({_NEW})",),
            ("open the second result in a new tab",),
        ),
        Rule(
            "Close a tab",
            close,
            (
                "(close|shut) ([the|this|that|my] [current] [browser] tab|this page)",
                f"close {_NAMED}",
            ),
            ("close this tab", "close the weather tab"),
        ),
        Rule(
            "Next tab",
            partial(step, by=1),
            ("[<go>] [the] next [browser] tab", "(switch|change) (tab|tabs)"),
            ("next tab",),
        ),
        Rule(
            "Previous tab",
            partial(step, by=-1),
            ("[<go>] [the] (previous|prior) [browser] tab",),
            ("previous tab",),
        ),
        Rule(
            "Switch to a tab",
            switch,
            (f"[<go>|show [me]] {_NAMED}", "switch [back|over] to {name}"),
            ("switch to the weather tab", "go to tab 2"),
            fallback=True,
        ),
        Rule(
            "List the tabs",
            list_tabs,
            (
                "(list|<show>) [all] [the|my] [open] tabs",
                "(what|which|how many) tabs (are|do i have) [open]",
            ),
            ("what tabs are open?",),
        ),
    ),
)
