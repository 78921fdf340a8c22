"""Finds the stores that the settings mean, runs the checks, and prints what they found."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path

from svc_kit.paths import default_data_dir
from svc_kit.settings import Settings
from svc_kit.telemetry.logs import configure_logging
from tiermem_cli.doctor.checkup import Checkup, Finding
from tiermem_cli.doctor.models import check_embedder, check_models
from tiermem_cli.doctor.stores import check_stores
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.output.progress import count
from tiermem_cli.output.tables import show
from tiermem_cli.server import folder_state
from tiermem_cli.server.cluster import store_settings
from tiermem_cli.server.embedded import Supervisor, open_data_folder, start_stores
from tiermem_cli.server.embedded.data_folder import check_format
from tiermem_cli.stopping import Stopper


def doctor(data_dir: Path | None, as_json: bool, stopper: Stopper) -> None:
    settings, checkup = read_settings(), Checkup()
    configure_logging("error")  # the findings say it better
    with _with_embedded_stores(settings, (data_dir or default_data_dir()).expanduser(), checkup) as complete:

        async def check_all() -> None:
            await check_stores(checkup, complete, await check_embedder(checkup, settings))
            await check_models(checkup, settings)

        stopper.run(check_all())
    lines = []
    for name, finding in checkup.findings.items():
        lines += [f"{finding.state:8} {name}: {finding.text}", *[f"{'':8} Cure: {finding.cure}"] * bool(finding.cure)]
    show([{"name": name, **asdict(finding)} for name, finding in checkup.findings.items()], as_json, *lines)
    if faults := sum(finding.state == "fault" for finding in checkup.findings.values()):
        raise CommandError(f"Found {count(faults, 'fault')}.")


@contextmanager
def _with_embedded_stores(settings: Settings, folder: Path, checkup: Checkup) -> Iterator[Settings]:
    """Those of the `up` that runs on the folder. Without one, empty ones are started, and the folder is not touched."""
    lacking = {name: not getattr(settings, name) for name in ("postgres_url", "redis_url", "milvus_uri")}
    if not any(lacking.values()):
        yield settings
        return
    with ExitStack() as stack:
        try:
            if urls := folder_state.running_stores(folder):
                finding = Finding("ok", f"Tiermem is running on {folder}.")
            else:
                check_format(folder)
                finding = Finding("ok", f"No Tiermem is running on {folder}, so empty ones stand in.")
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tiermem-")))
                supervisor = stack.enter_context(Supervisor(stack.enter_context(open_data_folder(scratch))))
                postgres, redis, milvus = lacking.values()
                stores = start_stores(
                    supervisor,
                    settings.cache_dir,
                    settings.conda_forge_url,
                    postgres=postgres,
                    redis=redis,
                    milvus=milvus,
                )
                stores.wait_until_ready()
                urls = stores.urls
            settings = settings.model_copy(
                update=store_settings({n: url for n, url in urls.items() if lacking[n]}, None)
            )
        except CommandError as error:
            finding = Finding("fault", str(error))
        checkup.findings["Embedded stores"] = finding
        yield settings
