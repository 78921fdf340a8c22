"""A model this small shows that the protocol works and that bad output does no harm. It says nothing of quality."""

from datetime import UTC, datetime

import openai
import pytest

from extractor_svc.gate import judge
from extractor_svc.llm import LlmExtractor
from extractor_svc.llm.sizes import Sizes
from extractor_svc.proposals import Batch, Said
from language.text import fold
from svc_kit.llm.client import ModelClient
from svc_kit.settings import ModelSettings
from tests import small_model

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)
SAID, REPLY = "I live in Tartu and I am allergic to walnuts.", "You must love skiing. I live in Nepal."


pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def base_url(cache_dir, tmp_path_factory):
    with small_model.serving(cache_dir, tmp_path_factory.mktemp("llama") / "log") as url:
        yield url


def test_real_server_takes_the_prompt_and_its_replies_are_stored(base_url, cluster, user):
    user.post("/facts", predicate="city", value="Tartu")
    question = "Which city do I live in?"
    settings = {
        "llm_base_url": base_url,
        "llm_extra_body": {"temperature": 0, "max_tokens": 24},
        "llm_timeout_seconds": 300,
    }
    with cluster.another_gateway(**settings) as url:
        client = openai.OpenAI(base_url=f"{url}/v1", api_key=user.key, http_client=cluster.http)
        (model,) = client.models.list()
        asking = {"model": model.id, "messages": [{"role": "user", "content": question}], "user": user.name}
        without_memory = client.chat.completions.create(**asking, extra_headers={"X-Memory": "off"})
        whole = client.chat.completions.create(**asking)
        chunks = list(client.chat.completions.create(**asking, stream=True, stream_options={"include_usage": True}))
        with pytest.raises(openai.BadRequestError, match="context size"):
            client.chat.completions.create(model=model.id, messages=[{"role": "user", "content": "word " * 5000}])
        chat = cluster.http.post(
            f"{url}{user.prefix}/chat/stream",
            json={"session_id": "s1", "message": "What is the capital of France?"},
            headers={"Authorization": f"Bearer {user.key}"},
        )

    pieces = [choice.delta.content for chunk in chunks for choice in chunk.choices if choice.delta.content]
    assert whole.usage.prompt_tokens > without_memory.usage.prompt_tokens
    assert len(pieces) > 1
    assert chunks[-1].usage.completion_tokens >= len(pieces)
    replies = whole.choices[0].message.content.strip(), "".join(pieces).strip()
    assert user.stored("default") == [question, replies[0], question, replies[1]]
    assert "Paris" in chat.text


async def test_nothing_that_a_real_model_invents_passes_the_gate(base_url, monkeypatch):
    within = Sizes.within
    monkeypatch.setattr(Sizes, "within", lambda *given: within(*given)._replace(entries=1))  # it writes slowly
    client = ModelClient(ModelSettings(base_url, None, "small", {"temperature": 0, "max_tokens": 400}, 300))
    batch = Batch([Said(1, "user", SAID, NOON), Said(2, "assistant", REPLY, NOON)])
    try:
        found = await LlmExtractor(client, 4096).extract(batch)
    finally:
        await client.close()
    assert found.proposals, "the model proposed nothing, so the gate was not tried"
    for proposal in found.proposals:
        if judge(proposal, batch, 0.7).outcome != "discard":
            assert proposal.seq == 1
            assert fold(proposal.quote) in fold(SAID)
            assert fold(proposal.value) in fold(SAID)
            assert proposal.subject == "me" or fold(proposal.subject) in fold(SAID)
