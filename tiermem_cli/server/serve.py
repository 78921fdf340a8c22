"""`tiermem serve`: one service, in this process."""

from contextlib import ExitStack

from svc_kit.settings import Settings
from svc_kit.telemetry import tracing
from svc_kit.telemetry.logs import configure_logging, log
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.server import ports, services
from tiermem_cli.server.metrics_page import serving_metrics
from tiermem_cli.stopping import Stopper, until_stopped


def serve(name: str, address: str | None, http_address: str | None, stopper: Stopper) -> None:
    name = services.short_name(name)
    if http_address and name != "gateway":
        raise CommandError("Only the gateway serves HTTP. Leave out --http-listen.")
    settings = read_settings()
    configure_logging(settings.log_level)
    address = address or _default_address(name)
    with ExitStack() as stack:
        http = []
        if name == "gateway":
            http_address = http_address or f"{ports.LOOPBACK}:{ports.HTTP_PORT}"
            http.append(stack.enter_context(ports.listen(http_address, "--http-listen")))
        if not address.startswith("unix:"):
            ports.listen(address, "--listen").close()  # gRPC binds for itself, but only after the slow part
        stack.enter_context(serving_metrics(settings.metrics_listen))
        stack.enter_context(tracing.exporting(services.package(name)))
        run = services.load(name)

        async def until_the_end() -> None:
            async with run(settings, address, *http) as port:
                services.exempt_from_collection()
                where = {"grpc": address if address.startswith("unix:") else f"{address.rpartition(':')[0]}:{port}"}
                if http:
                    where["http"] = ports.address_of(*http)
                log.info("serving", service=services.package(name), **where)
                await until_stopped()

        stopper.run(until_the_end())


def _default_address(name: str) -> str:
    if name == "gateway":
        return f"{ports.LOOPBACK}:{ports.GRPC_PORT}"
    return str(Settings.model_fields[f"{name}_address"].default)
