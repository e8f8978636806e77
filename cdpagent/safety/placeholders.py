"""Stand-ins for secrets. A planner types the placeholder, and only the executor knows the value."""

import asyncio
import logging
import re
import time

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.sites import covers, host_of, looks_private, site_of
from cdpagent.page.outcome import ActionFailed
from cdpagent.safety.secrets import Secrets
from cdpagent.storage import vault

log = logging.getLogger(__name__)

PLACEHOLDER = re.compile(r"\{\{\s*(secret|said):[^{}]*\}\}")
_RETRY_S = 600  # a locked keyring prompts the user at every try


class Placeholders:
    """`{{secret:NAME}}` is stored for a site. `{{said:1}}` was given in the task under way."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._stored: list[vault.SiteSecret] = []
        self._loaded: set[vault.SiteSecret] = set()
        self._retry_at = 0.0
        self._said: dict[str, str] = {}
        self._said_on: dict[str, str] = {}

    async def load(self, *, afresh: bool = False) -> None:
        """Learn the stored secrets, so that a page which shows one does not give it away."""
        if afresh:
            self._loaded.clear()
        try:
            self._stored = await asyncio.to_thread(vault.site_secrets)
            for secret in self._stored:
                if secret not in self._loaded and time.monotonic() >= self._retry_at:
                    await self._value(secret)
        except CdpAgentError as error:
            if time.monotonic() >= self._retry_at:
                log.warning("The stored secrets cannot be used: %s", error)
            self._retry_at = time.monotonic() + _RETRY_S

    def note_said(self, secret: str, url: str) -> None:
        if secret.strip() and secret not in self._said:
            self._said[secret] = placeholder = f"{{{{said:{len(self._said) + 1}}}}}"
            self._said_on[placeholder] = site_of(url)

    def forget_said(self) -> None:
        self._said, self._said_on = {}, {}

    def disguise(self, words: str) -> str:
        """The user's words, with a placeholder for each secret that they gave in this task."""
        return self._secrets.disguise(words, self._said)

    def stored_for(self, url: str) -> list[str]:
        return list(dict.fromkeys(map(_placeholder, self._bound_to(url))))

    def was_said(self, placeholder: str) -> bool:
        return placeholder in self._said_on

    def was_said_on(self, placeholder: str, *urls: str) -> bool:
        return all(site_of(url) == self._said_on[placeholder] for url in urls)

    async def reveal(self, text: str, page: str, frame: str, *, secret_field: bool) -> str:
        """The value to type into a field of this frame. Raises ActionFailed."""
        said = next((secret for secret, one in self._said.items() if one == text), None)
        if said is not None:
            return said  # the supervisor has asked, unless this is where it belongs
        if not secret_field:
            raise ActionFailed(
                "refused", "A stored secret goes only into a password or card field."
            )
        await self.load()
        for secret in self._bound_to(page):
            if _placeholder(secret) == text and secret in self._bound_to(frame):
                try:
                    if (value := await self._value(secret)) is not None:
                        return value
                except CdpAgentError as error:
                    raise ActionFailed("refused", str(error)) from None
        where = host_of(frame) or "this field"
        raise ActionFailed("refused", f"No such secret is stored for use on {where}.")

    def _bound_to(self, url: str) -> list[vault.SiteSecret]:
        """The most exact site first. Over plain http, anyone on the way could be the site."""
        if not (url.startswith("https:") or looks_private(url)):
            return []
        bound = [one for one in self._stored if covers([one.site], url)]
        return sorted(bound, key=lambda one: -len(one.site))

    async def _value(self, secret: vault.SiteSecret) -> str | None:
        value = await asyncio.to_thread(vault.secret_value, secret)
        self._secrets.add(value or "")
        self._loaded.add(secret)
        return value


def _placeholder(secret: vault.SiteSecret) -> str:
    return f"{{{{secret:{secret.name}}}}}"
