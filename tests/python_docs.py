"""Python's HTML documentation, as the system packages it: a large site that we did not write."""

from pathlib import Path


def python_docs_folder():
    for page in sorted(Path("/usr/share/doc").glob("python3*/html/library/index.html")):
        return page.parents[1]
    raise RuntimeError("Python's HTML documentation is not installed: run `make test`.")
