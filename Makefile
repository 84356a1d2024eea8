# Each target does its own set-up, starting from Python 3.15 or newer.
BIN := .venv/bin
PYTHON ?= $(firstword $(wildcard $(BIN)/python) python3)
ACTIVATED = PATH="$$PWD/$(BIN):$$PATH"
# .venv links to here. Quarto walks every real folder of a project many times, but follows no link.
ELSEWHERE = $${XDG_CACHE_HOME:-$$HOME/.cache}/slrreport-environments/$$(pwd | cksum | tr ' ' -)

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

.PHONY: slides lint check test lab publish bench quarto clean pins
.NOTPARALLEL:

slides: quarto
	$(ACTIVATED) python tools/build_site.py $(SITE)

lint: .venv/with-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

check: lint
	$(BIN)/pytest -n 2 -q -m "not slow"

test: lint quarto
	$(BIN)/python tests/chromium.py
	$(BIN)/pytest -n 2 --dist loadgroup

lab: .venv/with-lab
	$(ACTIVATED) JUPYTER_PATH="$$PWD/.venv/share/jupyter" .venv/lab/bin/jupyter-lab notebooks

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
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.15 --all-extras \
		--no-header --no-annotate pyproject.toml --output-file pins.txt

.venv/with-slrreport: pins.txt pyproject.toml
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 15) and \
		"This Python is older than 3.15. Name another, as in: make PYTHON=python3.15")'
	@test -d .venv || { mkdir -p "$(ELSEWHERE)" && rm -rf .venv "$(ELSEWHERE)"/* && ln -s "$(ELSEWHERE)" .venv; }
	"$(PYTHON)" -m venv $(CLEAR) "$$(cd .venv && pwd -P)"
	$(BIN)/python -m pip install --quiet --constraint pins.txt --editable .
	touch $@

# JupyterLab gets a layer of its own, as one of its packages would add two seconds to every render.
.venv/with-lab: .venv/with-slrreport
	$(BIN)/python -m venv .venv/lab
	$(BIN)/python -c 'import site; print(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")' \
		> "$$(.venv/lab/bin/python -c 'import site; print(site.getsitepackages()[0])')/slrreport.pth"
	.venv/lab/bin/python -m pip install --quiet --constraint pins.txt jupyterlab
	touch $@

.venv/with-%: .venv/with-slrreport
	$(BIN)/python -m pip install --quiet --constraint pins.txt --editable ".[$*]"
	touch $@
