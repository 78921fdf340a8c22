"""Writes a BERT's layers as an ONNX graph with 8-bit weights, and its word table as arrays beside that."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from vector_svc.embedding import Vectors

_FUSED = "com.microsoft"  # ONNX Runtime's own operators
_ACTIVATIONS = {"gelu": ("Gelu", _FUSED), "gelu_new": ("FastGelu", _FUSED), "relu": ("Relu", "")}
# Without VNNI, a CPU adds two products in 16 bits. With all 8 bits of a weight that overflows, and cosines fall to 0.8.
_LARGEST_WEIGHT = 63
_IR_VERSION, _OPSET = 9, 17


def save_bert(config: dict[str, Any], tensor: Callable[[str], Vectors], target: Path) -> None:
    """`tensor` gives a weight by its name in Hugging Face's BERT."""
    if config["hidden_act"] not in _ACTIVATIONS:
        raise ValueError(f"its activation is {config['hidden_act']}")
    graph = _Graph(tensor, config["layer_norm_eps"])
    states = graph.norm("embeddings", "tokens")
    for number in range(config["num_hidden_layers"]):
        at = f"encoder.layer.{number}"
        asked = [graph.linear(f"{at}.attention.self.{part}", states) for part in ("query", "key", "value")]
        heard = graph.node("MultiHeadAttention", _FUSED, asked, num_heads=config["num_attention_heads"])
        states = graph.norm(f"{at}.attention.output", graph.linear(f"{at}.attention.output.dense", heard), states)
        wide = graph.node(*_ACTIVATIONS[config["hidden_act"]], [graph.linear(f"{at}.intermediate.dense", states)])
        states = graph.norm(f"{at}.output", graph.linear(f"{at}.output.dense", wide), states)
    onnx.save(graph.model("tokens", states, config["hidden_size"]), target / "layers.onnx")

    words, scales = _rounded(tensor("embeddings.word_embeddings.weight"), 127)
    places = tensor("embeddings.position_embeddings.weight") + tensor("embeddings.token_type_embeddings.weight")[0]
    for name, array in {"words": words, "scales": scales, "places": places}.items():
        np.save(target / f"{name}.npy", array)


class _Graph:
    """Its methods take the names of their inputs, and give that of their output."""

    def __init__(self, tensor: Callable[[str], Vectors], epsilon: float) -> None:
        self._tensor = tensor
        self._epsilon = float(epsilon)
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def node(self, operator: str, domain: str, inputs: list[str], **attributes: Any) -> str:
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def linear(self, name: str, states: str) -> str:
        weights, scales = _rounded(self._tensor(f"{name}.weight"), _LARGEST_WEIGHT)
        bias = self._constant(self._tensor(f"{name}.bias"))
        return self.node(
            "DynamicQuantizeMatMul", _FUSED, [states, self._constant(weights.T), self._constant(scales), "", bias]
        )

    def norm(self, name: str, *summed: str) -> str:
        inputs = [*summed, *(self._constant(self._tensor(f"{name}.LayerNorm.{part}")) for part in ("weight", "bias"))]
        operator = ("SkipLayerNormalization", _FUSED) if len(summed) > 1 else ("LayerNormalization", "")
        return self.node(*operator, inputs, epsilon=self._epsilon)

    def model(self, first: str, last: str, width: int) -> onnx.ModelProto:
        ends = [[helper.make_tensor_value_info(end, onnx.TensorProto.FLOAT, [1, "n", width])] for end in (first, last)]
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)]
        graph = helper.make_graph(self._nodes, "bert", ends[0], ends[1], self._constants)
        return helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=opsets)

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name


def _rounded(rows: Vectors, largest: int) -> tuple[NDArray[np.int8], Vectors]:
    """Whole numbers, and for each row the factor that restores it."""
    scales = np.maximum(np.maximum(rows.max(axis=1), -rows.min(axis=1)), 1e-12) / largest
    scaled = rows / scales[:, None]
    return scaled.round(out=scaled).astype(np.int8), scales
