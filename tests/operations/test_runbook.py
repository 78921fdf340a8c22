import os
import re
import subprocess
from pathlib import Path

import yaml

from svc_kit import conda_forge

ROOT = Path(__file__).parents[2]
RUNBOOK = (ROOT / "docs/guides/operations.md").read_text().partition("## Runbook")[2]


def test_each_alert_has_a_section():
    (group,) = yaml.safe_load((ROOT / "k8s/monitoring/alerts.yaml").read_text())["groups"]
    assert re.findall(r"^### (.+)", RUNBOOK, re.MULTILINE) == [rule["alert"] for rule in group["rules"]]


def test_its_commands_run(cluster, tenant, cache_dir):
    ada = cluster.admin.user()
    ada.say("I live in Lisbon.")
    script = "".join(re.findall(r"```sh\n(.*?)```", RUNBOOK, re.DOTALL))
    script = script.replace('"acme"', f'"{tenant.name}"').replace('"ada"', f'"{ada.name}"')
    programs = conda_forge.install(cache_dir, "grpcurl", ["grpcurl 1.*"]) / "bin"
    given = {
        "PATH": f"{programs}:{os.defpath}",
        "TIERMEM_ADDRESS": cluster.grpc_address,
        "TIERMEM_API_KEY": cluster.key,
    }
    done = subprocess.run(["/bin/sh", "-euc", script], env=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count('"SERVING"') == 2
    for words in ('"degraded": []', '"parked"', '"value": "Lisbon"', '"jobs"', '"retried"'):
        assert words in done.stdout
    assert tenant.get(f"/tenants/{tenant.name}")["policy"]["requests_per_minute"] == 6000
