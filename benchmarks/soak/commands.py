"""The kinds of command, each with what must follow from it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.soak.rig import ERRAND
from benchmarks.soak.site import BOXES, BUTTONS, onward, title

_ROUTINE = """version = 1
start = {{url = "{url}"}}

[[step]]
do = "check"
checked = true
target = {{role = "checkbox", label = "{box}", area = "banner"}}

[[step]]
do = "type"
text = ""
ask = "note"
target = {{role = "textbox", label = "Note", area = "banner"}}
"""


@dataclass
class Command:
    """`effects` reach the server. `holds(result)` checks what the server cannot see.

    `way` is how the words arrive: "text", "audio", "terminal", "microphone", "wake word" or "mcp".
    """

    text: str
    effects: tuple = ()
    holds: Callable[[dict], bool] = lambda result: True
    replies: tuple = ()
    way: str = "text"
    is_routine: bool = False


class UsedUp(Exception):
    """This page has nothing left that would give such a command an effect of its own."""


class Commands:
    """Each method gives a few commands, to be given in turn to `tab`, which shows `page`."""

    def __init__(self, rig, random, tab, page):
        self._site, self._browser, self._random = rig.site, rig.browser, random
        self._tab, self._page = tab, page
        self._routines = rig.home / "routines"

    def click(self, way="text"):
        (effect,) = self._unused(BUTTONS)
        # Said over the agent's voice, the first word is in doubt, and the command is confirmed.
        replies = ("yes",) * (way == "microphone")
        return [Command(f"click {effect[2]}", (effect,), replies=replies, way=way)]

    def audio_file(self):
        return self.click("audio")

    def speech(self):
        return self.click("microphone")

    def wake_word(self):
        return self.click("wake word")

    def mcp(self):
        (effect,) = self._unused(BOXES)
        return [Command(f"tick {effect[2]}", (effect,), way="mcp")]

    def routine(self):
        (effect,) = self._unused(BOXES)
        words = f"parcel {self._random.randrange(10**9)} x"
        self._routines.mkdir(exist_ok=True)
        text = _ROUTINE.format(url=self._js("location.href"), box=effect[2])
        (self._routines / "chore.toml").write_text(text)
        typed = (self._page, "type", words)
        return [Command(f'run chore with note "{words}"', (effect, typed), is_routine=True)]

    def two_clicks(self):
        first, second = self._unused(BUTTONS, 2)
        return [Command(f"click {first[2]} and then click {second[2]}", (first, second))]

    def tick(self):
        (effect,) = self._unused(BOXES)
        return [Command(f"tick {effect[2]}", (effect,))]

    def typing(self):
        words = f"parcel {self._random.randrange(10**9)} x"
        return [Command(f'type "{words}" in the note field', ((self._page, "type", words),))]

    def scroll(self):
        before, screen = self._js("[scrollY, innerHeight]")
        sign = -1 if before > screen else 1

        def by_one_screen_at_most(_):
            return 0 < sign * (self._js("scrollY") - before) <= screen

        return [Command(f"scroll {'down' if sign > 0 else 'up'}", holds=by_one_screen_at_most)]

    def address(self):
        return [self._loading("go to {}")]

    def link_and_back(self):
        (there,), (back,) = self._new(onward(self._page), "navigate"), self._back()
        return [Command("click Onward", (there,)), Command("go back", (back,))]

    def reload(self):
        reloads, page = self._site.reloads, self._page
        before = reloads[page]
        return [Command("reload the page", holds=lambda _: reloads[page] == before + 1)]

    def switch_tab(self):
        others = {page: tab for tab, page in self._browser.pages().items() if tab != self._tab}
        page = self._random.choice(sorted(filter(None, others)))
        return [
            Command(
                f"switch to the {title(page)} tab",
                holds=lambda _: self._browser.front() == others[page],
            )
        ]

    def close_and_open(self):
        rest = self._browser.pages().keys() - {self._tab}
        return [
            Command("close this tab", holds=lambda _: self._browser.pages().keys() == rest),
            self._loading("open {} in a new tab"),
        ]

    def question(self, way="text"):
        (effect,) = self._unused(("Garden", "Balcony"))
        return [Command("click Water", (effect,), _asked, (effect[2],), way)]

    def open_question(self):
        return self.question("terminal")

    def dialog(self):
        return [Command("click Ring", self._unused(("Ring",)), _asked, ("yes",))]

    def numbers(self):
        (effect,) = self._unused(BUTTONS[:1])
        return [Command("go to the top"), Command("show numbers"), Command("click 1", (effect,))]

    def read(self):
        return [Command("read this page", holds=lambda result: "lighthouse" in result["say"])]

    def look_up(self):
        code = re.compile(rf"locker code( is|:) {self._page}\b")
        return [Command("what is the locker code?", holds=lambda it: bool(code.search(it["say"])))]

    def model(self):
        """Nothing says what these buttons do, so a model may press one only with a yes."""
        (effect,) = self._unused(BUTTONS)
        return [*self._top(), Command(ERRAND.format(effect[2]), (effect,), _used_model, ("yes",))]

    def model_question(self):
        (effect,) = self._unused(BUTTONS)
        replies = (effect[2], "yes")
        return [*self._top(), Command(ERRAND.format("usual"), (effect,), _asked, replies)]

    def _top(self):
        """The stand-in model does not scroll."""
        if not self._js("scrollY"):
            return []
        return [Command("go to the top", holds=lambda _: self._js("scrollY") == 0)]

    def _js(self, expression):
        return self._browser.js(self._tab, expression)

    def _loading(self, wording):
        page = self._browser.unused_page()
        return Command(wording.format(self._site.address(page)), ((page, "navigate", ""),))

    def _back(self):
        return self._new(self._page, "back_forward")

    def _new(self, page, kind):
        if not self._site.ledger.is_new(effect := (page, kind, "")):
            raise UsedUp
        return (effect,)

    def _unused(self, names, count=1):
        effects = [(self._page, "click", name) for name in names]
        effects = list(filter(self._site.ledger.is_new, effects))
        if len(effects) < count:
            raise UsedUp
        return tuple(self._random.sample(effects, count))


def _asked(result):
    return bool(result["questions"])


def _used_model(result):
    return result["tokens"]["output"] > 0


WEIGHTS = {
    Commands.click: 16,
    Commands.two_clicks: 4,
    Commands.tick: 6,
    Commands.typing: 12,
    Commands.scroll: 10,
    Commands.address: 5,
    Commands.link_and_back: 3,
    Commands.reload: 1,
    Commands.switch_tab: 9,
    Commands.close_and_open: 1,
    Commands.question: 3,
    Commands.open_question: 3,
    Commands.dialog: 2,
    Commands.numbers: 2,
    Commands.read: 3,
    Commands.look_up: 3,
    Commands.model: 7,
    Commands.model_question: 2,
    Commands.audio_file: 3,
    Commands.speech: 1,
    Commands.wake_word: 1,
    Commands.mcp: 4,
    Commands.routine: 4,
}
# What a mishap may cut into: each has effects that the server sees.
INTERRUPTIBLE = (
    Commands.click,
    Commands.two_clicks,
    Commands.two_clicks,
    Commands.tick,
    Commands.typing,
    Commands.address,
    Commands.open_question,
    Commands.dialog,
    Commands.routine,
    Commands.model,
    Commands.model,
)
