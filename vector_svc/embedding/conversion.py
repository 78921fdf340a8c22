"""Fetches a BERT-type sentence-transformers model and rewrites it for ONNX Runtime, once and without torch."""

import hashlib
import json
import os
import shutil
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import filelock
import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from svc_kit.mirrors import Mirror
from svc_kit.settings import PREFIX, SetupError
from svc_kit.telemetry.logs import log

_FORMAT = 2  # of the converted folder
_CARD = "card.json"
_WEIGHTS = "model.safetensors"
_REQUIRED = ("config.json", "tokenizer.json", _WEIGHTS)
_OPTIONAL = ("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json", "1_Pooling/config.json")
_CURE = f"Set {PREFIX}EMBEDDING_MODEL to a BERT-type model, or serve this one at {PREFIX}EMBEDDING_BASE_URL."


@dataclass(frozen=True)
class ModelCard:
    """What it takes to run a converted model."""

    digest: str
    """Of the original weights, so that a model is the same one under any name or folder."""
    dimensions: int
    max_tokens: int
    pooling: Literal["mean", "cls"]
    lower_case: bool
    query_prefix: str = ""
    passage_prefix: str = ""


def converted_model(model: str, cache_dir: Path, hub_url: str | None = None) -> tuple[Path, ModelCard]:
    """The folder of the converted model, which is made if it is new. Any thread or process may call this.

    `hub_url` is a mirror to fetch it from, in place of `HF_ENDPOINT` or the hub.
    """
    source = Path(model).expanduser()
    key = [_FORMAT, model]
    if (source / _WEIGHTS).is_file():  # a folder's model may be replaced in place
        weights = (source / _WEIGHTS).stat()
        key = [_FORMAT, str(source.resolve()), weights.st_size, weights.st_mtime_ns]
    name = f"{source.name[:64]}-{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:8]}"
    folder = cache_dir.expanduser() / "embedders" / name
    try:
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(f"{folder}.lock"):
                if not folder.exists():
                    _install(model, folder, hub_url)
        return folder, ModelCard(**json.loads((folder / _CARD).read_bytes()))
    except OSError as error:
        raise SetupError(
            f"Can't keep the embedding model in {folder.parent}: {error.strerror}. Set {PREFIX}CACHE_DIR."
        ) from None


def _install(model: str, folder: Path, hub_url: str | None) -> None:
    download, draft = Path(f"{folder}.download"), Path(f"{folder}.draft")
    source = Path(model).expanduser()
    if not source.is_dir():
        source = _download(model, download, hub_url)
    if missing := [name for name in _REQUIRED if not (source / name).is_file()]:
        raise SetupError(f"The embedding model {model} has no {missing[0]}. {_CURE}")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        card = _convert(source, draft)
    except (ValueError, LookupError, TypeError, SafetensorError) as error:
        raise SetupError(f"The embedding model {model} can't be run here: {error}. {_CURE}") from None
    (draft / _CARD).write_text(json.dumps(asdict(card)))
    for path in draft.iterdir():  # the name must not survive a power cut that the files don't
        with path.open("rb") as file:
            os.fsync(file.fileno())
    draft.rename(folder)
    shutil.rmtree(download, ignore_errors=True)  # the original is four times the size


def _download(model: str, folder: Path, hub_url: str | None) -> Path:
    from huggingface_hub import constants, snapshot_download

    setting = "HF_ENDPOINT" if not hub_url and os.environ.get("HF_ENDPOINT") else f"{PREFIX}MODEL_HUB_URL"
    try:
        mirror = Mirror.at(url, setting) if (url := hub_url or os.environ.get("HF_ENDPOINT")) else None
    except ValueError as error:
        raise SetupError(str(error)) from None
    if mirror:
        # Both would go round the mirror. The client has no argument for them, and reads their variables only on import.
        constants.HF_HUB_DISABLE_XET = constants.HF_HUB_DISABLE_TELEMETRY = True
    source = f"the mirror at {mirror.host}" if mirror else "Hugging Face"
    log.info("fetching the embedding model (first use only)", model=model, source=source)
    try:
        snapshot_download(
            model,
            local_dir=folder,
            allow_patterns=[*_REQUIRED, *_OPTIONAL],
            endpoint=mirror.url if mirror else None,
            headers=mirror.headers if mirror else None,
            token=False if hub_url else None,  # HF_ENDPOINT is the client's own, and is set for a private hub too
        )
        if not (folder / _REQUIRED[0]).exists():  # with no network, the hub's client settles for what is there
            raise FileNotFoundError
    except Exception as error:  # those of the hub's client and of its HTTP library have no common base
        cure = f"Check {setting}" if mirror else f"Set {setting} to a mirror if the hub is out of reach"
        raise SetupError(
            f"Can't fetch the embedding model {model} from {source} ({_reason(error)}). {cure}, and check the model's"
            f" name, the network and any proxy (HTTPS_PROXY). Or set {PREFIX}EMBEDDING_MODEL to a folder that holds it."
        ) from None
    return folder


def _reason(error: BaseException) -> str:
    cause = error.__cause__ or error  # the client reports most failures as a file that is not in its cache
    status = getattr(getattr(cause, "response", None), "status_code", None)
    return f"HTTP {status}" if status else type(cause).__name__


def _convert(source: Path, target: Path) -> ModelCard:
    from vector_svc.embedding.graph import save_bert  # onnx is large, and needed only once

    def read(name: str, default: Any) -> Any:
        return json.loads((source / name).read_bytes()) if (source / name).exists() else default

    config, reading = read("config.json", {}), read("sentence_bert_config.json", {})
    if config.get("model_type") != "bert" or config.get("position_embedding_type", "absolute") != "absolute":
        raise ValueError(f"its type is {config.get('model_type')}, or its positions are not absolute")
    steps = {module["type"].rpartition(".")[2] for module in read("modules.json", [])}
    if others := steps - {"Transformer", "Pooling", "Normalize"}:
        raise ValueError(f"it has a {min(others)} module")
    pooling = _pooling(read("1_Pooling/config.json", {}))
    prefix = partial(_prefix, read("config_sentence_transformers.json", {}))
    tokenizer = Tokenizer.from_buffer((source / "tokenizer.json").read_bytes()).to_str()

    with safe_open(source / _WEIGHTS, "numpy") as weights:
        stored_names = {name.removeprefix("bert."): name for name in weights.keys()}  # noqa: SIM118 (not a dict)
        save_bert(config, lambda name: weights.get_tensor(stored_names[name]).astype(np.float32, copy=False), target)
    (target / "tokenizer.json").write_text(tokenizer, encoding="utf-8")
    with (source / _WEIGHTS).open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return ModelCard(
        digest=digest,
        dimensions=config["hidden_size"],
        max_tokens=min(reading.get("max_seq_length") or 512, config["max_position_embeddings"]),
        pooling=pooling,
        lower_case=bool(reading.get("do_lower_case")),
        query_prefix=prefix("query"),
        passage_prefix=prefix("document", "passage", "corpus"),
    )


def _prefix(config: dict[str, Any], *names: str) -> str:
    """The first of these prompts that the model declares, as sentence-transformers chooses."""
    prompts = config.get("prompts") or {}
    return next(
        (str(prompts[name]).strip() for name in (*names, config.get("default_prompt_name")) if prompts.get(name)), ""
    )


def _pooling(config: dict[str, Any]) -> Literal["mean", "cls"]:
    flagged = [key.removeprefix("pooling_mode_") for key, on in config.items() if "pooling_mode_" in key and on]
    match config.get("pooling_mode") or flagged:
        case "mean" | ["mean_tokens"] | []:
            return "mean"
        case "cls" | ["cls_token"]:
            return "cls"
    raise ValueError("it pools by neither the mean nor the first token")
