"""A model this small shows that the protocol works and that bad output does no harm. It says nothing of quality."""

from datetime import UTC, datetime

import pytest

from extractor_svc.gate import judge
from extractor_svc.llm import LlmExtractor
from extractor_svc.proposals import Batch, Said
from svc_kit.language import fold
from svc_kit.model_client import ModelClient
from svc_kit.settings import ModelSettings
from tests import small_model

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)
SAID, REPLY = "I live in Tartu and I am allergic to walnuts.", "You must love skiing. I live in Nepal."


@pytest.mark.slow
async def test_a_real_model_chats_and_nothing_that_it_invents_passes_the_gate(cache_dir, tmp_path):
    with small_model.serving(cache_dir, tmp_path / "llama.log") as base_url:
        client = ModelClient(ModelSettings(base_url, None, "small", {"temperature": 0, "max_tokens": 400}, 300))
        try:
            question = [{"role": "user", "content": "What is the capital of France?"}]
            assert "Paris" in (await client.complete(question)).text
            pieces = [piece async for piece in client.stream(question)]
            assert len(pieces) > 1
            assert "Paris" in "".join(pieces)

            batch = Batch([Said(1, "user", SAID, NOON), Said(2, "assistant", REPLY, NOON)])
            found = await LlmExtractor(client, facts_per_answer=1).extract(batch)
            assert found.proposals, "the model proposed nothing, so the gate was not tried"
            for proposal in found.proposals:
                if judge(proposal, batch, 0.7).outcome != "discard":
                    assert proposal.seq == 1
                    assert fold(proposal.quote) in fold(SAID)
                    assert fold(proposal.value) in fold(SAID)
                    assert proposal.subject == "me" or fold(proposal.subject) in fold(SAID)
        finally:
            await client.close()
