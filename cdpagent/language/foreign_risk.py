"""The risk words of other languages, as patterns over lower-case words."""

import functools
import re
import tomllib
from importlib import resources

# Thai, Hangul, kana and Han: words run together, or take their endings without a space.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")


@functools.cache
def words(kind: str) -> re.Pattern[str]:
    """Finds the phrases of this kind, in any language, in words that single spaces part."""
    phrases = {
        " ".join(phrase.casefold().split())
        for language in _languages().values()
        for phrase in language.get(kind, "").split(",")
    } - {""}
    spaced, unspaced = [], []
    for phrase in sorted(phrases, key=lambda one: (-len(one), one)):
        pattern = re.escape(phrase).replace(r"\*", r"\S*")
        if _UNSPACED.search(phrase):
            unspaced.append(pattern)
        else:
            spaced.append(pattern)
    whole_words = [rf"(?<!\S)(?:{'|'.join(spaced)})(?!\S)"] if spaced else []
    return re.compile("|".join([*whole_words, *unspaced]))


@functools.cache
def _languages() -> dict[str, dict[str, str]]:
    text = (resources.files("cdpagent.language") / "foreign_risk.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)
