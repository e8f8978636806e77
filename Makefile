# Every target first installs what it needs; launch/setup.sh skips what is already there.
BIN := .venv/bin
SETUP := sh launch/setup.sh

.PHONY: run test lint bench bench-tasks constraints

run:
	@$(SETUP) run
	@[ -n "$$CDPAGENT_CDP" ] || $(BIN)/cdpagent launch
	@exec $(BIN)/cdpagent run $(ARGS)

test:
	@$(SETUP) test
	$(BIN)/pytest $(ARGS)

lint:
	@$(SETUP) lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.ci/eslint/node_modules/.bin/eslint --config .ci/eslint/config.mjs --max-warnings 0 cdpagent
	shellcheck launch/*.sh .ci/run

# Pins the versions now installed. Run it once the tests pass with them.
constraints:
	{ echo "# The versions that the tests pass with. Written by: make constraints"; \
	  $(BIN)/pip list --format=freeze --exclude cdpagent --exclude pip --exclude setuptools; \
	} > constraints.txt
