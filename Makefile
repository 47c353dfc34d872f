# `make demo`, `make quick` and `make test` set up all that they need in .venv.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed
EXTENSION := vscode-extension
NODE_MODULES := $(EXTENSION)/node_modules/.package-lock.json
SCHEMA := $(EXTENSION)/schemas/levelsmith.json
PAGE := server/levelsmith/preview/page
NODE_BIN := $(EXTENSION)/node_modules/.bin
PRETTIER := $(NODE_BIN)/prettier --config $(EXTENSION)/package.json --log-level warn $(PAGE) "tests/preview/*.js"
VSIX := dist/levelsmith.vsix

.PHONY: demo test quick lint lint-extension format docs bench vsix screenshot

demo: $(INSTALLED)
	$(BIN)/levelsmith check examples --strict
	$(BIN)/levelsmith generate examples/pathery/castle.blockcode
	@echo
	@echo "To look at, paint and play all the examples in your browser, run: $(BIN)/levelsmith preview examples"
	@echo "Start with the game in the README's picture: $(BIN)/levelsmith preview examples/platformer/foxwood.tmx"

test: lint lint-extension
	$(BIN)/pytest --numprocesses auto

quick: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --quiet -m "not slow"

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

ifeq ($(shell command -v npm),)
lint-extension:
	@echo "Node is not installed, so the VS Code extension and the preview's page cannot be linted."; test -z "$(CI)"
else
lint-extension: $(NODE_MODULES)
	cd $(EXTENSION) && npm run --silent lint
	$(NODE_BIN)/tsc -p $(PAGE)
	$(NODE_BIN)/eslint --config $(EXTENSION)/eslint.config.mjs "$(PAGE)/*.js" "tests/preview/*.js"
	$(PRETTIER) --check
	node --test --test-reporter=dot tests/preview/*.test.js
endif

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	if [ -e $(NODE_MODULES) ]; then $(PRETTIER) --write; fi

docs: $(INSTALLED)
	$(BIN)/python -m tests.rule_pages
	$(BIN)/python -c "from levelsmith.config.schema import schema_text; print(schema_text(), end='')" > $(SCHEMA)

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks

# The package carries the server's wheel, and takes its version from it. setuptools would put stale files of build/ in.
vsix: $(INSTALLED) $(NODE_MODULES)
	rm -rf build $(EXTENSION)/wheel
	$(BIN)/python -m build --quiet --wheel --outdir $(EXTENSION)/wheel
	mkdir -p $(dir $(VSIX))
	cp LICENSE $(EXTENSION)
	cd $(EXTENSION) && npm run --silent build && npx vsce package $$(../$(BIN)/levelsmith --version | cut -d' ' -f2) \
		--no-update-package-json --no-dependencies --allow-missing-repository --out ../$(VSIX)

screenshot: $(INSTALLED)
	LEVELSMITH_SCREENSHOT=docs/images $(BIN)/pytest tests/editors tests/preview -k screenshot

$(NODE_MODULES): $(EXTENSION)/package-lock.json
	cd $(EXTENSION) && npm ci --ignore-scripts --loglevel=error

$(INSTALLED): pyproject.toml setup.py requirements-dev.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --requirement requirements-dev.txt --editable .
	touch $@
