"""The listening socket."""

import errno
import socket
import sys
import time
from contextlib import suppress

from club.server.language import gettext as _
from club.server.trouble import Trouble, Undecided

BACKLOG = 2048
WANTED_FILES = 65536


class PortUnavailable(Undecided):
    """This port cannot be used, but another would do."""


def listen(host: str, port: int, patience: float = 0) -> socket.socket:
    """Listen on the host, or if it is blank on all. Wait `patience` seconds for a busy port."""
    allow_many_sockets()
    give_up_at = time.monotonic() + patience
    while True:
        try:
            return _bind(host, port)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() >= give_up_at:
                raise _explained(error, host, port) from None
        time.sleep(0.05)


def _bind(host: str, port: int) -> socket.socket:
    if host in ("", "::") and socket.has_dualstack_ipv6():
        return socket.create_server(
            ("::", port), family=socket.AF_INET6, backlog=BACKLOG, dualstack_ipv6=True
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=BACKLOG)


def _explained(error: OSError, host: str, port: int) -> Trouble:
    if error.errno == errno.EADDRINUSE:
        return PortUnavailable(
            _("Port %(port)d is already in use.") % {"port": port},
            "Stop the program that uses it, "
            f"or choose another port with --port {port + 1 if port < 65535 else 8000}.",
        )
    if error.errno == errno.EACCES:
        return PortUnavailable(
            _("You are not allowed to use port %(port)d.") % {"port": port},
            "Choose another, such as --port 8080.",
        )
    if host:
        return Trouble(
            f"This machine cannot listen on {host} ({error.strerror}): "
            "give --host one of its own addresses, or leave it out."
        )
    message = _("The server cannot use the network (%(cause)s). Restart the laptop, and try again.")
    return Trouble(message % {"cause": error.strerror})


def allow_many_sockets() -> None:
    """Raise the limit on open files, which is 256 on macOS and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (WANTED_FILES, 10240, hard):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return
