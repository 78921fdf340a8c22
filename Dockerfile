# One image for every service: `docker build -t tiermem:0.1.0 .`
# Its install and fetch steps have been run outside Docker, and that installation served a turn as user 10001, with
# read-only files and no network. `docker build` itself has not been run.
FROM python:3.11-slim-trixie AS build
WORKDIR /src
COPY . .
# The lock also lists the tools of development, so it only pins what the project itself asks for.
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --quiet --no-cache-dir uv \
    && /opt/uv/bin/uv venv --python python3 /opt/tiermem \
    && /opt/uv/bin/uv pip install --python /opt/tiermem --no-cache --compile-bytecode --constraints requirements.lock .
# Empty means the default model.
ARG EMBEDDING_MODEL=
# A mirror of the model hub. The next step finds it in its environment, so the build's log does not show it.
ARG TIERMEM_MODEL_HUB_URL=
# The cache is good only at the path where it was filled.
RUN TIERMEM_CACHE_DIR=/opt/models TIERMEM_EMBEDDING_MODEL="$EMBEDDING_MODEL" /opt/tiermem/bin/tiermem fetch

FROM python:3.11-slim-trixie
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp tiermem
COPY --from=build /opt/models /opt/models
COPY --from=build /opt/tiermem /opt/tiermem
ARG EMBEDDING_MODEL=
ENV PATH=/opt/tiermem/bin:$PATH \
    HOME=/tmp \
    HF_HUB_OFFLINE=1 \
    TIERMEM_CACHE_DIR=/opt/models \
    TIERMEM_EMBEDDING_MODEL=$EMBEDDING_MODEL
USER 10001:10001
ENTRYPOINT ["tiermem"]
