import pytest

from tests.python_docs import python_docs_folder
from tests.site import Site


@pytest.fixture(scope="module")
def python_docs():
    with Site(python_docs_folder()) as docs:
        yield docs


async def test_search_then_first_result_on_the_python_docs(agent, tab, python_docs):
    tab.go(f"{python_docs.url}/index.html")
    for words in ("Search for calendar.", "Click the first result."):
        result = await agent.do(words)
        assert result.status == "done", result.say
    assert tab.js("location.pathname") == "/library/calendar.html"
