PYTHON ?= python$(shell cat .python-version)
PROFILE ?= quick
BIN := .venv/bin
READY := .venv/.installed
PEERS := .venv/peers
WITH_DATA := $(if $(DATA),--data "$(DATA)")

.PHONY: study test notebooks lint bench docs lab

study: $(READY)
	$(BIN)/iot-ids study $(WITH_DATA) --profile "$(PROFILE)" $(ARGS)

# One thread each, since both runners start a process on every core.
test: export OMP_NUM_THREADS = 1
test: $(READY)
	$(MAKE) --jobs=2 lint notebooks
	$(BIN)/pytest -n auto --dist loadfile

notebooks: $(READY)
	$(BIN)/nbdev-test

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/ruff check iot_ids --isolated --select F --target-version py314
	$(BIN)/mypy iot_ids
	$(BIN)/lint-imports

bench: $(READY) $(PEERS)
	PYTHONPATH="$(CURDIR)/$(PEERS)" $(BIN)/iot-ids bench $(WITH_DATA) $(ARGS)

# Kept apart, and without their requirements: mealpy asks for a NumPy that has no build for our Python.
$(PEERS): | $(READY)
	$(BIN)/pip install --no-deps --target $@ mealpy==3.0.3 pyswarms==1.3.0

# Without the check, nbdev would try to install Quarto with sudo.
docs: $(READY)
	@command -v quarto > /dev/null || { echo "The site needs Quarto: https://quarto.org" >&2; exit 2; }
	$(BIN)/nbdev-docs
	@# Quarto fetches widget scripts from a CDN for any HTML output. Ours are plain tables.
	find _docs -name '*.html' -exec perl -pi -e 's!<script[^<]*(cdn\.jsdelivr\.net|define\(.jquery)[^<]*</script>!!g' {} +

lab: $(READY)
	$(BIN)/jupyter lab nbs

# Compiling all of torch takes a minute. Python compiles the little that is used as it goes.
$(READY): pyproject.toml constraints.txt .python-version
	test -x $(BIN)/$(notdir $(PYTHON)) || $(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --no-compile --constraint constraints.txt --editable ".[dev]"
	touch $@
