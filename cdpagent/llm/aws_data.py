"""botocore's data files, less one list that it no longer needs. Import it only with boto3."""

import json
from pathlib import Path
from typing import Any

from botocore.loaders import JSONFileLoader


class LeanFileLoader(JSONFileLoader):  # type: ignore[misc]
    """Each service's own rules give its address. The older list of them all would hold 7 MB."""

    def load_file(self, file_path: str) -> Any:
        file = Path(f"{file_path}.json")
        if file.name == "endpoints.json" and file.is_file():
            return json.loads(file.read_bytes(), object_hook=_without_addresses)
        return super().load_file(file_path)


def _without_addresses(entry: dict[str, Any]) -> dict[str, Any]:
    return {"endpoints": {}} if "endpoints" in entry else entry
