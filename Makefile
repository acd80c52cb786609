PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
QUICKLY := $(if $(QUICK),--quick)

BIOME_VERSION := 2.4.10
BIOME := .venv/biome-$(BIOME_VERSION)

.PHONY: run test check test-tours test-engines test-arm lint biome bytecode soak bench bench-computer screenshots translations

# Flags go in ARGS: make run ARGS="--port 9000"
run: .venv/.run
	$(BIN)/sobremesa serve $(ARGS)

test: lint bytecode .venv/.browser
	$(PYTEST) -m "not tour"

test-tours: bytecode .venv/.browser
	$(PYTEST) -m tour

# The quick one: every linter, and the tests that need no browser, less the slow ones on a real server.
check: lint biome bytecode
	$(PYTEST) $(addprefix --ignore tests/,browser safety hosting push test_known_faults.py)

test-engines: .venv/.dev
	@$(BIN)/python -m tests.engines.programs
	$(BIN)/pytest tests/engines

test-arm: .venv/.dev
	$(BIN)/python -u -m tests.arm

# The tests start many servers. Where Python may not cache its bytecode, each would compile it again.
bytecode: .venv/.dev
	@$(BIN)/python -m compileall -q core storage ui

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

biome: $(BIOME)/bin/biome
	$< ci --error-on-warnings

soak: .venv/.dev
	$(BIN)/python -m tests.soak

bench: .venv/.browser
	$(BIN)/python -m tests.benchmarks.server

bench-computer: .venv/.dev
	$(BIN)/python -m tests.benchmarks.computer $(QUICKLY)

screenshots: .venv/.browser
	$(BIN)/python -m tests.screenshots

translations: .venv/.dev
	$(BIN)/python -m tests.catalogues

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sobremesa needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.run

$(BIOME)/bin/biome: | $(BIN)/pip
	@if command -v micromamba >/dev/null; then \
	  micromamba create --quiet --yes --prefix ./$(BIOME) --channel conda-forge biome=$(BIOME_VERSION); \
	elif command -v npm >/dev/null; then \
	  npm install --silent --global --prefix $(BIOME) @biomejs/biome@$(BIOME_VERSION); \
	else \
	  echo "Biome is installed with micromamba or npm, and neither is here." >&2; exit 1; \
	fi

# Never touched, so that a browser which has gone missing is noticed.
.venv/.browser: .venv/.dev
	@$(BIN)/python -m tests.chromium
