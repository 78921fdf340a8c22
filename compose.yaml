# Every service and store in a container of its own. docs/guides/kubernetes.md says how to start it.
name: tiermem

x-settings: &settings
  TIERMEM_SERVICE_SECRET: ${TIERMEM_SERVICE_SECRET:?set it to a long random text}
  TIERMEM_FACT_ADDRESS: dns:///fact:8421
  TIERMEM_SESSION_ADDRESS: dns:///session:8421
  TIERMEM_RECALL_ADDRESS: dns:///recall:8421
  TIERMEM_VECTOR_ADDRESS: dns:///vector:8421
  TIERMEM_EXTRACTOR_ADDRESS: dns:///extractor:8421
  TIERMEM_SHOP_ADDRESS: dns:///shop:8421

x-model: &model
  TIERMEM_LLM_BASE_URL: ${TIERMEM_LLM_BASE_URL:-}
  TIERMEM_LLM_API_KEY: ${TIERMEM_LLM_API_KEY:-}
  TIERMEM_LLM_MODEL: ${TIERMEM_LLM_MODEL:-}
  TIERMEM_LLM_EXTRA_BODY: ${TIERMEM_LLM_EXTRA_BODY:-}
  TIERMEM_LLM_TIMEOUT_SECONDS: ${TIERMEM_LLM_TIMEOUT_SECONDS:-}
  TIERMEM_SHOP_UNDERSTANDING: ${TIERMEM_SHOP_UNDERSTANDING:-}
  TIERMEM_SHOP_LLM_TIMEOUT_SECONDS: ${TIERMEM_SHOP_LLM_TIMEOUT_SECONDS:-}

# The gateway waits for the classifier, and so must know of its model, but needs no key to it.
x-classifier: &classifier
  TIERMEM_CLASSIFIER: ${TIERMEM_CLASSIFIER:-}
  TIERMEM_CLASSIFIER_LLM_BASE_URL: ${TIERMEM_CLASSIFIER_LLM_BASE_URL:-}
  TIERMEM_CLASSIFIER_LLM_MODEL: ${TIERMEM_CLASSIFIER_LLM_MODEL:-}
  TIERMEM_CLASSIFIER_LLM_EXTRA_BODY: ${TIERMEM_CLASSIFIER_LLM_EXTRA_BODY:-}
  TIERMEM_CLASSIFIER_LLM_TIMEOUT_SECONDS: ${TIERMEM_CLASSIFIER_LLM_TIMEOUT_SECONDS:-}

# The gateway and shop wait longer for a hosted embedder, and so must know of it, but need no key to it.
x-embedder: &embedder
  TIERMEM_EMBEDDING_BASE_URL: ${TIERMEM_EMBEDDING_BASE_URL:-}
  TIERMEM_EMBEDDING_WAIT_MS: ${TIERMEM_EMBEDDING_WAIT_MS:-}

# A request to forget waits for the extractor's model if there is one, so the gateway must know of it too.
x-extractor: &extractor
  TIERMEM_EXTRACTOR: ${TIERMEM_EXTRACTOR:-}
  TIERMEM_EXTRACTOR_LLM_MODEL: ${TIERMEM_EXTRACTOR_LLM_MODEL:-}

x-hub: &hub
  TIERMEM_MODEL_HUB_URL: ${TIERMEM_MODEL_HUB_URL:-}

x-database: &database
  TIERMEM_POSTGRES_URL: postgresql://tiermem:${POSTGRES_PASSWORD:?set it to random letters and digits}@postgres/tiermem

x-service: &service
  build: {context: ., args: *hub}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  gateway:
    <<: *service
    command: [serve, gateway, --listen, "0.0.0.0:8421", --http-listen, "0.0.0.0:8420"]
    environment:
      <<: [*settings, *model, *classifier, *embedder, *extractor]
    ports: ["127.0.0.1:8420:8420", "127.0.0.1:8421:8421"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/readyz')"]
      interval: 10s
      start_period: 3m

  fact:
    <<: *service
    command: [serve, fact, --listen, "0.0.0.0:8421"]
    environment:
      <<: [*settings, *database]
      TIERMEM_BOOTSTRAP_KEY: ${TIERMEM_BOOTSTRAP_KEY:?set it to a long random text, which becomes the first key}
    depends_on:
      postgres: {condition: service_healthy}

  session:
    <<: *service
    command: [serve, session, --listen, "0.0.0.0:8421"]
    environment:
      <<: *settings
      TIERMEM_REDIS_URL: redis://redis:6379/0

  recall:
    <<: *service
    command: [serve, recall, --listen, "0.0.0.0:8421"]
    environment:
      <<: [*settings, *model, *classifier]
      TIERMEM_CLASSIFIER_LLM_API_KEY: ${TIERMEM_CLASSIFIER_LLM_API_KEY:-}

  vector:
    <<: *service
    command: [serve, vector, --listen, "0.0.0.0:8421"]
    environment:
      <<: [*settings, *embedder, *hub]
      TIERMEM_MILVUS_URI: http://milvus:19530
      TIERMEM_EMBEDDING_MODEL: ${TIERMEM_EMBEDDING_MODEL:-}
      TIERMEM_EMBEDDING_API_KEY: ${TIERMEM_EMBEDDING_API_KEY:-}
      TIERMEM_EMBEDDING_QUERY_PREFIX: ${TIERMEM_EMBEDDING_QUERY_PREFIX:-}
      TIERMEM_EMBEDDING_PASSAGE_PREFIX: ${TIERMEM_EMBEDDING_PASSAGE_PREFIX:-}

  extractor:
    <<: *service
    command: [serve, extractor, --listen, "0.0.0.0:8421"]
    environment:
      <<: [*settings, *model, *extractor]
      TIERMEM_EXTRACTOR_LLM_BASE_URL: ${TIERMEM_EXTRACTOR_LLM_BASE_URL:-}
      TIERMEM_EXTRACTOR_LLM_API_KEY: ${TIERMEM_EXTRACTOR_LLM_API_KEY:-}
      TIERMEM_EXTRACTOR_LLM_EXTRA_BODY: ${TIERMEM_EXTRACTOR_LLM_EXTRA_BODY:-}
      TIERMEM_EXTRACTOR_LLM_CONTEXT_TOKENS: ${TIERMEM_EXTRACTOR_LLM_CONTEXT_TOKENS:-}

  shop:
    <<: *service
    command: [serve, shop, --listen, "0.0.0.0:8421"]
    environment:
      <<: [*settings, *model, *embedder, *database]
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: tiermem
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tiermem]
      interval: 5s
      start_period: 1m

  # It holds text as it was typed, so it gets no disk, and quotes nothing in its log.
  redis:
    image: redis:8
    restart: unless-stopped
    command: [
      redis-server, --protected-mode, "no",
      --save, "", --appendonly, "no", --crash-log-enabled, "no", --hide-user-data-from-log, "yes",
    ]
    tmpfs: [/data]

  milvus:
    image: milvusdb/milvus:v3.0.5
    restart: unless-stopped
    command: [milvus, run, standalone]
    environment:
      DEPLOY_MODE: STANDALONE
      ETCD_USE_EMBED: "true"
      ETCD_DATA_DIR: /var/lib/milvus/etcd
      ETCD_CONFIG_PATH: /etc/milvus-etcd/etcd.yaml
      COMMON_STORAGETYPE: local
    configs: [{source: milvus-etcd, target: /etc/milvus-etcd/etcd.yaml}]
    volumes: ["milvus:/var/lib/milvus"]
    depends_on:
      milvus-volume: {condition: service_completed_successfully}

  # A new volume may belong to root, and Milvus runs as a user of its own.
  milvus-volume:
    image: milvusdb/milvus:v3.0.5
    user: "0:0"
    network_mode: none
    entrypoint: [chown, "milvus:milvus", /var/lib/milvus]
    volumes: ["milvus:/var/lib/milvus"]

configs:
  # Without it, the etcd inside Milvus keeps every old revision until it is full, and then refuses writes.
  milvus-etcd:
    content: |
      auto-compaction-mode: revision
      auto-compaction-retention: "1000"
      quota-backend-bytes: 4294967296

volumes:
  postgres:
  milvus:
