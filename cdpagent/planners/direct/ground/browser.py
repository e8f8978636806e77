"""Intents for the browser or the page as a whole, which need a control only now and then."""

from collections.abc import Iterator
from dataclasses import replace

from cdpagent.core import actions
from cdpagent.core.view import TabInfo
from cdpagent.language import intents
from cdpagent.language.en import macros, say, values
from cdpagent.language.en import words as vocabulary
from cdpagent.language.en.normalize import words
from cdpagent.language.phrase import Phrase
from cdpagent.language.targets import targets
from cdpagent.language.template import fits
from cdpagent.language.terms import Role, Target
from cdpagent.planners.direct import passages, roles, writing
from cdpagent.planners.direct.evidence import Binding, Certainty, Evidence, Move, certainty_of
from cdpagent.planners.direct.ground.controls import bind, capped, picking
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.ground.selection import is_text_field
from cdpagent.planners.direct.parts import Control, Place

LONGEST_WAIT_S = 60


def plain(intent: intents.Intent, action: actions.Action | None = None, value: str = "") -> Binding:
    """Any text of the intent's is taken as it stands."""
    text = getattr(intent, "text", Phrase())
    return Binding((Move(intent, None, action, value),), dict.fromkeys(text, Evidence.LITERAL))


def navigate(intent: intents.Navigate, scene: Scene) -> Iterator[Binding]:
    ways: dict[str, actions.Action] = {
        "visit": actions.Navigate(url=intent.url),
        "back": actions.Back(),
        "forward": actions.Forward(),
        "reload": actions.Reload(),
    }
    site = intent.url.partition("://")[2].partition("/")[0].rpartition("@")[2]
    found = plain(intent, ways[intent.op], site)
    # "Notes dot md" is a file on this page before it is a site.
    name = found.moves[0].value.casefold()
    is_here = bool(name) and any(one.label.casefold() == name for one in scene.index.controls)
    yield replace(found, moves=found.moves * intent.times, cost=1.0 * is_here)


def zoom(intent: intents.Zoom, _: Scene) -> Iterator[Binding]:
    yield plain(intent, actions.Zoom(direction=intent.direction))


def media(intent: intents.Media, scene: Scene) -> Iterator[Binding]:
    seconds, relative = intent.seconds * (intent.sign or 1), bool(intent.sign)
    found = plain(intent, actions.Media(command=intent.command, seconds=seconds, relative=relative))
    has_player = any(one.role in ("video", "audio") for one in scene.index.view.elements)
    yield replace(found, cost=0 if has_player else 1.5)


def press_key(intent: intents.PressKey, scene: Scene) -> Iterator[Binding]:
    def move(control: Control | None) -> Move:
        ref = control.element.ref if control else None
        action = actions.Press(keys=intent.keys, times=intent.times, ref=ref)
        return Move(intent, control, action, intent.keys)

    if intent.target:
        yield from bind(scene, intent.target, "click", lambda one: one.is_itself, move)
    else:
        focused = scene.focused
        in_text = focused is not None and roles.takes_text(focused.element)
        # There they are keys, though the page has a "Select all" or says "Enter a title".
        yield Binding((move(None),), cost=-0.5 * (in_text and intent.keys in ("Mod+a", "Enter")))


def scroll(intent: intents.Scroll, scene: Scene) -> Iterator[Binding]:
    def move(control: Control | None) -> Move:
        ref = control.element.ref if control else None
        return Move(
            intent,
            None,
            actions.Scroll(direction=intent.direction, screens=intent.screens, ref=ref),
        )

    def scrolls(control: Control) -> bool:
        element = control.element
        return control.is_itself and (
            element.role in ("scrollable", "listbox") or "multiline" in element.states
        )

    target = intent.target
    if target is None:
        yield Binding((move(None),))
        return
    yield from bind(scene, target, "value", scrolls, move)
    said = {term.words[0] for term in target.terms if term.role is not Role.GRAMMAR}
    regions = {kind for kind, names in vocabulary.REGIONS.items() if said and said <= names}
    inside = (one for one in scene.index.controls if any(map(one.place.region, regions)))
    if (control := next(inside, None)) or (said and said <= vocabulary.PARTS | vocabulary.RESULTS):
        yield Binding((move(control),), dict.fromkeys(target.tokens, Evidence.CONTEXT), 0.8)


def scroll_to(intent: intents.ScrollTo, scene: Scene) -> Iterator[Binding]:
    if spot := passages.locate(scene.index, intent.text):
        action = actions.ScrollTo(text=spot.text, occurrence=spot.occurrence)
        clues = dict.fromkeys(intent.text, Evidence.CONTEXT)
        yield Binding((Move(intent, None, action),), clues, 0 if spot.is_heading else 0.8)


def search(intent: intents.Search, scene: Scene) -> Iterator[Binding]:
    said, view = intent.text, scene.index.view
    found = plain(intent, value=said.text)
    if said.words[:1] == (macros.AND,):
        return  # "find and click Help" looks for no "and"
    if intent.target and intent.target.terms[0].words == (vocabulary.FOR,):
        return  # "search for recipes for crab" names no box
    if intent.where in ("site", "box"):
        for way in _in_a_box(intent, scene):
            is_run_on = not said.quoted and fits(values.HOLDS_COMMAND, said)
            clues = dict.fromkeys(said, Evidence.ASSUMED if is_run_on else Evidence.LITERAL)
            # With no box here it would leave for the web, though a form may be what was meant.
            leaves_a_form = way.moves[0].control is None and _has_a_form(scene)
            yield (
                replace(way, clues={**way.clues, **clues})
                if not leaves_a_form
                else capped(replace(way, clues=clues), Evidence.ASSUMED)
            )
    elif intent.where == "page":
        action = actions.ScrollTo(text=said.text or " ")
        is_there = passages.locate(scene.index, said) is not None
        objection = say.NOT_ON_PAGE.format(words=say.quoted(said.text)) * (not is_there)
        yield replace(
            plain(intent, action, said.text), objection=objection, cost=2.0 * (not is_there)
        )
    elif intent.where == "name":
        # Its address is never guessed.
        if len(said) <= 3 and (vocabulary.GRAMMAR | vocabulary.PARTS).isdisjoint(said.words):
            is_blank = view.unreadable and not view.dialog
            yield found if is_blank else capped(found, Evidence.ASSUMED)
    else:
        yield found


def is_search_button(control: Control) -> bool:
    element = control.element
    is_usable = control.is_itself and "covered" not in element.states
    is_named_so = not vocabulary.SEARCH.isdisjoint(control.words[:1])
    return is_usable and is_named_so and element.role in ("button", "clickable", "link")


def _has_a_form(scene: Scene) -> bool:
    controls = scene.index.controls
    has_button = any(vocabulary.SEARCH.intersection(one.words[:1]) for one in controls)
    return not has_button and sum(map(is_text_field, controls)) > 1


def _is_alone(field: Control | None) -> bool:
    form = field.place.region("form") if field else None
    return form is None or sum(map(roles.takes_text, form.elements)) == 1


def _in_a_box(intent: intents.Search, scene: Scene) -> Iterator[Binding]:
    def move(control: Control | None) -> Move:
        return Move(
            replace(intent, where="site"), control, None, writing.query(control, intent.text, scene)
        )

    boxes = [
        one for one in scene.index.controls if one.is_itself and roles.is_search_box(one.element)
    ]
    target = intent.target
    names = (
        {one.words[0] for one in target.terms if one.role is not Role.GRAMMAR} if target else set()
    )
    box = max(
        boxes,
        key=lambda one: (
            "covered" not in one.element.states,
            not names.isdisjoint(one.words),
            "focused" in one.element.states,
            one.element.in_view,
            one.place.region("main") is not None,
            not one.place.region("complementary"),
        ),
        default=None,
    )
    if target is None:
        yield Binding((move(box),))
        return
    if box is None or names.isdisjoint(box.words):  # "Search messages" may bring up its own box
        buttons = (one for one in scene.index.controls if is_search_button(one))
        box = next((one for one in buttons if names and names <= {*one.words}), box)
    is_place = intent.where == "site"
    if is_place or target.kind:
        for found in bind(scene, target, "value", is_text_field, move):
            # Enter in one of a form's many fields would send that form.
            is_safe = all(one.control in boxes or _is_alone(one.control) for one in found.moves)
            yield found if is_safe else capped(found, Evidence.ASSUMED)
    here = scene.index.vocabulary | values.THIS_SITE | vocabulary.ITEM_NOUNS
    is_listed = names <= vocabulary.ITEM_NOUNS.intersection(scene.index.frame_words)
    if is_place or (names and (names <= values.THIS_SITE or is_listed)):
        evidence = Evidence.CONTEXT if names <= here else Evidence.RELATED
        yield Binding((move(box),), dict.fromkeys(target.tokens, evidence), 0.1)


def tabs(intent: intents.Tabs, scene: Scene) -> Iterator[Binding]:
    shown = scene.index.view.tabs
    at = next((index for index, tab in enumerate(shown) if tab.current), 0)

    def using(tab: TabInfo) -> Binding:
        closes = intent.op == "close"
        action = actions.CloseTab(tab=tab.id) if closes else actions.SwitchTab(tab=tab.id)
        return plain(intent, action, tab.title)

    if intent.op == "open":
        yield plain(intent, actions.OpenTab(url=intent.url or None))
    elif intent.op in ("list", "reopen", "before", "others", "downloads"):
        yield plain(intent)
    elif intent.op in ("next", "previous"):
        by = 1 if intent.op == "next" else -1
        yield (
            using(shown[(at + by) % len(shown)])
            if shown[1:]
            else Binding(cost=1, objection=say.ONLY_TAB)
        )
    elif intent.target is None:
        yield plain(intent, actions.CloseTab())
    else:
        clues = dict.fromkeys(intent.target.tokens, Evidence.LABEL)
        yield from (replace(using(tab), clues=clues) for tab in _tabs_meant(intent.target, shown))


def _tabs_meant(target: Target, shown: tuple[TabInfo, ...]) -> list[TabInfo]:
    said = {word for term in target.terms if term.role is not Role.GRAMMAR for word in term.words}
    if place := target.number or (not said and target.position):
        return list(shown[place - 1 : place] if place > 0 else shown[place:][:1])
    if said == vocabulary.OTHER:
        return [tab for tab in shown if not tab.current]
    named = [tab for tab in shown if said and said <= set(words(f"{tab.title} {tab.url}"))]
    return [] if target.position or target.every else named


def _refuse_cookies(intent: intents.Dialog, scene: Scene) -> Iterator[Binding]:
    """A "Decline" counts only in a notice that speaks of cookies."""

    def is_in_notice(control: Control) -> bool:
        around = (block for block in control.element.ancestors() if len(block.elements) < 12)
        return any(words(values.COOKIES)[0] in words(f"{one.name} {one.text}") for one in around)

    for control in scene.index.controls:
        is_button = control.is_itself and control.element.role in roles.PRESSED
        label = Phrase.of(control.label[:80], said=False)
        if is_button and fits(values.REFUSING_COOKIES, label) and is_in_notice(control):
            yield Binding((picking(intent, control),), cost=0.2)


def dialog(intent: intents.Dialog, scene: Scene) -> Iterator[Binding]:
    if intent.op == "refuse cookies":
        yield from _refuse_cookies(intent, scene)
        return
    if scene.index.view.dialog:
        text = intent.text.text if intent.text else None
        yield replace(
            plain(
                intent, actions.AnswerDialog(accept=intent.op in ("accept", "confirm"), text=text)
            ),
            cost=-0.4,
        )
        return
    is_open = any(one.place.region("dialog") for one in scene.index.controls)
    if intent.op == "confirm":
        yield from (Binding((picking(intent, one),)) for one in _affirmative(scene, is_open))
        return
    labels = {"accept": values.AGREEING, "refuse": values.REFUSING, "dismiss": values.DISMISSING}

    def is_its_button(control: Control) -> bool:
        place: Place = control.place
        belongs = (
            place.region("dialog") if is_open else intent.op == "dismiss" and not control.repeated
        )
        return control.is_itself and control.element.role in roles.PRESSED and bool(belongs)

    for label in () if intent.text else labels[intent.op][: None if is_open else 1]:
        target = targets(Phrase.of(label, said=False))[0]
        found = bind(scene, target, "say", is_its_button, lambda one: picking(intent, one))
        if fitting := [one for one in found if certainty_of(one.clues) is Certainty.SURE]:
            yield from fitting
            return
    if intent.op == "accept" and is_open and not intent.text:
        yield from (Binding((picking(intent, one),), cost=0.3) for one in _affirmative(scene, True))
    if intent.op == "dismiss":
        escape = plain(intent, actions.Press(keys="Escape"), "Escape")
        yield replace(escape, cost=1, objection=say.NOTHING_TO_CLOSE * (not is_open))


def _affirmative(scene: Scene, in_dialog: bool) -> list[Control]:
    """The buttons that go ahead: a dialog's only one that does not back out, or a "Yes, …"."""
    labels = {
        one: Phrase.of(" ".join(one.words[:8]), said=False)
        for one in scene.index.controls
        if one.is_itself and one.element.role in roles.BUTTONS and one.words
        if bool(one.place.region("dialog")) == in_dialog and "disabled" not in one.element.states
    }
    others = [one for one, label in labels.items() if not fits(values.BACKING_OUT, label)]
    others = [one for one in others if one.element.role == "button"] or others
    agreeing = [one for one in others if fits(values.CONFIRMING, labels[one]) and not one.repeated]
    return agreeing or (others if in_dialog and len(others) == 1 else [])


def wait(intent: intents.Wait, _: Scene) -> Iterator[Binding]:
    is_too_long = intent.seconds is not None and not 0 < intent.seconds <= LONGEST_WAIT_S
    objection = say.WAIT_LIMIT.format(limit=LONGEST_WAIT_S) * is_too_long
    yield replace(plain(intent), objection=objection)
