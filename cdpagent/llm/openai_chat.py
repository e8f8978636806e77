"""Any server that speaks OpenAI's chat completions: Ollama, llama-server or a hosted one."""

import base64
import ipaddress
import json
import re
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from cdpagent.audio.threads import in_background
from cdpagent.core.results import Tokens
from cdpagent.core.sites import host_of
from cdpagent.llm.base import ModelError, Prompt, PromptTooLong, Reply, ToolCall
from cdpagent.llm.provider import (
    Busy,
    Rejected,
    Tolerance,
    joined,
    means_overflow,
    read_key,
    too_long,
    without_thinking,
)

if TYPE_CHECKING:
    import aiohttp

KEY_VARIABLE = "CDPAGENT_LLM_API_KEY"

_REFUSAL_SIGNS = {
    "reasoning": r"reasoning",  # to be turned off, which some models need for tools
    "reasoning_effort": r"reasoning[ _.]effort",
    "image": r"image|vision|multi-?modal|content.{0,20}must be a string",
    "tool_choice": r"tool[ _]choice",
    "temperature": r"temperature",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "tools": r"\btools?\b|function.call",
}
_GARBLED_CALL = re.compile(
    r"tool_use_failed|(failed to parse|error parsing) (tool|input)|output that does not match",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"API[ _]key[ _](not valid|invalid|expired)|(invalid|valid) API[ _]key", re.I)
_PER_MINUTE = re.compile(r"per minute|\bTPM\b|rate_limit_exceeded")
_ROOM_TO_THINK = 8192
_IMAGE_TOKENS = 800
_LARGEST_REPLY = 4_000_000
_KEEP_ALIVE_S = 120


@dataclass(frozen=True, slots=True)
class _Route:
    url: str
    proxy: str | None
    key: str | None = field(repr=False)


class _ThoughtTooLong(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class OpenAiChat:
    def __init__(self, base_url: str | None, model: str | None) -> None:
        self._base_url = base_url
        self._model = model
        self._host = urlsplit(base_url or "").netloc.rpartition("@")[2]
        self.name = model or self._host or "openai"
        self._tolerance = Tolerance(_REFUSAL_SIGNS)
        self._route: _Route | None = None
        self._sees_tools: bool | None = None
        self._thinks = False
        self._session: aiohttp.ClientSession | None = None

    async def attempt(self, prompt: Prompt) -> Reply:
        """A model's reasoning counts against the limit, and may leave no room for the reply."""
        limit = max(prompt.max_tokens, _ROOM_TO_THINK * self._thinks)
        try:
            return await self._tolerance.send(replace(prompt, max_tokens=limit), self._send)
        except _ThoughtTooLong as cut:
            if self._thinks or not prompt.tools:
                return cut.reply
            self._thinks = True
            reply = await self.attempt(prompt)
            return replace(reply, tokens=reply.tokens + cut.reply.tokens)

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def _send(self, prompt: Prompt, without: Set[str]) -> Reply:
        status, headers, text = await self._post(_request(self._model, prompt, without))
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            body = None
        # Gateways report the failure of the server behind them in a reply of status 200.
        if status != 200 or (isinstance(body, dict) and body.get("error")):
            if status in (400, 500) and _GARBLED_CALL.search(text):
                return Reply(broken=True)
            raise self._failure(status, headers, text)
        try:
            reply = _reply(body)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise ModelError(
                f"{self._host} sent something other than a chat reply; check llm_base_url."
            ) from None
        if body.get("system_fingerprint") == "fp_ollama" and _was_cut(prompt, reply.tokens.input):
            raise too_long(self.name)
        if reply.broken and _ran_out_thinking(body, reply):
            raise _ThoughtTooLong(reply)
        # Only llama-server reports timings.
        if "timings" in body and prompt.tools and not reply.calls and await self._drops(prompt):
            raise Rejected(f"{self.name} cannot use tools; use another model.", "no tools")
        return reply

    async def _drops(self, prompt: Prompt) -> bool:
        """llama-server silently drops the tools if the model's template has no place for them.

        Then a prompt counts the same with them as without.
        """
        if self._sees_tools is None:
            counts = []
            for tools in (prompt.tools[:1], ()):
                probe = Prompt("", tools, "", "Hello.", max_tokens=1)
                *_, text = await self._post(_request(self._model, probe, {"tool_choice"}))
                counts.append(re.findall(r'"prompt_tokens": ?(\d+)', text))
            self._sees_tools = not counts[0] or counts[0] != counts[1]
        return not self._sees_tools

    async def _post(self, body: dict[str, Any]) -> tuple[int, Mapping[str, str], str]:
        route = self._route = self._route or await in_background(self._find_route)
        import aiohttp

        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(keepalive_timeout=_KEEP_ALIVE_S),
            timeout=aiohttp.ClientTimeout(),
        )
        try:
            async with self._session.post(
                route.url,
                json=body,
                headers={"Authorization": f"Bearer {route.key}"} if route.key else {},
                proxy=route.proxy,
                allow_redirects=False,
            ) as response:
                data = bytearray()
                while len(data) < _LARGEST_REPLY and (chunk := await response.content.readany()):
                    data += chunk
                return response.status, response.headers, data.decode(errors="replace")
        except aiohttp.ClientSSLError:
            raise ModelError(
                f"No secure connection could be made to {self._host}; check llm_base_url."
            ) from None
        except (aiohttp.ClientConnectorError, ValueError):
            raise ModelError(
                f"The model server at {self._host} cannot be reached; "
                "start it, or check llm_base_url."
            ) from None
        except aiohttp.ClientError:
            raise Busy(f"The connection to {self._host} broke off; try again.") from None

    def _find_route(self) -> _Route:
        """Blocks, on imports, the keyring and the system's proxy settings."""
        import urllib.request

        import aiohttp  # noqa: F401 - so that the event loop finds it loaded

        parts = urlsplit(self._base_url or "")
        if parts.scheme not in ("http", "https"):
            raise ModelError(
                "Set llm_base_url to the model server's address, such as http://localhost:11434/v1."
            )
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        url = parts._replace(path=f"{path}/chat/completions", fragment="").geturl()
        direct = is_loopback(url) or urllib.request.proxy_bypass(self._host)
        proxy = None if direct else urllib.request.getproxies().get(parts.scheme)
        # An address that holds a user name brings its own Authorization header.
        return _Route(url, proxy, None if parts.username else key_for(url))

    def _failure(self, status: int, headers: Mapping[str, str], reason: str) -> ModelError:
        host = self._host
        if status in (401, 403) or (status == 400 and _BAD_KEY.search(reason)):  # as Gemini does
            had_key = self._route and self._route.key
            self._route = None  # the next call reads the key again
            return ModelError(
                f"{host} refused the key, which may have expired; put a new one in {KEY_VARIABLE}."
                if had_key
                else f"{host} needs a key; put it in {KEY_VARIABLE}."
            )
        if status == 402 or "insufficient_quota" in reason:
            return ModelError(f"The account at {host} is out of credit; top it up.")
        if status == 413 and _PER_MINUTE.search(reason):  # as Groq does
            return PromptTooLong(
                f"This page is more than {host} allows in a minute; "
                "raise the plan's limit, or lower snapshot_chars and reading_chars."
            )
        if status == 413 or (status != 429 and means_overflow(reason)):
            return too_long(self.name)
        if status in (408, 429, 502, 503, 504, 529):
            state = "getting too many requests" if status == 429 else "busy or still loading"
            wait = headers.get("Retry-After", "")
            return Busy(
                f"{host} is {state}; try again in a minute.", int(wait) if wait.isdecimal() else 0
            )
        if 300 <= status < 400:
            return ModelError(f"{host} redirects elsewhere; set llm_base_url to the final address.")
        if not self._model and status != 500 and re.search(r"\bmodel\b", reason):
            return Rejected(f"{host} needs the name of a model; set llm_model.", reason)
        if status in (404, 405):
            return Rejected(
                f"{host} has no such model or address; check llm_model and llm_base_url.", reason
            )
        return Rejected(
            f"{host} could not answer (status {status}); see its log, or use another model.", reason
        )


def is_loopback(url: str) -> bool:
    host = host_of(url)
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def key_for(url: str) -> str | None:
    """OpenAI's own key goes to nobody else's server. Blocks."""
    may_have_it = url.lower().startswith("https://api.openai.com/")
    return read_key(KEY_VARIABLE) or (read_key("OPENAI_API_KEY") if may_have_it else None)


def _request(model: str | None, prompt: Prompt, without: Set[str]) -> dict[str, Any]:
    messages = [{"role": "system", "content": prompt.system}] if prompt.system.strip() else []
    body: dict[str, Any] = {"messages": [*messages, {"role": "user", "content": _content(prompt)}]}
    optional: dict[str, Any] = {"temperature": 0}
    # OpenAI's reasoning models know the limit only by its newer name.
    limit = "max_completion_tokens" if "max_tokens" in without else "max_tokens"
    optional[limit] = prompt.max_tokens
    if "reasoning" in without:
        optional["reasoning_effort"] = "none"
    if model:
        body["model"] = model
    if prompt.tools:
        optional["tool_choice"] = "required"
        body["tools"] = [
            {
                "type": "function",
                "function": {
                    "name": tool.name,
                    "description": tool.description,
                    "parameters": dict(tool.schema),
                },
            }
            for tool in prompt.tools
        ]
    return body | {name: value for name, value in optional.items() if name not in without}


def _content(prompt: Prompt) -> str | list[dict[str, Any]]:
    if prompt.image is None:
        return joined(prompt.stable, prompt.fresh)
    address = "data:image/jpeg;base64," + base64.b64encode(prompt.image).decode()
    before, after = (
        [{"type": "text", "text": text}] if text.strip() else []
        for text in (prompt.stable, prompt.fresh)
    )
    return [*before, {"type": "image_url", "image_url": {"url": address}}, *after]


def _reply(body: Any) -> Reply:
    choice = body["choices"][0] if body["choices"] else {"message": {}}
    message = choice["message"]
    text = message.get("content") or message.get("refusal") or ""
    if isinstance(text, list):
        text = "".join(part["text"] for part in text if part.get("type") == "text")
    usage = body.get("usage") or {}
    cached = int(
        (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
        or (body.get("timings") or {}).get("cache_n")
        or 0
    )
    read, written = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
    return Reply(
        text=without_thinking(text),
        calls=tuple(_call(call["function"]) for call in message.get("tool_calls") or ()),
        tokens=Tokens(read, written, cached),
        broken=choice.get("finish_reason") in ("length", "content_filter", "error"),
        caches=cached > 0,
    )


def _ran_out_thinking(body: Any, reply: Reply) -> bool:
    details = (body.get("usage") or {}).get("completion_tokens_details") or {}
    thought = details.get("reasoning_tokens") or not (reply.text or reply.calls)
    return bool(thought) and body["choices"][0].get("finish_reason") == "length"


def _call(function: Any) -> ToolCall:
    written = function.get("arguments") or {}
    arguments = written
    if isinstance(written, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(written)
    return ToolCall(
        str(function["name"]), arguments if isinstance(arguments, dict) else str(written)
    )


def _was_cut(prompt: Prompt, tokens_read: int) -> bool:
    """Ollama cuts a prompt down to its context without saying so. Only the count shows it."""
    text = joined(prompt.system, prompt.stable, prompt.fresh)
    # Contexts come in multiples of 2,048 tokens. Older versions fill one to the brim.
    if tokens_read > 4000 and -tokens_read % 2048 <= 1:
        return True
    # Newer ones keep half of it, and two tokens. A whole prompt may have that count by chance.
    if tokens_read > 1000 and (tokens_read % 1024 == 2 or tokens_read in (2047, 2048)):
        whole = text + json.dumps([(one.description, dict(one.schema)) for one in prompt.tools])
        pieces = _IMAGE_TOKENS * bool(prompt.image)
        pieces += len(re.findall(r"[A-Za-z]+|\d|[!-/:-@[-`{-~]+|[^\s!-~]", whole))
        return pieces > 1.3 * tokens_read or len(whole) > 5.5 * tokens_read
    words = len(re.findall(r"[^\W_]+", text))
    return 0 < tokens_read < 0.9 * words  # a word is at least one token
