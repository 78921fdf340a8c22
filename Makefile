BIN := .venv/bin
UV := $(or $(shell command -v uv),.uv/bin/uv)
# The machine's Node if it is 20 or later, and otherwise conda-forge's.
NPM := $(or $(shell node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null && command -v npm),.node/bin/npm)
export PATH := $(CURDIR)/.node/bin:$(PATH)
TS := clients/typescript
TS_TOOLS := $(TS)/node_modules/.package-lock.json
DIST ?= dist
TESTS ?= tests
# Each worker starts stores of its own.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: install demo up test test-all lint format generate lock dist dist-typescript bench train

install: .venv/.installed

.uv/bin/uv:
	python3 -m venv .uv
	.uv/bin/pip install --quiet uv

# Compiling bytecode here takes seconds off every start.
.venv/.installed: pyproject.toml requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing .venv
	$(UV) pip install --python .venv --exact --compile-bytecode --requirements requirements.lock --editable .
	touch $@

.node/bin/npm: | .venv/.installed
	$(BIN)/python -c 'import pathlib; from svc_kit import conda_forge, paths; \
		link = pathlib.Path(".node"); link.unlink(missing_ok=True); \
		link.symlink_to(conda_forge.install(paths.default_cache_dir(), "node", ["nodejs 22.*"]))'

$(TS_TOOLS): $(TS)/package-lock.json | $(NPM)
	$(NPM) --prefix $(TS) ci --ignore-scripts --loglevel error

demo: install
	$(BIN)/tiermem demo

up: install
	$(BIN)/tiermem up

test: install $(TS_TOOLS)
	$(PYTEST) -m "not slow" $(TESTS)

test-all: install $(TS_TOOLS)
	UV=$(abspath $(UV)) $(PYTEST) $(TESTS)

# OPTIONS="--conversations 2 --scale 0.1" makes a short run.
bench: install
	$(BIN)/python -m bench.speed $(or $(DATA),$(error Set DATA to the folder that holds retrieval/locomo.jsonl)) $(OPTIONS)

# torch is large, and only this needs it. On Linux, PyPI's build brings CUDA: TORCH may name another build's wheel.
train: | $(UV)
	$(UV) venv --quiet --allow-existing .venv-train
	$(UV) pip install --quiet --python .venv-train --constraints requirements.lock --editable . $(or $(TORCH),torch)
	.venv-train/bin/python -m training $(OPTIONS)

lint: install $(TS_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m scripts.generate --check
	$(NPM) --prefix $(TS) run --silent lint

format: install $(TS_TOOLS)
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format
	$(NPM) --prefix $(TS) run --silent format

generate: install $(TS_TOOLS)
	$(BIN)/python -m scripts.generate
	$(NPM) --prefix $(TS) run --silent generate

lock: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" \
		--group dev pyproject.toml --output-file requirements.lock

dist: dist-typescript | $(UV)
	$(UV) build --wheel --out-dir $(DIST)
	$(UV) build --wheel --out-dir $(DIST) client

dist-typescript: $(TS_TOOLS)
	mkdir -p $(DIST)
	$(NPM) pack --loglevel error --pack-destination $(DIST) ./$(TS)
