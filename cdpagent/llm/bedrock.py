"""Amazon Bedrock's Converse, through boto3."""

import os
import re
import threading
from collections.abc import Set
from typing import Any

from cdpagent.audio.threads import in_background
from cdpagent.core.results import Tokens
from cdpagent.core.sites import looks_private
from cdpagent.llm.base import ModelError, Prompt, Reply, ToolCall
from cdpagent.llm.bedrock_models import converse_request, model_id
from cdpagent.llm.provider import (
    Busy,
    Rejected,
    Tolerance,
    means_overflow,
    read_key,
    too_long,
    without_thinking,
)

KEY_VARIABLE = "AWS_BEARER_TOKEN_BEDROCK"

_DEFAULT_REGION = "us-east-1"
_REFUSAL_SIGNS = {
    "image": r"image",
    "cache": r"cachePoint|caching",
    "tool_choice": r"tool[ _]?choice",
    "temperature": r"temperature",
    "top_k": r"top_?k|extraneous key \[inferenceConfig",
    "system": r"support system",
    "tools": r"support tool",
}
_WHOLE_REPLY = ("end_turn", "tool_use", "stop_sequence")
_BAD_CREDENTIALS = re.compile(
    r"expired|UnrecognizedClient|signature|security token|api key|authentication", re.IGNORECASE
)


class Bedrock:
    """boto3 blocks, so each call has a thread of its own, which a cancelled caller abandons."""

    def __init__(self, model: str, region: str | None, limit_s: float) -> None:
        self.name = f"Bedrock's {model.rpartition('/')[2]}"
        self._model = model
        self._region = region
        self._limit_s = limit_s
        self._tolerance = Tolerance(_REFUSAL_SIGNS)
        self._building = threading.Lock()
        self._client: Any = None
        self._has_key = False

    async def attempt(self, prompt: Prompt) -> Reply:
        return await self._tolerance.send(prompt, self._send)

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    async def _send(self, prompt: Prompt, without: Set[str]) -> Reply:
        # Two steps, so that a call cancelled while the client is being built sends nothing.
        client = self._client or await in_background(self._connect)
        return await in_background(lambda: self._converse(client, prompt, without))

    def _connect(self) -> Any:
        from botocore.exceptions import BotoCoreError, ClientError

        with self._building:
            if client := self._client:
                return client
            key = read_key(KEY_VARIABLE)
            try:
                client = _new_client(self._region, key, self._limit_s)
            except (BotoCoreError, ClientError, OSError, ValueError) as error:
                raise self._sdk_failure(error) from None
            self._client, self._has_key = client, key is not None
            return client

    def _converse(self, client: Any, prompt: Prompt, without: Set[str]) -> Reply:
        from botocore.exceptions import BotoCoreError, ClientError
        from botocore.parsers import ResponseParserError

        region = client.meta.region_name
        request = converse_request(model_id(self._model, region), prompt, without)
        try:
            return _reply(client.converse(**request), self.name)
        except ClientError as error:
            if error.response.get("Error", {}).get("Code") == "ModelErrorException":
                return Reply(broken=True)  # how Nova reports a garbled or cut-off tool call
            raise self._refusal(error, region) from None
        except (BotoCoreError, RuntimeError) as error:  # the latter: refreshed, and still expired
            raise self._sdk_failure(error) from None
        except (AttributeError, LookupError, ResponseParserError, TypeError):
            raise ModelError(
                "Bedrock sent something other than a model's reply; check the network."
            ) from None

    def _refusal(self, error: Any, region: str) -> ModelError:
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
        reason = str(error)
        if error.operation_name != "Converse" or (
            status in (401, 403) and _BAD_CREDENTIALS.search(reason)
        ):
            return self._expired()
        if status == 429:
            return Busy("Bedrock is getting too many requests; wait a minute, or raise the quota.")
        if status == 408 or status >= 500:
            return Busy("Bedrock is not available just now; try again in a minute.")
        if status == 413 or means_overflow(reason):
            return too_long(self.name)
        if status in (401, 403):
            self._client = None
            return Rejected(
                f"This AWS account may not use {self.name} in {region}; "
                "allow it bedrock:InvokeModel, and access to the model.",
                reason,
            )
        if status == 404 and re.search(r"use.case|\bform\b", reason, re.IGNORECASE):
            return ModelError(
                f"This AWS account has not yet sent Anthropic's form on its use of {self.name}; "
                "send it from the model catalogue in the Bedrock console, and wait 15 minutes."
            )
        if status == 404 and re.search(r"haiku|claude", self._model, re.IGNORECASE):
            return ModelError(
                f"{self.name} is not offered under that name in {region}, or this account has not "
                "sent Anthropic's first-use form; check llm and bedrock_region, and send the form."
            )
        if status == 404 or re.search(r"model identifier|inference profile", reason):
            return ModelError(
                f"{self.name} is not offered under that name in {region}; "
                "check llm and bedrock_region."
            )
        return Rejected(f"{self.name} refused the request; use another model.", reason)

    def _expired(self) -> ModelError:
        self._client = None  # the next call reads the credentials again
        if self._has_key:
            return ModelError(
                "Bedrock refused the API key, which may have expired or be for another region; "
                f"put a new one in {KEY_VARIABLE}."
            )
        return ModelError("The AWS credentials have expired or are wrong; sign in to AWS again.")

    def _sdk_failure(self, error: Exception) -> ModelError:
        from botocore import exceptions as sdk

        if isinstance(error, sdk.ReadTimeoutError | sdk.ConnectTimeoutError):
            return ModelError(f"{self.name} did not answer; try again, or raise llm_timeout_s.")
        if isinstance(error, sdk.ConnectionError):
            return ModelError("Bedrock cannot be reached; check the network and bedrock_region.")
        if isinstance(error, sdk.HTTPClientError | sdk.IncompleteReadError):
            return Busy("The connection to Bedrock broke off; try again.")
        if isinstance(error, sdk.ParamValidationError):
            return ModelError(f"{self.name} refused the request; use another model.")
        self._client = None
        if isinstance(error, sdk.NoCredentialsError | sdk.PartialCredentialsError):
            return ModelError(
                f"Bedrock needs credentials; put an API key in {KEY_VARIABLE}, or sign in to AWS."
            )
        if isinstance(error, sdk.MissingDependencyException):
            return ModelError('These AWS credentials need one more package; install "boto3[crt]".')
        if isinstance(error, sdk.LoginError):
            return ModelError(
                "The AWS sign-in has expired or cannot be used; run `aws login` again."
            )
        if isinstance(error, sdk.ProfileNotFound | sdk.ConfigParseError | ValueError):
            return ModelError(
                "The AWS settings are wrong; check bedrock_region, AWS_PROFILE and ~/.aws/config."
            )
        return ModelError("The AWS credentials could not be loaded; sign in to AWS again.")


def _new_client(region: str | None, key: str | None, limit_s: float) -> Any:
    import boto3
    import botocore.config
    import botocore.session

    session = botocore.session.get_session()
    session.set_config_variable("defaults_mode", "standard")  # "auto" asks the instance metadata
    region = (
        region
        or os.environ.get("AWS_REGION")
        or session.get_config_variable("region")
        or _DEFAULT_REGION
    )
    session.set_config_variable("region", region)
    # Silenced, not removed: a profile's credential_source reaches the same object another way.
    session.get_component("credential_provider").get_provider("iam-role").load = lambda: None
    config = botocore.config.Config(
        connect_timeout=limit_s,
        read_timeout=limit_s + 1,  # only ends an abandoned thread: the chain's deadline comes first
        retries={"total_max_attempts": 1},
        tcp_keepalive=True,
        # Left to itself, botocore sends an empty key, and knows of none in the keyring.
        signature_version=botocore.UNSIGNED if key else "v4",
    )
    client = boto3.Session(botocore_session=session).client("bedrock-runtime", config=config)
    if key:
        endpoint = client.meta.endpoint_url
        if not (endpoint.startswith("https:") or looks_private(endpoint)):
            raise ModelError("Bedrock's API key is sent only over https; check AWS_ENDPOINT_URL.")

        def authorise(request: Any, **_: object) -> None:
            request.headers["Authorization"] = f"Bearer {key}"

        client.meta.events.register("before-send.bedrock-runtime", authorise)
    return client


def _reply(response: Any, name: str) -> Reply:
    stop = response["stopReason"]
    if stop == "model_context_window_exceeded":
        raise too_long(name)
    if stop in ("guardrail_intervened", "content_filtered"):
        raise ModelError(f"The content filter of {name} blocked this; use another model for it.")
    blocks = response.get("output", {}).get("message", {}).get("content", [])
    usage = response.get("usage", {})
    read, written = (usage.get(f"cache{way}InputTokens", 0) for way in ("Read", "Write"))
    return Reply(
        text=without_thinking("".join(block.get("text", "") for block in blocks)),
        calls=tuple(_call(block["toolUse"]) for block in blocks if "toolUse" in block),
        # Bedrock counts the cached tokens apart from the rest of the input.
        tokens=Tokens(
            usage.get("inputTokens", 0) + read + written, usage.get("outputTokens", 0), read
        ),
        broken=stop not in _WHOLE_REPLY,
        caches=read + written > 0,
    )


def _call(use: Any) -> ToolCall:
    arguments = use.get("input") or {}
    return ToolCall(use["name"], arguments if isinstance(arguments, dict) else str(arguments))
