"""How near in meaning two texts are, by a small sentence model on the device. It blocks.

The model runs in a child process that ends with its answer, so it adds nothing to the daemon.
"""

import json
import logging
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_MOST_TOKENS = 40
_DEADLINE_S = 10

_log = logging.getLogger(__name__)


def nearness(pairs: Sequence[tuple[str, str]], folder: Path | None = None) -> list[float]:
    """The cosine of each pair. There are none if the model was not fetched, or fails."""
    from cdpagent.speech.models import embedding_place  # the child has no need of it

    folder = folder or embedding_place()
    if not folder.is_dir():
        return []
    try:
        child = subprocess.run(
            [sys.executable, "-P", __file__, folder],
            input=json.dumps(pairs),
            capture_output=True,
            text=True,
            timeout=_DEADLINE_S,
            check=True,
        )
    except (subprocess.SubprocessError, OSError) as error:
        _log.warning("The model for suggestions failed: %s", error)
        return []
    cosines: list[float] = json.loads(child.stdout)
    return cosines


def lexicon() -> list[str]:
    """The model's whole words, which are the language's common ones. None if it was not fetched."""
    from cdpagent.speech.models import embedding_place

    try:
        known = json.loads((embedding_place() / "tokenizer.json").read_bytes())["model"]["vocab"]
    except (OSError, ValueError):
        return []
    return [word for word in known if word.isascii() and word.isalpha() and len(word) > 1]


def _cosines(folder: Path, pairs: Sequence[Sequence[str]]) -> list[float]:
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the texts are too short to share out
    session = onnxruntime.InferenceSession(next(folder.glob("*.onnx")), options)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(_MOST_TOKENS)
    tokenizer.no_padding()
    vectors = {}
    # One text a run: in a quantised model, the others of a batch would change its vector.
    for text in {text for pair in pairs for text in pair}:
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, {"input_ids": ids, **inputs})[0][0].mean(axis=0)
        vectors[text] = mean / np.linalg.norm(mean)
    return [float(vectors[one] @ vectors[other]) for one, other in pairs]


if __name__ == "__main__":
    json.dump(_cosines(Path(sys.argv[1]), json.load(sys.stdin)), sys.stdout)
