PYTHON ?= python3
BIN := .venv/bin
PAGE_TOOLS := explorer/node_modules/.bin
SOURCE := __init__.py constants.py runtime game db builder lookup play bundler explorer api server cli

.PHONY: run test lint check-install check-lowest check-browsers bundle check-bundle boards bench

run: .venv/installed
	$(BIN)/quantik serve $(ARGS)

# Each worker has a server and a browser of its own, so more workers would need too much memory.
test: .venv/installed-test $(if $(shell command -v npm),.venv/npm-explorer .venv/npm-tests)
	$(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist worksteal $(ARGS)

# mypy needs a folder with the package's name.
lint: .venv/installed-lint .venv/npm-explorer
	$(PAGE_TOOLS)/biome ci --error-on-warnings --colors=off
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .venv/typed/quantik_tablebase
	for part in $(SOURCE); do ln -sfn "../../../$$part" .venv/typed/quantik_tablebase/$$part; done
	cd .venv/typed && ../bin/mypy --strict --config-file ../../pyproject.toml -p quantik_tablebase

check-install:
	PYTHON=$(PYTHON) .ci/check-install

check-lowest:
	PYTHON=$(PYTHON) .ci/check-lowest

check-browsers: .venv/installed-test
	REQUIRE_BROWSER=1 $(BIN)/pytest tests/explorer/other_browsers.py $(ARGS)

bundle: .venv/installed .venv/npm-explorer
	$(BIN)/quantik bundle bundle --force
	$(BIN)/quantik bundle bundle/no-repeats --force --rules no-repeats
	$(BIN)/python -m quantik_tablebase.bundler.page $(PAGE_TOOLS)/esbuild

check-bundle: .venv/installed
	$(BIN)/python tests/bundler/compare_bundle.py

boards: .venv/installed
	$(BIN)/python docs/draw_boards.py

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/npm-explorer: explorer/package.json
.venv/npm-tests: tests/bundler/package.json
.venv/npm-explorer .venv/npm-tests: | $(BIN)/pip
	cd $(^D) && npm install --silent --no-package-lock --no-audit --ignore-scripts
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@ .venv/installed
