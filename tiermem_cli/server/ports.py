"""Listening sockets, taken before anything slow starts."""

import errno
import os
import socket

from tiermem_cli.errors import CommandError

LOOPBACK = "127.0.0.1"
HTTP_PORT, GRPC_PORT = 8420, 8421
_BACKLOG = 2048


def listen(address: str, option: str) -> socket.socket:
    """Listen on `host:port`. `option` is the one that chose it."""
    host, _, port = address.rpartition(":")
    if not (host and port.isascii() and port.isdigit() and len(port) <= 5 and int(port) <= 65535):
        raise CommandError(f"{option} is {address!r}. Write it as HOST:PORT, such as {LOOPBACK}:8420.")
    try:
        family, *_, place = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        both = host == "[::]" and socket.has_dualstack_ipv6()
        return socket.create_server(place, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"Can't listen on {address}: no such host. Choose another with {option}.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop what is using it, or choose another with {option}."
        else:
            problem = f"Can't listen on {address}: {os.strerror(error.errno or 0)}. Choose another with {option}."
        raise CommandError(problem) from None


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
