# Each target sets up what it needs in .venv, and does so again when the requirements change.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The pinned requirements, as constraints on an extra's packages.
EXTRA = $(PIP) -c requirements.txt $$($(BIN)/python -c \
	"import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'])")
COMPILE := $(BIN)/uv pip compile pyproject.toml --extra test --universal --python-version 3.11 \
	--quiet --no-header --no-annotate --output-file

.PHONY: run demo test browser check requirements catalogues bench arena
.PRECIOUS: .venv/with-%

run: .venv/ready
	@$(BIN)/python bot.py

demo: .venv/with-demo
	@$(BIN)/python bot.py demo $(ARGS)

test: .venv/ready
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 4 --dist worksteal $(ARGS)

browser: .venv/with-demo .venv/with-browser
	$(BIN)/python -m pytest tests/browser $(ARGS)

check: .venv/with-check .venv/with-demo
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy bot cogs bench
	$(BIN)/mypy bot.py
	$(BIN)/lint-imports
	$(BIN)/check-jsonschema --builtin-schema vendor.compose-spec compose.yaml
	cp requirements.txt .venv/requirements.txt
	$(COMPILE) .venv/requirements.txt
	diff requirements.txt .venv/requirements.txt

requirements: .venv/with-check
	$(COMPILE) requirements.txt $(ARGS)

catalogues: .venv/ready
	$(BIN)/pybabel -q extract -F pyproject.toml --add-location file --project "All Fives" -o .venv/all.pot .
	@for locale in $(basename $(notdir $(wildcard bot/ui/catalogues/*.po))) $(ARGS); do \
		$(BIN)/pybabel update -i .venv/all.pot -o bot/ui/catalogues/$$locale.po -l $$locale -w 110 --init-missing \
			--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date || exit; \
	done

bench: .venv/ready
	$(BIN)/python -m bench.load $(ARGS)
	$(BIN)/python -m bench.boards

arena: .venv/with-arena
	$(BIN)/python -m bench.arena $(ARGS)

.venv/ready: requirements.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('All Fives needs Python 3.11 or later. Try: make PYTHON=python3.12')"
	@echo "Installing into .venv"
	@$(PYTHON) -m venv .venv
	@$(PIP) -r requirements.txt
	@touch $@

.venv/with-%: .venv/ready pyproject.toml
	@echo "Installing the $* extra"
	@$(EXTRA)
	@touch $@
