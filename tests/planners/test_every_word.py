"""It acts only when every word is accounted for."""

MAILS = [
    ("priya", "Priya Nair", "Lunch on Friday?"),
    ("becker", "Tom Becker", "Q3 budget draft"),
    ("bank", "Northbank", "You owe $95"),
    ("alvarez", "Tom Alvarez", "Photos from Priya's party"),
    ("joan", "Joan Smith", "Contract renewal"),
]
MAIL = (
    "<nav><a id=drafts href=/d>Drafts</a> <a id=trash href=/t>Trash</a></nav><table>"
    + "".join(
        f"<tr><td><input type=checkbox name={key} aria-label=Select><td>{sender}"
        f"<td><a id=open-{key} href=/{key}>{subject}</a><td><button id={key}>Archive</button> "
        f"<button id=delete-{key}>Delete</button> <button id=read-{key}>Mark as read</button>"
        for key, sender, subject in MAILS
    )
    + "</table>"
)
FEED = "".join(
    f"<article><h3><a id=see-{key} href=/{key}>{name}</a></h3><p>{text}</p>"
    f"<button id=like-{key}>Like</button> <button id=follow-{key}>{follow}</button>"
    f"<input id=say-{key} placeholder='Write a comment'><button id=send-{key}>Send</button>"
    "</article>"
    for key, name, text, follow in [
        ("maria", "Maria Lopez", "Finished my first marathon!", "Follow"),
        ("dev", "Dev Patel", "Congrats to Maria and also to Sam, what a race", "Unfollow"),
        ("chen", "Chen Wei", "Our cat learned to open doors", "Follow"),
    ]
)
SETTINGS = """<h1>Settings</h1><form>
    <label><input type=checkbox> Disable autoplay</label>
    <label><input type=checkbox> Do not share my data</label>
    <label><input type=radio name=theme checked> Light</label>
    <label><input type=radio name=theme id=dark> Dark</label>
    <label>Country <select id=country><option>Peru<option>Chile</select></label>
    <label>Volume <input type=range></label>
    <button id=save>Save changes</button> <button type=button id=cancel>Cancel</button></form>
    <button id=photos>Delete all photos</button> <button id=plan>Cancel subscription</button>"""
SHOP = (
    "<h1>Packs</h1><select id=order aria-label='Sort by'><option>Featured"
    "<option>Price: low to high<option>Price: high to low</select><ul>"
    + "".join(
        f"<li><h3><a href=/{key}>{name}</a></h3><p>{price}</p><button id={key}>Add to cart</button>"
        for key, name, price in [
            ("alpine", "Alpine Backpack", "$54.99"),
            ("pro", "Pro Backpack", "$1,249.00 <small>or $52.04/month</small>"),
            ("city", "City Backpack", "$80.00 or 4 payments of $20.00"),
            ("bottle", "Water Bottle", "$14.00"),
        ]
    )
    + "</ul>"
)


async def outcomes(clicked, expected):
    return {words: await clicked(words) for words in expected}


async def test_an_ordinal_counts_what_the_other_words_leave(page, clicked):
    page(MAIL)
    expected = {
        "Archive the first email from Tom": "becker",
        "Archive the last email from Tom": "alvarez",
        "Archive the third email from Tom": "",
        "Archive the first email from Zoe": "",
        "Archive the second to last row": "alvarez",
        "Archive the third email from the bottom": "bank",
        "Archive the row after Northbank": "alvarez",
        "Archive the email for 95 dollars": "bank",
    }
    assert await outcomes(clicked, expected) == expected


async def test_a_count_is_never_dropped(page, clicked, do, tab):
    page(MAIL)
    expected = {
        "Archive the last two emails": "alvarez joan",
        "Archive the first six emails": "",
        "Archive both emails from Tom": "becker alvarez",
        "Archive both emails from Joan": "",
    }
    assert await outcomes(clicked, expected) == expected
    await do("Select the emails from Tom")
    ticked = tab.js("[...document.querySelectorAll(':checked')].map((box) => box.name)")
    assert ticked == ["becker", "alvarez"]
    page(SHOP)
    assert await clicked("Add two water bottles to the cart") == "bottle bottle"
    assert await clicked("Add the city backpack and the bottle to the cart") == "city bottle"


async def test_a_mention_is_not_the_author(page, clicked, agent):
    page(FEED)
    expected = {
        "Unfollow Maria": "",
        "Follow Dev": "",
        "like marias post": "like-maria",
        "Like the post about Sam": "like-dev",
    }
    assert await outcomes(clicked, expected) == expected
    assert (await agent.do("Like Sam's post")).questions[0] == "Did you mean Like for Dev Patel?"
    page(MAIL)
    assert await clicked("Open the email from Priya.") == "open-priya"


async def test_another_object_or_the_opposite_is_not_pressed(page, agent):
    for html, commands in [
        (SETTINGS, ["Delete this photo", "Cancel my order", "Cancel my account"]),
        (SETTINGS, ["Discard changes", "Turn on autoplay", "Share my data"]),
        (MAIL, ["Delete the drafts", "Delete spam", "Mark Joan's email as unread"]),
    ]:
        page(html)
        for words in commands:
            result = await agent.do(words, yes=True)
            assert (result.status == "done", result.steps) == (False, []), words


async def test_the_object_that_was_named_is_acted_on(page, clicked, do, agent, tab):
    page(SETTINGS)
    expected = {"Cancel my subscription": "plan", "Delete all photos": "photos", "Cancel": "cancel"}
    assert await outcomes(clicked, expected) == expected
    await do("Switch to dark mode")
    await do("Change the country from Peru to Chile")
    assert tab.js("[dark.checked, country.value]") == [True, "Chile"]
    assert (await agent.do("Set the volume to 150")).say == "Volume goes from 0 to 100."


async def test_an_instalment_is_not_the_price(page, clicked, do, tab):
    page(SHOP)
    assert await clicked("Add the cheapest backpack to my cart") == "alpine"
    assert await clicked("Add the second cheapest backpack to my cart") == "city"
    assert "$1,249.00" in (await do("Which backpack is the most expensive?")).say
    assert await clicked("Add that one to the basket") == "pro"
    await do("Sort by highest price first")
    assert tab.js("order.value") == "Price: high to low"


async def test_a_count_holds_while_rows_disappear(page, do, tab):
    page(MAIL + "<script>onclick = (event) => event.target.closest('tr').remove()</script>")
    await do("Archive the first two emails")
    assert tab.js("clicks") == ["priya", "becker"]


async def test_the_same_for_another_item_and_a_comment_on_one(page, clicked, tab):
    page(FEED)
    assert await clicked("Like Maria's post") == "like-maria"
    assert await clicked("And Chen's too") == "like-chen"
    assert await clicked("Me too") == ""
    assert await clicked("Comment well done on Maria's post") == "send-maria"
    assert tab.js("document.getElementById('say-maria').value") == "well done"
