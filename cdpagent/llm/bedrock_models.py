"""Bedrock's models: their ids by region, and the request that each family takes."""

import re
from collections.abc import Set
from dataclasses import dataclass
from typing import Any

from cdpagent.llm.base import Prompt

_TOKYO_AND_OSAKA = "ap-northeast-[13]"
# A short name, its id, and the inference profile for each group of regions. The first match wins.
_KNOWN = {
    "nova-lite": (
        "amazon.nova-lite-v1:0",
        {"us-gov-": "", "us-": "us.", "eu-": "eu.", "ap-": "apac.", "ca-": "ca.", "": ""},
    ),
    "nova-2-lite": (
        "amazon.nova-2-lite-v1:0",
        {"us-": "us.", "eu-": "eu.", _TOKYO_AND_OSAKA: "jp.", "": "global."},
    ),
    "haiku": (
        "anthropic.claude-haiku-4-5-20251001-v1:0",
        {
            "us-|ca-": "us.",
            "eu-": "eu.",
            _TOKYO_AND_OSAKA: "jp.",
            "ap-southeast-[24]": "au.",
            "": "global.",
        },
    ),
    "haiku-5.5": (
        "anthropic.claude-haiku-5-5",
        {"us-": "us.", "eu-": "eu.", _TOKYO_AND_OSAKA: "jp.", "": "global."},
    ),
}
SHORT_NAMES = tuple(_KNOWN)
_CACHE_POINT = {"cachePoint": {"type": "default"}}


@dataclass(frozen=True, slots=True)
class _Family:
    temperature: bool = True
    top_k: bool = False
    forces_tool: bool = False
    cacheable_chars: int = 0
    thinking_tokens: int = 0


_FAMILIES = {
    # Nova caches at most 20,000 tokens.
    r"amazon\.nova": _Family(top_k=True, forces_tool=True, cacheable_chars=60_000),
    r"anthropic\.claude-(3|[a-z]+-4)": _Family(forces_tool=True, cacheable_chars=600_000),
    # Later ones think by default, which rules out sampling settings and a forced tool call.
    r"anthropic\.claude": _Family(temperature=False, cacheable_chars=600_000, thinking_tokens=2048),
    "": _Family(),
}


def model_id(model: str, region: str) -> str:
    """A short name, or a bare id that only works through a profile, gets its region's prefix."""
    for short, (base, prefixes) in _KNOWN.items():
        if model.lower() == short or (model == base and short != "nova-lite"):
            return next(it for regions, it in prefixes.items() if re.match(regions, region)) + base
    return model


def converse_request(model: str, prompt: Prompt, without: Set[str]) -> dict[str, Any]:
    family = next(it for pattern, it in _FAMILIES.items() if re.search(pattern, model))
    room = 0 if "cache" in without else family.cacheable_chars
    system, stable = _text(prompt.system), _text(prompt.stable)
    # The tools come before the system text, so its cache point covers them too.
    size = len(prompt.system) + len(str(prompt.tools))
    if system and size < room:
        system.append(_CACHE_POINT)
    if stable and size + len(prompt.stable) < room:
        stable.append(_CACHE_POINT)
    if "system" in without:
        system, stable = [], system + stable
    image = [{"image": {"format": "jpeg", "source": {"bytes": prompt.image}}}]
    content = [*stable, *(image if prompt.image else []), *_text(prompt.fresh)]
    request: dict[str, Any] = {
        "modelId": model,
        "messages": [{"role": "user", "content": content}],
        "inferenceConfig": {"maxTokens": prompt.max_tokens + family.thinking_tokens},
    }
    if system:
        request["system"] = system
    if family.temperature and "temperature" not in without:
        request["inferenceConfig"]["temperature"] = 0
    if family.top_k and "top_k" not in without:
        request["additionalModelRequestFields"] = {"inferenceConfig": {"topK": 1}}
    if prompt.tools:
        specs = [
            {"name": it.name, "description": it.description, "inputSchema": {"json": {**it.schema}}}
            for it in prompt.tools
        ]
        request["toolConfig"] = {"tools": [{"toolSpec": spec} for spec in specs]}
        if family.forces_tool and "tool_choice" not in without:
            request["toolConfig"]["toolChoice"] = {"any": {}}
    return request


def _text(text: str) -> list[dict[str, Any]]:
    """Bedrock refuses a blank block, and half of a surrogate pair, which a page can hold."""
    return [{"text": text.encode(errors="replace").decode()}] if text.strip() else []
