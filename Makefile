# Every target first installs what it needs; launch/setup.sh skips what is already there.
BIN := .venv/bin
SETUP := sh launch/setup.sh

ARTICLE = $(DATA)/pages/wikipedia-mozilla.html
PEER = .venv-peer
AGENT_BROWSER = $(PEER)/node_modules/agent-browser/bin/agent-browser-$$(node -p 'process.platform + "-" + process.arch')
BENCHMARKS = "page_speed $(ARTICLE) --peer $(PEER)/bin/python --agent-browser $(AGENT_BROWSER)" \
	"mcp_speed $(ARTICLE) --peers $(PEER)" \
	"speech_accuracy $(DATA)/speech" "only_the_user $(DATA)/speech" \
	"spoken_work $(DATA)/speech" "hands_free $(DATA)" latency \
	"matching $(DATA)/pages/wikipedia-mozilla.html" private_browser soak \
	"soak --only commands --hands-free"

# Runs every benchmark, even after one has missed its target.
each = status=0; for benchmark in $(1); do \
	echo "== $$benchmark"; $(BIN)/python -m benchmarks.$$benchmark || status=1; \
	done; exit $$status

.PHONY: run test lint bench bench-tasks recording check-platforms constraints

run:
	@$(SETUP) run
	@exec $(BIN)/cdpagent run $(ARGS)

test:
	@$(SETUP) test
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint:
	@$(SETUP) lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.ci/eslint/node_modules/.bin/eslint --config .ci/eslint/config.mjs --max-warnings 0 cdpagent
	shellcheck launch/*.sh benchmarks/apps/setup/*.sh .ci/run

# DATA is a folder with speech/ (see docs/benchmarks/speech.md), wording/elsewhere.txt and
# pages/wikipedia-mozilla.html.
bench:
	@[ -d "$(DATA)" ] || { echo "Name the recordings and pages: make bench DATA=FOLDER" >&2; exit 2; }
	@$(SETUP) test
	$(BIN)/python -m venv $(PEER)
	$(PEER)/bin/pip install --quiet browser-use==0.13.14
	npm install --silent --prefix $(PEER) --ignore-scripts --force agent-browser@0.41.2 \
		@playwright/mcp@0.0.86 chrome-devtools-mcp@1.13.0
	chmod +x $(AGENT_BROWSER)
	@$(call each,$(BENCHMARKS))

# DATA is a folder with wording/elsewhere.txt (see docs/benchmarks/direct.md).
bench-tasks:
	@$(SETUP) test
	$(BIN)/pip install --quiet --no-deps miniwob==1.1.0
	@$(call each,tasks utterances answers controls routines apps "apps --spoken django dokuwiki" apps.through_mcp $(if $(DATA),"elsewhere $(DATA)/wording/elsewhere.txt"))

# Writes docs/images/demo.gif.
recording:
	@$(SETUP) test
	$(BIN)/python -m docs.recording.record

check-platforms:
	@$(SETUP) lint
	$(BIN)/python launch/check_platforms.py

# Pins the versions now installed. Run it once the tests pass with them.
# Three have dropped Intel Macs or macOS 13, so a Mac takes the newest that has a wheel for it.
constraints:
	{ echo "# The versions that the tests pass with. Written by: make constraints"; \
	  $(BIN)/pip list --format=freeze --exclude cdpagent --exclude pip --exclude setuptools; \
	} | sed -E 's/^(av|cryptography|onnxruntime)==.*/&; sys_platform != "darwin"/' > constraints.txt
