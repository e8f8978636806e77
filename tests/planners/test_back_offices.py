"""A list as content managers draw it: two like bars, links under the pointer, and a help panel."""

import pytest

BAR = """<div><div class=group><select name=role{0} aria-label="Change role to">
  <option>Change role to<option>Editor<option>Author</select>
  <button type=button id=change{0}>Change</button></div>
  <div class=group><select aria-label="Bulk action"><option>Bulk actions<option>Approve</select>
  <button type=button id=apply{0}>Apply</button></div></div>"""
ROW = """<tr><th><input type=checkbox aria-label="Select comment"><td>{0}
  <a href="mailto:{1}@example.com">{1}@example.com</a><td><p>{2}</p><div class=links>
  <button type=button id=approve-{1} aria-label="Approve this comment">Approve</button>
  <button type=button id=spam-{1} aria-label="Mark this comment as spam">Spam</button></div>"""
COMMENTS = f"""<title>Comments</title>
<style>.links {{ position: relative; left: -9999em }} tr:hover .links {{ position: static }}</style>
<button aria-expanded=false aria-controls=help id=help-button>Help</button>
<div id=help hidden><p><b>Trash</b> takes a comment off this list.</div>
<h1>Comments</h1><form><input type=search aria-label="Search comments">{BAR.format("")}
<table><thead><tr><td><input type=checkbox aria-label="Select all"><th>Author<th>Comment<tbody>
{ROW.format("Ann Lee", "ann", "Can I use yoghurt instead?")}
{ROW.format("Big Casino", "big", "Win money tonight.")}</table>{BAR.format("-below")}</form>"""
TOUCHED = (
    "[...document.querySelectorAll('input')].some((one) => one.checked || one.value.length > 2)"
)


@pytest.mark.parametrize(
    ("words", "button"),
    [
        ("approve the comment from Ann Lee", "approve-ann"),
        ("mark the comment from Big Casino as spam", "spam-big"),
    ],
)
async def test_a_verb_is_found_among_links_that_slide_in(page, clicked, tab, words, button):
    page(COMMENTS)
    assert await clicked(words) == button
    assert not tab.js(TOUCHED)


async def test_a_header_may_start_with_a_box_in_an_ordinary_cell(page, do, clicked):
    page(COMMENTS)
    assert "Comment: Can I use yoghurt instead?" in (await do("what is Ann asking?")).say
    assert await clicked("approve her comment") == "approve-ann"


async def test_a_bar_that_is_repeated_under_its_table_makes_no_question(page, do, clicked, tab):
    page(COMMENTS)
    await do("change the role to editor")
    assert tab.js("document.forms[0].role.value") == "Editor"
    assert await clicked("click change") == "change"


async def test_a_word_in_a_help_text_is_no_command(page, clicked):
    page(COMMENTS)
    assert await clicked("move it to the trash") == ""


async def test_a_command_is_not_only_chosen_in_its_dropdown(page, agent):
    page(COMMENTS)
    assert (await agent.do("approve the comment")).status != "done"


async def test_a_short_table_is_read_out(page, do):
    page("<table><tr><th>Day<th>Place<tr><td>Monday<td>Hull<tr><td>Friday<td>York</table>")
    said = (await do("read the table")).say
    assert said == "Day: Monday; Place: Hull. Day: Friday; Place: York."


async def test_one_of_two_tables_is_read_by_its_heading(page, do):
    table = "<h2>{}</h2><table><tr><th>Month<th>Sum<tr><td>May<td>{}<tr><td>June<td>1</table>"
    page(table.format("Takings", 90) + table.format("Costs", 40))
    assert (await do("read the costs table")).say.startswith("Month: May; Sum: 40.")


async def test_a_paragraph_that_a_script_listens_on_may_answer(page, do):
    page("<h1>Hours</h1><p onclick=''>We open at seven. On Sundays we close at two.</p>")
    assert "at two" in (await do("when do we close on Sundays?")).say


async def test_success_is_no_error_whatever_else_its_class_says(show, do):
    show("""<form onsubmit="told.innerText = 'Settings saved.'; return false"><input name=a>
        <button>Save</button></form><p id=told class="notice notice-success settings-error">""")
    assert "Settings saved." in (await do("click Save")).say


@pytest.mark.parametrize(
    ("words", "link"), [("open the users page", "users"), ("I need the site settings", "settings")]
)
async def test_a_word_for_a_screen_is_not_the_link_of_that_name(page, clicked, words, link):
    names = ("Pages", "Users", "Visit site", "Settings")
    page("".join(f"<p><a id={one.lower()[:8]} href=/{len(one)}{one[0]}>{one}</a>" for one in names))
    assert await clicked(words) == link


async def test_a_button_beside_another_is_not_that_other(page, clicked):
    page("""<p><button id=top>Publish</button> Draft<section aria-label=Publish><p>
        <button id=sure>Publish</button><button id=cancel>Cancel</button></section>""")
    assert await clicked("click the publish button next to cancel") == "sure"


async def test_a_title_that_takes_several_lines_is_not_the_body(show, agent, tab):
    show('<h1 contenteditable role=textbox aria-label="Add title" id=top>Rye</h1>')
    await agent.do("type we bake on Saturdays in the body")
    assert tab.js("document.querySelector('h1').innerText") == "Rye"


async def test_a_verb_with_its_noun_is_not_the_button_of_that_noun(page, do, clicked):
    page("""<title>Edit post</title><button id=update>Update</button>
        <textarea aria-label=Paragraph></textarea><button id=tab>Post</button>""")
    await do("type hello in the paragraph")
    assert await clicked("update the post") == "update"


async def test_a_field_is_changed_only_from_what_it_holds(show, agent, do, tab):
    show("<label>City <input id=city value=Leeds></label>")
    assert (await agent.do("change the city from Hull to York")).status != "done"
    await do("change the city from Leeds to York")
    assert tab.js("city.value") == "York"


SUGGESTING = """<input role=combobox aria-label=Account aria-expanded=false id=box><ul role=listbox id=list>
</ul><script>box.oninput = () => {
  const found = ["Assets:Cash", "Expenses:Rent"].filter((one) => RegExp(box.value, "i").test(one));
  list.innerHTML = found.map((one) => `<li role=option>${one}`).join("");
  box.ariaExpanded = found.length > 0;
  box.ariaInvalid = !found.length;
};
list.onclick = ({ target }) => { box.value = target.innerText; list.innerHTML = ""; };</script>"""


@pytest.mark.parametrize(("reply", "value"), [("yes", "Assets:Cash"), ("no", "cash")])
async def test_the_one_suggestion_for_a_value_is_offered(show, do, tab, reply, value):
    show(SUGGESTING)
    await do("set the account to cash", reply)
    assert tab.js("box.value") == value


async def test_an_option_goes_by_the_end_of_its_path(show, do, tab):
    show(SUGGESTING)
    await do("choose rent for the account")
    assert tab.js("box.value") == "Expenses:Rent"


async def test_a_value_that_the_page_marks_as_wrong_is_told_at_once(show, do):
    show(SUGGESTING)
    assert "wrong" in (await do("type zebra in the account")).say


async def test_a_filter_box_takes_what_a_list_is_filtered_by(show, do, tab):
    show("""<input placeholder="Filter by tag or payee" oninput="told.innerText = this.value">
        <p id=told>""")
    await do("filter it by grocer")
    assert tab.js("told.innerText") == "grocer"


async def test_a_dialogs_cross_and_its_close_button_are_one_choice(page, clicked):
    page("""<div role=dialog aria-label=Book><button id=cross aria-label=Close>×</button>
        <p>Two sisters.</p><button id=button>Close</button></div>""")
    assert await clicked("close this") in ("cross", "button")


async def test_the_close_buttons_of_a_dialogs_rows_are_not_one_choice(page, clicked):
    rows = "".join(f"<li>{one} <button id={one}>Close</button>" for one in ("Leak", "Draught"))
    page(f"<div role=dialog aria-label=Repairs><ul>{rows}</ul></div>")
    assert await clicked("click close") == ""


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who published it?", "Orbit"),
        ("who's the author?", "Ann Lee"),
        ("what's in savings?", "43"),
    ],
)
async def test_a_fact_may_have_a_link_for_its_label_or_its_value(page, do, question, answer):
    page("""<h1>The Comet</h1><p><a href=/author/3>Ann Lee</a><p>Publisher: <a href=/p>Orbit</a>
        <ul><li><a href=/a>Cash</a> 12.00<li><a href=/b>Savings</a> 43.00</ul>""")
    assert answer in (await do(question)).say


async def test_a_question_may_be_about_the_text_in_an_editor(show, do):
    show("<textarea aria-label=Body>The class is on Tuesday. A place costs 35 pounds.</textarea>")
    assert "35 pounds" in (await do("what does a place cost?")).say


async def test_a_byline_keeps_the_whole_of_a_surname(show, do):
    show("<h1>Tides</h1><p>Written by Ann van Dam on Monday")
    assert (await do("who wrote this?")).say == "It is by Ann van Dam."
