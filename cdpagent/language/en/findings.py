"""The wording of what the page layer found."""

from cdpagent.core.findings import Finding, Kind

PRINT_PREVIEW = 'The print preview is open. Say "close the preview" to go back to the page.'

_SENTENCES: dict[Kind, str] = {
    "redirect_loop": "I could not load {subject}: it redirects in a loop.",
    "view_unchanged": "The address changed, but the page still shows what it did before.",
    "download_failed": "The download of {subject} failed.",
    "preview_closed": "Closed the print preview.",
    "preview_stuck": "The print preview would not close.",
}


def worded(found: Finding | str) -> str:
    if isinstance(found, str):
        return found
    return _SENTENCES[found.kind].format(subject=found.subject, value=found.value)
