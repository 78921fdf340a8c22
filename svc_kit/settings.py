"""Every setting, read from `TIERMEM_*` variables. docs/reference/settings.md is made from the descriptions here."""

from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from svc_kit.paths import default_cache_dir

PREFIX = "TIERMEM_"
LOCAL_EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Url = Annotated[str, Field(pattern=r"^https?://\S+$")]


class ModelSettings(NamedTuple):
    base_url: str | None
    api_key: SecretStr | None
    model: str
    extra_body: dict[str, Any]
    timeout: float


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        frozen=True,
        use_attribute_docstrings=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,  # a secret read from a file often ends in a line break
    )

    bootstrap_key: SecretStr | None = Field(None, min_length=16)
    """The first key, admin of tenant `default`. `tiermem up` makes one if it is unset; `serve fact` needs it."""
    address: str | None = None
    """The gateway's gRPC `host:port`, for commands. Default: the `tiermem up` that runs on the data folder."""
    api_key: SecretStr | None = None
    """The key that commands use. Default: the bootstrap key."""

    llm_base_url: Url | None = None
    """An OpenAI-compatible server, such as `http://localhost:11434/v1`. Default: OpenAI's."""
    llm_api_key: SecretStr | None = None
    """Its key, if it needs one."""
    llm_model: str | None = None
    """The chat model. Unset, everything but chat works."""
    llm_extra_body: dict[str, Any] = {}
    """JSON to add to each request to the chat model."""
    llm_timeout_seconds: Seconds = 60
    """How long a model may take to answer, or a stream to send its next piece."""

    extractor: Literal["rules", "llm"] | None = None
    """`rules` or `llm`, for the settled pass of extraction. Default: `llm` if a model is set."""
    extractor_llm_base_url: Url | None = None
    """The server for extraction. Default: the chat model's."""
    extractor_llm_api_key: SecretStr | None = None
    """Its key. The chat model's key is used only with the chat model's server."""
    extractor_llm_model: str | None = None
    """The model for extraction. Default: the chat model."""
    extractor_llm_extra_body: dict[str, Any] | None = None
    """JSON to add to each of its requests."""
    extractor_llm_context_tokens: int = Field(4096, ge=4096)
    """What that model can hold, prompt and answer together. Up to about 12,000, more means fewer calls."""
    extract_idle_minutes: float = Field(5, ge=0, le=10_000)
    """The settled pass reads a session once it has been idle this long. The quick pass does not wait."""
    extract_every_turns: int = Field(20, ge=1)
    """It reads a session that goes on after this many of the user's messages."""

    classifier: Literal["local", "llm"] = "local"
    """`local` or `llm`."""
    classifier_llm_base_url: Url | None = None
    """The server for the classifier. Default: the chat model's."""
    classifier_llm_api_key: SecretStr | None = None
    """Its key. The chat model's key is used only with the chat model's server."""
    classifier_llm_model: str | None = None
    """The model for the classifier. Default: the chat model."""
    classifier_llm_extra_body: dict[str, Any] | None = None
    """JSON to add to each of its requests."""
    classifier_llm_timeout_seconds: Seconds = 1.5
    """After this, `local` decides instead."""

    shop_understanding: Literal["rules", "llm"] | None = None
    """How a shopping request is read: `rules`, or `llm` with the chat model. Default: `llm` if that is set."""
    shop_llm_timeout_seconds: Seconds = 8
    """After this, `rules` reads it instead."""

    embedding_model: str = LOCAL_EMBEDDING_MODEL
    """A BERT-type sentence-transformers model, by hub name or folder; or the endpoint's model."""
    embedding_base_url: Url | None = None
    """An OpenAI-compatible server to embed with. Default: embed locally."""
    embedding_api_key: SecretStr | None = None
    """Its key, if it needs one."""
    embedding_query_prefix: str | None = Field(None, max_length=500)
    """Put before each query, with a space, such as `query:`. Default: what a local model's files declare."""
    embedding_passage_prefix: str | None = Field(None, max_length=500)
    """The same for each stored text, such as `passage:`. A change needs `tiermem reindex`."""
    embedding_wait_ms: int = Field(1500, ge=0, le=10_000)
    """The most that a turn waits for an endpoint's vector, on top of its timeout. Then it goes by keywords."""
    index_cache_mb: int = Field(512, ge=1)
    """About how much memory vector_svc gives to its active users' indexes."""

    recall_timeout_ms: int = Field(300, ge=1)
    """How long a turn waits for the session and long-term memory, which it reads side by side."""
    recall_wait_ms: int = Field(3000, ge=0)
    """How long a search may first wait in line, while vector_svc says that it is busy. Then the turn does without."""
    session_turns: int = Field(10, ge=1, le=200)
    """How many recent turns a prompt shows."""
    session_idle_seconds: Seconds = 3600
    """A session's recent turns go after this long without a message."""
    session_max_seconds: Seconds = 86400
    """They go this long after the session began, in any case."""

    postgres_url: SecretStr | None = None
    """A PostgreSQL to use, as `postgresql://user:password@host/database`, in place of the embedded one."""
    postgres_pooled: bool = False
    """True behind a pooler in transaction mode, such as PgBouncer. Statements are then planned at each use."""
    postgres_disk: Path | None = None
    """A folder on PostgreSQL's disk, if that is local. Writes are refused before it fills. `tiermem up` sets it."""
    redis_url: SecretStr | None = None
    """A Redis to use, as `redis://host:6379/0`."""
    redis_cluster: bool = False
    """True if that is a node of a Redis Cluster."""
    milvus_uri: str | None = None
    """A Milvus to use, as `http://host:19530`."""
    milvus_token: SecretStr | None = None
    """Its token, or `user:password`."""
    neo4j_uri: str | None = Field(None, pattern=r"^(bolt|neo4j)(\+s|\+ssc)?://\S+$")
    """A Neo4j to keep a graph in, as `neo4j://host:7687`. Set it for both fact_svc and extractor_svc."""
    neo4j_user: str = "neo4j"
    """Its user."""
    neo4j_password: SecretStr | None = None
    """Its password, if it needs one."""
    neo4j_database: str = "neo4j"
    """Its database."""
    cache_dir: Path = Field(default_factory=default_cache_dir)
    """Where programs and models are kept. Default: the user's cache, or `/var/cache/tiermem` for root."""
    conda_forge_url: Url | None = Field(None, repr=False)
    """A mirror of the conda-forge channel, from which `tiermem up` fetches PostgreSQL and Redis."""
    model_hub_url: Url | None = Field(None, repr=False)
    """A mirror of the Hugging Face hub, from which the embedding model is fetched. Default: `HF_ENDPOINT`."""

    fact_address: str = "127.0.0.1:8422"
    """Where to find fact_svc: `host:port`, or `ipv4:ip:port,ip:port`. `tiermem up` ignores this and the next five."""
    session_address: str = "127.0.0.1:8423"
    """The same for session_svc."""
    recall_address: str = "127.0.0.1:8424"
    """The same for recall_svc."""
    vector_address: str = "127.0.0.1:8425"
    """The same for vector_svc."""
    extractor_address: str = "127.0.0.1:8426"
    """The same for extractor_svc."""
    shop_address: str = "127.0.0.1:8427"
    """The same for shop_svc, which only the shopping routes need."""
    drain_seconds: float = Field(2, ge=0, le=600)
    """How long a stopping gateway goes on serving, while it says that it is not ready. 0 in `tiermem up`."""
    max_calls: int = Field(128, ge=1)
    """With this many calls in hand a gateway is full, and gives a 429 to a tenant or user who has their share."""
    max_long_calls: int = Field(1000, ge=1)
    """The same for calls that wait on a model, a flush or a stream's reader. They do not count among the others."""
    service_secret: SecretStr | None = Field(None, min_length=16)
    """What services show each other, the same for all. `serve` needs it, and `tiermem up` makes its own."""
    tls_cert_file: Path | None = None
    """A PEM certificate, which turns on TLS between services. `tiermem up` ignores this and the next three."""
    tls_key_file: Path | None = None
    """Its private key."""
    tls_ca_file: Path | None = None
    """The certificate of the authority that signed it."""
    tls_server_name: str | None = None
    """The name that every service's certificate holds. Default: the host in each address."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """`debug`, `info`, `warning` or `error`."""
    metrics_listen: str | None = Field(None, pattern=r"^(\S+:\d{1,5}|unix:.+)$")
    """The `host:port` on which to serve Prometheus metrics, at `/metrics`, with no credential. Default: off."""

    @model_validator(mode="after")
    def _check_models(self) -> Self:
        if self.extractor == "llm" and not self.extractor_model:
            raise ValueError(f"{PREFIX}EXTRACTOR is llm, but no model is set. Set {PREFIX}LLM_MODEL.")
        if self.classifier == "llm" and not self.classifier_model:
            raise ValueError(f"{PREFIX}CLASSIFIER is llm, but no model is set. Set {PREFIX}LLM_MODEL.")
        if self.shop_understanding == "llm" and not self.chat_model:
            raise ValueError(f"{PREFIX}SHOP_UNDERSTANDING is llm, but no model is set. Set {PREFIX}LLM_MODEL.")
        return self

    @property
    def embedder_wait_seconds(self) -> float:
        return self.embedding_wait_ms / 1000 if self.embedding_base_url else 0

    @property
    def chat_model(self) -> ModelSettings | None:
        return self._model(None, None, None, None, self.llm_timeout_seconds)

    @property
    def extractor_model(self) -> ModelSettings | None:
        if self.extractor == "rules":
            return None
        return self._model(
            self.extractor_llm_base_url,
            self.extractor_llm_api_key,
            self.extractor_llm_model,
            self.extractor_llm_extra_body,
            self.llm_timeout_seconds,
        )

    @property
    def classifier_model(self) -> ModelSettings | None:
        return self._model(
            self.classifier_llm_base_url,
            self.classifier_llm_api_key,
            self.classifier_llm_model,
            self.classifier_llm_extra_body,
            self.classifier_llm_timeout_seconds,
        )

    def _model(
        self, url: str | None, key: SecretStr | None, model: str | None, extra: dict[str, Any] | None, timeout: float
    ) -> ModelSettings | None:
        if url in (None, self.llm_base_url):  # one provider's key must never reach another
            url, key = self.llm_base_url, key or self.llm_api_key
            extra = self.llm_extra_body if extra is None and not model else extra
        name = model or self.llm_model
        return ModelSettings(url, key, name, extra or {}, timeout) if name else None


class SetupError(Exception):
    """A service can't start. One line for the operator: the cause and the cure."""


def require(secret: SecretStr | None, name: str, purpose: str) -> str:
    if secret is None:
        raise SetupError(f"{PREFIX}{name} is not set. Set it to {purpose}.")
    return secret.get_secret_value()
