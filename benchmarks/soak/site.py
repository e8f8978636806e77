"""Numbered pages that report whatever is done to them, and the ledger of those reports."""

import threading
from collections import Counter
from pathlib import Path
from random import Random
from string import Template

from tests.standins.threaded import Answer, ThreadedService

BUTTONS = (
    *("Apple", "Banana", "Camera", "Dolphin", "Elephant", "Guitar", "Hammer", "Island"),
    *("Jacket", "Kitchen", "Lemon", "Mountain", "Napkin", "Orange", "Pencil", "Rabbit"),
)
BOXES = ("Silver", "Timber", "Velvet", "Wicker")
SENTENCE = (
    "The harbour committee met on a wet evening to discuss whether the old lighthouse should be "
    "painted again before the winter, and whether the fishermen who moor beneath it would mind "
    "the scaffolding standing over their boats for the better part of a month."
)
_VOCABULARY = SENTENCE.lower().replace(",", "").rstrip(".").split()
_PAGE = Template(Path(__file__).with_name("page.html").read_text())


class Ledger:
    """An effect is (page, kind, what). Each is ordered before it may happen, and happens once."""

    def __init__(self):
        self.on_effect = lambda effect: None
        self._ordered = Counter()
        self._seen = Counter()
        self._wrong = []
        self._lock = threading.Lock()

    def order(self, *effects):
        with self._lock:
            self._ordered.update(effects)

    def withdraw(self, *effects):
        """From now on, those of these that have not happened must not."""
        with self._lock:
            for effect in effects:
                self._ordered[effect] = min(self._ordered[effect], self._seen[effect])

    def is_new(self, effect):
        return effect not in self._ordered

    def happened(self, effect):
        return self._seen[effect] > 0

    def record(self, effect):
        with self._lock:
            self._seen[effect] += 1
            if self._seen[effect] > self._ordered[effect]:
                kind = "done twice" if self._seen[effect] > 1 else "done unasked"
                self._wrong.append((kind, str(effect)))
        self.on_effect(effect)

    def take_wrongs(self):
        with self._lock:
            wrong, self._wrong = self._wrong, []
        return wrong


class Site(ThreadedService):
    def __init__(self):
        super().__init__()
        self.ledger = Ledger()
        self.paragraphs = 40  # of each page served from now on; each has three links
        self.reloads = Counter()  # Chrome itself reloads a crashed tab, so these are not ordered

    def address(self, number):
        return f"{self.url}/{number}"

    def error(self, status, message):
        return Answer(status, message.encode())

    def handle(self, method, path, headers, body):
        if path == "/effect":
            if body[1] == "reload":
                self.reloads[body[0]] += 1
            else:
                self.ledger.record(tuple(body))
            return {}
        text = self._page(int(path[1:])) if path[1:].isdecimal() else "<p>Boats for hire</p>"
        raise Answer(200, text.encode(), {"Content-Type": "text/html"})

    def _page(self, number):
        elsewhere = self.url.replace("127.0.0.1", "localhost")
        return _PAGE.substitute(
            number=number,
            title=title(number),
            onward=self.address(onward(number)),
            frame=f"{elsewhere}/frame" if has_frame(number) else "about:blank",
            buttons=" ".join(f'<button data-name="{one}">{one}</button>' for one in BUTTONS),
            boxes=" ".join(
                f'<label><input type="checkbox" data-name="{one}">{one}</label>' for one in BOXES
            ),
            prose=_prose(Random(number), self.paragraphs),
        )


def _prose(random, paragraphs):
    """Different on every page, as the web is: whatever is kept for each text shows as growth."""

    def words(count):
        return " ".join(random.choices(_VOCABULARY, k=count))

    def sentence():
        return f'{words(8).capitalize()} <a href="#{random.random()}">{words(4)}</a> {words(6)}.'

    made = (f"<p>{sentence()} {sentence()} {sentence()}</p>" for _ in range(paragraphs))
    return "".join([f"<p>{SENTENCE}</p>", *made])


def title(number):
    return f"Depot {number}"


def has_frame(number):
    """One that runs in another process."""
    return number % 5 == 0


def onward(number):
    """The page that this page's link leads to. No other address or link leads there."""
    return number + 100_000
