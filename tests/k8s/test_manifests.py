"""What an API server can't know: that the objects fit each other, the image and the Compose file."""

import json
import re
import subprocess
import tomllib
from fnmatch import fnmatch

import pytest

from svc_kit import conda_forge
from svc_kit.settings import PREFIX, Settings
from tests.k8s.manifests import CHECKOUT, image_instruction
from tiermem_cli.server.services import NAMES

pytestmark = pytest.mark.slow

SECRET = dict.fromkeys(["service-secret", "bootstrap-key", "postgres-url", "redis-url"], "a-secret-for-this-test")


@pytest.mark.parametrize("name", NAMES)
def test_a_service_is_found_scaled_and_guarded_by_itself(overlay, name):
    kinds = ("Deployment", "Service", "HorizontalPodAutoscaler", "PodDisruptionBudget")
    deployment, service, autoscaler, budget = (overlay.named(kind)[f"tiermem-{name}"]["spec"] for kind in kinds)
    selectors = [deployment["selector"], {"matchLabels": service["selector"]}, budget["selector"]]
    assert [overlay.selected(selector) for selector in selectors] == [[name]] * 3
    assert service["clusterIP"] == "None"
    assert autoscaler["scaleTargetRef"]["name"] == f"tiermem-{name}"
    assert set(overlay.container(name)["resources"]["requests"]) == {"cpu", "memory"}


@pytest.mark.parametrize("name", [*NAMES, "migrate"])
def test_a_pod_runs_as_the_images_user_with_real_settings(overlay, name):
    pod = overlay.pods[name]["spec"]
    assert "{runAsUser}:{runAsGroup}".format(**pod["securityContext"]) == image_instruction("USER")
    assert overlay.container(name)["securityContext"]["readOnlyRootFilesystem"]
    assert (pod["enableServiceLinks"], pod["automountServiceAccountToken"]) == (False, False)
    variables = {*overlay.environment_of(name, SECRET), *overlay.secrets_of(name)}
    assert variables <= {PREFIX + field.upper() for field in Settings.model_fields}


def test_each_secret_goes_by_reference_to_those_that_use_it(overlay):
    holders = {}
    for name in (*NAMES, "migrate"):
        for variable, reference in overlay.secrets_of(name).items():
            assert variable == PREFIX + reference["key"].upper().replace("-", "_")
            holders.setdefault(reference["key"], set()).add(name)
    assert not overlay.named("Secret")
    assert holders == {
        "service-secret": set(NAMES),
        "bootstrap-key": {"fact"},
        "postgres-url": {"fact", "shop", "migrate"},
        "redis-url": {"session"},
        "milvus-token": {"vector"},
        "embedding-api-key": {"vector"},
        "llm-api-key": {"gateway", "recall", "extractor", "shop"},
        "extractor-llm-api-key": {"extractor"},
        "neo4j-password": {"extractor"},
        "classifier-llm-api-key": {"recall"},
    }


@pytest.mark.parametrize("name", [*NAMES, "migrate"])
def test_production_starts_a_pod_as_dev_does(dev, production, name):
    """So that running the one, as test_processes does, speaks for the other."""

    def start(overlay):
        container = overlay.container(name) | dict.fromkeys(["image", "resources", "envFrom"])
        return container, overlay.environment_of(name, SECRET) | {"TIERMEM_MILVUS_URI": None}

    assert start(production) == start(dev)


def test_the_image_is_built_from_every_package_of_the_wheel():
    let_in = [line[1:] for line in (CHECKOUT / ".dockerignore").read_text().splitlines() if line.startswith("!")]
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    needed = [project["project"]["readme"], *project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
    assert [name for name in needed if not any(fnmatch(name, pattern) for pattern in let_in)] == []


def test_compose_runs_what_the_dev_overlay_does(dev, cache_dir, tmp_path):
    program = conda_forge.install(cache_dir, "compose", ["docker-compose"]) / "bin/docker-compose"
    env = dict.fromkeys(["TIERMEM_SERVICE_SECRET", "TIERMEM_BOOTSTRAP_KEY", "POSTGRES_PASSWORD"], "a-secret")
    env |= {"HOME": str(tmp_path), "DOCKER_HOST": f"unix://{tmp_path}/no-daemon"}
    command = [program, "--file", CHECKOUT / "compose.yaml", "config", "--format", "json"]
    composed = json.loads(subprocess.check_output(command, env=env))["services"]

    for name in NAMES:
        assert composed[name]["command"] == dev.container(name)["args"]
        settings, given = dev.environment_of(name, SECRET), composed[name]["environment"]
        needed = {each for each, reference in dev.secrets_of(name).items() if not reference.get("optional")}
        assert needed <= set(given)
        for callee in set(NAMES) - {"gateway"}:
            variable = f"{PREFIX}{callee.upper()}_ADDRESS"
            assert given[variable] == settings[variable].replace("tiermem-", "")
    of_models = re.compile("llm_|embedding_|^(extractor|classifier|shop_understanding)$")
    passed_on = {variable for name in NAMES for variable in composed[name]["environment"]}
    assert {PREFIX + name.upper() for name in Settings.model_fields if of_models.search(name)} <= passed_on
    for store in ("postgres", "redis", "milvus"):
        assert composed[store]["image"] == dev.container(store)["image"]
    assert composed["milvus"]["environment"] == dev.environment_of("milvus", {})
