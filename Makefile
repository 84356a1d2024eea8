# Each target does its own set-up, starting from Python 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: slides test lab publish bench quarto clean pins
.NOTPARALLEL:

slides: quarto
	$(BIN)/quarto render

test: .venv/with-test quarto
	$(BIN)/python tests/chromium.py
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -n 2 --dist loadgroup

# JupyterLab brings an optional validator whose import would add two seconds to every render.
lab: .venv/with-lab
	@$(BIN)/python -m pip uninstall --quiet --yes rfc3987-syntax 2>/dev/null
	$(BIN)/jupyter lab notebooks

# A clean build, or a deck that was deleted would still be published.
# The fetch finds no branch the first time, and ghp-import then creates it.
publish: .venv/with-publish clean slides
	git fetch --quiet origin +gh-pages:refs/remotes/origin/gh-pages 2>/dev/null || true
	$(BIN)/ghp-import --no-jekyll --push --message "Publish the site" _site

bench: .venv/with-test quarto
	$(BIN)/python tests/chromium.py
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ONLY)

quarto: .venv/with-slrreport
	$(BIN)/slrreport setup

clean:
	rm -rf _site

pins: .venv/with-slrreport
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml --output-file pins.txt

.venv/with-slrreport: pins.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint pins.txt --editable .
	touch $@

.venv/with-%: .venv/with-slrreport
	$(BIN)/python -m pip install --quiet --constraint pins.txt --editable ".[$*]"
	touch $@
