# Needs only Python 3.11 or later. To choose one: make demo PYTHON=python3.13

BIN := .venv/bin
LOCK := requirements.lock
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CANDIDATES := $(if $(PYTHON),"$(PYTHON)",python3 python python3.14 python3.13 python3.12 python3.11)

.PHONY: help demo test test-slow test-page test-site test-browsers test-lowest lint lint-page site pictures notebooks lock

help:
	@echo "make demo           advise on one hand"
	@echo "make test           run the tests"
	@echo "make test-slow      run the slow tests, which 'make test' leaves out"
	@echo "make test-page      drive the page in Chromium; this needs Chromium and Node"
	@echo "make test-site      the same for the site, with the network off"
	@echo "make test-browsers  the main jobs in WebKit and Firefox; .ci/run installs those"
	@echo "make test-lowest    run the main commands with the lowest declared versions"
	@echo "make lint           run ruff, mypy and the import contract"
	@echo "make lint-page      check the page's types and style; this needs Node"
	@echo "make site           write the page, with the engine inside it, to site/; this needs Node"
	@echo "make pictures       redraw docs/images; this needs Chromium and Poppler"
	@echo "make notebooks      open the notebooks in a browser"
	@echo "make lock           update $(LOCK) after a change to pyproject.toml"

demo: .venv/.has-base
	$(BIN)/cribopt discard 5H 5S JD 4C 6H KS

test: .venv/.has-dev
	$(BIN)/python -m pytest -n auto --maxprocesses 4

test-slow: .venv/.has-dev
	$(BIN)/python -m pytest -m slow -n 2

test-page: .venv/.has-dev node_modules/.package-lock.json
	$(BIN)/python -m pytest -m page -n 2

test-site: .venv/.has-dev site
	CRIBOPT_SITE=site $(BIN)/python -m pytest -m "page or site" -n 2

test-browsers: .venv/.has-dev site
	CRIBOPT_SITE=site $(BIN)/python -m pytest -m browsers

test-lowest: .venv/.has-dev
	$(BIN)/python .ci/lowest_versions.py

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules/.package-lock.json
	npm run --silent check

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

site: .venv/.has-base node_modules/.package-lock.json
	$(BIN)/python hosting/build.py

pictures: .venv/.has-dev
	$(BIN)/cribopt discard 5H 5S JD 4C 6H KS --dealer --plot docs/images/discard.png
	$(BIN)/python -c "import cribopt as c; c.plot(c.statistics('discards'), 'docs/images/played_scores.png')"
	$(BIN)/cribopt sheet --paper letter -o .venv/sheet.pdf
	pdftoppm -png -r 100 .venv/sheet.pdf docs/images/sheet
	$(BIN)/python docs/page_picture.py

notebooks: .venv/.has-notebooks
	$(BIN)/python -m notebook notebooks

# Keeps the versions that still fit. Delete the lock first to move them all to the latest.
lock: .venv/.has-pip
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --all-extras \
		--no-annotate --custom-compile-command "make lock" --output-file $(LOCK)

# One lock pins every extra. As a constraint, it lets each target install only what it needs.
.venv/.has-base: .venv/.has-pip pyproject.toml $(LOCK)
	@echo "Installing cribopt into .venv. The first time takes a minute or two."
	$(INSTALL) --constraint $(LOCK) --editable .
	@touch $@

.venv/.has-dev .venv/.has-notebooks: .venv/.has-%: .venv/.has-base
	$(INSTALL) --constraint $(LOCK) --editable ".[$*]"
	@touch $@

# Debian's Python lacks ensurepip until python3-venv is installed, so its own pip stands in.
.venv/.has-pip:
	@for python in $(if $(PYTHON),,$(BIN)/python) $(CANDIDATES); do \
		"$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue; \
		found=$$python; \
		[ "$$python" = $(BIN)/python ] || "$$python" -m venv --clear --without-pip .venv || continue; \
		{ $(BIN)/python -m ensurepip || "$$python" -m pip --python $(BIN)/python install pip; } \
			>/dev/null 2>&1 && touch $@ && exit 0; \
		[ "$$python" = $(BIN)/python ] || rm -rf .venv; \
	done; \
	if [ -n "$$found" ]; then \
		echo "$$found cannot make an environment. On Debian or Ubuntu, install python3-venv."; \
	else \
		echo "cribopt needs Python 3.11 or later. Install it, or name it: make demo PYTHON=PATH"; \
	fi >&2; \
	exit 1
