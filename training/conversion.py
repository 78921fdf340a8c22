"""Writes a trained encoder in the form that the reader loads."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec


def save_bert(config: dict[str, Any], tensor: Callable[[str], Any], target: Path) -> None:
    """As CTranslate2 runs it, with 8-bit weights. `tensor` gives a weight by its name in Hugging Face's BERT."""
    activation = common_spec.Activation
    activations = {"gelu": activation.GELU, "gelu_new": activation.GELUTanh, "relu": activation.RELU}
    if config["hidden_act"] not in activations:
        raise ValueError(f"its activation is {config['hidden_act']}")
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=activations[config["hidden_act"]],
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )

    def fill_linear(linear: Any, *names: str) -> None:
        linear.weight = np.concatenate([tensor(f"{name}.weight") for name in names])
        linear.bias = np.concatenate([tensor(f"{name}.bias") for name in names])

    def fill_norm(norm: Any, name: str) -> None:
        norm.gamma, norm.beta = tensor(f"{name}.LayerNorm.weight"), tensor(f"{name}.LayerNorm.bias")

    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = tensor("embeddings.word_embeddings.weight")
    encoder.embeddings[1].weight = tensor("embeddings.token_type_embeddings.weight")
    encoder.position_encodings.encodings = tensor("embeddings.position_embeddings.weight")
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        fill_linear(attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        fill_linear(attention.linear[1], f"{at}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{at}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{at}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{at}.output")

    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The model is given token ids, so its vocabulary needs only the right size.
    spec.register_vocabulary([str(number) for number in range(config["vocab_size"])])
    spec.config.unk_token = "0"
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
