import pytest

# Logs the id of each control that is clicked, and gives the page a visible answer to it.
RECORDER = """<p id=log-of-clicks></p><script>
  window.clicks = [];
  addEventListener("click", (event) => {
    const el = event.target.closest("button[id],a[id],li[id],span[id]");
    if (!el) return;
    if (el.localName === "a") event.preventDefault();
    clicks.push(el.id);
    document.getElementById("log-of-clicks").textContent += ".";
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    window.submitted = Object.fromEntries(new FormData(event.target));
    document.getElementById("log-of-clicks").textContent += "!";
  });
</script>"""


@pytest.fixture
def page(show):
    """`page(html)` shows it, with its clicks logged in `clicks` and its form in `submitted`."""
    return lambda html: show(html + RECORDER)


@pytest.fixture
def do(agent):
    """Runs a command that must succeed. The gate's questions count, unless one is expected."""

    async def do(words, *replies, yes=False):
        result = await agent.do(words, replies=replies, yes=yes)
        assert result.status == "done", f"{words}: {result.questions} {result.say}"
        return result

    return do


@pytest.fixture
def clicked(agent, tab):
    """The ids that a command clicks, whether or not it succeeds."""

    async def clicked(words, *replies):
        await agent.do(words, replies=replies, yes=True)
        return " ".join(tab.js("clicks.splice(0)"))

    return clicked
