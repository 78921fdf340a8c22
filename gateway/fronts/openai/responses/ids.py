"""Where a request or a response names what the provider keeps."""

from collections.abc import Iterator
from typing import Any

from gateway.fronts.openai.signed_ids import IdSigner

_HISTORY = ("conversation", "previous_response_id")
_REFERENCES = (*_HISTORY, "prompt_cache_options.comparison_response_id")


def history_id(document: dict[str, Any]) -> str:
    """The conversation that it belongs to, or else the response that it follows."""
    return next((str(holder[key]) for _, holder, key in _places(document, _HISTORY)), "")


def verify_references(request: dict[str, Any], signer: IdSigner) -> None:
    for path, holder, key in _places(request, _REFERENCES):
        holder[key] = signer.verify(holder[key], path)


def sign_ids(document: dict[str, Any], signer: IdSigner) -> None:
    """Of a response or a conversation."""
    for _, holder, key in _places(document, ("id", *_REFERENCES)):
        holder[key] = signer.sign(holder[key])


def _places(document: dict[str, Any], paths: tuple[str, ...]) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each path that is set, with the object and the key that hold its id, which may stand bare or as `{"id": …}`."""
    for path in paths:
        parent, _, key = path.rpartition(".")
        holder = document.get(parent) if parent else document
        if isinstance(holder, dict) and (value := holder.get(key)):
            yield (path, value, "id") if isinstance(value, dict) and "id" in value else (path, holder, key)
