import pytest

from cdpagent.language.dictated import (
    asks_for_secret,
    is_about_secrets,
    secret_in_reply,
    secrets_in,
)


@pytest.mark.parametrize(
    "words",
    [
        "my password is zebra991.",
        "My password is zebra991 so sort this out",
        "my password is zebra991. After that find my cheapest invoice",
        "password: zebra991",
        "username guest7, password zebra991",
        "Username guest. Password, zebra991.",
        "my password's zebra991",
        "zebra991 is my password",
        "the password for this site is zebra991",
        "the password should be zebra991",
        "get me in using password zebra991",
        "Log in as guest with zebra991 and find my invoice",
        "my password is, um, zebra991",
        "type zebra991 into the password field",
        'Enter the password "zebra991" into both text fields and press submit.',
        "sign in to shop24.example.com as a1@example.com, the password is zebra991",
    ],
)
def test_a_password_however_it_is_given(words):
    assert secrets_in(words) == ["zebra991"]


@pytest.mark.parametrize(
    ("words", "secrets"),
    [
        ("the password is correct horse", ["correct horse"]),
        ("the password is purple horse battery and log in", ["purple horse battery"]),
        ("log in with username guest and password swordfish", ["swordfish"]),
        ("my password is salt and zebra991", ["salt", "zebra991"]),
        ("my old password is aaa123 and the new one is Zebra!", ["aaa123", "Zebra!"]),
        ('Enter the username "ann" and the password "s3 cret" and press login.', ["s3 cret"]),
        ("my PIN is 4 4 0 7", ["4 4 0 7"]),
        ("log in as ann with password swordfish and go to my orders", ["swordfish"]),
        ("the code they texted me is 771 991", ["771 991"]),
        ("pay with card 4111 1111 1111 1111, CVV 123", ["4111 1111 1111 1111", "123"]),
    ],
)
def test_other_secrets(words, secrets):
    assert secrets_in(words) == secrets


@pytest.mark.parametrize(
    "words",
    [
        "why is my password wrong?",
        "figure out why my password is wrong",
        "whether my PIN is locked",
        "change the password on this account",
        "change my password to something stronger",
        "search for password tips",
        "what is my password",
        "click the forgot password link",
        "go to the password reset page",
        "click the password field and sign in",
        "log in with my saved password",
        "sign in with Google",
        "pin this to the top",
        "press Pin to top",
        "click pin to my sidebar",
        "my zip code is 94110",
        "track order 4111111111111112",
    ],
)
def test_words_that_hold_no_secret(words):
    assert secrets_in(words) == []


@pytest.mark.parametrize(
    ("reply", "spoken", "secret"),
    [
        ("It's zebra991.", True, "zebra991"),
        ("Um, my password is zebra991", True, "zebra991"),
        ("7 7 1 9 9 1.", True, "771991"),
        ("my password is zebra991", False, "zebra991"),
        ("It's a typed passphrase.", False, "It's a typed passphrase."),
        ("I don't know", True, None),
    ],
)
def test_the_secret_in_a_reply(reply, spoken, secret):
    assert secret_in_reply(reply, spoken=spoken) == secret


@pytest.mark.parametrize(
    ("question", "secret"),
    [
        ("Which password do you use here?", True),
        ("Please tell me the 6-digit code.", True),
        ("Card number?", True),
        ("Which email should get the password reset link?", False),
        ("Do you want to change your password?", False),
        ("Shipping city?", False),
    ],
)
def test_a_question_for_a_secret_is_known_by_its_words(question, secret):
    assert asks_for_secret(question) is secret


@pytest.mark.parametrize(
    ("text", "is_about"),
    [
        ("I will sign in the morning", False),
        ("click sign in and open my orders", False),
        ("put a pin in the map", False),
        ("sign in with ann and tiger", True),
        ("log in ann tiger", True),
        ("my pin is one two three four", True),
    ],
)
def test_only_words_that_may_hold_a_secret_are_hidden(text, is_about):
    assert is_about_secrets(text) == is_about
