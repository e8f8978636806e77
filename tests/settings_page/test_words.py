"""The list of the user's own words."""

import signal

from cdpagent.storage.own_words import OwnWord, OwnWords
from tests.command import finish, start
from tests.settings_page.keyboard_user import KeyboardUser


def test_words_are_listed_added_and_removed(chromium, tab, keyring_service):
    OwnWords().add("Siobhan", ["Shivon"])
    process = start("settings", "--no-open", env={"CDPAGENT_CDP": chromium.url})
    page = KeyboardUser(tab)
    try:
        page.open(process.stdout.readline().strip())
        page.wait_for("#words ul", "Siobhan, in place of Shivon")
        page.enter("#words [name=name]", "<b>Zoë</b>")
        page.wait_for("#words ul", "<b>Zoë</b>")
        page.wait_for("#words .note", "Saved")
        page.enter("#words [name=name]", "42")
        page.wait_for("#words .note", "A word has letters")
        page.press("#words [aria-label='Remove: Siobhan']")
        page.wait_for("#words .note", "Removed Siobhan")
    finally:
        process.send_signal(signal.SIGINT)
        finish(process)
    assert OwnWords().all() == [OwnWord(text="<b>Zoë</b>")]
