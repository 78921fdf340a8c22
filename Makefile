BIN := .venv/bin
UV := $(or $(shell command -v uv),.uv/bin/uv)
TESTS ?= tests
# Each worker starts stores of its own.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: install demo up test test-all lint format generate lock dist bench train

install: .venv/.installed

.uv/bin/uv:
	python3 -m venv .uv
	.uv/bin/pip install --quiet uv

# Compiling bytecode here takes seconds off every start.
.venv/.installed: pyproject.toml requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing .venv
	$(UV) pip install --python .venv --exact --compile-bytecode --requirements requirements.lock --editable .
	touch $@

demo: install
	$(BIN)/tiermem demo

up: install
	$(BIN)/tiermem up

test: install
	$(PYTEST) -m "not slow" $(TESTS)

test-all: install
	UV=$(abspath $(UV)) $(PYTEST) $(TESTS)

# OPTIONS="--conversations 2 --scale 0.1" makes a short run.
bench: install
	$(BIN)/python -m bench.speed $(or $(DATA),$(error Set DATA to the folder that holds retrieval/locomo.jsonl)) $(OPTIONS)

# torch is large, and only this needs it. On Linux, PyPI's build brings CUDA: TORCH may name another build's wheel.
train: | $(UV)
	$(UV) venv --quiet --allow-existing .venv-train
	$(UV) pip install --quiet --python .venv-train --constraints requirements.lock --editable . $(or $(TORCH),torch)
	.venv-train/bin/python -m training $(OPTIONS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m scripts.generate --check

format: install
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format

generate: install
	$(BIN)/python -m scripts.generate

lock: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" \
		--group dev pyproject.toml --output-file requirements.lock

dist: | $(UV)
	$(UV) build --wheel
	$(UV) build --wheel --out-dir dist client
