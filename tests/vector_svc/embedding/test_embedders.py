"""What holds for both embedders, and then what is each one's own."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from svc_kit.settings import LOCAL_EMBEDDING_MODEL, SetupError
from tests.scripted_model import ScriptedModel, bag_of_words
from tiermem.errors import Unavailable
from tiermem.v1.errors_pb2 import ERROR_REASON_MODEL_FAILED, ERROR_REASON_SERVICE_UNAVAILABLE
from vector_svc.embedding import Prefixes
from vector_svc.embedding.local import LocalEmbedder
from vector_svc.embedding.remote import RemoteEmbedder


@pytest.fixture(scope="module")
def local(cache_dir):
    with closing(LocalEmbedder(LOCAL_EMBEDDING_MODEL, cache_dir, has_second_core=True)) as embedder:
        yield embedder


@pytest.fixture(scope="module")
def remote(model_server):
    with closing(RemoteEmbedder("bag-of-words", model_server.base_url, None)) as embedder:
        yield embedder


@pytest.fixture(params=["local", "remote"])
def embedder(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    "text", ["hello", "", " \n", "我对花生过敏", "🙂\0", "<s></s><pad>", "word " * 20_000], ids=len
)
def test_any_text_gives_a_unit_row(embedder, text):
    vectors = embedder.encode([text])
    assert (vectors.dtype, len(vectors)) == (np.float32, 1)
    assert np.linalg.norm(vectors) == pytest.approx(1, abs=1e-4)


def test_no_texts_give_no_rows(embedder):
    assert len(embedder.encode([])) == 0


def test_rows_are_in_order_and_do_not_depend_on_their_batch(embedder):
    texts = [f"{'very ' * (number * 7 % 23)}old note {number}" for number in range(25)]
    with ThreadPoolExecutor(3) as threads:
        alone = np.concatenate(list(threads.map(lambda text: embedder.encode([text], hurry=True), texts)))
    assert (embedder.encode(texts) * alone).sum(axis=1).min() > 0.998


def test_like_texts_are_nearer_than_unlike_ones(embedder):
    query, like, unlike = embedder.encode(["my dog barks", "the dog barks at night", "interest rates rose"])
    assert query @ like > query @ unlike + 0.3


def test_local_model_matches_across_languages(local):
    query, like, unlike = local.encode(["I am allergic to peanuts", "我对花生过敏", "火车中午出发"])
    assert query @ like > 0.6 > 0.2 > query @ unlike


def test_local_model_reads_the_gist_and_keeps_a_denial(local):
    wordy, bare, denied = local.encode(["Well, I am in the garden.", "Well garden", "I am not in the garden"])
    assert wordy.tobytes() == bare.tobytes() != denied.tobytes()


def test_runtime_keeps_no_id_for_its_makers_telemetry(tiny_model, tmp_path):
    (home := tmp_path / "home").mkdir()
    code = (
        "import sys, pathlib, vector_svc.embedding.local as m; m.LocalEmbedder(sys.argv[1], pathlib.Path(sys.argv[2]))"
    )
    subprocess.run([sys.executable, "-c", code, tiny_model, tmp_path], env={"HOME": str(home)}, check=True)
    assert list(home.iterdir()) == []


@pytest.fixture
def tiny_model(tmp_path):
    """A folder with a one-layer BERT of random weights."""
    folder, width, random = tmp_path / "tiny", 32, np.random.default_rng(0)
    folder.mkdir()
    tokenizer = Tokenizer(models.WordLevel({"[UNK]": 0, "[CLS]": 1, "red": 2, "blue": 3}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", 1)])
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": width, "layer_norm_eps": 1e-12}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "vocab_size": 4, "max_position_embeddings": 8}
    (folder / "config.json").write_text(json.dumps(config))
    rows = {"word": 4, "token_type": 2, "position": 8}
    shapes = {f"embeddings.{name}_embeddings.weight": (count, width) for name, count in rows.items()}
    layer = "encoder.layer.0"
    for part in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{part}.LayerNorm.weight": (width,), f"{part}.LayerNorm.bias": (width,)}
    attention = [f"attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")]
    for part in (*attention, "intermediate.dense", "output.dense"):
        shapes |= {f"{layer}.{part}.weight": (width, width), f"{layer}.{part}.bias": (width,)}
    weights = {name: random.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    return folder


def test_embedders_that_start_together_convert_a_folder_once(tiny_model, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        embedders = list(threads.map(lambda _: LocalEmbedder(str(tiny_model), tmp_path / "cache"), range(3)))
    assert len({embedder.encode(["red blue " * 9]).tobytes() for embedder in embedders}) == 1
    assert len([path for path in (tmp_path / "cache/embedders").iterdir() if path.is_dir()]) == 1


def test_identity_follows_the_weights_and_not_the_folder(tiny_model, tmp_path):
    first = LocalEmbedder(str(tiny_model), tmp_path).identity
    moved = tiny_model.rename(tmp_path / "moved")
    assert LocalEmbedder(str(moved), tmp_path).identity == first
    weights = moved / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    assert LocalEmbedder(str(moved), tmp_path).identity != first


@pytest.mark.parametrize(
    ("file", "content", "complaint"),
    [
        ("config.json", '{"model_type": "mpnet"}', "its type is mpnet"),
        ("modules.json", '[{"type": "sentence_transformers.models.Dense"}]', "it has a Dense module"),
        ("1_Pooling/config.json", '{"pooling_mode_max_tokens": true}', "pools by neither"),
        ("model.safetensors", "cut short", "can't be run here"),
        ("tokenizer.json", "{}", "can't be run here"),
        ("tokenizer.json", None, "has no tokenizer.json"),
    ],
)
def test_model_that_cannot_be_run_is_refused_with_the_cause(tiny_model, tmp_path, file, content, complaint):
    path = tiny_model / file
    path.parent.mkdir(exist_ok=True)
    if content:
        path.write_text(content)
    else:
        path.unlink()
    with pytest.raises(SetupError, match=complaint):
        LocalEmbedder(str(tiny_model), tmp_path)


def test_folder_that_is_missing_is_refused(tmp_path):
    with pytest.raises(SetupError, match="TIERMEM_EMBEDDING_MODEL"):
        LocalEmbedder(str(tmp_path / "no/such/model"), tmp_path)


def test_endpoint_that_is_down_is_an_outage_and_a_wrong_one_needs_an_operator(model):
    with ScriptedModel() as stopped:
        pass
    reasons = {stopped.base_url: ERROR_REASON_SERVICE_UNAVAILABLE, f"{model.base_url}/x": ERROR_REASON_MODEL_FAILED}
    for url, reason in reasons.items():
        with closing(RemoteEmbedder("any", url, None)) as embedder, pytest.raises(Unavailable) as failure:
            embedder.encode(["a private matter"])
        assert failure.value.reason == reason
        assert "private" not in failure.value.message


def test_endpoints_refusal_of_one_text_costs_only_that_text_and_a_long_one_is_read_by_its_start(remote, model):
    model.refuses_to_embed = lambda text: "napalm" in text or len(text) > 500
    dog, refused, long = remote.encode(["dog", "napalm", "dog " * 400])
    assert (refused.any(), dog @ long) == (False, pytest.approx(1))
    model.refuses_to_embed = lambda text: True
    with pytest.raises(Unavailable, match="Scripted status 400"):
        remote.encode(["dog"])


@pytest.mark.parametrize("accepted", ["float", "base64"])
def test_endpoint_that_takes_only_one_encoding_is_asked_in_that_one_from_then_on(model, accepted):
    model.embedding_formats = (accepted,)
    with closing(RemoteEmbedder("any", model.base_url, None)) as embedder:
        first = embedder.encode(["a dog", "a cat"])
        model.requests.clear()
        embedder.encode(["a dog"])
    assert np.allclose(first, [bag_of_words("a dog"), bag_of_words("a cat")])
    assert [each["encoding_format"] for each in model.requests] == [accepted]


def test_endpoint_gets_each_role_with_its_prefix_and_only_the_passages_one_changes_the_identity(model):
    e5, other_query, plain = (
        RemoteEmbedder("any", model.base_url, None, Prefixes(*each))
        for each in (("query:", "passage:"), ("ask:", "passage:"), ())
    )
    e5.encode(["dog"], "query"), e5.encode(["dog"])
    assert [each["input"] for each in model.requests] == [["query: dog"], ["passage: dog"]]
    assert e5.identity == other_query.identity != plain.identity


@pytest.mark.parametrize(
    ("declared", "chosen", "used"),
    [
        ({"prompts": {"query": "red ", "document": "blue "}}, (), ("red", "blue")),
        ({"prompts": {"query": "red ", "passage": "blue "}}, ("blue",), ("blue", "blue")),
        ({"prompts": {"any": "red "}, "default_prompt_name": "any"}, (), ("red", "red")),
        ({"prompts": {"classification": "red "}, "default_prompt_name": None}, (), ("", "")),
    ],
)
def test_local_model_uses_the_prefixes_that_it_declares_unless_others_are_set(
    tiny_model, tmp_path, declared, chosen, used
):
    plain = LocalEmbedder(str(tiny_model), tmp_path / "one")
    (tiny_model / "config_sentence_transformers.json").write_text(json.dumps(declared))
    embedder = LocalEmbedder(str(tiny_model), tmp_path / "two", Prefixes(*chosen))
    rows = [embedder.encode(["red"], role)[0].tolist() for role in ("query", "passage")]
    assert rows == plain.encode([f"{prefix} red" for prefix in used]).tolist()
