"""Carries out what is said about routines, and replays one under a model's rules."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from cdpagent.agent.recording import Recording, routine_in
from cdpagent.agent.task import RunningTask
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.results import Question, Status, TaskEnded
from cdpagent.core.routine import Routine, RoutineCall, RoutineStep
from cdpagent.core.transcript import SURE
from cdpagent.language import intents
from cdpagent.language.en import routines as words
from cdpagent.language.en import say
from cdpagent.language.en.normalize import word_set
from cdpagent.language.parse import bare
from cdpagent.language.phrase import Phrase
from cdpagent.language.replies import is_refusal, is_yes
from cdpagent.planners.direct.evidence import Certainty
from cdpagent.planners.direct.job import Job, Stopped
from cdpagent.planners.direct.understand import understand
from cdpagent.planners.routine.commands import (
    Command,
    by_name,
    called,
    names_values,
    read_command,
    values_in,
)
from cdpagent.planners.routine.parameters import with_parameters
from cdpagent.planners.routine.replay import Replay
from cdpagent.planners.routine.steps import Notebook
from cdpagent.planners.routine.wording import secret_name, told
from cdpagent.storage.routine_runs import LastRun, Runs
from cdpagent.storage.routines import Routines, key_of, valid_name

_OF_A_RECORDING = ("stop", "discard", "unstep")
_SAVING = ("save", "name")
_STEPS_TOLD = 6
Ending = tuple[Status, str]


class RoutineDesk:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._latest = ""  # the routine that was last saved or run
        self._planned = ""  # the name that the recording was started with

    async def pursue(self, job: Job, task: RunningTask, call: RoutineCall | None) -> Ending | None:
        """None if the words are not about routines."""
        store = Routines()
        names, draft = await asyncio.to_thread(lambda: (store.names(), store.draft()))
        await self._recording.catch_up(draft)
        if call:
            return await self.run(job, task, call.name, call.values)
        if job.memory.dictating is not None or job.memory.spelling is not None:
            return None
        command = await asyncio.to_thread(read_command, task.goal, names)
        if command is None or not await self._is_meant(job, command):
            return None
        if command.op == "run":
            return await self.run(job, task, command.name, command.given)
        task.account(task.goal, "")
        if task.dry_run:
            return _done(words.WOULD.format(what=command.op))
        return await self._manage(task, command, names)

    async def _is_meant(self, job: Job, command: Command) -> bool:
        """A page may have its own "Start recording" or "Save as draft"."""
        is_on, op = self._recording.notebook is not None, command.op
        if op == "name" and not is_on:
            return False
        if command.is_loose and not await asyncio.to_thread(_has_values, command):
            return False
        if command.explicit or (is_on and op not in ("record", "run", *_SAVING)):
            return True
        scene, phrase = await job.scene(whole=False), Phrase.of(job.task.goal)
        found = (await asyncio.to_thread(understand, phrase, scene)).candidates
        enough = Certainty.LOOSE if op in _SAVING else Certainty.SURE
        has_rival = any(
            one.certainty <= enough and not one.objection
            for one in found[:1]
            if not isinstance(one.reading.intent, intents.SetValue | intents.Search)
        )
        # "Save it as a PDF" is seldom about a routine.
        if not has_rival and (is_on or op != "save" or words.THAT & {*word_set(phrase.said)}):
            is_clear = op != "run" or job.confidence_in(command.name) >= SURE
            return is_clear or await _agrees(job, words.HEARD_NAME.format(name=command.name))
        is_idle = op in _OF_A_RECORDING or (op == "save" and not (is_on or self._recording.last))
        return not is_idle and await _agrees(job, words.MEANT)

    async def _manage(self, task: RunningTask, command: Command, names: list[str]) -> Ending:
        store, name = Routines(), called(command.name, names) or command.name
        match command.op:
            case "save" | "name" | "stop" if command.op == "save" or self._recording.notebook:
                return await self._save(task, command.name)
            case "record" if not self._recording.notebook:
                self._planned = command.name and valid_name(command.name)
            case "show":
                steps = (await asyncio.to_thread(store.read, name)).step
                return _done(words.SHOWN.format(name=name, steps="; ".join(map(told, steps))))
            case "ask":
                return await self._make_parameter(command.value, name)
            case "list":
                return _done(
                    words.LISTED.format(names=say.series(names)) if names else words.NONE_YET
                )
            case "rename":
                new = await asyncio.to_thread(store.rename, name, command.value)
                return _done(words.RENAMED.format(name=name, new=new))
            case "delete":
                await asyncio.to_thread(store.delete, name)
                return _done(words.DELETED.format(name=name))
            case "restore":
                await asyncio.to_thread(store.restore, name)
                return _done(words.RESTORED.format(name=name))
        return await self._steer(command.op)

    async def _steer(self, op: str) -> Ending:
        recording, notebook = self._recording, self._recording.notebook
        if notebook is None:
            if op != "record":
                return _failed(words.NOT_RECORDING)
            await recording.start()
            return _done(words.STARTED)
        if op == "record":
            return _done(words.ALREADY.format(steps=_count(notebook.steps)))
        if op == "discard":
            await recording.stop()
            return _done(words.DISCARDED)
        if not notebook.steps:
            return _failed(words.NOTHING_RECORDED)
        step = notebook.take_back()
        await recording.keep()
        return _done(words.UNSTEPPED.format(step=told(step)))

    async def _save(self, task: RunningTask, name: str) -> Ending:
        store, recording = Routines(), self._recording
        is_on = recording.notebook is not None
        notebook = recording.notebook or await asyncio.to_thread(recording.of_last_task)
        if not (notebook and notebook.steps):
            return _failed(words.NOTHING_RECORDED if is_on else words.NOTHING_DONE)
        await asyncio.to_thread(notebook.look_again, task.view)
        not_saved: Ending = ("cancelled", words.STILL_RECORDING if is_on else say.CALLED_OFF)
        if not (name := name or self._planned * is_on):
            if is_refusal(reply := await task.ask(Question(words.WHAT_NAME))):
                return not_saved
            name = bare(Phrase.of(reply)).text
        name = valid_name(task.redact(name))
        taken = await asyncio.to_thread(store.find, name)
        if taken and not await task.confirm(words.REPLACE.format(name=taken)):
            return not_saved
        routine = await asyncio.to_thread(routine_in, notebook)
        self._latest = await asyncio.to_thread(store.save, name, routine)
        if is_on:
            await recording.stop()
        return _done(words.SAVED.format(name=name, steps=_count(routine.step)))

    async def _make_parameter(self, said: str, name: str) -> Ending:
        if (notebook := self._recording.notebook) and not name:
            changed = with_parameters(notebook.steps, said)
            notebook.steps[:] = [changed.get(at, one) for at, one in enumerate(notebook.steps)]
            await self._recording.keep()
        elif name := name or self._latest:
            routine = await asyncio.to_thread(Routines().read, name)
            changed = with_parameters(routine.step, said)
            await asyncio.to_thread(Routines().change, name, routine, changed)
        else:
            return _failed(words.WHICH_ROUTINE.format(name=said))
        asked = list(dict.fromkeys(one.ask for one in changed.values()))
        return _done(words.WILL_ASK.format(name=say.series(asked)))

    async def run(
        self, job: Job, task: RunningTask, name: str, given: Mapping[str, str] | Phrase
    ) -> Ending:
        store = Routines()
        name, routine = await asyncio.to_thread(lambda: (store.path(name).stem, store.read(name)))
        is_said = isinstance(given, Phrase)
        values = (
            values_in(given, name, routine)
            if isinstance(given, Phrase)
            else by_name(given, name, routine)
        )
        for secret in values.keys() & map(secret_name, routine.step):
            task.conceal(values[secret])
        task.account(task.goal, "")
        if task.dry_run:
            return _done(
                words.WOULD_RUN.format(name=name, steps="; ".join(map(told, routine.step)))
            )
        self._latest, replay = name, Replay(job, routine)
        entered = await replay.prepare(values, said=is_said)
        task.hand_to_routine(len(routine.step), entered, job.settings.search_url)
        status, sentence = await self._replay(task, name, routine, replay)
        if status == "done" and replay.repairs and await _keep_repairs(task, name, routine, replay):
            sentence += f" {words.REPAIR_KEPT}"
        return status, sentence

    async def _replay(
        self, task: RunningTask, name: str, routine: Routine, replay: Replay
    ) -> Ending:
        status: Status = "cancelled"
        why = ""
        try:
            await replay.run()
            status = "done"
        except TaskEnded as ending:
            status, why = ending.status, str(ending).partition(" So far:")[0]
        except (Stopped, CdpAgentError) as error:
            status, why = "failed", task.cut_short(str(error), with_steps=False)
        finally:
            sentence = _account(name, routine, replay.done, why)
            run = LastRun(
                at=datetime.now().astimezone(),
                status=status,
                say=task.redact(sentence),
                in_doubt=replay.in_doubt,
            )
            await asyncio.to_thread(Runs().note, key_of(name), run)
        return status, sentence


def _has_values(command: Command) -> bool:
    return names_values(command.given, Routines().read(command.name))


async def _agrees(job: Job, text: str) -> bool:
    question = Question(text, say.YES_NO, confirmation=True, guess=True)
    return not job.task.dry_run and is_yes(await job.task.ask(question))


def _account(name: str, routine: Routine, done: int, why: str) -> str:
    steps = routine.step
    if done == len(steps):
        return words.FINISHED.format(name=name, steps=_count(steps))
    listed = [f"{number}, {told(one)}" for number, one in enumerate(steps[:done], 1)]
    if earlier := listed[:-_STEPS_TOLD]:
        listed[:-_STEPS_TOLD] = [words.EARLIER.format(count=len(earlier))]
    place = {"number": done + 1, "count": len(steps), "step": told(steps[done])}
    so_far = words.DONE_SO_FAR.format(steps="; ".join(listed)) if done else words.NOTHING_SO_FAR
    return " ".join(filter(None, [words.STOPPED.format(name=name, **place), why, so_far]))


async def _keep_repairs(task: RunningTask, name: str, routine: Routine, replay: Replay) -> bool:
    question = Question(words.KEEP_REPAIR.format(name=name), say.YES_NO, True, guess=True)
    with suppress(TaskEnded):  # the routine is done, answered or not
        if is_yes(await task.ask(question)):
            _, steps = Notebook(task.redact, None, list(replay.repairs.values())).kept()
            repairs = dict(zip(replay.repairs, steps, strict=True))
            await asyncio.to_thread(Routines().change, name, routine, repairs)
            return True
    return False


def _count(steps: Sequence[RoutineStep]) -> str:
    return say.counted(len(steps), words.STEP)


def _done(sentence: str) -> Ending:
    return "done", sentence


def _failed(sentence: str) -> Ending:
    return "failed", sentence
