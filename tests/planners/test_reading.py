import pytest

GOODS = (
    ("laptop", "Aero laptop", "1.299,00 €", 4.8),
    ("sale", "Basic laptop", "<s>1.100,00 €</s> 899,00 €", 4.1),
    ("middle", "Work laptop", "949,50 €", 4.5),
    ("sleeve", "Laptop sleeve", "19,99 €", 4.9),
    ("mouse", "Mouse for laptop", "9,99 €", 3.0),
    ("gone", "Old laptop", "299,00 € Sold out", 2.0),
)
SHOP = "".join(
    f"""<div class=card><h3><a id={key} href=/{key}>{name}</a></h3><p>{price}</p>
    <p>{rating} out of 5</p><button id=add-{key}>Add to cart</button></div>"""
    for key, name, price, rating in GOODS
)
ARTICLE = """<title>Teapot</title><nav><a href=/p>Privacy policy</a></nav><main><h1>Teapot</h1>
    <p>A stoneware pot for six cups, glazed by hand.</p><p>$24.00</p>
    <div style="height:5000px"></div><h2>After you buy</h2>
    <p>We pack with care. Unused pots may be <b>returned</b> within 30 days.</p></main>"""


async def test_comparing(page, do, clicked, agent):
    page(SHOP)
    said = (await do("Which is the cheapest laptop?")).say
    assert said == "Basic laptop at 899,00 € is the cheapest."
    assert await clicked("add it to the cart") == "add-sale"
    assert await clicked("open the dearest one") == "laptop"
    assert await clicked("add the best rated laptop under 1000 euros to the cart") == "add-middle"
    assert await clicked("open the cheapest laptop sleeve") == "sleeve"
    assert await clicked("open the cheapest tablet") == ""
    assert await clicked("open a laptop under 500 euros") == ""


async def test_split_cents_and_a_tie(page, clicked):
    page("""<ul><li><a id=a href=/a>Plain cup</a> $10<sup>05</sup><li><a id=b href=/b>Tall cup</a> $11
        <li><a id=c href=/c>Wide cup</a> $11.00</ul>""")
    assert await clicked("open the cheapest cup") == "a"
    assert await clicked("open the most expensive cup", "the wide one") == "c"


async def test_answers_are_quoted_from_the_whole_page_and_shown(show, do, agent, tab):
    show(ARTICLE)
    assert "$24.00" in (await do("What's the price?")).say
    said = (await do("Is there a returns policy?")).say
    assert said == "The closest I found is: “Unused pots may be returned within 30 days.”"
    assert tab.js("scrollY") > 4000
    assert "nothing about that" in (await agent.do("is there a warranty policy?")).say


async def test_reading_out(show, do):
    sentences = " ".join(f"Sentence number {n} is here." for n in range(60))
    show(f"<nav><a href=/>Menu</a></nav><main><h1>Story</h1><p>{sentences}</p></main>")
    first = (await do("read this page")).say
    second = (await do("keep reading")).say
    assert f"{first.partition(' Say “')[0]} {second}" == f"Story. {sentences}"
    assert "Story" in (await do("what's on this page?")).say


async def test_the_examples_it_offers_work_on_the_page(page, do, tab):
    page("<label><input type=checkbox id=box>Gift wrap</label>" + SHOP)
    said = (await do("What can I say?")).say
    for example in ("tick Gift wrap", "click Aero laptop", "which is the cheapest?"):
        assert f"“{example}”" in said
        await do(example)
    assert tab.js("[box.checked, clicks]") == [True, ["laptop"]]


NOTED = """<title>Tea</title><main><h1>Tea</h1><a href=#tab id=tab>Read</a>
    <p>Tea is hot.<sup>[1]</sup> It is a drink that is made from cured leaves and water.</p>
    <table><tr><th>Founded<td>May 2, 1998</table><details><summary>Notes</summary><p>...</details>
    <div style="height:5000px"></div><h2>Brewing</h2><p>Warm the pot first.</p></main>"""


async def test_an_outline_quotes_a_sentence_that_has_a_footnote(page, do):
    page(NOTED)
    assert "made from cured leaves" in (await do("what's this page about?")).say


@pytest.mark.parametrize("words", ["read this section", "read from here"])
async def test_reading_starts_at_what_is_on_screen_and_clicks_nothing(page, do, tab, words):
    page(NOTED)
    await do("all the way down")
    assert (await do(words)).say == "Brewing. Warm the pot first."
    assert tab.js("clicks") == []


async def test_a_date_is_no_answer_to_who(page, agent):
    page(NOTED)
    assert not (await agent.do("who founded it?")).say.startswith("Founded:")


async def test_a_closed_sections_line_of_dots_is_no_entry(page, agent):
    page(NOTED)
    assert (await agent.do("flibber the gibbet")).status == "failed"
