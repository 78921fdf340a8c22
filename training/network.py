"""A BERT with the reader's heads, as plain functions over named weights."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch.nn import functional

from language.reader.labels import HEADS

Weights = dict[str, Any]

WORDS = "embeddings.word_embeddings.weight"
_TYPES = "embeddings.token_type_embeddings.weight"
_DROPOUT = 0.1
_WORD_STEPS, _LAYER_STEPS = 15, 31  # on either side of 0


def initial(base: Mapping[str, Any], rows: Sequence[int]) -> Weights:
    """The word table stays frozen, so that a word which no line has keeps its place among those that some do."""
    kept = ("embeddings.", "encoder.")
    weights = {name: each.clone() for name, each in base.items() if name.startswith(kept) and each.is_floating_point()}
    weights[WORDS], weights[_TYPES] = coarse(WORDS, weights[WORDS][rows]), weights[_TYPES][[0, 0, 0]]
    weights["heads.weight"] = 0.02 * torch.randn(sum(HEADS.values()), weights[WORDS].shape[1])
    weights["heads.bias"] = torch.zeros(sum(HEADS.values()))
    weights["heads.bias"][0] = math.log(200)  # most tokens are in no span
    return {name: each.requires_grad_(name != WORDS) for name, each in weights.items()}


def coarse(name: str, weight: Any) -> Any:
    """Rounded to fewer values than its 8 bits could hold, so that the file compresses well."""
    if weight.dim() != 2 or not (name == WORDS or name.startswith("encoder.")):
        return weight
    step = weight.abs().amax(1, keepdim=True) / (_WORD_STEPS if name == WORDS else _LAYER_STEPS)
    return (weight / step).round() * step


def scores(weights: Weights, config: Mapping[str, Any], ids: Any, types: Any, present: Any) -> Any:
    """With dropout, since only training calls it. `present` is false for padding."""

    def linear(x: Any, name: str) -> Any:
        return functional.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def norm(x: Any, name: str) -> Any:
        scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(x, x.shape[-1:], scale, shift, config["layer_norm_eps"])

    def dropout(x: Any) -> Any:
        return functional.dropout(x, _DROPOUT)

    positions = weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
    x = dropout(norm(weights[WORDS][ids] + functional.embedding(types, weights[_TYPES]) + positions, "embeddings"))
    for number in range(config["num_hidden_layers"]):
        at = f"encoder.layer.{number}"
        query, key, value = (
            linear(x, f"{at}.attention.self.{part}").unflatten(2, (config["num_attention_heads"], -1)).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        seen = functional.scaled_dot_product_attention(query, key, value, present[:, None, None, :])
        attended = linear(seen.transpose(1, 2).flatten(2), f"{at}.attention.output.dense")
        x = norm(x + dropout(attended), f"{at}.attention.output")
        fed = linear(functional.gelu(linear(x, f"{at}.intermediate.dense")), f"{at}.output.dense")
        x = norm(x + dropout(fed), f"{at}.output")
    return linear(x, "heads")
