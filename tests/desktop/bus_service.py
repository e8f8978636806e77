"""Stands in for a part of a large desktop, such as its lock screen, on the tests' session bus."""

import threading
from contextlib import contextmanager, suppress

from jeepney import HeaderFields, MessageType, new_error, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection


@contextmanager
def bus_service(name, **methods):
    """Each method takes the call, and gives the signature and the values of its answer."""
    ended = threading.Event()

    def serve():
        while not ended.is_set():
            with suppress(TimeoutError):
                call = bus.receive(timeout=0.05)
                if call.header.message_type is not MessageType.method_call:
                    continue
                if method := methods.get(call.header.fields[HeaderFields.member]):
                    bus.send(new_method_return(call, *method(call)))
                else:
                    bus.send(new_error(call, "org.freedesktop.DBus.Error.UnknownMethod"))

    with open_dbus_connection() as bus:
        bus.send_and_get_reply(message_bus.RequestName(name))
        server = threading.Thread(target=serve)
        server.start()
        try:
            yield
        finally:
            ended.set()
            server.join()
