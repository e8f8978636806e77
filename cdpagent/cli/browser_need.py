"""What `make run` must do about a browser. The set-up script runs it as a module."""

import sys
from typing import Literal

from cdpagent.browser.launch_paths import installed_browser
from cdpagent.cli.output import complain
from cdpagent.core.errors import CdpAgentError
from cdpagent.storage.settings import Settings, load_settings


def browser_need(settings: Settings) -> Literal["none", "launch", "install"]:
    if settings.cdp or settings.browser_data_dir:
        return "none"  # the user has named a browser that they start themselves
    return "launch" if settings.browser or installed_browser() else "install"


if __name__ == "__main__":
    try:
        print(browser_need(load_settings()))
    except CdpAgentError as error:
        complain(str(error))
        sys.exit(error.exit_status)
