import pytest
from pydantic import SecretStr, ValidationError

from svc_kit.settings import Settings, SetupError, require

CHAT = {
    "llm_base_url": "http://chat.test/v1",
    "llm_api_key": "chat-key",
    "llm_model": "big",
    "llm_extra_body": {"top_k": 1},
}


def test_variables_are_read_by_prefix_and_an_empty_one_is_unset(monkeypatch):
    monkeypatch.setenv("TIERMEM_SESSION_TURNS", "3")
    monkeypatch.setenv("TIERMEM_LLM_EXTRA_BODY", '{"top_k": 1}')
    monkeypatch.setenv("TIERMEM_LLM_BASE_URL", "")
    settings = Settings()
    assert (settings.session_turns, settings.llm_extra_body, settings.llm_base_url) == (3, {"top_k": 1}, None)


def test_line_break_that_a_secret_file_leaves_on_a_key_is_dropped(monkeypatch):
    monkeypatch.setenv("TIERMEM_BOOTSTRAP_KEY", "sixteen-letters-long\n")
    assert Settings().bootstrap_key.get_secret_value() == "sixteen-letters-long"


def test_with_no_model_name_no_job_has_a_model():
    settings = Settings(llm_base_url="http://chat.test/v1")
    assert (settings.chat_model, settings.extractor_model, settings.classifier_model) == (None, None, None)


@pytest.mark.parametrize("job", ["extractor", "classifier"])
@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({}, ("http://chat.test/v1", "chat-key", "big", {"top_k": 1})),
        ({"model": "small"}, ("http://chat.test/v1", "chat-key", "small", {})),
        ({"api_key": "own", "extra_body": {}}, ("http://chat.test/v1", "own", "big", {})),
        ({"base_url": "http://chat.test/v1"}, ("http://chat.test/v1", "chat-key", "big", {"top_k": 1})),
        ({"base_url": "http://other.test/v1"}, ("http://other.test/v1", None, "big", {})),
    ],
)
def test_job_falls_back_on_the_chat_model_whose_key_stays_with_its_server(job, own, expected):
    settings = Settings(**CHAT, **{f"{job}_llm_{name}": value for name, value in own.items()})
    model = getattr(settings, f"{job}_model")
    key = model.api_key and model.api_key.get_secret_value()
    assert (model.base_url, key, model.model, model.extra_body) == expected


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"extractor": "llm"}, "Set TIERMEM_LLM_MODEL"),
        ({"classifier": "llm"}, "Set TIERMEM_LLM_MODEL"),
        ({"bootstrap_key": "hunter2"}, "bootstrap_key"),
        ({"llm_base_url": "hunter2:8080"}, "llm_base_url"),
        ({"llm_timeout_seconds": "inf"}, "llm_timeout_seconds"),
        ({"extract_idle_minutes": "nan"}, "extract_idle_minutes"),
        ({"session_turns": 0}, "session_turns"),
    ],
)
def test_bad_setting_is_named_and_its_value_is_not_shown(fields, named):
    with pytest.raises(ValidationError, match=named) as caught:
        Settings(**fields, llm_api_key="hunter2")
    assert "hunter2" not in str(caught.value)


def test_secrets_do_not_show_in_print():
    settings = Settings(**CHAT, postgres_url="postgresql://u:chat-key@db/x")
    assert "chat-key" not in f"{settings!r} {settings.chat_model!r}"


def test_required_setting_says_what_to_set():
    assert require(SecretStr("redis://cache"), "REDIS_URL", "a Redis") == "redis://cache"
    with pytest.raises(SetupError, match=r"^TIERMEM_REDIS_URL is not set\. Set it to a Redis\.$"):
        require(None, "REDIS_URL", "a Redis")
