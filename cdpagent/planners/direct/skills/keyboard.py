"""Keys, and the editing commands that are keys."""

from functools import partial

from cdpagent.core.actions import Press
from cdpagent.planners.direct.endings import Miss
from cdpagent.planners.direct.job import Job
from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.keys import chord
from cdpagent.planners.direct.language.phrase import Phrase
from cdpagent.planners.direct.language.rules import Rule, Skill
from cdpagent.planners.direct.matching.kinds import takes_text
from cdpagent.planners.direct.matching.words import words
from cdpagent.planners.direct.skills.clicking import press
from cdpagent.planners.direct.speaking import called

_ALWAYS_KEYS = ("Enter", "Tab", "Escape", "Backspace", "Space")


async def press_keys(
    job: Job, keys: Phrase, times: Phrase | None = None, target: Phrase | None = None
) -> str:
    """ "Press Delete" and "press 7" mean a button if there is one, unless "key" is said."""
    named = chord(keys)
    assert named is not None
    if named not in _ALWAYS_KEYS and "key" not in job.clause.phrase.words and len(keys) == 1:
        is_chord = "+" in named[1:]
        has_button = not is_chord and not job.view.unreadable and await _has_label(job, keys)
        if has_button or (job.memory.numbering and named.isdecimal()):
            raise Miss
    element = await job.find(target) if target else None
    action = Press(
        keys=named, ref=element.ref if element else None, times=min(slots.count(times), 1000)
    )
    return await job.act(action, f"Pressing {'a key' if len(named) == 1 else named}")


async def _has_label(job: Job, name: Phrase) -> bool:
    return bool((await job.finder(whole=True)).labels.score(words(name.text)))


async def shortcut(job: Job, keys: str, doing: str, target: Phrase | None = None) -> str:
    if target is None and not (job.focused and takes_text(job.focused)):
        said = job.clause.phrase
        if not job.view.unreadable and (await job.finder(whole=False)).labels.has(words(said.text)):
            return await press(job, await job.find(said))
        if keys == "Mod+v":
            target = Phrase.of("the text field")
    source = job.memory.subject if keys == "Mod+v" and job.task.steps else None
    field = (
        await job.find(target, lambda one: takes_text(one) and one.ref != source)
        if target
        else None
    )
    return await job.act(Press(keys=keys, ref=field.ref if field else None), doing)


async def select_all(job: Job, target: Phrase | None = None) -> str:
    editing = job.focused and takes_text(job.focused)
    has_boxes = any(one.role == "checkbox" for one in job.view.elements)
    if has_boxes and not (target or editing or "text" in job.clause.phrase.words):
        raise Miss
    return await shortcut(job, "Mod+a", "Selecting everything", target)


async def take_from(job: Job, target: Phrase, keys: str, doing: str) -> str:
    field = await job.find(target, lambda one: one.role in ("textbox", "searchbox"), floor=0.75)
    if "secret" in field.states:
        raise Miss(f"I don't copy from {called(field)}: it holds a secret.", 1)
    await job.act(Press(keys="Mod+a", ref=field.ref), f"Selecting the text of {called(field)}")
    return await job.act(Press(keys=keys), doing)


_SELECTION = "[<this>|the (text|selection|selected text)]"
_CONTENTS = "[[all] [of] the (text|contents|content|value) (in|of|from)|everything (in|from)|from]"

SKILL = Skill(
    "Keys and the clipboard",
    (
        Rule(
            "Press a key",
            press_keys,
            (
                "(press|hit|push|tap) [the] {keys:keys} [key] [{times:times}] [(in|on) {target}]",
                "{keys:bare_key} [key] [{times:times}]",
            ),
            ("press Enter", "hit Tab three times", "press control shift K"),
        ),
        Rule(
            "Select all",
            select_all,
            ("select (all|everything|all [of] [the] text|the text) [(in|of) {target}]",),
            ("select all",),
        ),
        Rule(
            "Copy",
            partial(shortcut, keys="Mod+c", doing="Copying"),
            (f"copy {_SELECTION} [to the clipboard]",),
            ("copy that",),
        ),
        Rule(
            "Copy a field's text",
            partial(take_from, keys="Mod+c", doing="Copying"),
            (f"copy {_CONTENTS} {{target}}",),
            ("copy the text in the notes box",),
        ),
        Rule(
            "Cut",
            partial(shortcut, keys="Mod+x", doing="Cutting"),
            (f"cut {_SELECTION}",),
            ("cut that",),
        ),
        Rule(
            "Paste",
            partial(shortcut, keys="Mod+v", doing="Pasting"),
            ("paste [<this>|the (text|clipboard)] [here|(in|into|to) {target}]",),
            ("paste it into the message box",),
        ),
        Rule(
            "Undo",
            partial(shortcut, keys="Mod+z", doing="Undoing"),
            ("undo [<this>]",),
            ("undo",),
        ),
        Rule(
            "Redo",
            partial(shortcut, keys="Mod+Shift+z", doing="Redoing"),
            ("redo [<this>]",),
            ("redo",),
        ),
        Rule(
            "Next field",
            partial(shortcut, keys="Tab", doing="Moving to the next field"),
            ("[<go>] [the] next (field|box)",),
            ("next field",),
        ),
        Rule(
            "Previous field",
            partial(shortcut, keys="Shift+Tab", doing="Moving to the previous field"),
            ("[<go>] [the] previous (field|box)",),
            ("previous field",),
        ),
    ),
)
