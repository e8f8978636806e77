"""A page's content as it is read out, quoted and copied. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from cdpagent.language.en.hands_free import ASIDES, SENTENCE_END
from cdpagent.language.spans import Span
from cdpagent.page.aids import Quote
from cdpagent.planners.direct.passages import Passage


@dataclass(frozen=True, slots=True)
class Prose:
    """`found` is all of the page's passages, and `sentences` those that are its content."""

    found: Sequence[Passage]
    sentences: Sequence[Passage]

    @classmethod
    def of(cls, found: Sequence[Passage]) -> "Prose":
        found = [part for one in found for part in _sentences(one)]
        content = [one for one in found if one.is_content and not one.only_controls] or found
        return cls(found, [one for one in content if any(map(str.isalnum, said(one)))])

    @property
    def on_screen(self) -> int:
        """The first sentence that is."""
        return next((at for at, one in enumerate(self.sentences) if one.in_view), 0)

    def quotes(self, at: int) -> list[Quote]:
        """The ways to find a sentence on the page, the fullest first."""
        sentence = self.sentences[at]
        texts = dict.fromkeys((sentence.text, sentence.anchor[:300]))
        return [quoted(self.found, sentence, text) for text in texts]

    def quote(self, at: int, start: int, end: int) -> Quote:
        """Of a part of a sentence."""
        sentence = self.sentences[at]
        return quoted(self.found, sentence, sentence.text[start:end], sentence.text[:start])

    def starts(self, unit: str) -> list[int]:
        """Of each heading, paragraph or sentence."""
        every = list(enumerate(self.sentences))
        if unit == "heading":
            return [at for at, one in every if one.is_heading]
        if unit == "paragraph":
            runs = (next(run) for _, run in groupby(every, lambda pair: pair[1].paragraph))
            return [at for at, one in runs if not one.is_heading]
        return [at for at, _ in every]

    def body(self) -> tuple[str, dict[int, Span]]:
        """The paragraphs as one text, and where each sentence stands in it."""
        text, places, paragraph = "", {}, None
        for at, one in enumerate(self.sentences):
            if not one.is_heading:
                text += (" " if one.paragraph == paragraph else "\n\n") * bool(text)
                places[at] = Span(len(text), len(text := text + one.text))
                paragraph = one.paragraph
        return text, places


@dataclass(slots=True)
class Recital:
    """Where reading has got to on a page. It is `fresh` until another command is carried out.

    The latest `lines` are the sentences from `start` on. `at` is the one that is highlighted, and
    `resume` the first that has not been heard to its end.
    """

    url: str
    start: int
    at: int
    resume: int
    lines: list[str] = field(default_factory=list)
    quotes: list[list[Quote]] = field(default_factory=list)
    fresh: bool = True

    def reach(self, line: int) -> None:
        """The voice has begun this line or, if there is no such line, finished them all."""
        self.resume = self.start + line
        self.at = self.start + min(line, len(self.lines) - 1)


def quoted(found: Sequence[Passage], passage: Passage, text: str, lead: str = "") -> Quote:
    """The text in this passage, where it follows `lead`."""
    before = [*(one.text for one in found[: found.index(passage)]), lead]
    return text, 1 + sum(one.casefold().count(text.casefold()) for one in before)


def _sentences(passage: Passage) -> list[Passage]:
    """A passage may be a whole item, or run on past a footnote's mark."""
    ends = [] if passage.is_heading else [one.end() for one in SENTENCE_END.finditer(passage.text)]
    texts = (passage.text[start:end].strip() for start, end in pairwise([0, *ends, None]))
    return [replace(passage, text=text, anchor=text) for text in texts] if ends else [passage]


def said(passage: Passage) -> str:
    return ASIDES.sub("", passage.text).strip()
