"""Building each call's prompt within its budgets, with a prefix that a provider can cache."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from importlib import resources

from cdpagent.core.actions import Research
from cdpagent.core.results import Source, Step
from cdpagent.core.sites import host_of
from cdpagent.core.view import View
from cdpagent.language.en.outcomes import clipped
from cdpagent.llm.base import Prompt
from cdpagent.page.render import shortened
from cdpagent.planners.model.journal import Journal, untrusted
from cdpagent.planners.model.relevance import most_relevant
from cdpagent.planners.model.tools import tools
from cdpagent.storage.settings import Settings

_INSTRUCTIONS = (resources.files(__package__) / "instructions.md").read_text(encoding="utf-8")
_ANSWERS = {
    "brief": "- Keep each answer brief: one short sentence.",
    "normal": "- Keep each answer to two or three sentences.",
    "detailed": "- Give detailed answers, of up to ten sentences.",
}
_CACHED_PRICE = 0.5  # of a token that is not cached: the least discount that providers give
_CHANGES_SHOWN = 800
_LEAST_SNAPSHOT, _LEAST_READING = 1000, 500
_SOURCES_SHOWN = 12


@dataclass(slots=True)
class Scene:
    """What there is to show in one call, besides the journal."""

    view: View
    secrets: Sequence[str] = ()
    reading: str | None = None
    about: str = ""
    whole_field: int | None = None
    image: bytes | None = None
    remarks: list[str] = field(default_factory=list)


class Prompter:
    """One for each task. Set `caches` once the provider has reported a cache."""

    def __init__(self, settings: Settings, journal: Journal) -> None:
        self.caches = False
        self._journal = journal
        self._system = _INSTRUCTIONS + _ANSWERS[settings.answers]
        self._tools = tools(sight=settings.screenshots != "never")
        self._max_steps = settings.max_steps
        self._snapshot_limit = settings.snapshot_chars
        self._reading_limit = settings.reading_chars
        self._head = ""
        self._base: tuple[str, str] | None = None  # the address and snapshot in the stable part
        self._last: tuple[str, str] | None = None

    def shrink(self, used: int) -> bool:
        """Halve the budgets, or the characters `used` if fewer. False if they can go no lower."""
        before = (self._snapshot_limit, self._reading_limit)
        self._snapshot_limit = max(_LEAST_SNAPSHOT, min(used, self._snapshot_limit) // 2)
        self._reading_limit = max(_LEAST_READING, min(used, self._reading_limit) // 2)
        self._base = self._last = None
        return before != (self._snapshot_limit, self._reading_limit)

    def build(self, scene: Scene) -> Prompt:
        """Its work grows with the page: call it off the event loop."""
        task = self._journal.task
        view = task.masked(scene.view)
        now = (view.url, task.redact(shortened(view, self._snapshot_limit)))
        head = "\n\n".join([self._journal.request(), *self._texts(scene, view, now[1])])
        diff = self._cheaper_diff(now) if head == self._head else None
        if diff is None or self._base is None:
            self._head, self._base = head, now
        fresh = [
            self._journal.so_far(max(300, self._snapshot_limit // 6)),
            _since_snapshot(diff) if diff else self._changes(now),
            "\n".join(["## Now", *self._facts(scene), *scene.remarks, "Call one tool."]),
        ]
        self._last = now
        stable = f"{head}\n\n## Snapshot of the page\n{untrusted(self._base[1], block=True)}"
        return Prompt(
            self._system, self._tools, stable, "\n\n".join(filter(None, fresh)), scene.image
        )

    def _texts(self, scene: Scene, view: View, snapshot: str) -> list[str]:
        """The page's text and the sources share one budget."""
        task = self._journal.task
        question = task.redact(" ".join([self._journal.goal, scene.about, *_sought(task.steps)]))
        sources = list({one.url: one for step in task.steps for one in step.sources}.values())
        sources = sources[-_SOURCES_SHOWN:]
        texts = [_without_own_links(scene.reading, scene.view.url)] if scene.reading else []
        texts = [_without_shown_rows(one, snapshot) for one in texts]
        limits = _shares([*texts, *(one.text for one in sources)], self._reading_limit)
        parts = [
            _source(one, most_relevant(one.text, question, limit))
            for one, limit in zip(sources, limits[len(texts) :], strict=True)
        ]
        sections = [("What research found", "\n\n".join(parts))] if parts else []
        sections += [("Text of the page", most_relevant(one, question, limits[0])) for one in texts]
        if (box := view.element(scene.whole_field or 0)) and box.value:
            sections.append((f"Text of [{box.ref}]", clipped(box.value, self._snapshot_limit)))
        return [f"## {name}\n{untrusted(task.redact(text), block=True)}" for name, text in sections]

    def _cheaper_diff(self, now: tuple[str, str]) -> str | None:
        """The changes to the snapshot already sent, where both cost less than a new snapshot."""
        if not self.caches or self._base is None or self._base[0] != now[0]:
            return None
        base = self._base[1]
        diff = _diff(base, now[1], context=1)
        cheaper = _CACHED_PRICE * len(base) + len(_since_snapshot(diff)) < len(now[1])
        fits = len(base) + len(diff) <= self._snapshot_limit
        return diff if cheaper and fits and self._journal.task.redact(base) == base else None

    def _changes(self, now: tuple[str, str]) -> str:
        if self._last is None:
            return ""
        if self._last[0] != now[0]:
            changes = "This is another page."
        elif diff := _diff(self._journal.task.redact(self._last[1]), now[1], context=0):
            changes = untrusted(clipped(diff, _CHANGES_SHOWN), block=True)
        else:
            changes = "Nothing."
        return f"## What changed since your last turn (the snapshot is up to date)\n{changes}"

    def _facts(self, scene: Scene) -> list[str]:
        left = self._max_steps - len(self._journal.task.steps)
        facts = [f"Today is {date.today():%A %Y-%m-%d}. Steps left: {left}."]
        if scene.secrets:
            facts.append(f"Secrets stored for this site: {', '.join(scene.secrets)}.")
        if scene.image:
            facts.append("The screenshot shows the viewport, with references. Grey covers secrets.")
        return facts


def _since_snapshot(diff: str) -> str:
    title = "## What changed since that snapshot (OLD lines have gone, or become NEW ones)"
    return f"{title}\n{untrusted(diff, block=True)}"


def _diff(old: str, new: str, context: int) -> str:
    before, after = old.split("\n"), new.split("\n")
    hunks = []
    for group in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(context):
        lines = []
        for kind, start, end, new_start, new_end in group:
            if kind == "equal":
                lines += [f"same: {clipped(line, 120)}" for line in before[start:end]]
            else:
                lines += [f"OLD: {clipped(line, 120)}" for line in before[start:end]]
                lines += [f"NEW: {line}" for line in after[new_start:new_end]]
        hunks.append("\n".join(lines))
    return "\n…\n".join(hunks)


def _sought(steps: Sequence[Step]) -> list[str]:
    researches = [step.action for step in steps if isinstance(step.action, Research)]
    return [words for one in researches[-1:] for words in (one.query, one.extract) if words]


def _source(source: Source, text: str) -> str:
    return f"Source: {clipped(source.url, 300)} ({clipped(source.title, 100)})\n{text}"


def _shares(texts: list[str], limit: int) -> list[int]:
    """Equal shares, with what a short text leaves going to the longer ones."""
    shares = [0] * len(texts)
    for rank, index in enumerate(sorted(range(len(texts)), key=lambda one: len(texts[one]))):
        shares[index] = min(len(texts[index]), limit // (len(texts) - rank))
        limit -= shares[index]
    return shares


def _without_shown_rows(markdown: str, snapshot: str) -> str:
    """Tables are the bulk of many pages, and the snapshot holds the same rows."""

    def cells(row: str) -> str:
        bare = re.sub(r'\[\d+\] [\w-]+|(?<=["\]])\s?\([^)]*\)', "", row)
        return " ".join(re.findall(r"[^\W_]+", bare))

    shown = {cells(line) for line in snapshot.split("\n") if line.lstrip().startswith("|")}
    parts = []
    for part in markdown.split("\n\n"):
        rows = part.split("\n")
        if part.startswith("|") and any(cells(row) in shown for row in rows[2:]):
            rest = [row for row in rows[2:] if cells(row) not in shown]
            note = f"({len(rows) - 2 - len(rest)} rows of this table are in the snapshot.)"
            parts += [note, "\n".join([*rows[:2], *rest])] if rest else [note]
        else:
            parts.append(part)
    return "\n\n".join(parts)


def _without_own_links(markdown: str, url: str) -> str:
    """Within the site the model clicks, and addresses would take half the budget."""
    origin = re.escape("/".join(url.split("/")[:3]))
    link = rf"\[((?:[^][\\]|\\.)*)\]\({origin}[/)][^\s)]*\)?"
    return re.sub(link, r"\1", markdown) if host_of(url) else markdown
