"""Keeping secrets out of everything that is shown, said or stored."""

import re
from dataclasses import replace
from urllib.parse import quote, quote_plus

from cdpagent.actions import AnswerDialog, Type
from cdpagent.results import Step
from cdpagent.view import Element, Text, View

HIDDEN = "(hidden)"
_PARAMETER = re.compile(r'(?<=[?&])([\w%.-]+)=[^&#\s"]+')


class Secrets:
    """The secrets that have passed through this process. They are held in memory only."""

    def __init__(self) -> None:
        self._spellings: set[str] = set()
        self._field_names: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def add(self, secret: str) -> None:
        # One or two characters would blank out half of every page, and give themselves away.
        if len(secret.strip()) < 3:
            return
        self._spellings |= {secret.strip(), quote(secret, safe=""), quote_plus(secret)}
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_as_pattern, longest_first)))

    def redact(self, text: str) -> str:
        if self._field_names:
            text = _PARAMETER.sub(self._redact_parameter, text)
        return self._pattern.sub(HIDDEN, text) if self._pattern else text

    def _redact_parameter(self, match: re.Match[str]) -> str:
        """A form sent by GET puts its secret fields in the address, whoever filled them."""
        return f"{match[1]}={HIDDEN}" if match[1] in self._field_names else match[0]

    def redact_view(self, view: View) -> View:
        """A page may echo a secret, or put it in its address. Its nodes are changed in place."""
        secret_fields = (one for one in view.elements if "secret" in one.states)
        self._field_names |= {quote(one.attributes.get("name", "")) for one in secret_fields} - {""}
        if self._pattern is None and self.redact(view.text) == view.text:
            return view
        for node in view.root.walk():
            if isinstance(node, Text):
                node.text = self.redact(node.text)
            else:
                node.name = self.redact(node.name)
            if isinstance(node, Element):
                node.value = node.value and self.redact(node.value)
                node.attributes = {key: self.redact(one) for key, one in node.attributes.items()}
        return replace(
            view,
            url=self.redact(view.url),
            title=self.redact(view.title),
            text=self.redact(view.text),
            tabs=tuple(
                replace(tab, title=self.redact(tab.title), url=self.redact(tab.url))
                for tab in view.tabs
            ),
            dialog=view.dialog and replace(view.dialog, message=self.redact(view.dialog.message)),
            unreadable=view.unreadable and self.redact(view.unreadable),
        )

    def redact_step(self, step: Step) -> Step:
        action = step.action
        if isinstance(action, Type | AnswerDialog) and action.text:
            secret = step.target is not None and "secret" in step.target.states
            action = action.model_copy(
                update={"text": HIDDEN if secret else self.redact(action.text)}
            )
        return replace(
            step,
            action=action,
            say=self.redact(step.say),
            detail=self.redact(step.detail),
            content=step.content and self.redact(step.content),
        )


def _as_pattern(secret: str) -> str:
    """A short secret, such as a PIN, is hidden only where it stands alone and is no reference."""
    if re.fullmatch(r"[\d -]{6,}", secret):  # a page regroups a number's digits
        return "[ -]?".join(re.findall(r"\d", secret)) or re.escape(secret)
    escaped = re.escape(secret)
    return escaped if len(secret) >= 6 else rf"(?<![^\W_]|\[){escaped}(?![^\W_])"
