"""The embedder that the settings name. Each kind's libraries are slow to import, so only the one in use is."""

import os

from svc_kit.settings import LOCAL_EMBEDDING_MODEL, Settings
from vector_svc.embedding import Embedder, Prefixes
from vector_svc.embedding.calibration import AS_THEY_ARE
from vector_svc.embedding.lanes import Lanes

_MOST_CORES = 4  # a container sees all of its host's; past this, add replicas


def lanes_for(settings: Settings) -> Lanes:
    embedder = embedder_for(settings)
    if settings.embedding_base_url:
        return Lanes(embedder, for_queries=32, for_bulk=4)
    is_reference = settings.embedding_model == LOCAL_EMBEDDING_MODEL and not any(_prefixes(settings))
    return Lanes(embedder, for_queries=_cores(), for_bulk=_cores(), calibration=AS_THEY_ARE if is_reference else None)


def embedder_for(settings: Settings) -> Embedder:
    model, prefixes = settings.embedding_model, _prefixes(settings)
    if settings.embedding_base_url:
        from vector_svc.embedding.remote import RemoteEmbedder

        key = settings.embedding_api_key.get_secret_value() if settings.embedding_api_key else None
        return RemoteEmbedder(model, settings.embedding_base_url, key, prefixes)

    from vector_svc.embedding.local import LocalEmbedder

    return LocalEmbedder(
        model, settings.cache_dir, prefixes, hub_url=settings.model_hub_url, has_second_core=_cores() > 1
    )


def _prefixes(settings: Settings) -> Prefixes:
    return Prefixes(settings.embedding_query_prefix or "", settings.embedding_passage_prefix or "")


def _cores() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, _MOST_CORES)
