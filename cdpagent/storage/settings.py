"""Settings: flags, then CDPAGENT_* variables, then the settings file."""

import difflib
import re
import string
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from cdpagent.core.errors import UsageError
from cdpagent.core.sites import site_pattern
from cdpagent.storage.folders import home, model_cache
from cdpagent.storage.toml_file import BACKSLASH_FIX, TomlFile, Values

__all__ = ["Settings", "home", "load_settings", "model_cache"]

FORMAT_VERSION = 1

_PUNCTUATION_KEYS = {
    "`": "Backquote",
    "-": "Minus",
    "=": "Equal",
    "[": "BracketLeft",
    "]": "BracketRight",
    "\\": "Backslash",
    ";": "Semicolon",
    "'": "Quote",
    ",": "Comma",
    ".": "Period",
    "/": "Slash",
}
KEY_CODES = (
    *_PUNCTUATION_KEYS.values(),
    *(f"Key{letter}" for letter in string.ascii_uppercase),
    *(f"{block}{digit}" for block in ("Digit", "Numpad") for digit in string.digits),
    *(f"Numpad{name}" for name in ("Add", "Subtract", "Multiply", "Divide", "Decimal", "Enter")),
    *(f"F{number}" for number in range(1, 25)),
    *(name + side for name in ("Control", "Shift", "Alt", "Meta") for side in ("Left", "Right")),
    *("Space", "CapsLock", "Insert", "Pause", "ScrollLock", "ContextMenu", "IntlBackslash"),
    *("Home", "End", "PageUp", "PageDown", "IntlRo", "IntlYen"),
)
_KEY_SPELLINGS = {
    **{code.lower(): code for code in KEY_CODES},
    **{code[-1].lower(): code for code in KEY_CODES if code.startswith(("Key", "Digit"))},
    **_PUNCTUATION_KEYS,
    "backtick": "Backquote",
}


def _key_code(name: str) -> str:
    if code := _KEY_SPELLINGS.get(name.lower()):
        return code
    raise ValueError(f"use a key's code, such as {_nearest(name, KEY_CODES) or 'Backquote or F9'}")


def _key_code_or_none(name: str) -> str:
    return "none" if name.lower() == "none" else _key_code(name)


def _wake_word(text: str) -> str:
    if not any(map(str.isalpha, text)) or len(text) > 100:
        raise ValueError("use a word or a phrase of up to 100 characters")
    return " ".join(text.split())


def _model_name(text: str) -> str:
    if not re.fullmatch(r"(bedrock|openai)(:\S+)?", text):
        raise ValueError("use bedrock or openai, with a model after a colon if you wish")
    return text


def _is_address(text: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(text)
        host = (parts.hostname or "").encode("idna")
        return parts.scheme in schemes and bool(host) and parts.port != 0 and b" " not in host
    except ValueError:
        return False


def _debugging_address(text: str) -> str:
    if text.isdecimal():
        text = f"127.0.0.1:{text}"
    if re.fullmatch(r"[^/]+:\d+/?", text):
        text = f"http://{text}"
    if not _is_address(text, "http", "https", "ws", "wss") or "/devtools/page/" in text:
        raise ValueError("use the browser's debugging address, such as http://127.0.0.1:9222")
    return text


def _search_address(text: str) -> str:
    text = text if "{query}" in text else text.replace("%s", "{query}")  # as browsers write it
    if not _is_address(text, "http", "https") or "{query}" not in text:
        raise ValueError("use an http or https address with {query} where the words go")
    return text


def _service_address(text: str) -> str:
    if not _is_address(text, "http", "https", "ws", "wss"):
        raise ValueError("use a whole address, starting with http:// or https://")
    return text


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("use a whole number")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_truth_value)]
ServiceAddress = Annotated[str, AfterValidator(_service_address)]
Site = Annotated[str, AfterValidator(site_pattern)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CDPAGENT_",
        env_ignore_empty=True,
        enable_decoding=False,
        extra="forbid",
        frozen=True,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
    )

    cdp: Annotated[str, AfterValidator(_debugging_address)] | None = None
    port: Whole = Field(default=9222, ge=1, le=65535)
    browser: str | None = None
    browser_data_dir: str | None = None
    search_url: Annotated[str, AfterValidator(_search_address)] = (
        "https://duckduckgo.com/?q={query}"
    )
    max_steps: Whole = Field(default=25, ge=1, le=200)

    talk_key: Annotated[str, AfterValidator(_key_code)] = "Backquote"
    talk_mode: Literal["hold", "toggle", "hands_free"] = "hold"
    wake_word: Annotated[str, AfterValidator(_wake_word)] = "computer"
    awake_s: Whole = Field(default=20, ge=0, le=86_400)
    hold_ms: Whole = Field(default=200, ge=0, le=5000)
    output: Literal["voice_and_text", "voice", "text"] = "voice_and_text"

    speech_rate: Whole = Field(default=100, ge=50, le=250)
    speech_volume: Whole = Field(default=100, ge=10, le=100)

    microphone: str | None = None
    speaker: str | None = None
    whisper_model: str = Field(default="openai/whisper-base.en", min_length=1)
    whisper_second_model: str = "openai/whisper-small"
    piper_voice: str = Field(default="en_US-ljspeech-medium", min_length=1)
    # Cloud services hear and speak only when named here: a key on the machine is not a choice.
    stt: tuple[Literal["deepgram", "elevenlabs", "groq", "local"], ...] = ("local",)
    tts: tuple[Literal["elevenlabs", "piper", "espeak"], ...] = ("piper", "espeak")
    elevenlabs_voice: str | None = None
    deepgram_url: ServiceAddress | None = None
    elevenlabs_url: ServiceAddress | None = None
    groq_url: ServiceAddress | None = None

    llm: tuple[Annotated[str, AfterValidator(_model_name)], ...] = ()
    llm_base_url: ServiceAddress | None = None
    llm_model: str | None = None
    llm_timeout_s: Whole = Field(default=20, ge=1, le=600)
    bedrock_region: str | None = None
    answers: Literal["brief", "normal", "detailed"] = "normal"
    screenshots: Literal["on_request", "always", "never"] = "on_request"
    snapshot_chars: Whole = Field(default=30_000, ge=1000, le=30_000)
    reading_chars: Whole = Field(default=15_000, ge=500, le=15_000)
    reader: Literal["dom", "firecrawl"] = "dom"
    research: Literal["tabs", "firecrawl"] = "tabs"
    firecrawl_url: ServiceAddress | None = None
    allowed_sites: tuple[Site, ...] = ()
    denied_sites: tuple[Site, ...] = ()

    global_key: Annotated[str, AfterValidator(_key_code_or_none)] = "ControlRight"
    keep_history: bool = True

    @property
    def models(self) -> tuple[str, ...]:
        """The models to try, in order. Giving a server's address chooses that server."""
        named = any(one.partition(":")[0] == "openai" for one in self.llm)
        return ("openai", *self.llm) if self.llm_base_url and not named else self.llm

    def also_allowing(self, url: str | None) -> "Settings":
        """A copy in which a list of allowed sites, if there is one, takes in this address."""
        if not (url and self.allowed_sites):
            return self
        return self.model_copy(update={"allowed_sites": (*self.allowed_sites, site_pattern(url))})

    @field_validator("llm", "allowed_sites", "denied_sites", mode="before")
    @classmethod
    def _list(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return re.findall(r"""\[[\da-f]*:[\da-f:]*\](?::\d+)?|[^\s,"'\[\]]+""", value)

    @field_validator("stt", "tts", mode="before")
    @classmethod
    def _chain(cls, value: object) -> object:
        """A variable holds its list as text: "groq, local" or '["groq", "local"]'."""
        names = re.findall(r"""[^\s,"'\[\]]+""", value) if isinstance(value, str) else value
        if not names:
            raise ValueError("name at least one provider")
        return names

    @field_validator("*")
    @classmethod
    def _tidy(cls, value: object) -> object:
        if isinstance(value, str) and re.search(r"[\x00-\x1f]", value):
            raise ValueError(BACKSLASH_FIX)
        return tuple(dict.fromkeys(value)) if isinstance(value, tuple) else value


def settings_file() -> TomlFile:
    return TomlFile(home() / "settings.toml", FORMAT_VERSION)


def load_settings(**flags: object) -> Settings:
    """Raises UsageError for a wrong key or value. A flag that is None counts as not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    sources = overrides(given)
    values = {**_known(settings_file().read()), **EnvSettingsSource(Settings)(), **given}
    return _validate(values, lambda name: sources.get(name) or _in_file(name))


def overrides(flags: Iterable[str]) -> dict[str, str]:
    """For each setting that the file has no say in, the variable or the flag that sets it."""
    variables = {name: f"CDPAGENT_{name.upper()}" for name in EnvSettingsSource(Settings)()}
    return variables | {name: f"--{name.replace('_', '-')}" for name in flags}


def with_setting(settings: Settings, name: str, value: object) -> Settings:
    """A copy with this value or, for None, the default. Raises UsageError if it is wrong."""
    if name not in Settings.model_fields:
        raise UsageError(f"{name} is not a setting.")
    alone = _validate({} if value is None else {name: value}, lambda _: "This")
    return settings.model_copy(update={name: getattr(alone, name)})


def save_setting(name: str, value: object, *, was: object) -> None:
    """Writes one setting to the file; None restores its default. Blocks.

    `was` is the value that the user saw, as JSON. Raises UsageError, and writes nothing, if the
    file has another by now, or if the file or the value is wrong.
    """
    checked = with_setting(Settings.model_construct(), name, value).model_dump(mode="json")[name]

    def decide(stored: Values) -> Mapping[str, object]:
        if _validate(_known(stored), _in_file).model_dump(mode="json")[name] != was:
            raise UsageError("This was changed elsewhere meanwhile; look at it, then try again.")
        return {name: None if value is None else checked}

    settings_file().change(decide)


def change_setting(name: str, value: object, flags: Iterable[str] = ()) -> None:
    """As `save_setting`, whatever it was. Raises UsageError if a flag or a variable sets it."""
    if source := overrides(flags).get(name):
        raise UsageError(f"That setting is fixed by {source}.")
    save_setting(name, value, was=load_settings().model_dump(mode="json")[name])


def _validate(values: Values, source: Callable[[str], str]) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        where = source(str(fault["loc"][0]))
        raise UsageError(f"{where} cannot be {fault['input']!r}: {_fix(dict(fault))}.") from None


def _in_file(name: str) -> str:
    return f"In {settings_file().path}, {name}"


def _known(values: Values) -> Values:
    for name in values:
        if name not in Settings.model_fields:
            likely = _nearest(name, ["version", *Settings.model_fields])
            fix = f"did you mean {likely}?" if likely else "remove it."
            raise UsageError(f"{_in_file(name)} is not a setting; {fix}")
    return values


def _fix(fault: dict[str, Any]) -> str:
    context = fault.get("ctx", {})
    if fault["type"] == "value_error":
        return str(context["error"])
    if fault["type"] == "literal_error":
        likely = _nearest(str(fault["input"]), re.findall(r"\w+(?=')", context["expected"]))
        return f"use {context['expected']}" + (f" (probably {likely!r})" if likely else "")
    if fault["type"].startswith("int_"):
        return "use a whole number"
    if fault["type"].startswith("bool_"):
        return "use true or false"
    return re.sub(r"^(Input|String) should", "it should", fault["msg"]).replace("tuple", "list")


def _nearest(word: str, choices: Iterable[str]) -> str | None:
    by_lower_case = {choice.lower(): choice for choice in choices}
    matches = difflib.get_close_matches(word.lower(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None
