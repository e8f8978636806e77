"""A change of mind in mid-sentence: "click Save, no wait, Cancel"."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cdpagent.planners.direct.language import slots
from cdpagent.planners.direct.language.pattern import after, before, fits
from cdpagent.planners.direct.language.phrase import Phrase, word_set
from cdpagent.planners.direct.language.vocabulary import CONTROL_VERBS, FIRM_VERBS

_PLAIN = "[oh|actually] (no wait|wait no|no sorry|sorry no|actually no|no actually)"
_MEANING = "i mean|i meant|or rather|make that|scratch that|on second (thought|thoughts)"
# These are as often ordinary words, so it takes pauses around them.
_FAINT = (
    "[oh|or|no|actually] (no|sorry|oops|actually|wait|(hang|hold) on|never mind|nevermind"
    "|(cancel|forget) that|forget it|not (that|yet))"
)
_MARKER = f"[{_PLAIN}|{_FAINT}] ({_MEANING})|({_PLAIN}|{_FAINT}) [make it|it's|it is|it should be]"
_BALK = "[oh|no|actually] (no|wait|stop|scratch that|not (that|yet)|(hang|hold) on)"
_NOTHING_YET = "(<opening>|no|nope|sorry|oops|wait) [<opening>|no|sorry|wait]"
_POINTING = "[double|right] <click>|<choose>|<go>|<open>|<tick>|<untick>"
_VERB = f"{_POINTING}|<type>|<search> for|<show>|get rid of|hover over"
_LINKS = word_set("to in into for as from with by at on under is")
_PARTICLES = word_set("to in on off up down out")
_OPPOSITES = {"on": "off", "off": "on", "up": "down", "down": "up", "in": "out", "out": "in"}
_PRONOUNS = word_set("it them me this that i you")
_LONGEST = 60


@dataclass(frozen=True, slots=True)
class Correction:
    old: Phrase
    marker: Phrase
    new: Phrase

    @property
    def may_add(self) -> bool:
        """Whether the old command may still be wanted: "..., no wait, blue too"."""
        return self.marker.said == "wait" or fits("first {_}|{_} (first|too|as well)", self.new)

    def is_within_text(self, command: Phrase, *, is_query: bool) -> bool:
        """In "type sorry, no, I can't come", every word is to be typed."""
        if not self.old.mark or self.new.first in _PRONOUNS:
            return True
        if is_query or fits(f"({_PLAIN}) [{{_}}]|({_FAINT}) ({_MEANING})", self.marker):
            return False
        return len(self.new) > 1 or not fits("(<set>|the|my) {_} (to|is) {_:word}", command)


def ends_in_doubt(utterance: Phrase) -> bool:
    """ "Log out, no" is not two commands."""
    said = before(_BALK, utterance)
    return said is not None and bool(said.mark)


def corrections(utterance: Phrase) -> Iterator[Correction]:
    """Each place where the speaker may have started over."""
    for index in range(1, min(len(utterance), _LONGEST)):
        old, rest = utterance[:index], utterance[index:]
        new = after(_MARKER, rest)
        if not new or old.last in ("the", "a", "my", "yes", *_LINKS - {"in", "on"}):
            continue
        marker = rest[: len(rest) - len(new)]
        # "No reply needed" does not say to reply.
        is_verb = new.first in FIRM_VERBS or (new.first in CONTROL_VERBS and marker.last != "no")
        is_faint = not fits(f"({_PLAIN}) [{{_}}]|[{{_}}] ({_MEANING}|make it)", marker)
        if is_faint and not (old.mark and (marker.mark or is_verb)):
            continue
        if new.first not in ("and", "then", "also") and not fits(_NOTHING_YET, old):
            yield Correction(old, marker, new)


def mended(
    command: Phrase,
    new: Phrase,
    *,
    is_text: bool,
    is_command: bool,
    is_label: Callable[[Phrase], bool],
) -> Phrase | None:
    """What is wanted in place of a command. None if it is unclear which part `new` replaces.

    `is_text`: the command ends in the user's own words. `is_command`: `new` could stand alone.
    """
    if new.first in FIRM_VERBS or new.first == command.first != "the" or after("<negation>", new):
        return new
    if is_text and new[1:] and (is_command or new.last in _PRONOUNS):
        return None  # "go back" may be the words or the deed
    if not is_text and (opposite := _OPPOSITES.get(new.said)) and opposite in command.words:
        at = command.words.index(opposite)
        return command[:at] + new.marked("") + command[at + 1 :]
    pointed = after(_POINTING, command)
    if not is_text and new.first in CONTROL_VERBS and (len(new) == 1 or is_label(new)):
        # "Delete Ann's post, no wait, archive" keeps its object, and Archive may be a folder.
        is_bare = pointed and (is_label(pointed) or not _has_context(pointed))
        if command[1:] and not is_bare:
            return None
    is_target = new.first in _PARTICLES or (pointed is not None and is_label(new))
    if is_command and not is_text and not is_target:
        return new
    start = _start_of_last_part(command, new, is_label)
    old = command[start:]
    if is_text:  # "red mugs, I mean blue" may be blue mugs
        is_whole = len(new) >= len(old) or old.text.istitle() or slots.number(old) is not None
    else:
        is_whole = not (_is_owned(old) and len(new) == 1 and new.text.islower())
    return command[:start] + new if is_whole and len(old.listed()) < 2 else None


def _start_of_last_part(command: Phrase, new: Phrase, is_label: Callable[[Phrase], bool]) -> int:
    inner = range(1, len(command) - 1)
    again = [at for at in inner if command.words[at] == new.first != "the"]
    if len(again) == 1 or (again and new.first in _LINKS):
        return again[-1]
    target = after(_VERB, command) or command[1:]
    start = len(command) - len(target)
    links = [at for at in inner if at > start and command.words[at] in _LINKS]
    restates_all = not _LINKS.isdisjoint(new.words[1:-1])
    return links[-1] + 1 if links and not restates_all and not is_label(target) else start


def _has_context(target: Phrase) -> bool:
    return _is_owned(target) or not (_LINKS | {"of", "beside"}).isdisjoint(target.words[1:-1])


def _is_owned(target: Phrase) -> bool:
    return fits("[{_}] {_:possessive} {_}", target)
