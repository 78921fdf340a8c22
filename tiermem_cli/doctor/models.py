"""Checks each configured model with the kind of call that Tiermem makes to it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime

from extractor_svc.gate import judge
from extractor_svc.llm import LlmExtractor
from extractor_svc.proposals import Batch, Said
from recall_svc.llm import ask_model
from svc_kit.llm.client import ModelClient, ModelFailed
from svc_kit.llm.json_model import JsonModel
from svc_kit.memory.policy import with_defaults
from svc_kit.providers import HARMLESS_TEXT, is_outage
from svc_kit.settings import PREFIX, ModelSettings, Settings
from tiermem.v1.admin_service_pb2 import Policy
from tiermem_cli.doctor.checkup import Checkup, Finding
from vector_svc.embedding.calibration import Calibrator, calibration_of
from vector_svc.embedding.choice import embedder_for
from vector_svc.store import collection_name

_LANGUAGES = {"en": "English", "zh": "Chinese"}
_SAMPLE = Batch([Said(1, "user", "I live in Lyon, and I am allergic to sesame.", datetime(2025, 1, 1, tzinfo=UTC))])
_THRESHOLD = with_defaults(Policy()).confidence_threshold
_SAMPLE_FACTS = {("city", "lyon"), ("allergy", "sesame")}


async def check_embedder(checkup: Checkup, settings: Settings) -> str | None:
    """Gives the collection that its vectors belong in, if it works."""
    collection = None

    def check() -> Finding:
        nonlocal collection
        with closing(embedder_for(settings)) as embedder:
            dimensions = embedder.encode([HARMLESS_TEXT]).shape[1]
            began = time.monotonic()
            embedder.encode([HARMLESS_TEXT], "query")
            milliseconds = 1000 * (time.monotonic() - began)
            measures = Calibrator(embedder).measures()
            collection = collection_name(embedder.identity, dimensions)
        works = f"{settings.embedding_model} gives {dimensions} dimensions in {milliseconds:.0f} ms."
        if settings.embedding_base_url and milliseconds > settings.embedding_wait_ms:
            return Finding("fault", f"{works} A turn would not wait so long.", f"Raise {PREFIX}EMBEDDING_WAIT_MS.")
        if unread := " and ".join(_LANGUAGES[each] for each in calibration_of(measures).unread):
            cure = f"If your users write that, set {PREFIX}EMBEDDING_MODEL to a multilingual model."
            return Finding("warning", f"{works} It reads {unread} poorly.", cure)
        return Finding("ok", works)

    await checkup.check("Embedder", asyncio.to_thread(check))
    return collection


async def check_models(checkup: Checkup, settings: Settings) -> None:
    async def extract(client: ModelClient) -> Finding:
        found = await LlmExtractor(client, settings.extractor_llm_context_tokens).extract(_SAMPLE)
        passed = (each for each in found.proposals if judge(each, _SAMPLE, _THRESHOLD).outcome == "keep")
        kept = {(each.predicate, each.value.lower()) for each in passed}
        if kept >= _SAMPLE_FACTS:
            return Finding("ok", "It found both facts in a plain sentence.")
        cure = f"Set {PREFIX}EXTRACTOR_LLM_MODEL to a more capable model, or {PREFIX}EXTRACTOR to rules."
        return Finding("fault", f"It found {len(kept & _SAMPLE_FACTS)} of 2 facts in a plain sentence.", cure)

    async def classify(client: ModelClient) -> Finding:
        await ask_model(JsonModel(client), HARMLESS_TEXT)
        return Finding("ok", "It answers in time, in the shape that is asked for.")

    if model := settings.chat_model:
        await checkup.check("Chat model", _with_model(model, "", _chat))
    else:
        checkup.findings["Chat model"] = Finding("ok", "None is set. Everything but chat works without one.")
    if model := settings.extractor_model:
        own = settings.extractor_llm_model or settings.extractor_llm_base_url
        await checkup.check("Extractor's model", _with_model(model, "EXTRACTOR_" if own else "", extract))
    if settings.classifier == "llm" and (model := settings.classifier_model):
        own = settings.classifier_llm_model or settings.classifier_llm_base_url
        check = _with_model(model, "CLASSIFIER_" if own else "", classify, "CLASSIFIER_LLM_TIMEOUT_SECONDS")
        await checkup.check("Classifier's model", check)


async def _chat(client: ModelClient) -> Finding:
    await client.complete([{"role": "system", "content": "Reply with one word."}, {"role": "user", "content": "Hi"}])
    return Finding("ok", "It answers.")


async def _with_model(
    model: ModelSettings,
    owner: str,
    check: Callable[[ModelClient], Awaitable[Finding]],
    timeout_setting: str = "LLM_TIMEOUT_SECONDS",
) -> Finding:
    client, began = ModelClient(model), time.monotonic()
    try:
        finding = await check(client)
    except ModelFailed as failure:
        is_late = time.monotonic() - began >= model.timeout * 0.9
        cure = f"Raise {PREFIX}{timeout_setting}, or use a faster model."
        return Finding("fault", failure.message, cure if is_late else cure_for(failure, f"{PREFIX}{owner}LLM_"))
    finally:
        await client.close()
    return Finding(finding.state, f"{model.model}, {time.monotonic() - began:.1f} s. {finding.text}", finding.cure)


def cure_for(failure: ModelFailed, settings: str) -> str:
    """`settings` is what the names of this model's settings begin with."""
    if "enable_thinking" in failure.message:
        return f"""Set {settings}EXTRA_BODY to {{"enable_thinking": false}}."""
    match failure.status:
        case 401 | 403:
            return f"Set {settings}API_KEY to a key that this provider takes."
        case 402 | 429:
            return "Check the account's credit and rate limits with the provider."
        case 404 | 405:
            return f"Check {settings}MODEL, and {settings}BASE_URL, which most often ends in /v1."
        case int(status) if is_outage(status):
            return "The fault is the provider's. Try again later."
        case int():
            return f"Check {settings}MODEL and {settings}EXTRA_BODY against what the provider said."
    return f"Check {settings}BASE_URL and {settings}MODEL."
