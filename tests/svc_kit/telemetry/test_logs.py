import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from svc_kit.telemetry.logs import describe
from tiermem.errors import Unavailable

# Logging is set up once for a process, so this one does it, and logs in each way that could leak.
PROGRAM = """
import asyncio, logging
from svc_kit.telemetry.logs import configure_logging, log

def fail(text="my diagnosis"):
    raise KeyError(text)

async def fail_later():
    fail()

async def main():
    asyncio.create_task(fail_later())
    asyncio.get_running_loop().call_soon(fail, "my diagnosis")
    await asyncio.sleep(0)
    await asyncio.sleep(0)

configure_logging("info")
log.debug("too fine")
log.info("started", port=1)
logging.getLogger("library").info("too fine")
logging.getLogger("openai._base_client").error("my diagnosis")
try:
    fail()
except KeyError as error:
    log.exception("ours, in hand")
    log.warning("ours, given", exc_info=error)
    logging.getLogger("library").exception("theirs")
asyncio.run(main())
"""


@pytest.fixture(scope="module")
def written():
    root = Path(__file__).parents[3]
    return subprocess.run([sys.executable, "-c", PROGRAM], cwd=root, capture_output=True, text=True, check=True).stderr


def test_lines_are_json_at_the_chosen_level(written):
    first = json.loads(written.splitlines()[0])
    assert first | {"timestamp": ""} == {"event": "started", "port": 1, "level": "info", "timestamp": ""}
    assert "too fine" not in written


def test_exception_is_logged_by_type_and_place_without_its_text(written):
    errors = [json.loads(line)["error"] for line in written.splitlines()[1:]]
    assert [error.split(" <string>:")[0] for error in errors] == ["KeyError at"] * 5
    assert "diagnosis" not in written


def test_our_own_errors_are_described_by_their_message_and_others_by_their_place():
    assert describe(Unavailable("Redis is away.")) == "Redis is away."
    with pytest.raises(ValueError, match="diagnosis") as caught:
        int("my diagnosis")
    assert re.fullmatch(r"ValueError at test_logs\.py:\d+", describe(caught.value))
