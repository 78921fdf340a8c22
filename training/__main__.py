"""Trains the reader on the tagged lines, and writes its files: `make train`."""

import argparse
import gzip
import json
import random
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch.nn import functional

from language.reader.labels import HEADS
from language.reader.tagger import MODEL, WEIGHTS
from training import network
from training.conversion import save_bert
from training.examples import IGNORED, Example, example_of, load, varied
from training.validate import report
from training.vocabulary import pruned

_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ENGLISH_WORDS = "google-bert/bert-base-uncased"
"""Its vocabulary is a list of common words, which tells the English tokens from those of other languages."""
_BATCH_TOKENS = 800
_RATE, _HEADS_RATE, _WARM_UP = 2e-4, 1e-3, 0.05
_HEAD_WEIGHTS = {"predicate": 1.0, "begins": 0.3, "is_others": 0.5, "ending": 0.5, "trim_start": 0.2, "trim_end": 0.2}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--out", type=Path, default=MODEL)
    options = parser.parse_args()
    torch.manual_seed(0)
    chance, (lines, held_out) = random.Random(0), load()

    every_line = [line for each in lines.values() for line in each]
    texts = [line.message.text for line in every_line]
    words = filter(str.isalpha, Path(hf_hub_download(_ENGLISH_WORDS, "vocab.txt")).read_text("utf-8").split())
    tokenizer, rows = pruned(Path(hf_hub_download(_BASE, "tokenizer.json")), texts, filter(str.isascii, words))
    config = json.loads(Path(hf_hub_download(_BASE, "config.json")).read_bytes())
    config["vocab_size"] = len(rows)
    weights = network.initial(load_file(hf_hub_download(_BASE, "model.safetensors")), rows)

    epochs = []
    for _ in range(options.epochs):
        retyped = [line for each in lines.values() for line in varied(each, every_line, chance)]
        epochs.append(_batches([example_of(line, tokenizer) for line in retyped], chance))
    for _ in _train(weights, config, epochs):
        _save(weights, config, tokenizer, options.out)
        report(options.out, held_out)


def _batches(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    """Of like length, so that little is spent on padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: len(each.targets) * chance.uniform(0.95, 1.05)):
        if batches[-1] and (len(batches[-1]) + 1) * len(example.targets) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(example)
    return chance.sample(batches, len(batches))


def _train(weights: network.Weights, config: dict[str, Any], epochs: Sequence[list[list[Example]]]) -> Iterator[None]:
    """It pauses after each epoch."""
    tuned = {name: each for name, each in weights.items() if each.requires_grad}
    new = [name for name in tuned if name.startswith(("heads.", "embeddings.token_type"))]
    groups = [
        {"params": [tuned[name] for name in new], "lr": _HEADS_RATE},
        {"params": [each for name, each in tuned.items() if name not in new], "lr": _RATE},
    ]
    optimizer, steps = torch.optim.AdamW(groups, fused=True), sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps), (steps - step) / ((1 - _WARM_UP) * steps))
    )
    for number, batches in enumerate(epochs, 1):
        began, total = time.monotonic(), 0.0
        for batch in batches:
            loss = _loss(weights, config, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(tuned.values(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            total += loss.item()
        sys.stdout.write(f"epoch {number}: loss {total / len(batches):.3f}, {time.monotonic() - began:.0f} s\n")
        yield


def _loss(weights: network.Weights, config: dict[str, Any], batch: Sequence[Example]) -> Any:
    def padded(rows: Sequence[Sequence[Any]], filler: int) -> Any:
        return torch.nn.utils.rnn.pad_sequence([*map(torch.tensor, rows)], batch_first=True, padding_value=filler)

    ids, types = padded([each.encoded.ids for each in batch], -1), padded([each.encoded.types for each in batch], 0)
    scores = network.scores(weights, config, ids.clamp(min=0), types, ids >= 0).flatten(0, 1)
    targets = padded([each.targets for each in batch], IGNORED).flatten(0, 1)
    losses = (
        _HEAD_WEIGHTS[name] * functional.cross_entropy(head, target, ignore_index=IGNORED, reduction="sum")
        for name, head, target in zip(HEADS, scores.split([*HEADS.values()], 1), targets.T, strict=True)
    )
    return sum(losses) / _BATCH_TOKENS


def _save(weights: network.Weights, config: dict[str, Any], tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_bert(config, lambda name: network.coarse(name, weights[name].detach()).numpy().copy(), folder)
    (folder / WEIGHTS).write_bytes(gzip.compress((folder / "model.bin").read_bytes(), mtime=0))
    (folder / "model.bin").unlink()
    save_file({part: weights[f"heads.{part}"].detach() for part in ("weight", "bias")}, folder / "heads.safetensors")
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    main()
