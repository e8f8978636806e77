"""What the page layer found when it acted, as values that `language` puts into words."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "redirect_loop",  # subject: the site
    "view_unchanged",
    "download_failed",  # subject: the file
    "preview_closed",
    "preview_stuck",
    "pdf_scanned",
    "pdf_locked",
    "pdf_too_large",  # value: the limit in megabytes
    "pdf_unread",
    "pdf_lacks",  # subject: the text that was sought
    "pdf_page",  # subject: how many pages there are; value: the one on show
    "pdf_not_turned",  # value: the page
    "pdf_scrolled",
    "pdf_at_end",
    "list_too_long",  # subject: the text that was sought
    "not_drawn",  # subject: the text that was sought
    "already_placed",  # subject: the row
    "misplaced",  # subject: the row
    "cell_not_editable",  # subject: the cell
    "cell_switched",  # subject: the cell; value: its text
    "cell_reads",  # subject: the cell; value: its text
    "text_selected",  # subject: the field, as for the next three
    "cursor_placed",
    "cursor_stuck",
    "text_missing",
    "value_put_back",  # subject: the field
    "value_emptied",  # subject: the name of the field that was filled before
]


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    subject: str = ""
    value: str = ""
