from cdpagent.conversation.history import History
from cdpagent.core.actions import Click
from cdpagent.core.results import Result, Step
from cdpagent.core.view import Block, Element, View
from cdpagent.planners.base import Turn


def turn(goal):
    target = Element(1, "button", "Red", parent=Block("page"))
    view = View("http://site.test/", "Site", "a long snapshot", elements=(target,))
    return Turn(
        goal, Result("done", "Done.", steps=[Step(Click(ref=1), True, "", view, target=target)])
    )


def goals(history, tab):
    return [one.goal for one in history.of(tab)]


def test_each_tab_has_its_own_until_it_is_closed():
    history = History()
    history.add("a", turn("one"))
    history.add("b", turn("two"))
    history.forget("b")
    assert (goals(history, "a"), goals(history, "b")) == (["one"], [])


def test_a_popup_starts_from_its_openers_history():
    history = History()
    history.add("a", turn("one"))
    history.share("a", "popup")
    history.add("popup", turn("two"))
    history.share("popup", "a")
    assert (goals(history, "a"), goals(history, "popup")) == (["one"], ["one", "two"])


def test_twenty_turns_are_kept_and_the_rest_summed_up():
    history = History()
    for number in range(1, 101):
        history.add("a", turn(f"task {number}"))
    summary, *kept = history.of("a")
    assert [one.goal for one in kept] == [f"task {number}" for number in range(81, 101)]
    assert summary.result.say.startswith("80 earlier")
    assert summary.result.say.endswith("task 80 (done)")
    assert len(summary.result.say) < 300


def test_only_the_latest_turn_keeps_its_snapshots():
    history = History()
    history.add("a", turn("one"))
    history.add("a", turn("two"))
    old, new = (one.result.steps[0] for one in history.of("a"))
    assert (old.view.elements, old.target.parent, old.target.name) == ((), None, "Red")
    assert new.view.elements


def test_only_the_tabs_used_last_keep_snapshots():
    history = History()
    for tab in "abcdeb":
        history.add(tab, turn("one"))
    whole = [tab for tab in "abcde" if history.of(tab)[-1].result.steps[0].view.elements]
    assert whole == ["b", "d", "e"]
    assert history.of("a")[-1].result.steps[0].target.name == "Red"
