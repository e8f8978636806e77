"""Bedrock's Converse, with the rules that the service enforces and boto3 does not."""

import base64
import json
import re
from urllib.parse import unquote

from tests.standins.model_service import TOOL_NAME, ModelService, Request, tokens
from tests.standins.threaded import Answer

ERRORS = {
    400: "ValidationException",
    403: "AccessDeniedException",
    404: "ResourceNotFoundException",
    408: "ModelTimeoutException",
    424: "ModelErrorException",
    429: "ThrottlingException",
    500: "InternalServerException",
    503: "ServiceUnavailableException",
}
PROFILES = {
    "amazon.nova-lite-v1:0": ("", "us", "eu", "apac", "ca"),
    "amazon.nova-2-lite-v1:0": ("us", "eu", "jp", "global"),
    "anthropic.claude-haiku-4-5-20251001-v1:0": ("us", "eu", "jp", "au", "global"),
    "anthropic.claude-haiku-5-5": ("us", "eu", "jp", "global"),
    "meta.llama3-1-8b-instruct-v1:0": ("", "us"),
}
REGIONS = {
    "us": "us-|ca-",
    "eu": "eu-",
    "apac": "ap-",
    "ca": "ca-",
    "jp": "ap-northeast-[13]",
    "au": "ap-southeast-[24]",
}
REFUSALS = {
    "image": "This model doesn't support the image content block that you provided.",
    "toolConfig": "This model doesn't support tool use.",
    "system": "This model doesn't support system messages.",
    "cachePoint": "You invoked an unsupported model or your request did not allow prompt caching.",
}


class BedrockStandIn(ModelService):
    """It takes the access key in `env`, or `key` as an API key."""

    access_key = "AKIASTANDIN"

    def __init__(self, brain, **options):
        super().__init__(brain, **options)
        self._cached = set()
        self.env = {
            "CDPAGENT_LLM": "bedrock",
            "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": self.url,
            "AWS_ACCESS_KEY_ID": self.access_key,
            "AWS_SECRET_ACCESS_KEY": "secret-of-the-stand-in",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def error(self, status, message, kind=None):
        return Answer(status, {"message": message}, {"x-amzn-ErrorType": kind or ERRORS[status]})

    def handle(self, method, path, headers, body):
        route = re.fullmatch(r"/model/([^/:]+)/converse", path)
        self.require(method == "POST" and route, "unknown operation")
        request = self._read(unquote(route[1]), body)
        self.requests.append(request)
        fault = self.next_fault()
        region = self._authenticate(headers.get("Authorization", ""), fault)
        if fault == "throttle":
            raise self.error(429, "Too many tokens, please wait before trying again.")
        self._check_model(request.model, region)
        self._check_family(request.model, body)
        for part, refusal in REFUSALS.items():
            if part in self.refuses and f'"{part}": ' in json.dumps(body):
                raise self.error(400, refusal)
        usage = self._usage(request)
        content, stop = self._content(request, fault)
        usage["outputTokens"] = tokens(json.dumps(content))
        return {
            "output": {"message": {"role": "assistant", "content": content}},
            "stopReason": stop,
            "usage": {**usage, "totalTokens": sum(usage.values())},
            "metrics": {"latencyMs": 1},
        }

    def _authenticate(self, given, fault):
        """The region that the request was signed for, if it was signed."""
        if given.startswith("Bearer"):
            if fault == "expired" or given != f"Bearer {self.key}":
                raise self.error(403, "Authentication failed: make sure your API Key is valid.")
            return None
        if fault == "expired":
            raise self.error(403, "The security token is expired", "ExpiredTokenException")
        scope = re.search(rf"Credential={self.access_key}/\d+/([\w-]+)/bedrock/aws4_request", given)
        if not scope:
            raise self.error(403, "The security token is invalid.", "UnrecognizedClientException")
        return scope[1]

    def _check_model(self, model, region):
        if model.startswith("arn:aws:bedrock:"):
            return
        prefix, base = re.fullmatch(r"(?:(\w+)\.(?=\w+\.))?(.*)", model).groups("")
        if base in PROFILES and not prefix and "" not in PROFILES[base]:
            raise self.error(400, "Retry your request with the ID of an inference profile.")
        suits = region is None or re.match(REGIONS.get(prefix, ""), region)
        if prefix not in PROFILES.get(base, ()) or not suits:
            raise self.error(400, "The provided model identifier is invalid.")

    def _read(self, model, body):
        roles = [message["role"] for message in body["messages"]]
        self.require(roles == (["user", "assistant"] * len(roles))[: len(roles)], "turns alternate")
        blocks = [block for message in body["messages"] for block in message["content"]]
        system = body.get("system", [])
        self.require(blocks and all(len(it) == 1 for it in blocks + system), "one key a block")
        self.require(all(it.get("text", "x").strip() for it in blocks + system), "blank text")
        self.require(not any("toolUse" in it or "toolResult" in it for it in blocks), "unpaired")
        image = None
        for picture in (it["image"] for it in blocks if "image" in it):
            image = base64.b64decode(picture["source"]["bytes"])
            self.require(picture["format"] == "jpeg" and image[:2] == b"\xff\xd8", "not a JPEG")
            self.require(len(image) <= 3_750_000, "the picture is too large")
        tools = body.get("toolConfig", {}).get("tools", [])
        names = [it["toolSpec"]["name"] for it in tools if "toolSpec" in it]
        self.require(all(map(TOOL_NAME.fullmatch, names)), "illegal name")
        self.require(len(set(names)) == len(names), "a name is defined twice")
        self.require(
            sum("cachePoint" in it for it in blocks + system + tools) <= 4, "over 4 points"
        )
        texts = (
            "\n\n".join(it["text"] for it in some if "text" in it) for some in (system, blocks)
        )
        return Request(*texts, image, names, body, model)

    def _check_family(self, model, body):
        sampling = set(body.get("inferenceConfig", {}))
        config = body.get("toolConfig", {})
        forced = "auto" not in config.get("toolChoice", {"auto": {}})
        if "nova" in model:
            for tool in config.get("tools", ()):
                self.require("toolSpec" in tool, "Nova takes no point among its tools")
                schema = tool["toolSpec"]["inputSchema"]["json"]
                self.require(schema.get("type") == "object", "the root must be an object")
                self.require(set(schema) <= {"type", "properties", "required"}, "extra root keys")
                self.require("-" not in tool["toolSpec"]["name"], "a hyphen in a name")
            return
        self.require("additionalModelRequestFields" not in body, "Nova's fields")
        if "haiku-5" in model:
            self.require(not sampling & {"temperature", "topP"}, "no sampling settings")
            self.require(not forced, "no forced call while thinking")
        elif "claude" in model:
            self.require(not sampling >= {"temperature", "topP"}, "only one sampling setting")
        else:
            self.require(
                not forced and '"cachePoint"' not in json.dumps(body), "not in this family"
            )

    def _usage(self, request):
        body = request.raw
        prompt, points = json.dumps(body.get("toolConfig", "")), []
        least = 1000 if "nova" in request.model else 4096
        for block in body.get("system", []) + body["messages"][0]["content"]:
            prompt += block.get("text", "")
            if self.caching and "cachePoint" in block and tokens(prompt) >= least:
                points.append(prompt)
        size = tokens(prompt) + (800 if request.image else 0)
        if size > self.context:
            raise self.error(400, "Input is too long for requested model.")
        if not points:
            return {"inputTokens": size}
        read = max((tokens(it) for it in points if it in self._cached), default=0)
        self._cached.update(points)
        return {
            "inputTokens": size - tokens(points[-1]),
            "cacheReadInputTokens": read,
            "cacheWriteInputTokens": tokens(points[-1]) - read,
        }

    def _content(self, request, fault):
        text, call = self.think(request, fault)
        nova = "nova" in request.model
        if nova and call and fault in ("cut_off", "garbled"):
            raise self.error(424, "Model produced invalid sequence as part of ToolUse.")
        if call and not request.tools:
            text, call = json.dumps({"name": call[0], "arguments": call[1]}), None
        if nova and fault != "empty":
            text = f"<thinking>What is the next step?</thinking>\n{text}"
        content = [{"text": text}] if text else []
        if "haiku-5" in request.model:
            content.insert(0, {"reasoningContent": {"reasoningText": {"text": "What next?"}}})
        if call:
            content.append({"toolUse": {"toolUseId": "use1", "name": call[0], "input": call[1]}})
        stops = {"cut_off": "max_tokens", "garbled": "malformed_tool_use"}
        return content, stops.get(fault, "tool_use" if call else "end_turn")
