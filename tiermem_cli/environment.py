"""The settings, as the user's environment gives them."""

import difflib
import os
import re
import sys

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import SettingsError

from svc_kit.settings import PREFIX, Settings
from tiermem_cli.errors import CommandError

_PATIENT_RECALL_MS = 20_000  # so that what a trial shows does not depend on how busy the machine is


def read_settings() -> Settings:
    """An error names the variable, and never quotes its value, which may be a secret."""
    _warn_of_misspellings()
    try:
        settings = Settings()  # type: ignore[call-arg, unused-ignore]
    except ValidationError as error:
        raise CommandError(" ".join(map(_explain, error.errors()))) from None
    except SettingsError as error:
        field = re.search(r'field "(\w+)"', str(error))
        name = PREFIX + field[1].upper() if field else f"A {PREFIX} setting"
        raise CommandError(f'{name} is not JSON. Write it as an object, such as {{"temperature": 0}}.') from None
    # vector_svc would take any other for an outage, and wait for it to pass.
    if settings.milvus_uri and not settings.milvus_uri.startswith(("http://", "https://", "tcp://", "unix:")):
        raise CommandError(f"{PREFIX}MILVUS_URI is not valid: it should be a URL such as http://host:19530.")
    return settings


def read_trial_settings(*kept: str) -> Settings:
    """Settings for a temporary cluster, which must not touch the user's stores or spend on their chat model.

    All but `kept` are unset in the environment, which is where a child process reads them.
    """
    _warn_of_misspellings()
    for variable, field in _variables().items():
        if field not in (*kept, "cache_dir", "conda_forge_url", "model_hub_url", "log_level"):
            del os.environ[variable]
    if "log_level" not in _variables().values():
        os.environ[f"{PREFIX}LOG_LEVEL"] = "warning"
    os.environ[f"{PREFIX}RECALL_TIMEOUT_MS"] = str(_PATIENT_RECALL_MS)
    return read_settings()


def _variables() -> dict[str, str]:
    return {name: name[len(PREFIX) :].lower() for name in os.environ if name.upper().startswith(PREFIX)}


def _explain(error: ErrorDetails) -> str:
    problem = error["msg"].removeprefix("Value error, ").rstrip(".")
    if not error["loc"]:
        return f"{problem}."
    name = PREFIX + str(error["loc"][0]).upper()
    if error["type"] == "string_pattern_mismatch" and name.endswith("_URL"):
        problem = "it should be a URL that starts with http:// or https://"
    elif error["type"] == "string_pattern_mismatch":
        problem = "it should be a URI such as neo4j://host:7687"
    elif error["type"] == "too_short":
        problem = f"it should have at least {error['ctx']['min_length']} characters"
    return f"{name} is not valid: {re.sub(r'^(Input|Value|String)', 'it', problem)}."


def _warn_of_misspellings() -> None:
    # Only near misses, since Kubernetes sets variables with this prefix for a Service named after the project.
    for variable, field in _variables().items():
        if field not in Settings.model_fields:
            for meant in difflib.get_close_matches(field, Settings.model_fields, n=1, cutoff=0.8):
                sys.stderr.write(
                    f"{variable} is not a setting, and is ignored. Did you mean {PREFIX}{meant.upper()}?\n"
                )
