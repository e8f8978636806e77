"""Keeping secrets out of everything that is shown, said or stored."""

import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import quote

from cdpagent.core.actions import AnswerDialog, SetValue, Type
from cdpagent.core.results import Source, Step
from cdpagent.core.view import HIDDEN, Block, Element, Text

_PARAMETER = re.compile(r'(?<=[?&])([\w%.-]+)=[^&#\s"]+')


class Secrets:
    """The secrets that have passed through this process. They are held in memory only."""

    def __init__(self) -> None:
        self._known: set[str] = set()
        self._field_names: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def add(self, secret: str) -> None:
        # One or two characters would blank out half of every page, and give themselves away.
        if len(secret.strip()) < 3 or secret.strip() in self._known:
            return
        self._known.add(secret.strip())
        longest_first = sorted(self._known, key=len, reverse=True)
        self._pattern = re.compile("|".join([re.escape(HIDDEN), *map(_as_pattern, longest_first)]))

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

    def redact_tree(self, root: Block) -> None:
        """A page may echo a secret. Its nodes are changed in place."""
        secret_fields = (one for one in root.elements if "secret" in one.states)
        self._field_names |= {quote(one.attributes.get("name", "")) for one in secret_fields} - {""}
        if self._pattern is None and not self._field_names:
            return
        for node in root.walk():
            if isinstance(node, Text):
                node.text = self.redact(node.text)
            else:
                node.name = self.redact(node.name)
            if isinstance(node, Element):
                node.value = node.value and self.redact(node.value)
                node.options = tuple(map(self.redact, node.options))
                node.attributes = {key: self.redact(one) for key, one in node.attributes.items()}

    def redact_step(self, step: Step) -> Step:
        action = step.action
        field = "value" if isinstance(action, SetValue) else "text"
        if isinstance(action, Type | SetValue | AnswerDialog) and (text := getattr(action, field)):
            secret = step.target is not None and "secret" in step.target.states
            action = action.model_copy(update={field: HIDDEN if secret else self.redact(text)})
        return replace(
            step,
            action=action,
            say=self.redact(step.say),
            detail=self.redact(step.detail),
            did=self.redact(step.did),
            changes=replace(
                step.changes,
                alerts=tuple(map(self.redact, step.changes.alerts)),
                download=step.changes.download and self.redact(step.changes.download),
                passing=step.changes.passing and self.redact(step.changes.passing),
            ),
            content=step.content and self.redact(step.content),
            sources=tuple(
                Source(*map(self.redact, (one.url, one.title, one.text))) for one in step.sources
            ),
        )


def _as_pattern(secret: str) -> str:
    """A short secret, such as a PIN, is hidden only where it stands alone and is no reference."""
    if re.fullmatch(r"[\d -]{6,}", secret):  # a page regroups a number's digits
        return "[ +-]?".join(re.findall(r"\d", secret)) or re.escape(secret)
    spelled = "".join(map(_spellings, " ".join(secret.split())))
    return f"(?i:{spelled})" if len(secret) >= 6 else rf"(?<![^\W_]|\[){spelled}(?![^\W_])"


def _spellings(character: str) -> str:
    """As itself, escaped for JSON or Markdown, or encoded for an address."""
    if character.isascii() and character.isalnum():
        return character
    if character == " ":
        return r"(?:\s+|\+|%20)"
    encoded = "".join(f"%{byte:02X}" for byte in character.encode(errors="replace"))
    return rf"(?:(?i:{encoded})|\\?{re.escape(character)})"
