"""The pages' calls that show and change what is stored. No key or secret is ever sent back."""

import asyncio
import os
from collections.abc import Callable
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Field, JsonValue

from cdpagent.audio.threads import in_background
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.daemon.api_server import Body, read_body
from cdpagent.daemon.instance import is_running
from cdpagent.daemon.live_settings import LiveSettings
from cdpagent.daemon.pages.hosts import Host
from cdpagent.daemon.pages.vetting import vet
from cdpagent.storage import settings as config
from cdpagent.storage import vault
from cdpagent.storage.history import MOST_TASKS, Store
from cdpagent.storage.own_names import OwnNames
from cdpagent.storage.own_words import OwnWords
from cdpagent.storage.permissions import Permission, Permissions
from cdpagent.storage.profile import Profile


class _Setting(Body):
    name: str
    value: JsonValue
    was: JsonValue


class _Named(Body):
    """A value of None deletes."""

    name: str = Field(max_length=100)
    value: str | None


class _Secret(_Named):
    site: str
    replace: bool = False


class _Word(_Named):
    value: str | None = ""


class _Revoked(Body):
    permission: Permission


class _Unnamed(Body):
    site: str
    name: str
    value: None = None


class _Latest(Body):
    limit: int = Field(ge=1, le=MOST_TASKS)


class Editing:
    def __init__(self, live: LiveSettings, host: Host) -> None:
        self._live = live
        self._host = host

    def calls(self) -> dict[str, Handler]:
        return {
            "settings": self._settings,
            "settings/change": self._change_setting,
            "keys": _answer(_keys),
            "keys/change": self._change_key,
            "secrets": _answer(_secrets),
            "secrets/change": _change_secret,
            "profile": _answer(lambda: {"details": Profile().details()}),
            "profile/change": _change_detail,
            "words": _answer(lambda: {"words": [one.model_dump() for one in OwnWords().all()]}),
            "words/change": _change_word,
            "permissions": _answer(_permissions),
            "permissions/remove": _remove_permission,
            "names": _answer(lambda: {"names": [one.model_dump() for one in OwnNames().all()]}),
            "names/change": _remove_name,
            "history": self._history,
            "history/erase": _answer(lambda: {"erased": Store().erase()}),
        }

    async def _settings(self, _: web.Request, unchecked: str | None = None) -> web.Response:
        problem = None
        try:
            await self._live.reload()
        except UsageError as error:
            problem = str(error)
        return web.json_response(
            {
                "values": self._live.current.model_dump(mode="json"),
                "overrides": config.overrides(self._live.flags),
                "problem": problem,
                "unchecked": unchecked,
                "file": str(config.settings_file().path),
                "keyCodes": config.KEY_CODES,
                "daemon": self._host.is_daemon,
                "running": self._host.is_daemon or await in_background(is_running),
            }
        )

    async def _change_setting(self, request: web.Request) -> web.Response:
        body = await read_body(request, _Setting)
        if source := config.overrides(self._live.flags).get(body.name):
            raise UsageError(f"{source} sets this, so the file has no say in it.")
        before = self._live.current
        unchecked = await vet(body.name, before, config.with_setting(before, body.name, body.value))
        await asyncio.to_thread(config.save_setting, body.name, body.value, was=body.was)
        return await self._settings(request, unchecked)

    async def _change_key(self, request: web.Request) -> web.Response:
        body = await read_body(request, _Named)
        if (key := body.value) is None:
            await in_background(lambda: vault.delete_api_key(body.name))
        else:
            await in_background(lambda: vault.store_api_key(body.name, key))
        await self._host.keys_changed()
        return web.json_response({})

    async def _history(self, request: web.Request) -> web.Response:
        limit = (await read_body(request, _Latest)).limit
        entries, unreadable = await asyncio.to_thread(Store().read, limit + 1)
        return web.json_response(
            {
                "tasks": [entry.model_dump(mode="json") for entry in entries[:limit]],
                "more": len(entries) > limit and limit < MOST_TASKS,
                "unreadable": unreadable,
                "kept": self._live.current.keep_history,
            }
        )


def _answer(work: Callable[[], dict[str, Any]]) -> Handler:
    async def answer(_: web.Request) -> web.Response:
        return web.json_response(await in_background(work))

    return answer


def _keys() -> dict[str, Any]:
    problem, stored = None, []
    try:
        stored = [name for name in vault.KEY_NAMES if vault.has_stored_key(name)]
    except CdpAgentError as error:
        problem = str(error)
    in_environment = [name for name in vault.KEY_NAMES if os.environ.get(name, "").strip()]
    return {"problem": problem, "stored": stored, "inEnvironment": in_environment}


def _secrets() -> dict[str, Any]:
    return {"secrets": [{"name": one.name, "site": one.site} for one in vault.site_secrets()]}


async def _remove_name(request: web.Request) -> web.Response:
    body = await read_body(request, _Unnamed)
    await asyncio.to_thread(OwnNames().store, body.site, body.name, None)
    return web.json_response({})


def _permissions() -> dict[str, Any]:
    return {"permissions": [one.model_dump() for one in Permissions().all()]}


async def _remove_permission(request: web.Request) -> web.Response:
    body = await read_body(request, _Revoked)
    await asyncio.to_thread(Permissions().remove, body.permission)
    return web.json_response({})


async def _change_secret(request: web.Request) -> web.Response:
    body = await read_body(request, _Secret)
    if (value := body.value) is None:
        await in_background(lambda: vault.delete_secret(vault.SiteSecret(body.name, body.site)))
        return web.json_response({})
    try:
        await in_background(
            lambda: vault.store_secret(body.name, body.site, value, replace=body.replace)
        )
    except vault.SecretExists as clash:
        return web.json_response({"clash": str(clash)})
    return web.json_response({})


async def _change_word(request: web.Request) -> web.Response:
    body = await read_body(request, _Word)
    change = OwnWords().remove if body.value is None else OwnWords().add
    await asyncio.to_thread(change, body.name)
    return web.json_response({})


async def _change_detail(request: web.Request) -> web.Response:
    body = await read_body(request, _Named)
    value = body.value and " ".join(body.value.split())
    if value == "":
        raise UsageError("Give the detail a value.")
    await asyncio.to_thread(Profile().store, body.name, value)
    return web.json_response({})
