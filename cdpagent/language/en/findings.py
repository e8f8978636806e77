"""The wording of what the page layer found."""

from cdpagent.core.findings import Finding, Kind

PRINT_PREVIEW = 'The print preview is open. Say "close the preview" to go back to the page.'

_SENTENCES: dict[Kind, str] = {
    "redirect_loop": "I could not load {subject}: it redirects in a loop.",
    "view_unchanged": "The address changed, but the page still shows what it did before.",
    "download_failed": "The download of {subject} failed.",
    "preview_closed": "Closed the print preview.",
    "preview_stuck": "The print preview would not close.",
    "pdf_scanned": "This PDF has no text. Its pages are pictures, as those of a scan are.",
    "pdf_locked": "This PDF is locked with a password, so I cannot read it.",
    "pdf_too_large": "This PDF is larger than {value} MB, so I cannot read it.",
    "pdf_unread": "I could not get the text of this PDF.",
    "pdf_lacks": '"{subject}" is not in this PDF.',
    "pdf_page": "Showing page {value} of {subject}.",
    "pdf_not_turned": "The viewer did not turn to page {value}.",
    "pdf_scrolled": "Scrolled.",
    "pdf_at_end": "The PDF scrolls no further that way.",
    "list_too_long": 'I did not come to "{subject}" in the part of the list that I went through.',
    "not_drawn": '"{subject}" is not in the part of this page that is drawn. Scroll to it.',
    "already_placed": "The {subject} is already there.",
    "misplaced": "I dragged the {subject}, but it did not end up there.",
    "cell_not_editable": "I clicked the {subject}, and it did not open for editing.",
    "cell_switched": 'The {subject} has no editor. My click changed it, and it reads "{value}".',
    "cell_reads": 'The {subject} did not take that. It reads "{value}".',
    "text_selected": "Selected the text in the {subject}.",
    "cursor_placed": "Placed the cursor in the {subject}.",
    "cursor_stuck": "I could not put the cursor there in the {subject}.",
    "text_missing": "The {subject} does not hold that text.",
    "value_put_back": "The {subject} did not keep the text, so I put back what it held.",
    "value_emptied": 'The field "{subject}" emptied itself once it was left, so I stopped. '
    "It may keep only one of its own suggestions.",
}


def worded(found: Finding | str) -> str:
    if isinstance(found, str):
        return found
    return _SENTENCES[found.kind].format(subject=found.subject, value=found.value)
