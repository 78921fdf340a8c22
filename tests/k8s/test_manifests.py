"""What an API server can't know: that the objects fit each other, the image and the Compose file."""

import json
import re
import subprocess
import tomllib
from fnmatch import fnmatch

import pytest
import yaml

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


@pytest.fixture(scope="module")
def compose(cache_dir, tmp_path_factory):
    """The file as Compose reads it, with each setting's value its own name."""
    home = tmp_path_factory.mktemp("compose")
    program = conda_forge.install(cache_dir, "compose", ["docker-compose"]) / "bin/docker-compose"
    env = {PREFIX + name.upper(): name for name in Settings.model_fields}
    env |= {"POSTGRES_PASSWORD": "a-secret", "HOME": str(home), "DOCKER_HOST": f"unix://{home}/no-daemon"}
    command = [program, "--file", CHECKOUT / "compose.yaml", "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, env=env))


def test_compose_runs_what_the_dev_overlay_does(dev, compose):
    composed = compose["services"]
    for name in NAMES:
        assert composed[name]["command"] == dev.container(name)["args"]
        settings, given = dev.environment_of(name, SECRET), composed[name]["environment"]
        needed = {each for each, reference in dev.secrets_of(name).items() if not reference.get("optional")}
        assert needed <= set(given)
        for callee in set(NAMES) - {"gateway"}:
            variable = f"{PREFIX}{callee.upper()}_ADDRESS"
            assert given[variable] == settings[variable].replace("tiermem-", "")
    of_models = re.compile("llm_|embedding_|model_|^(extractor|classifier|shop_understanding)$")
    passed_on = {variable for name in NAMES for variable in composed[name]["environment"]}
    assert {PREFIX + name.upper() for name in Settings.model_fields if of_models.search(name)} <= passed_on
    for store in ("postgres", "redis", "milvus"):
        assert composed[store]["image"] == dev.container(store)["image"]
    assert composed["milvus"]["environment"] == dev.environment_of("milvus", {})


@pytest.mark.parametrize(
    ("setting", "readers"),
    [
        ("embedding_base_url", {"vector", "gateway", "shop"}),
        ("embedding_wait_ms", {"vector", "gateway", "shop"}),
        ("embedding_api_key", {"vector"}),
        ("embedding_query_prefix", {"vector"}),
        ("embedding_passage_prefix", {"vector"}),
        ("model_hub_url", {"vector"}),
    ],
)
def test_compose_gives_a_setting_of_the_embedder_to_those_that_read_it(compose, setting, readers):
    given = {name: compose["services"][name]["environment"].get(PREFIX + setting.upper()) for name in NAMES}
    assert {name: value for name, value in given.items() if value} == dict.fromkeys(readers, setting)


def test_every_pod_gets_the_settings_that_an_operator_adds(overlay):
    (settings,) = [name for name in overlay.named("ConfigMap") if name.startswith("tiermem-settings-")]
    assert [overlay.container(name)["envFrom"] for name in NAMES] == [[{"configMapRef": {"name": settings}}]] * 7


def test_the_hubs_mirror_reaches_the_builds_download_and_not_the_image(compose):
    build, _, image = (CHECKOUT / "Dockerfile").read_text().rpartition("\nFROM ")
    assert build.index("\nARG TIERMEM_MODEL_HUB_URL=") < build.index("tiermem fetch")
    assert "MODEL_HUB_URL" not in image
    for name in NAMES:
        assert compose["services"][name]["build"]["args"] == {"TIERMEM_MODEL_HUB_URL": "model_hub_url"}


def test_milvus_finds_the_same_compaction_settings_under_compose_and_kubernetes(dev, compose):
    path = compose["services"]["milvus"]["environment"]["ETCD_CONFIG_PATH"]
    (source,) = [each["source"] for each in compose["services"]["milvus"]["configs"] if each["target"] == path]
    composed = yaml.safe_load(compose["configs"][source]["content"])

    folder, _, file = path.rpartition("/")
    (mount,) = [each for each in dev.container("milvus")["volumeMounts"] if each["mountPath"] == folder]
    (volume,) = [each for each in dev.pods["milvus"]["spec"]["volumes"] if each["name"] == mount["name"]]
    assert yaml.safe_load(dev.named("ConfigMap")[volume["configMap"]["name"]]["data"][file]) == composed
    assert (composed["auto-compaction-mode"], composed["auto-compaction-retention"]) == ("revision", "1000")
