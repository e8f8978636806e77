"""Checks the OpenAI-compatible adapter against a running server, and times each call.

    python benchmarks/model_server.py http://127.0.0.1:8080/v1 [MODEL]

It judges the exchange, not the model's choices. The overflow is 200,000 words long: on a hosted
model with room for that, it is read and billed.
"""

import argparse
import asyncio
import io
import sys
import time
from dataclasses import replace

from PIL import Image

from cdpagent.llm.base import ModelError, Prompt, PromptTooLong, Reply, Tool
from cdpagent.llm.chain import Models
from cdpagent.storage.settings import Settings

REFERENCE = {"type": "object", "properties": {"ref": {"type": "integer"}}, "required": ["ref"]}
STEP = Prompt(
    system="You operate a web browser for the user. Call exactly one tool.",
    tools=(Tool("click", "Clicks the element with this reference.", REFERENCE),),
    stable='The page:\n[6] link "Home"\n[7] button "Add to cart"',
    fresh="The user says: add it to my cart.",
    max_tokens=64,
)


def answered(outcome):
    return isinstance(outcome, Reply) and outcome.tokens.output > 0


def cases():
    picture = io.BytesIO()
    Image.new("RGB", (256, 256), "red").save(picture, "JPEG")
    prose = Prompt("Answer briefly.", (), "", "What is the capital of France?", max_tokens=128)
    return [
        ("prose", prose, answered),
        ("with a tool", STEP, answered),
        ("the same again", STEP, answered),
        ("with an image", replace(STEP, image=picture.getvalue()), answered),
        ("cut off", replace(prose, max_tokens=2), lambda it: answered(it) and it.broken),
        (
            "overflow",
            replace(STEP, stable="word " * 200_000),
            lambda it: isinstance(it, PromptTooLong),
        ),
    ]


async def check(url, model):
    settings = Settings(llm="openai", llm_base_url=url, llm_model=model, llm_timeout_s=120)
    models = Models(settings, print)
    failures = 0
    try:
        for name, prompt, expected in cases():
            began = time.monotonic()
            try:
                outcome = await models.complete(prompt)
            except ModelError as error:
                outcome = error
            failures += not expected(outcome)
            verdict = "ok" if expected(outcome) else "FAILED"
            print(f"{verdict:6} {name:14} {time.monotonic() - began:5.1f} s  {outcome!r}")
    finally:
        await models.close()
    return failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("url")
    parser.add_argument("model", nargs="?")
    arguments = parser.parse_args()
    sys.exit(asyncio.run(check(arguments.url, arguments.model)))
