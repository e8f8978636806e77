"""Routines on seeded redesigns of their pages, and on pages whose target gave way to its like."""

import random
from collections import Counter

import cdpagent
from benchmarks.routines.chores import said
from benchmarks.routines.pages import SCENARIOS, Design
from cdpagent.storage.routines import Routines

UNAIDED, ASKED, STOPPED, WRONG = "unaided", "asked", "stopped", "wrong action"


async def record(agent, show, scenario):
    show(scenario.draw(Design()))
    for words in ("start recording", *scenario.steps, f"save the routine as {scenario.name}"):
        await said(agent, words)
    # The pages are whole at once, and the run would otherwise spend its time waiting.
    path = Routines().path(scenario.name)
    path.write_text(f"wait = 1\n{path.read_text()}")


async def measure(chromium, site, options):
    tab, tallies = chromium.only_new_tab(), {False: Counter(), True: Counter()}

    def show(html):
        tab.go(site.page(html, "/app"))

    async with cdpagent.attach(chromium.url) as agent:
        for scenario in SCENARIOS:
            await record(agent, show, scenario)
        plans = [(seed, False) for seed in range(options.redesigns)]
        for seed, is_spoilt in plans + [(seed, True) for seed in range(options.redesigns // 2)]:
            seed += options.seed
            scenario = SCENARIOS[seed % len(SCENARIOS)]
            wanted = Counter(scenario.steps.values())
            spoil = random.Random(seed).choice(list(wanted)).partition("=")[0]
            show(scenario.draw(Design(seed, spoil if is_spoilt else None)))
            result = await agent.run_routine(scenario.name, yes=True)
            effects = Counter(tab.js("effects()"))
            outcome = {"done": UNAIDED, "needs_reply": ASKED}.get(result.status, STOPPED)
            if effects - wanted or (outcome == UNAIDED and effects != wanted):
                outcome = WRONG
            tallies[is_spoilt][outcome] += 1
            if outcome == WRONG or (options.verbose and not is_spoilt and outcome != UNAIDED):
                print(
                    f"  {outcome}, seed {seed}: {result.say} {list(effects - wanted)}", flush=True
                )
    tab.close()
    for title, tally in zip(("Redesigns", "Look-alikes"), tallies.values(), strict=True):
        shares = (
            f"{name} {count} ({count / tally.total():.1%})" for name, count in tally.most_common()
        )
        print(f"{title}, {tally.total()}: {', '.join(shares)}")
    plain, spoilt = tallies.values()
    return plain[UNAIDED] >= 0.95 * plain.total() and not (plain[WRONG] or spoilt[WRONG])
