"""The details that the user has asked to have remembered, for filling in forms."""

import re

from cdpagent.core.errors import UsageError
from cdpagent.storage.folders import home
from cdpagent.storage.sensitive import is_sensitive
from cdpagent.storage.text import as_typed
from cdpagent.storage.toml_file import TomlFile, Values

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


def _key(name: str) -> str:
    """The same for "E-mail", "emails" and "e_mail"."""
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("s")


_NAMES = {
    _key(name): line.split(",")[0].strip()
    for line in _DETAILS.strip().splitlines()
    for name in line.split(",")
}


def detail_name(said: str) -> str:
    """ "postcode" for "Your ZIP code". A detail with no usual name keeps the one it was given."""
    plain = said.casefold().strip(" :*?").removeprefix("your ").removeprefix("my ")
    return _NAMES.get(_key(plain), plain)


def is_detail(said: str) -> bool:
    return _key(said) in _NAMES


def is_secret_detail(said: str, value: str) -> bool:
    name = detail_name(said)
    return is_sensitive(name, value, usual=is_detail(name))


class SensitiveDetail(UsageError):
    def __init__(self) -> None:
        super().__init__(
            "I don't store passwords, codes, card numbers or identity numbers as plain text; "
            "add that under Secrets in the settings."
        )


class Profile:
    """A TOML file that only its owner can read. Its methods block, and raise CdpAgentError."""

    def __init__(self) -> None:
        self.path = home() / "profile.toml"
        self._file = TomlFile(self.path, FORMAT_VERSION)

    def details(self) -> dict[str, str]:
        return self._details(self._file.read())

    def lookup(self, name: str) -> str | None:
        return known(self.details(), detail_name(name))

    def store(self, name: str, value: str | None) -> None:
        """None forgets the detail. The user's own comments and order are kept.

        Raises SensitiveDetail if the name or the value shows it to be a secret.
        """
        if (name := detail_name(name)) in ("", "version"):
            raise UsageError(f"A detail cannot be called “{name}”.")
        if value is not None and is_secret_detail(name, value):
            raise SensitiveDetail

        def decide(stored: Values) -> dict[str, str | None]:
            self._details(stored)
            spellings = [one for one in stored if detail_name(one) == name]
            return dict.fromkeys(spellings or [name], value)

        self._file.change(decide)

    def _details(self, stored: Values) -> dict[str, str]:
        details: dict[str, str] = {}
        for name, value in stored.items():
            # TOML reads +44123 as 44123 and 1.10 as 1.1, and a form would be given that.
            if isinstance(value, list | bool | float) or (
                isinstance(value, int) and detail_name(name) == "phone"
            ):
                raise UsageError(f"In {self.path}, {name} must be one value, as {name} = 'text'.")
            text = as_typed(str(value))
            if text.strip() and details.setdefault(detail_name(name), text) != text:
                raise UsageError(
                    f"In {self.path}, {name} gives your {detail_name(name)} again; remove one."
                )
        return details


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
