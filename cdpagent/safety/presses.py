"""What is at stake in pressing one control: by its structure, surroundings and words."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice

from cdpagent.core.view import Element, Text, View
from cdpagent.language import foreign_risk
from cdpagent.language.en import risk
from cdpagent.safety import surroundings as near
from cdpagent.safety.choices import (
    TICKS,
    assess_option,
    assess_tick,
    is_preference,
    is_privilege,
    stake_of_choice,
)
from cdpagent.safety.labels import (
    Force,
    Meaning,
    Sense,
    after,
    announces,
    has,
    label_of,
    meaning_of,
    plain,
    read_control,
    stake_in,
)
from cdpagent.safety.links import is_plain_link, stake_of_link
from cdpagent.safety.money import total_in, words_of
from cdpagent.safety.page_language import in_users_language
from cdpagent.safety.risk import Assessment, Risk, Stake

_GOES_ON = (Sense.PROCEEDS, Sense.AGREES)
_SLIGHT = (Sense.LOOKS, Sense.EDITS, Sense.DISMISSES)
_SHORT_LABEL = 8
_PAGE_TEXTS = 400


def assess_press(control: Element, view: View, *, turning_on: bool | None = None) -> Assessment:
    """`turning_on` is the state wanted of a tick box or switch. None flips it."""
    return _Press(control, view).assess(turning_on)


def depends_on_page(control: Element) -> bool:
    """Whether something far from the control, such as a total, could make it commit."""
    if is_plain_link(control):
        return False
    return "submit" in control.states or read_control(control).sense in (*_GOES_ON, Sense.ANSWERS)


class _Press:
    def __init__(self, control: Element, view: View) -> None:
        self._control = control
        self._view = view
        self._label = label_of(control)
        self._words = plain(self._label)
        self._meaning = read_control(control)
        self._sense = self._meaning.sense
        self._is_next = self._words == risk.NEXT or bool(
            foreign_risk.words("next").fullmatch(self._words)
        )
        self._effect = control.attributes.get("effect", "")
        self._submits = "submit" in control.states
        self._dialog = near.within(control, "dialog")

    def assess(self, turning_on: bool | None) -> Assessment:
        control, role = self._control, self._control.role
        if self._effect == "delete":
            return self._commits(Stake.DELETION)
        if role in TICKS:
            flipped = "checked" not in control.states
            return assess_tick(
                control, self._view, turning_on=flipped if turning_on is None else turning_on
            )
        if is_plain_link(control):
            stake = stake_of_link(control)
            return self._commits(stake) if stake else self._is(Risk.HARMLESS)
        if role == "option" and not self._suggests():
            return assess_option(control, self._label)
        if force := self._force_needed():
            commits = self._meaning.commits(force) and not is_preference(self._label)
            return self._commits(self._meaning.stake) if commits else self._is(Risk.HARMLESS)
        if role not in near.PRESSABLE:
            return self._is(Risk.HARMLESS)  # a field, which a click only focuses
        if self._is_ordinary_here():
            return self._is(Risk.REVERSIBLE)
        return self._button()

    def _is(self, level: Risk) -> Assessment:
        return Assessment(level, control=self._control, label=self._label)

    def _commits(self, stake: Stake | None, announcement: str = "") -> Assessment:
        return Assessment(Risk.COMMITS, stake, self._control, self._label, announcement)

    @cached_property
    def _passage(self) -> list[near.Leaf]:
        return near.passage(self._control)

    @cached_property
    def _context(self) -> str:
        return plain(words_of(one for one in self._passage if one is not self._control))

    @cached_property
    def _fields(self) -> list[Element]:
        return near.fields_of(self._control)

    # Controls that by their structure only lead somewhere, show something or set something.

    def _force_needed(self) -> Force | None:
        """For a control that usually only shows or picks, the force that overrides that."""
        control = self._control
        if self._effect == "post" or self._submits:
            return None
        if self._effect == "disclose" or self._is_column_header():
            return Force.NONE_WOULD
        if control.role == "tab":
            return Force.ANY
        if control.states & {"expanded", "collapsed", "popup"}:
            return Force.ANY if self._meaning.stake is not Stake.DELETION else Force.LINK
        if control.role == "option":
            return Force.NONE_WOULD
        return Force.LINK if control.role == "treeitem" or self._opens_its_row() else None

    def _suggests(self) -> bool:
        return any("focused" in one.states and near.is_search_box(one) for one in self._fields)

    def _is_column_header(self) -> bool:
        cell = near.within(self._control, "cell")
        return cell is not None and cell.level == 1 and self._meaning.stake is not Stake.DELETION

    def _opens_its_row(self) -> bool:
        """A scripted row or card, or its title."""
        control = self._control
        row = near.within(control, "item", "row")
        if control.role not in ("clickable", "draggable") or row is None:
            return False
        first, *rest = islice(near.leaves(row), 12)
        has_text = any(isinstance(one, Text) for one in rest)
        all_cells = row.kind == "row" and not has_text and len(rest) > 1
        return (first is control and has_text) or all_cells

    # Buttons.

    def _is_ordinary_here(self) -> bool:
        """Where the place takes the sting out of the words."""
        control = self._control
        if after(risk.FOLDERS, self._words) == "" and near.within(control, "navigation"):
            return True
        if after("remove", self._words) is not None and self._meaning.force is not Force.ANY:
            place = f"{self._view.title} {near.heading_of(control)}"
            return has(risk.BASKETS, plain(place)) and near.row_of(control) is not None
        answers = self._meaning.stake is None or after(risk.DECLINES, self._words) is not None
        if answers and has(risk.COOKIES, self._context) and "¤" not in self._context:
            return not has(risk.WARNINGS, self._context) and not self._fields_hold_something()
        typed = [one for one in self._fields if "editable" in one.states]
        if self._meaning.stake is None or self._meaning.stake is Stake.MESSAGE:
            own_form = self._submits or self._sense is Sense.PROCEEDS
            return (
                own_form
                and bool(typed)
                and all(map(near.is_search_box, typed))
                and self._follows(typed[-1])
            )
        return False

    def _fields_hold_something(self) -> bool:
        return any(one.value and "editable" in one.states for one in self._fields)

    def _follows(self, field: Element) -> bool:
        return any(one is field for one in islice(near.beside(self._control, backwards=True), 2))

    def _button(self) -> Assessment:
        if self._sense is Sense.COMMITS:
            warned = self._announced(risk.ANNOUNCEMENTS) if self._dialog else None
            return self._commits(self._meaning.stake, warned.announcement if warned else "")
        signs: tuple[Callable[[], Assessment | None], ...] = (
            self._priced,
            self._loses_typing,
            self._ends_something,
            self._sends_money,
            self._sends_message,
            self._applies_choice,
            self._confirms,
        )
        return next(filter(None, (sign() for sign in signs)), None) or self._without_signs()

    def _priced(self) -> Assessment | None:
        """A price on the button itself or, in a game's currency, after its verb."""
        words = self._words
        priced = "¤" in words or (re.search(r" for \d+", words) and has(risk.COSTS, self._context))
        if not priced or self._control.role != "button" or len(words.split()) > _SHORT_LABEL:
            return None
        picks = self._effect == "toggle" or self._sense is Sense.EDITS
        browses = "¤" in words and after(risk.BROWSES, words) is not None
        return (
            None
            if picks or browses or has(risk.PRICE_RANGES, words)
            else self._commits(Stake.MONEY)
        )

    def _loses_typing(self) -> Assessment | None:
        if self._effect != "reset" and self._sense not in (Sense.DISMISSES, Sense.ENDS):
            return None
        lost = near.drafts(self._fields, untouched=True)
        return replace(self._commits(Stake.TYPED_WORK), drafts=lost) if lost else None

    def _ends_something(self) -> Assessment | None:
        """A bare "Cancel" or "Stop" takes its object from its row."""
        if self._sense not in (Sense.DISMISSES, Sense.ENDS) or self._effect == "reset":
            return None
        if self._words.endswith(" all") and after(risk.EMPTIES, self._words) is not None:
            return None if has(risk.LIGHT, self._context) else self._commits(Stake.DELETION)
        row = near.row_of(self._control)
        if self._sense is Sense.DISMISSES and (row is None or self._fields_hold_something()):
            return None
        about = f"{self._context} {plain(near.heading_of(self._control))}"
        if has(risk.UNDERTAKINGS, about) and not has(risk.SEARCH_FIELDS, self._context):
            return self._commits(stake_in(f"{self._words} {about}"))
        return None

    def _sends_money(self) -> Assessment | None:
        fields = self._fields
        if self._sense in (*_SLIGHT, Sense.ENDS):
            return None
        own = fields[-1:] if len(fields) == 1 or not self._submits else []
        if has("apply", self._words) and any(near.called(one, risk.COUPON_FIELDS) for one in own):
            return self._is(Risk.REVERSIBLE)
        if any(map(near.is_card_field, fields)):
            return self._commits(Stake.MONEY)
        if self._sense is Sense.SAVES:
            return None
        filled = any(one.value and near.called(one, risk.AMOUNT_FIELDS) for one in fields)
        return self._commits(Stake.MONEY) if filled or self._money_in_view() else None

    def _money_in_view(self) -> bool:
        priced = "¤" in self._context
        if self._is_next:
            pages = near.within(self._control, "navigation") or has(risk.PAGING, self._context)
            return not pages and (self._page_total() or (self._submits and priced))
        if self._sense is Sense.MENTIONS and not self._submits:
            return False
        if has(risk.COSTS, self._context):
            return True
        if self._sense in _GOES_ON:
            return priced or self._page_total()
        text = words_of(self._passage)
        offered = after(risk.ACQUIRES, self._words) is not None or re.search(risk.RECURRING, text)
        return priced and bool(offered or (self._control.role == "button" and total_in(text)))

    def _page_total(self) -> bool:
        if self._dialog and self._sense is not Sense.AGREES:
            return total_in(words_of(self._passage)) is not None
        return total_in(words_of(near.leaves(self._view.root))) is not None

    def _sends_message(self) -> Assessment | None:
        sense, fields = self._sense, self._fields
        if self._effect == "post" and sense > Sense.SAVES and any(map(near.holds_prose, fields)):
            sends = True
        elif sense is Sense.ANSWERS:
            own = near.within(self._control, "form", "dialog")
            filled = own and (
                self._fields_hold_something() or any("filled" in f.states for f in fields)
            )
            sends = filled or any(map(near.is_message, self._view.elements))
        elif sense in _GOES_ON and not self._is_next:
            applies = has("apply|submit", self._words) and any(
                near.called(one, risk.APPLICATIONS) for one in fields
            )
            sends = applies or any(map(near.is_message, fields))
        else:
            following = next(near.beside(self._control), None)
            is_last = not (isinstance(following, Element) and following.role == "button")
            is_main = sense is Sense.UNKNOWN and (self._submits or is_last)
            sends = is_main and any(map(near.is_message, fields))
        return self._commits(Stake.MESSAGE) if sends else None

    def _applies_choice(self) -> Assessment | None:
        """Such as "Go" beside a dropdown of actions, or "Save" with "Public" chosen."""
        if self._sense not in (*_GOES_ON, Sense.SAVES) or self._is_next:
            return None
        for field in self._fields:
            ticked = field.role in TICKS and "checked" in field.states
            choice = field.name if ticked else (field.value or "") * bool(field.options)
            if not choice or near.called(field, risk.DESCRIBING_FIELDS):
                continue
            if stake := stake_of_choice(choice, Force.ANY if ticked else Force.LINK):
                return self._commits(stake, choice)
            if is_privilege(choice) and self._effect != "get":
                return self._commits(Stake.ACCESS, choice)
        return None

    def _confirms(self) -> Assessment | None:
        """The page, a dialog or the form's address announces what the button does."""
        sense = self._sense
        posts = self._effect == "post"
        if sense is Sense.DISMISSES or after(risk.REFUSALS, self._words) is not None:
            return None
        if sense in _SLIGHT and not posts and not (sense is Sense.EDITS and self._dialog):
            return None
        if sense <= Sense.MENTIONS or (self._is_next and not posts):
            return self._announced(risk.WARNINGS)
        if granted := self._announced(risk.ASKS_FOR_ACCESS):
            return replace(granted, stake=Stake.ACCESS)
        if (
            found := self._announced(risk.ANNOUNCEMENTS)
            or self._proposed()
            or self._in_confirmation()
        ):
            return found
        path = self._control.attributes.get("action", "").partition("?")[0]
        address = meaning_of(plain(path.rstrip("/").rpartition("/")[2]))
        if address.commits(Force.LINK) and self._submits:
            return self._commits(address.stake)
        return self._commits(Stake.OTHER) if "danger" in self._control.states else None

    def _in_confirmation(self) -> Assessment | None:
        """A dialog with nothing to fill in, which asks something and offers a way to refuse."""
        if not self._dialog or self._fields or self._is_next:
            return None
        texts = near.sentences(self._control, self._passage)
        buttons = (plain(one.name) for one in self._passage if isinstance(one, Element))
        refusable = any(after(risk.REFUSALS, one) is not None for one in buttons)
        asks = "alerted" in self._control.states or any("?" in one for one in texts)
        if not refusable or not (asks or self._sense is Sense.AGREES):
            return None
        return self._commits(stake_in(" ".join(texts)), max(texts[:3], key=len, default=""))

    def _texts(self) -> list[str]:
        """A "Yes" answers its page, however much stands between them."""
        texts = near.sentences(self._control, self._passage)
        if self._sense is Sense.AGREES and not self._dialog:
            area = near.within(self._control, "main")
            before = near.beside(self._control, backwards=True, inside=area)
            far = [one.text for one in before if isinstance(one, Text)][::-1]
            texts += far[:_PAGE_TEXTS]
        return [*texts, self._label]

    def _announced(self, phrases: str) -> Assessment | None:
        texts = self._texts()
        found = [one for one in texts if announces(one, phrases)]
        if not found:
            return None
        # A question, or a dialog's opening words, say more than "This cannot be undone".
        asked = [one for one in texts if "?" in one and one is not self._label]
        best = max(asked[:3], key=len, default=texts[0] if self._dialog else found[0])
        return self._commits(stake_in(" ".join([best, *found])), best * (best is not self._label))

    def _proposed(self) -> Assessment | None:
        """A heading or a question that names something that commits, as "Delete 3 files?" does."""
        if self._sense not in _GOES_ON:
            return None
        heading = (
            near.heading_of(self._control) if self._dialog or self._sense is Sense.AGREES else ""
        )
        texts = self._texts()[:-1]
        for text in (*(one for one in texts if self._dialog or "?" in one), heading):
            words = plain(text).split()[:40]
            starts = range(len(words)) if "?" in text else range(min(len(words), 1))
            meanings: list[Meaning] = [meaning_of(" ".join(words[at : at + 4])) for at in starts]
            if found := next((one for one in meanings if one.sense is Sense.COMMITS), None):
                return self._commits(found.stake, text)
        return None

    def _without_signs(self) -> Assessment:
        sense, posts = self._sense, self._effect == "post"
        if sense is Sense.LOOKS or self._is_next:
            return self._is(Risk.HARMLESS)
        if sense is Sense.DISMISSES:
            return self._is(Risk.UNKNOWN if posts else Risk.HARMLESS)
        if sense is Sense.SAVES:
            return replace(self._is(Risk.REVERSIBLE), saves=True)
        if sense is Sense.EDITS or self._effect in ("toggle", "reset") or self._signs_in():
            return self._is(Risk.REVERSIBLE)
        if self._effect == "get" and self._submits:
            return self._is(Risk.HARMLESS)
        if posts:
            return self._is(Risk.UNKNOWN)
        if (
            self._label
            and not any(map(str.isalnum, self._label))
            and not near.row_of(self._control)
        ):
            return self._is(Risk.REVERSIBLE)  # an arrow, a plus or a cross
        if self._words == risk.ADD or sense is Sense.MENTIONS:
            return self._is(Risk.REVERSIBLE)
        if sense is Sense.ANSWERS and " " not in self._words and not self._submits:
            return self._is(Risk.REVERSIBLE)
        readable = in_users_language(self._control, self._view)
        return replace(self._is(Risk.UNKNOWN), readable=readable, saves=sense in _GOES_ON)

    def _signs_in(self) -> bool:
        """A name and one password, or the first half of them under a heading that says so."""
        typed = [one for one in self._fields if "editable" in one.states]
        if not self._submits or not 0 < len(typed) <= 2:
            return False
        kinds = [one.attributes.get("type") == "password" for one in typed]
        if any("new-password" in one.attributes.get("autocomplete", "") for one in typed):
            return False
        says_so = has(risk.SIGNS_IN, plain(near.heading_of(self._control)))
        return says_so or (kinds == [False, True] and self._sense is not Sense.ANSWERS)
