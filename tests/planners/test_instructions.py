"""Written instructions: values that are described, and targets that are out of sight."""

import pytest

from cdpagent.storage import vault
from tests.planners.still_page import acts_on, field, view_of

FOLD = """<script>function fold(el) {
    el.nextElementSibling.hidden = !el.nextElementSibling.hidden;
    el.ariaExpanded = !el.nextElementSibling.hidden;
}</script>"""


def field_named(name):
    return view_of(field(1, name))


@pytest.mark.parametrize(
    "words",
    [
        "set the town to the capital of France",
        "enter the name of the largest city in the town field",
        "enter an odd number in the town field",
        "type Ann's address into town",
        "enter 3 plus 4 in the town field",
        "set the town to Bath and remove Karl",
        'enter the opposite of "hot" in the town field',
        'type "Bath" reversed in the town field',
        "the town is wrong",
        "my town is not Bath",
    ],
)
def test_words_that_may_not_be_the_value_are_not_typed(words):
    assert not acts_on(field_named("Town"), words)


@pytest.mark.parametrize(
    ("name", "words", "replies"),
    [
        ("Title", "set the title to the end of summer", ["yes"]),
        ("Title", "set the title to The End of Summer", []),
        ("Subject", "set the subject to the end of summer", []),
    ],
)
async def test_such_words_are_typed_if_they_are_meant(page, do, tab, name, words, replies):
    page(f"<label>{name} <input id=box></label>")
    await do(words, *replies)
    assert tab.js("box.value") == words.partition(" to ")[2]


async def test_a_value_is_taken_from_the_page(page, do, tab):
    page("""<p>Your voucher code is <b>KX-4471</b></p><table><tr><th>Name<th>Age
        <tr><td>Ines<td>31<tr><td>Karl<td>45</table>
        <p><label>Answer <input id=answer></label> <label>Town <input id=town></label>""")
    await do("Copy the voucher code and paste it into Answer.")
    await do("Type Karl's age in Town.")
    assert tab.js("[answer.value, town.value]") == ["KX-4471", "45"]
    await do("The answer is Omar and the town is Bath.")
    assert tab.js("[answer.value, town.value]") == ["Omar", "Bath"]


async def test_submenus_and_tree_captions_are_reached(page, clicked):
    page(f"""<button aria-expanded=false onclick=fold(this)>File</button><div hidden>
        <button aria-expanded=false onclick=fold(this)>Export</button><div hidden>
        <button id=pdf>PDF</button></div></div>
        <ul role=tree><li role=treeitem><span id=notes>Notes</span></ul>{FOLD}""")
    assert await clicked("export as Word") == ""
    assert await clicked("export as PDF") == "pdf"
    assert await clicked("click Notes") == "notes"


async def test_a_title_that_mentions_a_thing_is_not_that_thing(page, clicked):
    titles = {
        "slow": "Projects page is slow",
        "typo": "Typo in footer",
        "news": "Important account update",
    }
    rows = (
        f"<li><a id=see-{key} href=/{key}>{name}</a> <button id={key}>Close</button>"
        for key, name in titles.items()
    )
    page(f"<ul>{''.join(rows)}</ul>")
    assert await clicked("close the project") == ""
    assert await clicked("close the footer") == ""
    assert await clicked("close my account") == ""
    assert await clicked("update my account") == ""
    assert await clicked("close the typo") == "typo"


async def test_a_count_is_stepped_and_only_unticks_the_rest(page, do, tab):
    page("""<p><button onclick=n.value-->-</button><input id=n aria-label=Adults readonly value=1>
        <button onclick=n.value++>+</button></p>
        <p><label><input type=checkbox id=pear checked>Pear</label>
        <label><input type=checkbox id=plum>Plum</label>
        Also: <label><input type=checkbox id=news checked>Newsletter</label></p>""")
    await do("1. Set adults to two. 2. Tick only plum.")
    assert tab.js("[n.value, pear.checked, plum.checked, news.checked]") == ["2", False, True, True]


async def test_a_timed_wait_outlasts_a_change(page, do, tab):
    page("""<button onclick="this.after('.'); window.pressed = performance.now()">Go</button>""")
    tab.js("""window.began = performance.now();
        setInterval(() => document.body.append("tick "), 100)""")
    await do("wait 1 second and click Go")
    assert tab.js("pressed - began") >= 1000


@pytest.mark.usefixtures("keyring_service")
async def test_signing_in_with_a_stored_password(page, do, tab):
    vault.store_secret("password", "127.0.0.1", "s3cret-Pass")
    page("""<form><label>Email <input name=user value=ann></label>
        <label>Password <input type=password name=word></label><button>Sign in</button></form>""")
    result = await do("sign in with my saved password")
    assert tab.js("submitted") == {"user": "ann", "word": "s3cret-Pass"}
    assert "s3cret" not in str(result.as_dict())
