"""Judging addresses by their text and by the stubbed resolver. Nothing here connects."""

import base64

import pytest

from cdpagent.research.addresses import acts, is_public, is_public_text, may_act
from cdpagent.research.links import Link, search_address, search_results

PUBLIC = """
    / /dp/B08N5WRWNW /usb-c-to-usb-c-cable-2m-60w-black?page=2&sort=price /wiki/Internationalization
    /2026/12/how-to-reset-a-router#step-2 /s?keywords=usb+cable /@author/post /questions/12345678
    /docs/AbortController /books?author=austen
"""
WITH_SECRETS = """
    /?token=1 /?accessToken=1 /?api_key=1 /cb?code=1 /#id_token=1 /f?X-Amz-Signature=1 /f?sv=1&sig=1
    /a;jsessionid=1 /?PHPSESSID=1 /?%74oken=1 /in?next=%2Fa%3Ftoken%3D1 /?to=me@mail.example
    /d/1BxiMVs0XRA5nFMdKvBdBZjgm/edit /s/a3f9c2e81b7d4c60 /#k-Zx9_Qa1-bT7e /reset-password/83714
    /i/123e4567-e89b-12d3-a456-426614174000 /?u=eyJhbGciOiJIUzI1NiJ9.e30.x /?u=http://a:b@shop.example
    /in?next=http%3A%2F%2F192.168.1.4%2F
"""
PRIVATE = """
    http://localhost/ http://127.0.0.1:3000 http://[::1]/ http://192.168.1.4 http://169.254.7.7/
    http://2130706433/ http://nas/ https://printer.local https://wiki.example https://link.example
    https://unknown.example https://me:pw@shop.example file:///tmp/a http://[
"""


@pytest.fixture(autouse=True)
def names(dns):
    dns["shop.example"] = "93.184.216.34"
    dns.update({"wiki.example": "10.0.0.7", "link.example": "fe80::1"})


async def test_only_public_addresses_without_secrets_may_leave():
    public = [f"https://shop.example{path}" for path in PUBLIC.split()]
    others = [f"https://shop.example{path}" for path in WITH_SECRETS.split()] + PRIVATE.split()
    assert [url for url in public + others if await is_public(url)] == public


async def test_only_words_without_such_addresses_may_leave():
    public = ["usb-c cable 10.5 cm, 60W", "reviews site:shop.example", "trains at 10:30"]
    others = [
        *("what is 192.168.1.4?", "site:wiki.example pay", "localhost:3000 error", "nas:5000 down"),
        *("shop.example/?key=1", "key sk-a3f9c2e81b7d4c60", "(https://wiki.example)", "[fe80::1]"),
    ]
    assert [text for text in public + others if await is_public_text(text)] == public


def test_links_that_act_are_known_by_address_or_label():
    acting = """/logout /users/sign_out /Account/LogOff /item/3/delete /?action=remove /cart/add?id=1
        /?add-to-cart=7 /7/retweet /keys/2/revoke /wipe
        /unsubscribe.php /vote?id=1 /deleteItem/3 /wp-login.php?action=logout"""
    harmless = "/delivery /address /settings /blog/remove-a-stain-from-wool /payments /?page=2"
    harmless += " /post/7 /book/12"
    found = [
        it for it in f"{acting} {harmless}".split() if may_act(f"https://shop.example{it}", "")
    ]
    assert found == acting.split()
    assert may_act("https://shop.example/x", "Add to basket")
    assert not may_act("https://shop.example/x", "Delivery and returns")
    assert acts("https://shop.example/item/3/delete")
    assert not acts("https://shop.example/buy-a-phone")


def test_a_query_cannot_steer_the_engine():
    query = r'!w \first !!x "!y" z! a&b=#c'
    assert search_address("https://e.example/?q={query}", query) == (
        "https://e.example/?q=w+first+x+y%22+z+a%26b%3D%23c"
    )


def test_results_are_unwrapped_and_spread_over_sites():
    wrapped = base64.urlsafe_b64encode(b"https://b.example/cable").decode().rstrip("=")
    links = [
        *(Link(f"https://a.example/{number}", "Cable") for number in range(3)),
        Link(f"https://e.example/click?u=a1{wrapped}", "Wires"),
        Link("https://e.example/images?q=cable", "Cable images"),
        Link("https://a.example/logout", "Cable"),
    ]
    assert search_results("https://e.example/?q=cable", links, "cables") == [
        *("https://a.example/0", "https://a.example/1", "https://b.example/cable"),
        "https://a.example/2",
    ]
