"""Turns OpenAI's Whisper weights into CTranslate2's int8 format, with numpy in place of torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import SafetensorError, safe_open

from cdpagent.speech.errors import SpeechError


def convert_whisper(source: Path, target: Path) -> None:
    """`source` holds a Hugging Face checkpoint; faster-whisper can load what `target` receives."""
    try:
        config = _json(source / "config.json")
        spec = WhisperSpec(
            config["encoder_layers"],
            config["encoder_attention_heads"],
            config["decoder_layers"],
            config["decoder_attention_heads"],
        )
        with safe_open(source / "model.safetensors", framework="numpy") as tensors:
            _Weights(tensors).fill(spec)
        generation = _json(source / "generation_config.json")
        spec.config.suppress_ids = generation["suppress_tokens"]
        spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
        spec.config.alignment_heads = generation.get("alignment_heads", [])
        spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
        spec.register_vocabulary(_vocabulary(source / "tokenizer.json", config["vocab_size"]))
        spec.validate()
    except (KeyError, ValueError, SafetensorError) as error:
        raise SpeechError(f"The files are not a Whisper model ({error}).") from error
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    tokenizer = _json(tokenizer_file)
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    by_id |= {added["id"]: added["content"] for added in tokenizer["added_tokens"]}
    tokens = [by_id[number] for number in range(len(by_id))]
    # Older tokenizers leave out the timestamps, one for each 20 ms.
    return tokens + [f"<|{tick / 50:.2f}|>" for tick in range(size - len(tokens))]


class _Weights:
    def __init__(self, tensors: Any) -> None:
        self._tensors = tensors

    def fill(self, spec: Any) -> None:
        for name in ("conv1", "conv2"):
            self._linear(getattr(spec.encoder, name), f"encoder.{name}")
        words = self._get("decoder.embed_tokens.weight")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = words
        for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._get(f"{side}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                at = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{at}.self_attn", "qkv")
                if side == "decoder":
                    self._attention(layer.attention, f"{at}.encoder_attn", "q", "kv")
                self._linear(layer.ffn.linear_0, f"{at}.fc1")
                self._linear(layer.ffn.linear_1, f"{at}.fc2")
                self._norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")

    def _attention(self, spec: Any, at: str, *fused: str) -> None:
        for linear, parts in zip(spec.linear, fused, strict=False):
            weights = [self._get(f"{at}.{part}_proj.weight") for part in parts]
            no_bias = np.zeros(len(weights[0]), np.float32)  # Whisper's keys have none
            linear.weight = np.concatenate(weights)
            linear.bias = np.concatenate(
                [no_bias if part == "k" else self._get(f"{at}.{part}_proj.bias") for part in parts]
            )
        self._linear(spec.linear[-1], f"{at}.out_proj")
        self._norm(spec.layer_norm, f"{at}_layer_norm")

    def _linear(self, spec: Any, at: str) -> None:
        spec.weight, spec.bias = self._get(f"{at}.weight"), self._get(f"{at}.bias")

    def _norm(self, spec: Any, at: str) -> None:
        spec.gamma, spec.beta = self._get(f"{at}.weight"), self._get(f"{at}.bias")

    def _get(self, name: str) -> Any:
        return self._tensors.get_tensor(f"model.{name}").astype(np.float32, copy=False)
