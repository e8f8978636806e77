"""Keeping secrets out of everything that is shown, said or stored."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from cdpagent.core.view import HIDDEN, Element

_PARAMETER = re.compile(r'(?<=[?&])([\w%.-]+)=[^&#\s"\0]+')
_CURRENCY = "[$€£¥₹₩]"


class Secrets:
    """The secrets that have passed through this process. They are held in memory only."""

    def __init__(self) -> None:
        self._known: set[str] = set()
        self._field_names: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    @property
    def version(self) -> int:
        """It grows whenever there is more to hide."""
        return len(self._known) + len(self._field_names)

    @property
    def empty(self) -> bool:
        return not self.version

    def shows_in(self, text: str) -> bool:
        return self.redact(text) != text

    def add(self, secret: str) -> None:
        # One or two characters would blank out half of every page, and give themselves away.
        if len(secret.strip()) < 3 or secret.strip() in self._known:
            return
        self._known.add(secret.strip())
        longest_first = sorted(self._known, key=len, reverse=True)
        ways = [*map(_as_pattern, longest_first), *filter(None, map(_cut_short, longest_first))]
        self._pattern = re.compile("|".join([re.escape(HIDDEN), *ways]))

    def redact(self, text: str) -> str:
        if self._field_names:
            text = _PARAMETER.sub(self._redact_parameter, text)
        return self._pattern.sub(HIDDEN, text) if self._pattern else text

    def disguise(self, text: str, placeholders: Mapping[str, str]) -> str:
        """Like `redact`, but each of these secrets gives way to its placeholder."""
        secrets = sorted(placeholders, key=len, reverse=True)
        if not secrets:
            return self.redact(text)
        parts, end = [], 0
        for match in re.finditer("|".join(f"({_as_pattern(one)})" for one in secrets), text):
            secret = secrets[(match.lastindex or 1) - 1]
            parts += [self.redact(text[end : match.start()]), placeholders[secret]]
            end = match.end()
        return "".join(parts) + self.redact(text[end:])

    def _redact_parameter(self, match: re.Match[str]) -> str:
        """A form sent by GET puts its secret fields in the address, whoever filled them."""
        return f"{match[1]}={HIDDEN}" if match[1] in self._field_names else match[0]

    def note_fields(self, elements: Iterable[Element]) -> None:
        """Learn the names under which a form would send these fields, if they are secret."""
        names = {
            quote(one.attributes.get("name", "")) for one in elements if "secret" in one.states
        }
        self._field_names = self._field_names | names - {""}  # a thread may be reading the old set


def _as_pattern(secret: str) -> str:
    """A short one, such as a PIN, is hidden only where it stands alone and is no reference."""
    if re.fullmatch(r"[\d -]{6,}", secret):  # a page regroups a number's digits
        return "[ +-]?".join(re.findall(r"\d", secret)) or re.escape(secret)
    if re.fullmatch(r"\d+", secret):  # hidden in a price, it would show that the two are the same
        return rf"(?<![^\W_]|\[|{_CURRENCY})(?<!{_CURRENCY}\s){secret}(?![^\W_]|[.,]\d|\s?[€£₹])"
    spelled = "".join(map(_spellings, " ".join(secret.split())))
    return f"(?i:{spelled})" if len(secret) >= 6 else rf"(?<![^\W_]|\[){spelled}(?![^\W_])"


def _cut_short(secret: str) -> str:
    """Its start, where a text was shortened in the middle of it."""
    starts = [re.escape(secret[:length]) for length in range(min(len(secret), 64) - 1, 3, -1)]
    return f"(?:{'|'.join(starts)})(?=…)" if starts else ""


def _spellings(character: str) -> str:
    """As itself, escaped for JSON or Markdown, or encoded for an address."""
    if character.isascii() and character.isalnum():
        return character
    if character == " ":
        return r"(?:\s+|\+|%20)"
    encoded = "".join(f"%{byte:02X}" for byte in character.encode(errors="replace"))
    return rf"(?:(?i:{encoded})|\\?{re.escape(character)})"
