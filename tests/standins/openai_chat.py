"""A server of OpenAI's chat completions, which refuses things in the real servers' words."""

import base64
import json
from os.path import commonprefix

from tests.standins.model_service import TOOL_NAME, ModelService, Request, tokens
from tests.standins.threaded import Answer

REFUSALS = {
    "image": (500, "image input is not supported - hint: you may need to provide the mmproj"),
    "tools": (400, "library/stand-in does not support tools"),
    "tool_choice": (400, "Invalid value for 'tool_choice'"),
    "temperature": (400, "Unsupported value: 'temperature' does not support 0 with this model."),
    "max_tokens": (400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'."),
    "max_completion_tokens": (422, "Extra inputs are not permitted: max_completion_tokens"),
}


class OpenAiStandIn(ModelService):
    """As `ollama`, it needs no key, and cuts an overlong prompt to half without an error.

    As `llama`, it reports timings, and drops the tools without an error if it refuses them.
    """

    def __init__(self, brain, *, ollama=False, llama=False, **options):
        super().__init__(brain, **options)
        self.ollama = ollama
        self.llama = llama
        self._prompts = []
        self.env = {
            "CDPAGENT_LLM_BASE_URL": f"{self.url}/v1",
            "CDPAGENT_LLM_MODEL": "stand-in",
            "CDPAGENT_LLM_API_KEY": self.key,
        }

    def error(self, status, message, kind="invalid_request_error"):
        return Answer(status, {"error": {"message": message, "type": kind}})

    def handle(self, method, path, headers, body):
        if (method, path) != ("POST", "/v1/chat/completions"):
            raise Answer(404, b"404 page not found")
        if self.llama and "tools" in self.refuses:
            body = {name: value for name, value in body.items() if not name.startswith("tool")}
        request = self._read(body)
        self.requests.append(request)
        fault = self.next_fault()
        given = headers.get("Authorization")
        if fault == "expired" or not (self.ollama or given == f"Bearer {self.key}"):
            raise self.error(401, f"Incorrect API key provided: {given}")
        if fault == "throttle":
            raise self.error(429, "Rate limit reached.", "rate_limit_exceeded")
        if self.ollama and not request.model:
            raise self.error(400, "model is required")
        if request.model not in (None, "stand-in"):
            raise self.error(404, f"model '{request.model}' not found")
        for part, refusal in REFUSALS.items():
            if part in self.refuses and (request.image if part == "image" else part in body):
                raise self.error(*refusal)
        if "reasoning" in self.refuses and body.get("reasoning_effort") != "none":
            raise self.error(400, "Function tools with reasoning_effort are not supported here.")
        usage = self._usage(request)
        message, finish = self._message(request, fault)
        return {
            **({"timings": {"cache_n": 0}} if self.llama else {}),
            "object": "chat.completion",
            "system_fingerprint": "fp_ollama" if self.ollama else "fp_stand_in",
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {**usage, "completion_tokens": tokens(json.dumps(message))},
        }

    def _read(self, body):
        messages = body.get("messages")
        self.require(messages and messages[-1]["role"] == "user", "a user message must come last")
        self.require(body.get("tools") != [], "an empty array is not allowed")
        self.require("tools" in body or "tool_choice" not in body, "a choice needs functions")
        functions = [tool["function"] for tool in body.get("tools", ())]
        for function in functions:
            self.require(TOOL_NAME.fullmatch(function["name"]), "illegal name")
            self.require(function["parameters"].get("type") == "object", "not an object schema")
        texts, image = {"system": [], "user": []}, None
        for message in messages:
            content = message["content"]
            for part in [{"text": content}] if isinstance(content, str) else content:
                if "text" in part:
                    self.require(part["text"].strip(), "blank text")
                    texts[message["role"]].append(part["text"])
                else:
                    kind, _, data = part["image_url"]["url"].partition(",")
                    self.require(kind == "data:image/jpeg;base64", "only base64 is supported")
                    image = base64.b64decode(data, validate=True)
                    self.require(image.startswith(b"\xff\xd8"), "not a JPEG")
        system, text = ("\n\n".join(texts[role]) for role in ("system", "user"))
        names = [function["name"] for function in functions]
        return Request(system, text, image, names, body, body.get("model"))

    def _usage(self, request):
        prompt = json.dumps(request.raw.get("tools", "")) + request.system + request.text
        size = tokens(prompt) + (800 if request.image else 0)
        if size > self.context and not self.ollama:
            raise self.error(
                400, "the request exceeds the available context size", "exceed_context_size_error"
            )
        usage = {"prompt_tokens": size if size <= self.context else self.context // 2 + 2}
        if self.caching:
            shared = max((len(commonprefix([prompt, it])) for it in self._prompts), default=0)  # noqa: RUF071
            usage["prompt_tokens_details"] = {"cached_tokens": shared // 4}
            self._prompts.append(prompt)
        return usage

    def _message(self, request, fault):
        text, call = self.think(request, fault)
        if call and not request.tools:
            text, call = json.dumps({"name": call[0], "arguments": call[1]}), None
        written = json.dumps(call[1]) if call else text
        if fault in ("cut_off", "garbled"):
            written = written[: len(written) // 2]
        message = {"role": "assistant", "content": None if call else written}
        if call:
            function = {"name": call[0], "arguments": written}
            message["tool_calls"] = [{"id": "call_1", "type": "function", "function": function}]
        return message, "length" if fault == "cut_off" else "tool_calls" if call else "stop"
