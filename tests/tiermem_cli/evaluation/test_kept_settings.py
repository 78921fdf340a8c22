import pytest

from tiermem_cli.evaluation.kept_settings import FOR_EXTRACTION, FOR_RECALL


@pytest.mark.parametrize(
    ("name", "for_recall", "for_extraction"),
    [
        ("embedding_query_prefix", True, True),
        ("embedding_wait_ms", True, True),
        ("extractor", False, True),
        ("extractor_llm_context_tokens", False, True),
        ("llm_api_key", False, True),
        ("extractor_address", False, False),
        ("classifier", False, False),
        ("postgres_url", False, False),
    ],
)
def test_only_extraction_keeps_a_model_and_neither_keeps_a_store(name, for_recall, for_extraction):
    assert (name in FOR_RECALL, name in FOR_EXTRACTION) == (for_recall, for_extraction)
