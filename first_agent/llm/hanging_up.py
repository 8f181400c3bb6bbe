"""Close a model's connection once nobody waits for the reply, so that the server stops working.

A thread that is blocked on a socket hears of no stop, so another one watches on its behalf.
"""

import contextvars
import functools
import socket
import threading
from contextlib import suppress
from typing import Any

import requests

from first_agent.support.background import Stopped, stop_if_told


class HangingUp(requests.adapters.HTTPAdapter):
    """For requests that each have a thread of their own, as under `with_retries`."""

    def get_connection_with_tls_context(self, *given: Any, **named: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*given, **named)
        pool.ConnectionCls = _watched(type(pool).ConnectionCls)
        return pool


@functools.cache
def _watched(connection: Any) -> type:
    def getresponse(self: Any) -> Any:
        job = (_watch, threading.current_thread(), self.sock)
        threading.Thread(target=contextvars.copy_context().run, args=job, daemon=True).start()
        return connection.getresponse(self)

    return type(connection.__name__, (connection,), {"getresponse": getresponse})


def _watch(reader: threading.Thread, line: socket.socket) -> None:
    try:
        reader.join(0.1)
        while reader.is_alive():
            stop_if_told()
            reader.join(0.1)
    except Stopped:
        with suppress(OSError, TypeError):
            socket.socket.shutdown(line, socket.SHUT_RDWR)  # beneath any TLS, which is in use
