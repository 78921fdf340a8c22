import asyncio
from datetime import UTC, datetime

import pytest

from extractor_svc.proposals import Batch, Said
from extractor_svc.rules import RulesExtractor

NOW = datetime(2025, 5, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def extractor(cache_dir):
    return RulesExtractor(cache_dir)


async def values(extractor, *messages):
    batch = Batch([Said(seq, role, text, NOW) for seq, (role, text) in enumerate(messages)])
    return [proposal.value for proposal in (await extractor.extract(batch)).proposals]


async def test_each_language_reads_its_own_sentences_and_messages_stay_in_order(extractor):
    found = await values(extractor, ("user", "我住在大连。"), ("user", "I love figs. 我对虾过敏。"))
    assert found == ["大连", "figs", "虾"]


async def test_the_assistants_words_propose_nothing(extractor):
    assert await values(extractor, ("assistant", "I live in Hull. 我住在大连。")) == []


async def test_extractions_side_by_side_keep_their_own_results(extractor):
    ages = [str(age) for age in range(20, 44)]
    found = await asyncio.gather(*(values(extractor, ("user", f"I am {age} years old.")) for age in ages))
    assert found == [[age] for age in ages]


async def test_text_that_cannot_hold_a_fact_needs_no_parser(tmp_path):
    assert await values(RulesExtractor(tmp_path), ("user", "Thanks! How do I boil an egg?")) == []
    assert not any(tmp_path.iterdir())
