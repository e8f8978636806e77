"""A program that turns the PDF on its input into JSON: a list of paragraphs for each page.

It runs apart from the daemon, which a broken file must neither crash nor hold up.
"""

import json
import re
import sys

import pypdfium2

MOST_PAGES = 2000
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]?$")
_LIST_ITEM = re.compile(r"([•◦▪*–-]|\d+[.)])\s")


def paragraphs(text: str) -> list[str]:
    """A line runs on into the next unless it stops short of the margin."""
    # PDFium marks a word that was broken at the end of a line.
    lines = [" ".join(line.split()) for line in re.sub("[\x02\ufffe]", "", text).splitlines()]
    full = max(map(len, lines), default=0)
    found: list[str] = []
    runs_on = False
    for line in filter(None, lines):
        if runs_on and not _LIST_ITEM.match(line):
            found[-1] += f" {line}"
        else:
            found.append(line)
        runs_on = len(line) > max(30, full * (0.9 if _SENTENCE_END.search(line) else 0.7))
    return found


def main() -> None:
    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        json.dump({"problem": "pdf_locked" if is_locked else "pdf_unread"}, sys.stdout)
        return
    count = len(document)
    texts = (document[at].get_textpage().get_text_range() for at in range(min(count, MOST_PAGES)))
    title = document.get_metadata_value("Title")
    json.dump({"title": title, "count": count, "pages": [*map(paragraphs, texts)]}, sys.stdout)


if __name__ == "__main__":
    main()
