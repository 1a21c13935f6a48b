PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# Tests start fixui hundreds of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint exam exam-sample wheel-check setup

demo: setup
	fixui demo

test: setup
	pytest -n 2 --dist worksteal

# Soak runs and the heaviest stacks.
test-slow: setup
	pytest -n 2 --dist worksteal -m slow

lint: .venv/installed
	ruff check .
	ruff format --check .
	mypy
	lint-imports
	cd plugin && npm install --silent --no-audit --no-fund --no-package-lock && npm run --silent check

# Needs the real Figma exports in ../shared.
exam: setup
	python -m tests.exam.score

exam-sample: setup
	python -m tests.exam.score --sample

# The package is built from four folders, and a wheel that lacks one builds without an error.
wheel-check: setup
	.ci/wheel-check

# An installed browser, else Playwright's download, else Debian's package.
setup: .venv/installed
	@python -m fixui.tools.browser.install || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq chromium && python -m fixui.tools.browser.install; }

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv --all-extras -r pyproject.toml --editable . --group dev
	touch $@
