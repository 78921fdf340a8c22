import copy
import json
import re

import pytest

from tests.k8s.api_server import api_server
from tests.k8s.manifests import CHECKOUT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shell(cache_dir, tmp_path_factory):
    """Of a server on which the manual's commands for both overlays have run."""
    scripts = re.findall(r"```sh\n(.*?)```", (CHECKOUT / "docs/guides/kubernetes.md").read_text(), re.DOTALL)
    with api_server(cache_dir, tmp_path_factory.mktemp("api")) as run:
        for name in ("dev", "production"):
            (script,) = [script for script in scripts if f"apply -k k8s/overlays/{name}" in script]
            output(run(script))
        yield run


def output(done):
    """A warning, as of an old API or of Pod Security, is a failure too."""
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def try_pods(shell, overlay, templates):
    pods = [
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": template["spec"]}
        for name, template in templates.items()
    ]
    return shell(f"kubectl -n {overlay.namespace} create --dry-run=server -o name -f -", "".join(map(json.dumps, pods)))


def test_the_server_holds_every_object(shell, overlay):
    assert len(output(shell(f"kubectl get -k {overlay.path} -o name")).split()) == len(overlay.objects)


def test_every_pod_is_admitted_as_restricted(shell, overlay):
    templates = copy.deepcopy(overlay.pods)
    for stateful in overlay.named("StatefulSet"):  # its controller would add this
        claim = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
        templates[stateful]["spec"].setdefault("volumes", []).append(claim)
    assert output(try_pods(shell, overlay, templates)).split() == [f"pod/{name}" for name in templates]


def test_a_pod_that_may_be_root_is_refused(shell, overlay):
    template = copy.deepcopy(overlay.pods["fact"])
    template["spec"]["containers"][0]["securityContext"]["runAsNonRoot"] = False
    refusal = try_pods(shell, overlay, {"fact": template})
    assert refusal.returncode == 1
    assert 'forbidden: violates PodSecurity "restricted' in refusal.stderr


def test_the_manuals_secret_has_the_keys_that_the_pods_need(shell, dev):
    made = json.loads(output(shell(f"kubectl -n {dev.namespace} get secret tiermem -o json")))
    references = [reference for component in dev.pods for reference in dev.secrets_of(component).values()]
    needed = {(each["name"], each["key"]) for each in references if not each.get("optional")}
    assert needed == {("tiermem", key) for key in made["data"]}
