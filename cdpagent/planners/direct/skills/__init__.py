"""The grammar: one module a skill. Where rules overlap, the earlier one is tried first."""

from cdpagent.planners.direct.skills import (
    clicking,
    dictation,
    entering,
    forms,
    keyboard,
    media,
    navigating,
    numbers,
    scrolling,
    searching,
    selecting,
    tabs,
    windows,
)

SKILLS = tuple(
    module.SKILL
    for module in (
        numbers,
        dictation,
        forms,
        windows,
        scrolling,
        tabs,
        media,
        keyboard,
        navigating,
        searching,
        entering,
        selecting,
        clicking,
    )
)
RULES = tuple(rule for skill in SKILLS for rule in skill.rules)
