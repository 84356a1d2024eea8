# Each target does its own set-up, starting from Python 3.11 or newer.
BIN := .venv/bin
PYTHON ?= $(firstword $(wildcard $(BIN)/python) python3)
ACTIVATED = PATH="$$PWD/$(BIN):$$PATH"

# With FOR=students, slides and publish leave out answers and speaker notes.
ifneq ($(filter-out students,$(FOR)),)
$(error FOR can only be students)
endif
SITE := $(if $(FOR),_student,_site)

# An environment that another Python made is made anew.
WHICH := -c "import sys; print(sys.base_prefix, sys.version)" 2>/dev/null
ifneq ($(shell "$(PYTHON)" $(WHICH)),$(shell $(BIN)/python $(WHICH)))
.PHONY: .venv/with-slrreport
CLEAR := --clear
endif

.PHONY: slides test lab publish bench quarto clean pins
.NOTPARALLEL:

slides: quarto
	$(ACTIVATED) quarto render $(if $(FOR),--profile student)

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
	@rm -f notebooks/*.page.qmd
	$(ACTIVATED) jupyter lab notebooks

# The fetch finds no branch the first time, and ghp-import then creates it.
publish: .venv/with-publish quarto
	$(ACTIVATED) python tools/own_site.py $(SITE)
	git fetch --quiet origin +gh-pages:refs/remotes/origin/gh-pages 2>/dev/null || true
	$(BIN)/ghp-import --no-jekyll --push --message "Publish the site" $(SITE)

bench: .venv/with-test quarto
	$(BIN)/python tests/chromium.py
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ONLY)

quarto: .venv/with-slrreport
	$(BIN)/slrreport setup

clean:
	rm -rf _site _student

pins: .venv/with-slrreport
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml --output-file pins.txt

.venv/with-slrreport: pins.txt pyproject.toml
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"This Python is older than 3.11. Name another, as in: make PYTHON=python3.13")'
	"$(PYTHON)" -m venv $(CLEAR) .venv
	$(BIN)/python -m pip install --quiet --constraint pins.txt --editable .
	touch $@

.venv/with-%: .venv/with-slrreport
	$(BIN)/python -m pip install --quiet --constraint pins.txt --editable ".[$*]"
	touch $@
