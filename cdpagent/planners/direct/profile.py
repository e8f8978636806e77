"""The details that the user has asked to have remembered, for filling in forms."""

import os
import tempfile
from pathlib import Path

import tomlkit
from filelock import FileLock, Timeout
from tomlkit.exceptions import TOMLKitError

from cdpagent.errors import UsageError
from cdpagent.folders import home
from cdpagent.planners.direct.matching.words import key, words

FORMAT_VERSION = 1

# Each detail's name in the file, then its other names: people's, and HTML's autocomplete tokens.
_DETAILS = """
    name, full name
    first name, given name, forename
    last name, surname, family name
    email, email address, e-mail
    phone, phone number, telephone, telephone number, tel, mobile, mobile number, cell phone
    address, street address, street, address line 1, address-line1, home address
    city, town, town or city, address-level2
    state, province, county, region, address-level1
    postcode, zip, zip code, postal code
    country, country-name
    company, organization, organisation, employer, company name
    job title, organization-title
    birthday, date of birth, birth date, bday, dob
    website, url
"""
_NAMES = {
    key(words(name)): line.split(",")[0].strip()
    for line in _DETAILS.strip().splitlines()
    for name in line.split(",")
}


def detail_name(said: str) -> str:
    """ "postcode" for "Your ZIP code". A detail with no usual name keeps the one it was given."""
    plain = said.casefold().strip(" :*?").removeprefix("your ").removeprefix("my ")
    return _NAMES.get(key(words(plain)), plain)


def is_detail(said: str) -> bool:
    return key(words(said)) in _NAMES


class Profile:
    """A TOML file that only its owner can read. Its methods block, and raise UsageError."""

    def __init__(self) -> None:
        self.path = home() / "profile.toml"

    def details(self) -> dict[str, str]:
        stored = self._read().unwrap()
        return {detail_name(name): str(stored[name]) for name in stored if name != "version"}

    def lookup(self, name: str) -> str | None:
        return known(self.details(), detail_name(name))

    def store(self, name: str, value: str | None) -> None:
        """None forgets the detail. The user's own comments and order are kept."""
        if (name := detail_name(name)) == "version":
            raise UsageError("A detail cannot be called “version”.")
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=5):
                document = self._read()
                document.setdefault("version", FORMAT_VERSION)
                written = next((one for one in document if detail_name(one) == name), name)
                if value is None:
                    document.pop(written, None)
                else:
                    document[written] = value
                self._replace(tomlkit.dumps(document))
        except (OSError, Timeout) as error:
            reason = error.strerror or "it is in use"
            raise UsageError(f"{self.path} could not be saved: {reason}.") from None

    def _read(self) -> tomlkit.TOMLDocument:
        try:
            data = self.path.read_bytes()
            wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
            document = tomlkit.parse(data.decode("utf-16" if wide else "utf-8-sig"))
        except FileNotFoundError:
            return tomlkit.document()
        except OSError as error:
            raise UsageError(f"{self.path} cannot be read: {error.strerror}.") from None
        except (UnicodeError, TOMLKitError) as error:
            raise UsageError(f"{self.path} is not valid TOML: {error}.") from None
        if str(version := document.get("version", FORMAT_VERSION)) != str(FORMAT_VERSION):
            raise UsageError(f"{self.path} has version {version}; upgrade cdpagent to read it.")
        for name, value in document.unwrap().items():
            if isinstance(value, dict | list):
                raise UsageError(f"In {self.path}, {name} must be one value, as {name} = 'text'.")
        return document

    def _replace(self, text: str) -> None:
        descriptor, name = tempfile.mkstemp(dir=self.path.parent, prefix=".profile-")
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)


def known(details: dict[str, str], name: str) -> str | None:
    """A whole name and its two parts stand in for each other, where that is beyond doubt."""
    if name in details:
        return details[name]
    if name == "name" and {"first name", "last name"} <= details.keys():
        return f"{details['first name']} {details['last name']}"
    parts = details.get("name", "").split()
    if name in ("first name", "last name") and len(parts) == 2:
        return parts[name == "last name"]
    return None
