"""Starts a browser with its debugging pipe joined to a socket, which asyncio can use anywhere."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress

_CHUNK = 2**16


def start_piped(command: list[str]) -> tuple[subprocess.Popen[bytes], socket.socket]:
    ours, theirs = socket.socketpair()
    if sys.platform == "win32":
        return _start_on_windows(command, theirs), ours
    # The browser reads descriptor 3 and writes to 4, and Popen cannot give a descriptor a number.
    renumber = ["/bin/sh", "-c", 'exec "$@" 3<&0 4<&0 </dev/null', "sh"]
    with theirs:
        return subprocess.Popen([*renumber, *command], stdin=theirs.fileno()), ours


def copy_to_pipe(source: socket.socket, descriptor: int) -> None:
    with suppress(OSError), open(descriptor, "wb") as target:
        while chunk := source.recv(_CHUNK):
            target.write(chunk)
            target.flush()


def copy_from_pipe(descriptor: int, target: socket.socket) -> None:
    with suppress(OSError), open(descriptor, "rb", buffering=0) as source:
        while chunk := source.read(_CHUNK):
            target.sendall(chunk)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)


if sys.platform == "win32":
    import msvcrt

    def _start_on_windows(command: list[str], theirs: socket.socket) -> subprocess.Popen[bytes]:
        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()
        handles = [msvcrt.get_osfhandle(one) for one in (its_input, its_output)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        browser = subprocess.Popen(
            [command[0], "--remote-debugging-io-pipes={},{}".format(*handles), *command[1:]],
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
        )
        os.close(its_input)
        os.close(its_output)
        threading.Thread(target=copy_to_pipe, args=(theirs, our_output), daemon=True).start()
        threading.Thread(target=copy_from_pipe, args=(our_input, theirs), daemon=True).start()
        return browser
