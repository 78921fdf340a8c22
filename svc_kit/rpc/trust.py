"""How services know each other: a shared secret on every call, and TLS if it is set up."""

import hmac
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import grpc

from svc_kit.settings import PREFIX, Settings, SetupError, require
from tiermem.errors import Unavailable

HEADER = "x-tiermem-service-secret"


@dataclass(frozen=True)
class Tls:
    server: grpc.ServerCredentials
    client: grpc.ChannelCredentials
    server_name: str | None


@dataclass(frozen=True)
class Trust:
    secret: str = field(repr=False)
    tls: Tls | None = None

    @classmethod
    def of(cls, settings: Settings) -> "Trust":
        secret = require(settings.service_secret, "SERVICE_SECRET", "a long random text, the same for every service")
        if not (secret.isascii() and secret.isprintable()):
            raise SetupError(f"{PREFIX}SERVICE_SECRET travels in a header, so it must be printable ASCII.")
        return cls(secret, _tls(settings))

    def check(self, context: grpc.aio.ServicerContext[Any, Any]) -> None:
        sent = next((value for key, value in context.invocation_metadata() or () if key == HEADER), "")
        if not hmac.compare_digest(str(sent).encode(), self.secret.encode()):
            # Not UNAUTHENTICATED: the gateway passes this on, and its caller's own key is not at fault.
            raise Unavailable(f"A service refused a call from outside. Give each the same {PREFIX}SERVICE_SECRET.")


def _tls(settings: Settings) -> Tls | None:
    chain, key, authority = settings.tls_cert_file, settings.tls_key_file, settings.tls_ca_file
    if not (chain or key or authority):
        return None
    if not (chain and key and authority):
        raise SetupError(f"TLS needs all of {PREFIX}TLS_CERT_FILE, {PREFIX}TLS_KEY_FILE and {PREFIX}TLS_CA_FILE.")
    _check_files(chain, key, authority)
    return Tls(
        grpc.ssl_server_credentials([(key.read_bytes(), chain.read_bytes())]),
        grpc.ssl_channel_credentials(authority.read_bytes()),
        settings.tls_server_name,
    )


def _check_files(chain: Path, key: Path, authority: Path) -> None:
    """gRPC would take a bad file for a port in use, or for a service that is away."""
    try:
        ssl.create_default_context(cafile=authority).load_cert_chain(chain, key, password="")
    except OSError as error:
        raise SetupError(
            f"The {PREFIX}TLS_* files can't be used ({error.strerror}). Name a certificate, its unencrypted key and "
            "the authority's certificate, all in PEM."
        ) from None
