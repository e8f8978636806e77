import pytest

from cdpagent.core import sites
from cdpagent.safety.provenance import Provenance
from cdpagent.safety.secrets import Secrets


@pytest.mark.parametrize(
    ("url", "covered"),
    [
        ("https://example.com/", True),
        ("https://LOGIN.example.com.:8443/", True),
        ("https://ex%61mple.com/", True),
        ("https://example.com\\@other.test/", True),
        ("https://example。com/", True),
        ("https://badexample.com/", False),
        ("https://example.com.other.test/", False),
        ("https://example.com@other.test/", False),
        ("https://other.test/example.com", False),
        ("null", False),
    ],
)
def test_a_site_covers_its_subdomains_as_a_browser_reads_them(url, covered):
    assert sites.covers([sites.site_pattern(" https://www.Example.com/path ")], url) is covered


@pytest.mark.parametrize("text", ["“example.com”", "'example.com',", "‘https://example.com/’"])
def test_quotes_around_a_site_are_no_part_of_it(text):
    assert sites.site_pattern(text) == "example.com"


def test_a_port_narrows_a_site():
    assert sites.covers(["localhost:3000"], "http://localhost:3000/")
    assert not sites.covers(["localhost:3000"], "http://localhost:3001/")


@pytest.mark.parametrize("text", ["", "two words", "*", "example.com:port", "http://", "a“b”.com"])
def test_what_is_no_site_is_refused(text):
    with pytest.raises(ValueError, match="name a site"):
        sites.site_pattern(text)


@pytest.mark.parametrize(
    "host",
    [
        *("127.0.0.1", "0x7f.1", "2130706433", "0177.0.0.1", "0", "10.1.2.3", "169.254.0.9"),
        *(
            "100.64.0.1",
            "[::1]",
            "[fe80::1]",
            "[::ffff:192.168.0.1]",
            "localhost.",
            "app.localhost",
        ),
        *("printer", "nas.local", "inside.test"),
    ],
)
async def test_private_addresses_in_every_spelling(host, dns):
    dns["inside.test"] = "192.168.4.4"
    assert await sites.is_private(f"http://{host}/") is True


async def test_a_public_name_and_an_unknown_one(dns):
    dns["outside.test"] = "93.184.215.14"
    assert await sites.is_private("https://outside.test/") is False
    assert await sites.is_private("https://nowhere.test/") is None


@pytest.mark.parametrize(
    ("url", "data"),
    [
        ("https://other.test", None),
        ("https://mail.other.test/", None),
        ("https://help.shop.test/find?q=mug", None),
        ("https://wiki.test/", None),
        ("https://en.wiki.test/page/Mug", None),
        ("https://wiki.test/go?to=4417", "go to=4417"),
        ("https://other.test/#one%20jug", "one jug"),
        ("https://name@other.test/", "name"),
        ("https://c2VjcmV0.other.test/", "c2vjcmv0"),
        ("https://iki.test/jug", "jug"),
    ],
)
def test_the_data_that_an_address_carries(url, data):
    provenance = Provenance()
    provenance.note_words("Look up mugs on wiki.test.")
    provenance.note_visit("https://shop.test/")
    provenance.flow.note_text("https://shop.test/", "Your order of one Jug has the code 4417.")
    found = provenance.data_in(url)
    assert (found and found[0]) == data


@pytest.mark.parametrize(
    "shown", ['s3"c |é!', 'S3"C |É!', 's3\\"c \\|é!', "s3%22c+%7c%C3%A9!", 's3"c\n |é%21']
)
def test_a_secret_is_hidden_however_a_page_writes_it(shown):
    secrets = Secrets()
    secrets.add('s3"c |é!')
    assert secrets.redact(f"<{shown}>") == "<(hidden)>"


def test_a_denied_bare_name_covers_that_name_under_any_ending():
    denied = ["https://m.shop.com/", "https://shop.co.uk/", "http://shop/"]
    others = ["https://shop.other.com/", "https://myshop.com/", "http://127.0.0.1/"]
    assert [url for url in denied + others if sites.denies(["shop"], url)] == denied
