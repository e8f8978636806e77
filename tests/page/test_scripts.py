"""The in-page scripts are joined into one scope, where a second function replaces the first."""

import re
from collections import Counter

from cdpagent.page.world import SCRIPTS


def test_no_two_functions_share_a_name():
    names = Counter(re.findall(r"^(?:async )?function\*? (\w+)", SCRIPTS, re.MULTILINE))
    assert names
    assert [name for name, count in names.items() if count > 1] == []
