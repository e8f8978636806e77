"""Ten routines in third-party applications, and the time of a replayed step."""

import asyncio
import statistics
import time
import tomllib
from dataclasses import replace
from pathlib import Path

import cdpagent
from benchmarks.apps.jobs import Stage, Step, jobs_of
from cdpagent.storage.routines import Routines

CHORES = tomllib.loads((Path(__file__).parent / "chores.toml").read_text())["chore"]


async def said(agent, words):
    result = await agent.do(words, yes=True, replies=["yes"])
    if result.status != "done":
        raise RuntimeError(f"{words!r}: {result.say}")
    return result


async def record(chromium, stage, chore):
    await asyncio.to_thread(stage.reset)
    async with cdpagent.attach(chromium.url) as agent:
        await said(agent, "start recording")
        for words in chore.get("say", ()):
            await said(agent, words)
        await asyncio.to_thread(stage.hand.perform, chore.get("hand", ()))
        await asyncio.sleep(1)  # a person looks at the result
        for name in chore.get("ask", ()):
            await said(agent, f"ask me for the {name} each time")
        await said(agent, f"save the routine as {chore['name']}")


async def timed(chromium, stage, work):
    """On fresh data. Gives what the work gave, and its seconds."""
    await asyncio.to_thread(stage.reset)
    async with cdpagent.attach(chromium.url) as agent:
        await agent.observe()
        began = time.perf_counter()
        return await work(agent), time.perf_counter() - began


async def measure(chromium, options):
    met, ratios = True, []
    for chore in (one for one in CHORES if options.match.search(one["name"])):
        goal = Step("", changes=chore["changes"])
        job = replace(jobs_of(chore["application"])[1], start=chore["start"], steps=[goal])

        async def replay(agent, chore=chore):
            return await agent.run_routine(chore["name"], chore.get("values"), yes=True)

        async def command(agent, chore=chore):
            return [await said(agent, words) for words in chore["say"]]

        with Stage(chromium, job) as stage:
            try:
                await record(chromium, stage, chore)
            except RuntimeError as error:
                print(f"  {chore['name']} could not be recorded. {error}", flush=True)
                Routines().keep_draft(None)
                met = False
                continue
            count, right, times = len(Routines().read(chore["name"]).step), 0, []
            if options.verbose:
                print(Routines().path(chore["name"]).read_text())
            for turn in range(options.replays):
                result, seconds = await timed(chromium, stage, replay)
                faults = await asyncio.to_thread(stage.faults, goal, 5)
                if result.status != "done" or faults or stage.unasked():
                    print(f"    {result.say} {faults} {stage.unasked()}", flush=True)
                    continue
                right += 1
                if "say" in chore and turn < 3:
                    times.append(seconds / (await timed(chromium, stage, command))[1])
        ratios += [statistics.median(times)] if times else []
        how = f"by commands, {ratios[-1]:.2f} times their time" if times else "by hand"
        print(f"  {chore['name']}, {count} steps, {how}: {right} of {options.replays}", flush=True)
        met &= right == options.replays and count >= 5
    if ratios:
        ratio = statistics.geometric_mean(ratios)
        print(f"A replayed step takes {ratio:.2f} times a commanded one (at most 1.2)")
        met &= ratio <= 1.2
    return met
