"""One press as the gate sees it: the control, what its words mean, and what lies around it."""

from functools import cached_property

from cdpagent.core.view import Element, View
from cdpagent.language import foreign_risk
from cdpagent.language.en import risk
from cdpagent.safety import surroundings as near
from cdpagent.safety.labels import ENGLISH, has, label_of, plain, read_control
from cdpagent.safety.meaning import Sense
from cdpagent.safety.money import words_of
from cdpagent.safety.page_language import languages_of
from cdpagent.safety.risk import Assessment, Risk, Stake

GOES_ON = (Sense.PROCEEDS, Sense.AGREES)
SLIGHT = (Sense.LOOKS, Sense.EDITS, Sense.DISMISSES)


class Pressing:
    def __init__(self, control: Element, view: View) -> None:
        self.control = control
        self.view = view
        self.label = label_of(control)
        self.words = plain(self.label)
        self.languages = languages_of(control, view)
        self.in_users_language = self.languages == ENGLISH
        self.meaning = read_control(control, self.languages)
        self.sense = self.meaning.sense
        self.is_next = self.words == risk.NEXT or foreign_risk.is_all(
            self.words, "next", among=self.languages
        )
        self.effect = control.attributes.get("effect", "")
        self.submits = "submit" in control.states
        self.dialog = near.within(control, "dialog")

    @cached_property
    def passage(self) -> list[near.Leaf]:
        return near.passage(self.control)

    @cached_property
    def context(self) -> str:
        """The plain words of the passage, without the control's own."""
        return plain(words_of(one for one in self.passage if one is not self.control))

    @cached_property
    def fields(self) -> list[Element]:
        return near.fields_of(self.control)

    @property
    def holds_typing(self) -> bool:
        return any(one.value and "editable" in one.states for one in self.fields)

    @property
    def calculates(self) -> bool:
        """Whether its form seems only to work something out."""
        if self.sense in (Sense.AGREES, Sense.ANSWERS):
            return False
        return self.effect == "get" or has(risk.TOOLS, plain(near.heading_of(self.control)))

    def rated(self, level: Risk) -> Assessment:
        return Assessment(level, control=self.control, label=self.label)

    def commits(self, stake: Stake | None, announcement: str = "") -> Assessment:
        return Assessment(Risk.COMMITS, stake, self.control, self.label, announcement)
