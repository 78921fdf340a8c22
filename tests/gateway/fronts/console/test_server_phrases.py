"""Each fixed phrase and reason of the server's has its Chinese in the console."""

import ast
from pathlib import Path

import gateway
from tests.gateway.fronts.console.test_texts import table
from tiermem.v1.errors_pb2 import ErrorReason

ROOT = Path(gateway.__file__).parents[1]
SERVICES = ("extractor_svc", "fact_svc", "gateway", "recall_svc", "shop_svc", "vector_svc")
GIVE_PHRASES = {"set_reason": slice(None), "Needs": slice(1, 2), "Verdict": slice(1, 2)}
HOLD_PHRASES = ("reason", "_WHY", "_REASONS", "_FOR_THE_USER", "grounds")


def texts_in(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Tuple | ast.Dict | ast.IfExp):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


def places_of_phrases(node):
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in GIVE_PHRASES:
            return node.args[GIVE_PHRASES[name]]
        case ast.Call(func=ast.Name(id="Discarded" | "Hit" | "Recall")):
            return [each.value for each in node.keywords if each.arg == "reason"]
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return [node.value] * (ast.unparse(target).rpartition(".")[2].strip(")") in HOLD_PHRASES)
        case ast.FunctionDef(name="_malformed" | "_unfounded"):
            return [each.value for each in ast.walk(node) if isinstance(each, ast.Return)]
    return []


def test_every_phrase_that_the_server_gives_as_a_reason_has_its_chinese():
    trees = (ast.parse(file.read_text("utf-8")) for service in SERVICES for file in (ROOT / service).rglob("*.py"))
    places = (place for tree in trees for node in ast.walk(tree) for place in places_of_phrases(node))
    phrases = {text for place in places for text in texts_in(place) if text}
    assert {"small talk", "shares words", "no value", "It was deleted."} <= phrases
    assert phrases - table("chinese-reasons.js").keys() == set()


def test_every_reason_of_an_error_has_its_chinese():
    reasons = {ErrorReason.Name(number).removeprefix("ERROR_REASON_") for number in ErrorReason.values() if number}
    assert reasons - table("chinese-errors.js").keys() == set()
