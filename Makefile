# Every target sets up what it needs, inside this folder, from Python alone.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

.PHONY: play test test-chip test-windows chip lint pictures micropython

play: .venv/play.stamp $(if $(findstring micropython,$(ARGS)),micropython)
	@$(BIN)/pickpocket play $(ARGS)

test: micropython
	$(BIN)/python -m pytest -q -n auto --ignore tests/chip $(ARGS)

test-chip: chip
	$(BIN)/python -m pytest -q -n auto --dist worksteal tests/chip $(ARGS)

chip: .venv/dev.stamp
	@$(BIN)/python tools/get_chip.py

test-windows: .venv/dev.stamp
	$(BIN)/python tools/try_windows.py

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

pictures: .venv/dev.stamp
	for script in docs/scripts/*.keys; do $(BIN)/pickpocket play --seed 5 --script $$script || exit; done
	$(BIN)/python tests/boards/tour.py

micropython: .venv/dev.stamp
	@$(BIN)/python tools/get_micropython.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Pickpocket needs Python 3.11 or later: make PYTHON=/path/to/python3.11" >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/play.stamp: pyproject.toml | $(BIN)/pip
	$(PIP) install --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	$(PIP) install --editable '.[dev]'
	@touch $@ .venv/play.stamp
