"""A Windows task that runs at log-on."""

import getpass
import os
import re
import subprocess
from pathlib import PureWindowsPath
from xml.etree import ElementTree

from cdpagent.core.errors import CdpAgentError
from cdpagent.desktop.service import base
from cdpagent.desktop.service.base import Launch, Status
from cdpagent.storage.folders import home

_NAMESPACE = "http://schemas.microsoft.com/windows/2004/02/mit/task"


def task_xml(launch: Launch, user: str) -> bytes:
    # Task Scheduler replaces %NAME% and has no escape for it.
    if any(name in os.environ for name in re.findall(r"(?=%([^%]+)%)", launch.python)):
        raise CdpAgentError(
            f"A log-on task cannot use the path {launch.python}; rename its folder."
        )
    # A task has no variables of its own, and a shell to set them would open a window.
    variables = ascii(launch.variables).replace("%", r"\x25")
    start = (
        f"import os; os.environ.update({variables}); from cdpagent.cli import main; "
        "from cdpagent.desktop.service.restarter import keep_running; keep_running(main)"
    )
    values = {
        "RegistrationInfo/Description": base.DESCRIPTION,
        "Triggers/LogonTrigger/UserId": user,
        "Principals/Principal/UserId": user,
        "Principals/Principal/LogonType": "InteractiveToken",
        "Principals/Principal/RunLevel": "LeastPrivilege",
        "Settings/MultipleInstancesPolicy": "IgnoreNew",
        "Settings/DisallowStartIfOnBatteries": "false",
        "Settings/StopIfGoingOnBatteries": "false",
        "Settings/ExecutionTimeLimit": "PT0S",  # or it is ended after three days
        "Settings/Priority": "5",  # normal
        "Settings/RestartOnFailure/Interval": "PT1M",
        "Settings/RestartOnFailure/Count": "3",
        "Actions/Exec/Command": f'"{PureWindowsPath(launch.python).with_name("pythonw.exe")}"',
        "Actions/Exec/Arguments": subprocess.list2cmdline(["-P", "-c", start, *base.RUN_ARGUMENTS]),
    }
    task = ElementTree.Element("Task", version="1.2", xmlns=_NAMESPACE)
    for path, text in values.items():
        element = task
        for tag in path.split("/"):
            found = element.find(tag)
            element = ElementTree.SubElement(element, tag) if found is None else found
        element.text = text
    content: bytes = ElementTree.tostring(task, "UTF-16", xml_declaration=True)
    return content


class TaskScheduler:
    def __init__(self) -> None:
        self._name = f"cdpagent-{getpass.getuser()}"  # a machine's users share one list of tasks

    @property
    def log(self) -> str:
        return str(base.log_file())

    def install(self, launch: Launch) -> str:
        user = "\\".join(filter(None, (os.environ.get("USERDOMAIN"), getpass.getuser())))
        draft = home() / "task.xml"
        base.write(draft, task_xml(launch, user))
        try:
            command = self._command("/Create", "/XML", str(draft), "/F")
            base.demand(command, "The task could not be created")
        finally:
            base.remove(draft)
        return f"the task {self._name}"

    def restart(self) -> None:
        base.attempt(self._command("/End"))
        base.demand(self._command("/Run"), "The task could not be started")

    def uninstall(self) -> None:
        base.attempt(self._command("/End"))
        base.demand(self._command("/Delete", "/F"), "The task could not be removed")

    def status(self) -> Status:
        # Only the last result is not translated: 267009 is "the task is currently running".
        ended = base.attempt(self._command("/Query", "/V", "/FO", "CSV", "/NH"))
        if ended.returncode:
            return "not installed"
        return "running" if '"267009"' in ended.stdout else "stopped"

    def _command(self, verb: str, *options: str) -> list[str]:
        return ["schtasks", verb, "/TN", self._name, *options]
