"""`cdpagent doctor`."""

import textwrap
from shutil import get_terminal_size

from cdpagent.cli.interrupt import run_interruptibly
from cdpagent.cli.output import show
from cdpagent.desktop.checkup import Finding, check_everything

_NAME_WIDTH = 14


def print_checkup() -> int:
    """Returns the exit status."""

    async def examine() -> list[Finding]:
        findings = []
        async for finding in check_everything():
            findings.append(finding)
            show(_line(finding))
        return findings

    failed = [one.name for one in run_interruptibly(examine()) if one.verdict == "FAIL"]
    show(f"\nTo fix: {', '.join(failed)}." if failed else "\nNothing that you rely on failed.")
    return 1 if failed else 0


def _line(finding: Finding) -> str:
    head = f"{finding.verdict:<5} {finding.name:<{_NAME_WIDTH}} "
    return textwrap.fill(
        finding.say,
        get_terminal_size(fallback=(10_000, 0)).columns,
        initial_indent=head,
        subsequent_indent=" " * len(head),
        break_long_words=False,
        break_on_hyphens=False,
    )
