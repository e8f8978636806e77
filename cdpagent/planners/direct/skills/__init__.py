"""The grammar: one module a skill. Where rules overlap, the earlier one is tried first."""

from cdpagent.planners.direct.skills import (
    clicking,
    comparing,
    dictation,
    doing,
    entering,
    follow_ups,
    forms,
    guidance,
    keyboard,
    media,
    messages,
    navigating,
    numbers,
    paraphrases,
    reading,
    remembering,
    scrolling,
    searching,
    selecting,
    signing_in,
    stating,
    tabs,
    windows,
)

SKILLS = tuple(
    module.SKILL
    for module in (
        guidance,
        follow_ups,
        numbers,
        dictation,
        remembering,
        forms,
        windows,
        scrolling,
        tabs,
        media,
        keyboard,
        comparing,
        navigating,
        searching,
        messages,
        signing_in,
        stating,
        entering,
        selecting,
        reading,
        clicking,
        doing,
        paraphrases,
    )
)
RULES = tuple(rule for skill in SKILLS for rule in skill.rules)
