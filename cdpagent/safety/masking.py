"""Copies of views and steps without secrets, for whatever leaves the process.

Words are masked first and shortened after, so that no part of a secret survives a cut.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import TypeVar

from cdpagent.core.actions import Action, AnswerDialog, SetValue, Type
from cdpagent.core.results import Changes, Source, Step
from cdpagent.core.view import HIDDEN, Block, Element, Text, View
from cdpagent.language.dictated import is_about_secrets
from cdpagent.language.en import outcomes
from cdpagent.page.render import view_text
from cdpagent.safety.secrets import Secrets

_Leaf = TypeVar("_Leaf", bound=Text | Element)


def mask_view(view: View, secrets: Secrets) -> View:
    """The view itself, if it shows no secret. Its work grows with the page."""
    if secrets.empty or not secrets.shows_in("\0".join(_strings(view))):
        return view
    redact = secrets.redact
    root = _mask_block(view.root, None, secrets)
    masked = replace(
        view,
        url=redact(view.url),
        title=redact(view.title),
        elements=tuple(root.elements),
        root=root,
        tabs=tuple(replace(one, title=redact(one.title), url=redact(one.url)) for one in view.tabs),
        dialog=view.dialog
        and replace(
            view.dialog, message=redact(view.dialog.message), default=redact(view.dialog.default)
        ),
        unreadable=view.unreadable and redact(view.unreadable),
        above=redact(view.above),
        below=redact(view.below),
    )
    return replace(masked, text=view_text(masked))


def mask_step(step: Step, secrets: Secrets) -> Step:
    """Its work grows with the page."""
    redact, changes = secrets.redact, step.changes
    if isinstance(step.action, Type) and step.target and "secret" in step.target.states:
        changes = replace(changes, passing=None)  # a page that echoes the keys showed its start
    masked = replace(
        step,
        action=_mask_action(step, secrets),
        view=mask_view(step.view, secrets),
        say=redact(step.say),
        did=redact(step.did),
        changes=_mask_changes(changes, secrets),
        content=step.content and redact(step.content),
        target=step.target and _mask_target(step.target, secrets),
        sources=tuple(Source(*map(redact, (one.url, one.title, one.text))) for one in step.sources),
    )
    return replace(masked, detail=redact(outcomes.detail(masked)))


def _strings(view: View) -> Iterator[str]:
    yield from (view.url, view.title, view.above, view.below, view.unreadable or "")
    yield from (view.dialog.message, view.dialog.default) if view.dialog else ()
    for tab in view.tabs:
        yield from (tab.title, tab.url)
    yield from _strings_in(view.root)


def _strings_in(root: Block) -> Iterator[str]:
    for node in root.walk():
        yield node.text if isinstance(node, Text) else node.name
        if isinstance(node, Element):
            yield from (node.value or "", *node.options, *node.attributes.values())


def _mask_target(element: Element, secrets: Secrets) -> Element:
    """With the blocks around it, which say what row it was in."""
    *_, root = None, *element.ancestors()
    if root is None:
        return _mask_leaf(element, None, secrets)
    if secrets.empty or not secrets.shows_in("\0".join(_strings_in(root))):
        return element
    return _mask_block(root, None, secrets).elements[root.elements.index(element)]


def _mask_block(block: Block, parent: Block | None, secrets: Secrets) -> Block:
    masked = replace(block, name=secrets.redact(block.name), parent=parent)
    masked.children = [
        _mask_block(node, masked, secrets)
        if isinstance(node, Block)
        else _mask_leaf(node, masked, secrets)
        for node in block.children
    ]
    return masked


def _mask_leaf(node: _Leaf, parent: Block | None, secrets: Secrets) -> _Leaf:
    """A copy under another parent: the true one would lead back to the true page."""
    redact = secrets.redact
    masked = copy(node)
    masked.parent = parent
    if isinstance(masked, Text):
        masked.text = redact(masked.text)
    elif isinstance(masked, Element):
        masked.name = redact(masked.name)
        masked.value = masked.value and redact(masked.value)
        masked.options = tuple(map(redact, masked.options))
        masked.attributes = {key: redact(one) for key, one in masked.attributes.items()}
    return masked


def _mask_changes(changes: Changes, secrets: Secrets) -> Changes:
    redact = secrets.redact
    return replace(
        changes,
        alerts=tuple(map(redact, changes.alerts)),
        download=changes.download and redact(changes.download),
        arrived=changes.arrived and redact(changes.arrived),
        appeared=tuple(_mask_leaf(node, None, secrets) for node in changes.appeared),
        vanished=tuple(_mask_leaf(node, None, secrets) for node in changes.vanished),
        notices=tuple(one._replace(text=redact(one.text)) for one in changes.notices),
        passing=changes.passing and redact(changes.passing),
    )


def _mask_action(step: Step, secrets: Secrets) -> Action:
    action = step.action
    secret = step.target is not None and "secret" in step.target.states
    masked: dict[str, object] = {}
    for name, value in action:
        if name in ("text", "value", "url", "query", "extract") and value:
            typed = secret and isinstance(action, Type | SetValue | AnswerDialog)
            masked[name] = HIDDEN if typed else secrets.redact(value)
        elif name in ("options", "urls"):
            masked[name] = tuple(map(secrets.redact, value))
    return action.model_copy(update=masked)


def undecided(view: View | None, text: str) -> str:
    """Words that no decision has explained: all hidden, if any of them may be a secret.

    A page that has not been seen may ask for one.
    """
    is_safe = view is not None and not view.has_secret_field and not is_about_secrets(text)
    return text if is_safe or not text else HIDDEN
