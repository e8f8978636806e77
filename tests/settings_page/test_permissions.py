"""The list of controls that are always allowed."""

import signal

from cdpagent.storage.permissions import Permission, Permissions
from tests.command import finish, start
from tests.settings_page.keyboard_user import KeyboardUser


def test_a_permission_is_listed_and_can_be_removed(chromium, tab, keyring_service):
    kept = Permission(site="chat.example", control="<b>Send</b>", model=True)
    Permissions().add(kept)
    process = start("settings", "--no-open", env={"CDPAGENT_CDP": chromium.url})
    page = KeyboardUser(tab)
    try:
        page.open(process.stdout.readline().strip())
        page.wait_for(
            "#permissions ul", "<b>Send</b> on chat.example, also when a model chooses it"
        )
        Permissions().add(Permission(site="wiki.example", control="Submit", page="/edit/*"))
        page.wait_for("#permissions ul", "Submit on wiki.example/edit/*")
        page.press("#permissions [aria-label^='Remove: Submit']")
        page.wait_for("#permissions .note", "will ask again about Submit")
        assert "wiki.example" not in page.text("#permissions ul")
    finally:
        process.send_signal(signal.SIGINT)
        finish(process)
    assert Permissions().all() == [kept]
