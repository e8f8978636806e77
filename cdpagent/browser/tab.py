"""One tab: its sessions, and what the browser reports of its navigation and dialogs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cdpagent.browser.happenings import Happenings
from cdpagent.browser.traffic import Traffic
from cdpagent.cdp.connection import Connection, Json, Session
from cdpagent.cdp.errors import NoAnswer, TargetGone
from cdpagent.core.errors import BrowserError
from cdpagent.core.view import Dialog

ANSWER_LIMIT_S = 5.0
_DEAD_PAGE_S = 0.5
_REQUEST_LAPSE_S = 1.0
CRASHED = "The tab has crashed: reload it."


class DialogOpen(BrowserError):
    """A dialog stops the page's scripts, and with them every call into the page."""

    def __init__(self, dialog: Dialog) -> None:
        message = dialog.message or "Leave this page? Changes may not be saved."
        super().__init__(f'The page is asking: "{message}"')


class Tab:
    """Costs nothing until `attach`, so a tab that is never used is never woken."""

    def __init__(self, connection: Connection, target_id: str, number: int) -> None:
        self.id = target_id
        self.frame_id = target_id
        """The main frame's. It is another once a prerendered page has taken the tab over."""
        self.number = number
        self.print_preview: str | None = None
        """The target of the print preview that covers the tab."""
        self._dialog: Dialog | None = None
        self.navigating = False
        self.leaving_for = ""
        self.posted = False
        """Whether the page is known to be the reply to a form, which reloading sends again."""
        self._posting = False
        self.crashed = False
        self.closed = False
        self.traffic = Traffic(self.notify)
        self.happenings = Happenings()
        self.acting = False
        self.on_new_document: Callable[[str], None] = lambda frame_id: None
        self._connection = connection
        self._session: Session | None = None
        self._frame_sessions: dict[str, Session] = {}
        self._changed = asyncio.Event()
        self._attaching = asyncio.Lock()
        self._unconfirmed: Json | None = None
        self._ready = False
        self._unanswered = False
        self._kept_awake = False
        self._frame_checks: set[asyncio.Task[None]] = set()

    @property
    def dialog(self) -> Dialog | None:
        return Dialog("print", "") if self.print_preview else self._dialog

    @property
    def silent(self) -> bool:
        """It has not answered since we came: it hangs, or shows a dialog that we cannot see."""
        return self._unanswered and not (self._ready or self.crashed or self.dialog)

    @property
    def session(self) -> Session:
        assert self._session is not None, "attach first"
        return self._session

    def session_of(self, frame_id: str) -> Session | None:
        """The session of a frame that runs in a process of its own."""
        return self._frame_sessions.get(frame_id)

    async def connect(self) -> Session:
        """A session for calls that the browser answers itself, even for a dead page."""
        async with self._attaching:
            if self.closed:
                raise TargetGone("The tab was closed.")
            if self._session is None:
                self._session = await self._connection.attach(self.id)
                self._follow_page(self._session)
                self._follow(self._session)
        return self._session

    async def attach(self) -> None:
        """Make the page ready for calls, or raise the BrowserError that says why it is not."""
        session = await self.connect()
        self.check()
        if not self._ready:
            try:
                self.frame_id = await _ask_for_events(session, ANSWER_LIMIT_S)
            except NoAnswer:
                self._unanswered = True
                raise
            self._ready, self._unanswered = True, False

    async def listen(self) -> Session:
        """Like `attach`, but gives up quietly on a dead page: the browser's events still come."""
        session = await self.connect()
        if not self._ready:
            with suppress(NoAnswer, TargetGone):
                self.frame_id = await _ask_for_events(session, _DEAD_PAGE_S)
                self._ready, self._unanswered = True, False
        return session

    def detach(self) -> None:
        """Leave the tab as if we had never been there."""
        if (session := self._session) is not None:
            self._session, self._frame_sessions = None, {}
            self._ready = self._kept_awake = self.navigating = self.crashed = self.posted = False
            self._dialog, self._unanswered = None, False
            self.traffic.forget()
            self.on_new_document(self.frame_id)
            self._connection.root.post("Target.detachFromTarget", sessionId=session.id)

    def check(self) -> None:
        if self.crashed:
            raise TargetGone(CRASHED)
        if self.dialog is not None:
            raise DialogOpen(self.dialog)

    async def send_input(self, method: str, **params: object) -> None:
        self.check()
        if self.session.ended is None:
            self.happenings.input_sent = True
        self.traffic.note_input()
        await self.session.send(method, ANSWER_LIMIT_S, **params)
        self.traffic.note_input()

    def begin_action(self) -> None:
        self.happenings = Happenings()
        self.traffic.mark()
        self.acting = True

    def note_print_preview(self, target_id: str | None) -> None:
        self.print_preview = target_id
        if self.dialog and self._session:
            self._fail_calls(DialogOpen(self.dialog))
        self.notify()

    def become(self, target_id: str, url: str) -> None:
        """A prerendered page that was already a target of its own has taken the tab over."""
        self.detach()
        self.id = self.frame_id = target_id
        self.happenings.visits[url.partition("?")[0]] += 1
        self.notify()

    def check_main_frame(self) -> None:
        """Any other prerendered page arrives as a new main frame, and no event says so."""

        async def check(session: Session) -> None:
            with suppress(BrowserError):
                frame = await _main_frame(session, ANSWER_LIMIT_S)
                if frame["id"] != self.frame_id:
                    self._handle(session, self._on_navigated, {"frame": frame})

        if self.navigating and self._session:
            task = asyncio.create_task(check(self._session))
            self._frame_checks.add(task)
            task.add_done_callback(self._frame_checks.discard)

    def notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def changed(self, timeout: float) -> None:
        """Wait for the next event of this tab, or for the timeout."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._changed.wait()

    async def until(self, condition: Callable[[], object], timeout: float) -> bool:
        """Wait for events until the condition holds. False if the timeout came first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not condition() and not self.closed:
                    await self._changed.wait()
        return bool(condition())

    async def keep_awake(self) -> None:
        """A tab that the user has left draws no frames and handles input late, until `rest`."""
        if not self._kept_awake:
            self._kept_awake = True
            await self.session.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def rest(self) -> None:
        if self._kept_awake:
            self._kept_awake = False
            self.session.post("Emulation.setFocusEmulationEnabled", enabled=False)

    def _follow_page(self, session: Session) -> None:
        listeners: dict[str, Callable[[Json], None]] = {
            "Page.javascriptDialogOpening": self._on_dialog,
            "Page.javascriptDialogClosed": self._on_dialog_closed,
            "Page.frameStartedNavigating": self._on_leaving,
            "Page.frameStartedLoading": self._on_started_loading,
            "Page.frameStoppedLoading": self._on_stopped,
            "Page.frameNavigated": self._on_navigated,
            "Page.navigatedWithinDocument": self._on_moved_within,
            "Network.requestWillBeSent": self._on_request,
            "Network.responseReceived": self._on_response,
            "Network.loadingFailed": self._on_load_failed,
            "Inspector.targetCrashed": self._on_crash,
            "Inspector.targetReloadedAfterCrash": self._on_revived,
        }
        for event, listener in listeners.items():
            session.on(event, partial(self._handle, self._session, listener))

    def _follow(self, session: Session) -> None:
        self.traffic.follow(session)
        listeners: dict[str, Callable[[Json], None]] = {
            "Target.attachedToTarget": self._on_frame_attached,
            "Target.detachedFromTarget": self._on_frame_detached,
            "Page.frameRequestedNavigation": self._on_leaving,
            "Page.frameNavigated": self._on_frame_navigated,
            "Page.windowOpen": self._on_window_open,
            "Page.downloadWillBegin": self._on_download,
            "Page.downloadProgress": lambda event: self.happenings.note_progress(event),
            "Page.fileChooserOpened": self._on_file_chooser,
        }
        for event, listener in listeners.items():
            session.on(event, partial(self._handle, self._session, listener))

    def _handle(self, owner: Session | None, listener: Callable[[Json], None], event: Json) -> None:
        # A session that was left may still tell of a load's start, but never of its end.
        if owner is self._session:
            listener(event)
            self.notify()

    def _on_frame_attached(self, event: Json) -> None:
        session = self._connection.session(event["sessionId"])
        self._frame_sessions[event["targetInfo"]["targetId"]] = session
        self._follow(session)
        self.on_new_document(event["targetInfo"]["targetId"])
        for method, params in _SET_UP.items():
            session.post(method, **params)

    def _on_frame_detached(self, _: Json) -> None:
        self._frame_sessions = {
            frame: session for frame, session in self._frame_sessions.items() if not session.ended
        }

    def _on_leaving(self, event: Json) -> None:
        if event.get("disposition", "currentTab") != "currentTab":
            self.happenings.popup_expected = True
        elif event["frameId"] == self.frame_id and event["url"].startswith(
            ("http", "about:", "chrome")
        ):
            self.navigating, self.leaving_for = True, event["url"]
            self._unconfirmed = event if "disposition" in event else None
            asyncio.get_running_loop().call_later(_REQUEST_LAPSE_S, self._lapse, event)

    def _on_started_loading(self, event: Json) -> None:
        if event["frameId"] == self.frame_id:
            self._unconfirmed = None

    def _lapse(self, request: Json) -> None:
        """A page can call off a navigation that it asked for, and no event says so."""
        if self._unconfirmed is request:
            self.navigating = False
            self.notify()

    def _on_frame_navigated(self, event: Json) -> None:
        if (frame := event["frame"])["id"] != self.frame_id:
            self.on_new_document(frame["id"])
            # Blank frames come and go by themselves: the bubble is one.
            self.happenings.frame_navigated |= frame["url"] != "about:blank"

    def _on_navigated(self, event: Json) -> None:
        if "parentId" in event["frame"]:
            return
        self.frame_id = event["frame"]["id"]
        self.on_new_document(self.frame_id)
        self.navigating = False
        self.happenings.visits[event["frame"]["url"].partition("?")[0]] += 1
        self.posted, self._posting = self._posting, False
        if "unreachableUrl" not in event["frame"]:
            self.happenings.load_error = None
        self.traffic.forget()

    def _on_moved_within(self, event: Json) -> None:
        self.happenings.moved_within_page = True
        self._on_stopped(event)

    def _on_stopped(self, event: Json) -> None:
        if event["frameId"] == self.frame_id:
            self.navigating = False
        self.check_main_frame()

    def _on_request(self, event: Json) -> None:
        if event.get("type") == "Document" and event.get("frameId") == self.frame_id:
            self._posting = event["request"]["method"] == "POST"

    def _on_response(self, event: Json) -> None:
        if event["type"] == "Document" and event.get("frameId") == self.frame_id:
            self.happenings.http_status = event["response"]["status"]

    def _on_load_failed(self, event: Json) -> None:
        if event["type"] == "Document" and self.navigating and not event.get("canceled"):
            self.happenings.load_error = event["errorText"]

    def _on_window_open(self, _: Json) -> None:
        self.happenings.popup_expected = True

    def _on_download(self, event: Json) -> None:
        self.happenings.note_download(event)
        self._on_stopped(event)

    def _on_file_chooser(self, event: Json) -> None:
        self.happenings.file_chooser = event

    def _on_dialog(self, event: Json) -> None:
        if event["type"] == "alert" and self.acting:
            # An alert offers no choice. It is reported with the action that raised it.
            self.happenings.alerts.append(event["message"])
            self.session.post("Page.handleJavaScriptDialog", accept=True)
            return
        self._dialog = Dialog(event["type"], event["message"], event.get("defaultPrompt", ""))
        self._fail_calls(DialogOpen(self._dialog))

    def _on_dialog_closed(self, event: Json) -> None:
        if self.dialog and self.dialog.kind == "beforeunload":
            self.navigating = event["result"]
        self._dialog = None

    def _on_crash(self, _: Json) -> None:
        self.crashed = True
        self.navigating = False
        self.on_new_document(self.frame_id)
        self._fail_calls(TargetGone(CRASHED))

    def _on_revived(self, _: Json) -> None:
        self.crashed = self._ready = False

    def _fail_calls(self, error: BrowserError) -> None:
        for session in (self.session, *self._frame_sessions.values()):
            session.fail_calls(error)


_SET_UP: dict[str, Json] = {
    "Inspector.enable": {},
    "Page.enable": {},
    # Only the timing of requests matters: keep no bodies.
    "Network.enable": {"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1},
    "Target.setAutoAttach": {
        "autoAttach": True,
        "waitForDebuggerOnStart": False,
        "flatten": True,
        "filter": [{"type": "iframe"}],
    },
}


async def _main_frame(session: Session, timeout: float) -> Json:
    frame: Json = (await session.send("Page.getFrameTree", timeout))["frameTree"]["frame"]
    return frame


async def _ask_for_events(session: Session, timeout: float) -> str:
    """Returns the id of the main frame."""
    calls = (session.send(name, timeout, **args) for name, args in _SET_UP.items())
    *_, frame = await asyncio.gather(*calls, _main_frame(session, timeout))
    return str(frame["id"])
