# Every target sets up what it needs, inside this folder, from Python alone.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
WEB_TOOLS := .tools/web/node_modules/.bin
APART := --ignore tests/chip --ignore tests/web --ignore tests/phones

.PHONY: play party web test test-slow test-chip test-web test-phones test-windows chip lint lint-web pictures micropython

play: .venv/play.stamp $(if $(findstring micropython,$(ARGS)),micropython)
	@$(BIN)/pickpocket play $(ARGS)

party: .venv/play.stamp $(if $(findstring micropython,$(ARGS)),micropython)
	@$(BIN)/pickpocket party $(ARGS)

web: .venv/play.stamp
	@$(BIN)/pickpocket web $(ARGS)

test: micropython
	$(BIN)/python -m pytest -q -n auto $(APART) -m 'not slow' $(ARGS)

test-slow: micropython
	$(BIN)/python -m pytest -q -n auto --dist worksteal $(APART) -m slow $(ARGS)

test-chip: chip
	$(BIN)/python -m pytest -q -n auto --dist worksteal tests/chip $(ARGS)

test-web: micropython
	@$(BIN)/python tools/get_geckodriver.py
	$(BIN)/python -m pytest -q -n 2 --dist worksteal --timeout 150 tests/web $(ARGS)

test-phones: micropython
	@$(BIN)/python tools/get_geckodriver.py
	$(BIN)/python -m pytest -q -n 2 --dist worksteal --timeout 400 tests/phones $(ARGS)

chip: .venv/dev.stamp
	@$(BIN)/python tools/get_chip.py

test-windows: .venv/dev.stamp
	$(BIN)/python tools/try_windows.py

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

lint-web: .tools/web.stamp
	$(WEB_TOOLS)/tsc -p tools/web/tsconfig.json
	$(WEB_TOOLS)/tsc -p tools/web/tsconfig.worker.json
	$(WEB_TOOLS)/tsc -p tools/web/tsconfig.phone.json
	$(WEB_TOOLS)/biome check --error-on-warnings --config-path tools/web/biome.phone.json $(ARGS) firmware/pickpocket/party/phone/*.js firmware/pickpocket/party/phone/*.css
	cd host/pickpocket_host/web && $(CURDIR)/$(WEB_TOOLS)/biome check --error-on-warnings $(ARGS)

pictures: .venv/dev.stamp
	for script in docs/scripts/*.keys; do $(BIN)/pickpocket play --seed 5 --script $$script || exit; done
	$(BIN)/python tests/boards/tour.py
	$(BIN)/python tests/phones/picture.py
	PYTHONPATH=tests $(BIN)/python tests/web/pictures.py

micropython: .venv/dev.stamp
	@$(BIN)/python tools/get_micropython.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Pickpocket needs Python 3.11 or later: make PYTHON=/path/to/python3.11" >&2; exit 2; }
	$(PYTHON) -m venv .venv

.tools/web.stamp: Makefile
	@command -v npm >/dev/null || \
		{ echo "The page's linters come by npm: sudo apt install nodejs npm" >&2; exit 2; }
	npm install --prefix .tools/web --silent --ignore-scripts typescript@5.9.3 @biomejs/biome@2.6.11
	@touch $@

.venv/play.stamp: pyproject.toml | $(BIN)/pip
	$(PIP) install --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	$(PIP) install --editable '.[dev]'
	@touch $@ .venv/play.stamp
