"""What the user is likely to say at this moment."""

from collections.abc import Callable
from dataclasses import dataclass

from cdpagent.core.transcript import plain_words


@dataclass(frozen=True, slots=True)
class Spelling:
    """How spelling goes in the user's language. It is `due` if characters are expected now.

    Of a text, `is_meant` tells whether it tries to spell, and `may_be_meant` whether it could be a
    mishearing of that. `characters` gives what it spells, if all of that is characters.
    `lead` gives its opening words, up to the one that announces the characters.
    """

    example: str
    vocabulary: tuple[str, ...]
    code_words: frozenset[str]
    is_meant: Callable[[str], bool]
    may_be_meant: Callable[[str], bool]
    characters: Callable[[str], str | None]
    lead: Callable[[str], str]
    due: bool = False

    def is_in_code_words(self, text: str) -> bool:
        said = plain_words(text[len(self.lead(text)) :])
        coded = sum(word in self.code_words for word in said)
        return coded > 1 and coded >= sum(word.isalpha() and not word[1:] for word in said)

    def is_part(self, word: str) -> bool:
        return bool(self.characters(word)) or word.strip(".,").casefold() in self.vocabulary


@dataclass(frozen=True, slots=True)
class Verbatim:
    """A recogniser writes "4-8" both for "four eight" and for "four dash eight".

    After the `example` it writes each word out. Of a text, `is_needed` tells whether that matters.
    """

    example: str
    is_needed: Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Expectation:
    """It quotes the page and the profile, so it never leaves the device. The default bends nothing.

    `names` are labels and values that may occur anywhere in the words, the likeliest first.
    `commands` are phrases that may occur at any time, and `lone` those of them that are favoured
    only as the whole utterance. `replies` are whole utterances that fit now: yes and no, a
    question's options, the numbers on show. Each is given in its spellings.

    `understood` tells whether a text makes sense to whoever will get it, and `free_text` gives
    the words of it that would be entered as they stand. Both may block. A text that
    `consents` is never made more certain by being expected.
    """

    names: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    replies: tuple[tuple[str, ...], ...] = ()
    understood: Callable[[str], bool] = lambda _: True
    free_text: Callable[[str], str] = lambda _: ""
    consents: Callable[[str], bool] = lambda _: False
    spelling: Spelling | None = None
    verbatim: Verbatim | None = None
    lone: tuple[str, ...] = ()
