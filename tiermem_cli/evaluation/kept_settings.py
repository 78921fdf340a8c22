"""Which of the user's settings each evaluation keeps. They are chosen by prefix, so that a new one is kept too."""

from svc_kit.settings import Settings


def _named(*prefixes: str) -> tuple[str, ...]:
    return tuple(name for name in Settings.model_fields if name.startswith(prefixes))


FOR_RECALL = (*_named("embedding_"), "index_cache_mb")
FOR_EXTRACTION = (*FOR_RECALL, "extractor", *_named("extractor_llm_", "llm_"))
