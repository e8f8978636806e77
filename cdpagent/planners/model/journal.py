"""What has happened in a task so far, written for the model."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cdpagent.core.results import Step
from cdpagent.language.en.outcomes import clipped
from cdpagent.planners.base import ModelTask, Turn

RECENT_STEPS = 5
_TURNS = 8
_MARKER = re.compile(r"[<＜﹤](?=\W{0,4}untrusted)", re.IGNORECASE)


def untrusted(text: str, *, block: bool = False) -> str:
    """Marks words that came from a page, which cannot then close the mark themselves."""
    edge = "\n" * block
    return f"<untrusted>{edge}{_MARKER.sub('‹', text)}{edge}</untrusted>"


@dataclass(slots=True)
class Journal:
    """Every text is redacted anew each time: a secret may have become known since."""

    task: ModelTask
    goal: str
    earlier_goals: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def request(self) -> str:
        task = self.task
        turns = task.history[-_TURNS:]
        lines = [line for turn in turns for line in self._turn(turn, turn is turns[-1])]
        lines += [f"User: {task.disguise(one)}\nYou: (left it)" for one in self.earlier_goals]
        conversation = "\n".join(["## Earlier on this tab", *lines, "", ""]) if lines else ""
        return f"{conversation}## The user's request\n{task.disguise(self.goal)}"

    def so_far(self, room: int) -> str:
        """Steps and questions in order. The last step's outcome may take up `room` characters."""
        steps = self.task.steps
        older = max(0, len(steps) - RECENT_STEPS)
        lines = []
        if older:
            summary = "; ".join(clipped(_briefly(step), 70) for step in steps[:older])
            lines.append(f"1-{older}. {self._marked(summary)}")
        for number in range(len(steps) + 1):
            if number > older:
                limit = room if number == len(steps) else 300
                lines.append(f"{number}. {self._step(steps[number - 1], limit)}")
            lines += self._exchanges(number)
        if self.notes:
            lines.append(f"Your notes: {self._marked(' | '.join(self.notes))}")
        return "\n".join(["## So far", *(lines or ["No steps yet."])])

    def _turn(self, turn: Turn, last: bool) -> Iterator[str]:
        result = turn.result
        yield f"User: {clipped(self.task.redact(turn.goal), 400)}"
        steps = "; ".join(map(_briefly, result.steps[-RECENT_STEPS:])) if last else ""
        said = clipped(self.task.redact(result.say), 1200 if last else 300)
        yield f"You ({result.status}): {self._marked(said + f' (Steps: {steps})' * bool(steps))}"

    def _exchanges(self, steps_before: int) -> Iterator[str]:
        for one in self.task.exchanges:
            if one.steps_before == steps_before:
                options = " | ".join(one.question.options) * (not one.question.confirmation)
                yield f"Asked: {self._marked(f'{one.question.text} {options}'.strip())}"
                yield f"The user replied: {self.task.disguise(one.reply)}"

    def _step(self, step: Step, limit: int) -> str:
        arguments = step.action.model_dump(mode="json", exclude_defaults=True)
        written = json.dumps(arguments, ensure_ascii=False) if arguments else ""
        outcome = "ok" if step.ok else f"FAILED ({step.problem})"
        text = f"{clipped(self.task.redact(written), 300)} {clipped(step.detail, limit)}"
        return f"{step.action.kind}, {outcome}: {self._marked(text.strip())}"

    def _marked(self, text: str) -> str:
        return untrusted(self.task.redact(text))


def _briefly(step: Step) -> str:
    return clipped(step.did, 160).rstrip(".") if step.ok else f"{step.action.kind} failed"
