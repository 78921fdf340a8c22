"""Runs in mem0's environment: answers each line of JSON with one, and times mem0's calls in its own process."""

import json
import sys
import time
from typing import Any

import spacy
from mem0 import Memory  # type: ignore[import-not-found]


def main(postgres_url: str, model: str) -> None:
    replies, sys.stdout = sys.stdout, sys.stderr  # libraries print
    spacy.load("en_core_web_sm")  # without it, mem0 goes on with a simpler search and says little
    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": model}},
            "vector_store": {
                "provider": "pgvector",
                "config": {"connection_string": postgres_url, "embedding_model_dims": 384},
            },
            "llm": {"provider": "openai", "config": {"api_key": "never-called"}},
        }
    )
    message_ids: dict[str, str] = {}
    for line in sys.stdin:
        order: dict[str, Any] = json.loads(line)
        began, found = time.perf_counter(), []
        if "query" in order:
            hits = memory.search(order["query"], top_k=order["limit"], filters={"user_id": order["user"]})["results"]
            found = [message_ids[hit["id"]] for hit in hits]
        else:
            added = memory.add(order["messages"], user_id=order["user"], infer=False)["results"]
            message_ids.update(zip((row["id"] for row in added), order["ids"], strict=True))
        replies.write(json.dumps({"seconds": time.perf_counter() - began, "found": found}) + "\n")
        replies.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
