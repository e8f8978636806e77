"""Writes docs/commands.md from the grammar: python -m cdpagent.planners.direct.manual"""

import sys
import textwrap

from cdpagent.planners.direct.skills import SKILLS

_INTRODUCTION = """\
# What to say

<!-- Written by `python -m cdpagent.planners.direct.manual > docs/commands.md`. -->

These commands need no model, key or network. Each has many more wordings than its examples.
Politeness, hesitation, capitals and a final full stop make no difference. English only.

## Naming a control

| By | Examples |
|---|---|
| Its label, part of it, or a usual synonym | “Sign in”, “log in”, “the gear icon” |
| Kind and order | “the third checkbox”, “the last row”, “the top button” |
| What is around it | “Edit in the March row”, “Maria's post”, “the box below Name” |
| Its words in another order or form | “pay the electricity bill due March first” |
| The last step | “it”, “that one” |
| A number, after “show numbers” | “7” |

It may be off screen, in a frame, or in a closed menu, section or tab. If several controls fit,
they are numbered and you are asked: reply with a number, “the second one”, words that tell them
apart, or “cancel”. If none fits, nothing is done. Before it closes, deletes, pays or the like, it
also asks if your words are only a small part of the item: “close Safari” asks about “Login fails on
Safari”, and “close the Safari ticket” does not.

Join commands with “and” or “then”. Nothing is done unless every one is understood, and each is
looked for on the page that the one before left. “Don't …” and a final “…, never mind” do nothing.

To change your mind in mid-sentence, say “no wait”, “sorry” or “I mean”, then a new command, target
or value: “click Save, no wait, Cancel”. It replaces the command just before it. In text to type,
only “no wait”, “no sorry” and “actually no” count, after a comma or full stop. If it is unclear
which words are replaced, nothing is done.

With a language model configured, whatever is not understood goes to the model, with the steps done
so far. So do requests for judgement or for other sites, and words that only resemble a control's.
"""


def manual() -> str:
    sections = [_INTRODUCTION]
    for skill in sorted(SKILLS, key=lambda skill: skill.title):
        rows = (
            f"| {rule.does} | {', '.join(f'“{example}”' for example in rule.examples)} |\n"
            for rule in skill.rules
        )
        notes = f"\n{textwrap.fill(skill.notes, 100)}\n" if skill.notes else ""
        sections.append(f"## {skill.title}\n\n| To | Say |\n|---|---|\n{''.join(rows)}{notes}")
    return "\n".join(sections)


if __name__ == "__main__":
    sys.stdout.buffer.write(manual().encode())
