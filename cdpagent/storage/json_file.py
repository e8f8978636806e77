"""Reads a versioned JSON file. It blocks."""

import codecs
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from cdpagent.core.errors import UsageError

_Model = TypeVar("_Model", bound=BaseModel)


class _Version(BaseModel):
    version: int


def read_versioned(path: Path, model: type[_Model], version: int) -> _Model | None:
    """A JSON file's content, or None if there is no file. Raises UsageError."""
    try:
        content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        if _Version.model_validate_json(content).version != version:
            raise UsageError(f"{path} is from another version of cdpagent; upgrade.")
        return model.model_validate_json(content)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    except ValidationError:
        raise UsageError(f"{path} is damaged; mend or delete it.") from None
