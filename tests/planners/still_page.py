"""Decides on a view that never changes, with no browser."""

from cdpagent.core.view import Block, Element, View
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.decide import Act
from cdpagent.planners.direct.ground.scene import Scene
from cdpagent.planners.direct.understand import understand

EDITABLE = frozenset({"editable"})


def block(kind, *children, name="", level=0):
    made = Block(kind, name, level, list(children))
    for child in children:
        child.parent = made
    return made


def view_of(*nodes):
    """Each node that is no block gets a line of its own."""
    root = block("page", *(one if isinstance(one, Block) else block("line", one) for one in nodes))
    return View("https://shop.example/", "Shop", "", tuple(root.elements), root)


def field(ref, name, value="", role="textbox"):
    return Element(ref, role, name, value, EDITABLE)


def verdict_on(view, words, **options):
    return understand(Phrase.of(words), Scene.of(view), **options).verdict


def acts_on(view, words, **options):
    """The moves that it would make unasked."""
    verdict = verdict_on(view, words, **options)
    return verdict.candidate.moves if isinstance(verdict, Act) else ()
