/* global byId, make, call, tell, act, ask, showProblem, startPage */
"use strict";

const PAGE_SIZE = 50;
const OUTCOMES = {
  done: ["Done", "good"],
  failed: ["Not done", "bad"],
  cancelled: ["Stopped", ""],
  needs_reply: ["No answer", ""],
  unfinished: ["Unfinished", "bad"],
};

let limit = PAGE_SIZE;
let shown;

const count = (number) => number.toLocaleString();
const duration = (seconds) => (seconds === null ? "" : `${seconds.toFixed(2)} s`);
const joined = (...facts) => facts.filter(Boolean).join(" · ");

function stepRow({ action, say, ok, problem, site, seconds }) {
  const row = make("li", {}, say || action.replaceAll("_", " "), " ");
  const why = (problem ?? "unknown").replaceAll("_", " ");
  if (!ok) row.append(make("span", { className: "bad" }, `Failed: ${why}. `));
  row.append(make("span", { className: "facts" }, joined(site, duration(seconds))));
  return row;
}

function taskCard({ started, status, heard, site, reason, seconds, steps, tokens }) {
  const [outcome, mood] = OUTCOMES[status];
  const when = new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const cached = tokens.cached ? ` (${count(tokens.cached)} cached)` : "";
  const used = tokens.input + tokens.output > 0 && `${count(tokens.input)} tokens in${cached}, ${count(tokens.output)} out`;
  const why = status === "unfinished" ? "It was cut short, or is still running. Look at the page to see what was done." : reason;
  return make(
    "li",
    { className: "task" },
    make("h2", { tabIndex: -1 }, heard ? `“${heard}”` : "A task whose words were not kept"),
    make(
      "p",
      { className: "facts" },
      make("span", { className: `outcome ${mood}` }, outcome),
      ` · ${joined(when, site, duration(seconds), used)}`,
    ),
    why && why !== `${outcome}.` ? make("p", {}, why) : "",
    steps.length ? make("ol", { ariaLabel: "Steps" }, ...steps.map(stepRow)) : "",
  );
}

async function loadHistory() {
  const { tasks, more, unreadable, kept } = await call("history", { limit });
  byId("standing").textContent = kept
    ? "Your latest tasks, kept on this computer only. Sound, secrets and answers are never kept."
    : "The history is turned off, so new tasks are not kept. The settings can turn it on.";
  showProblem(byId("problem"), unreadable ? `Left out ${unreadable}: damaged, or of another version.` : null);
  byId("no-tasks").hidden = tasks.length > 0;
  byId("more").hidden = !more;
  if (JSON.stringify(tasks) === shown) return; // new cards would lose a screen reader's place
  shown = JSON.stringify(tasks);
  byId("tasks").replaceChildren(...tasks.map(taskCard));
}

const note = document.querySelector(".note");

byId("refresh").addEventListener("click", ({ target }) =>
  act(target, note, () => loadHistory().then(() => tell(note, "The history is up to date."))),
);
byId("more").addEventListener("click", ({ target }) =>
  act(target, note, async () => {
    const firstNew = byId("tasks").children.length;
    limit += PAGE_SIZE;
    await loadHistory();
    byId("tasks").children[firstNew]?.querySelector("h2").focus();
  }),
);
byId("erase").addEventListener("click", ({ target }) =>
  act(target, note, async () => {
    if (!(await ask("Erase the whole history?", "This cannot be undone.", "Erase it"))) return;
    await call("history/erase");
    await loadHistory();
    tell(note, "The history is erased.", "good");
  }),
);

startPage(loadHistory);
