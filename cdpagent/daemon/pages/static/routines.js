/* global byId, make, call, tell, act, rowButton */
/* exported loadRoutines */
"use strict";

// Routines are made by voice. Here they are read, run, renamed and deleted.

const routineRows = new Map(); // by name: a row is kept, so that it keeps the focus and its typing
const routinesPart = (selector) => byId("routine-list").querySelector(`:scope > ${selector}`);
const ROUTINE_ENDINGS = { done: "done", failed: "not done", cancelled: "stopped", needs_reply: "no answer" };

async function changeRoutine(route, body, said, undo) {
  const { name } = await call(`routines/${route}`, body);
  await loadRoutines();
  const note = routinesPart(".note");
  tell(note, said, "good");
  if (!undo) return byId("routines").focus();
  const button = rowButton("Undo", said, () => act(button, note, () => undo(name)));
  note.append(" ", button);
  button.focus();
}

function routineForm(inputs, button, work) {
  const form = make("form", {}, ...inputs, button);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(button, routinesPart(".note"), work);
  });
  return form;
}

function runForm({ name, parameters }) {
  const inputs = parameters.map(() => make("input", { required: true, autocomplete: "off" }));
  const button = make("button", { ariaLabel: `Run: ${name}` }, "Run");
  return routineForm(inputs.map((one, at) => make("label", {}, parameters[at], one)), button, async () => {
    const note = routinesPart(".note");
    tell(note, `Running ${name} in a new tab…`);
    const values = Object.fromEntries(parameters.map((one, at) => [one, inputs[at].value]));
    const { status, say } = await call("routines/run", { name, values });
    const hint = status === "needs_reply" ? " To answer questions, start cdpagent with “cdpagent run”." : "";
    tell(note, say ? say + hint : `Started ${name} in a new tab.`, status && status !== "done" ? "bad" : "good");
    await loadRoutines();
  });
}

function routineRow(routine) {
  const { name, steps, problem, file } = routine;
  const input = make("input", { value: name, ariaLabel: `New name for ${name}`, required: true, maxLength: 60 });
  const renaming = routineForm([input], make("button", { ariaLabel: `Rename: ${name}` }, "Rename"), () =>
    changeRoutine("rename", { name, new: input.value }, `Renamed ${name}.`, (now) =>
      changeRoutine("rename", { name: now, new: name }, `It is called ${name} again.`)),
  );
  const remove = rowButton("Delete", name, () =>
    act(remove, routinesPart(".note"), () =>
      changeRoutine("delete", { name }, `Deleted ${name}.`, () => changeRoutine("restore", { name }, `Restored ${name}.`))),
  );
  renaming.append(remove);
  const listed = make("ol", { ariaLabel: `Steps of ${name}` }, ...steps.map((one) => make("li", {}, one)));
  const body = problem ? [make("p", { className: "note bad" }, problem)] : [listed, runForm(routine)];
  return make("li", { className: "routine" }, make("h3", {}, name), make("p", { className: "help last" }),
    ...body, renaming, make("p", { className: "help" }, file));
}

async function loadRoutines() {
  try {
    const { routines } = await call("routines");
    const rows = routines.map(({ last, ...routine }) => {
      const key = JSON.stringify(routine);
      if (routineRows.get(routine.name)?.key !== key) routineRows.set(routine.name, { key, row: routineRow(routine) });
      const { row } = routineRows.get(routine.name);
      row.querySelector(".last").textContent = last
        ? `Last run ${new Date(last.at).toLocaleString()}: ${ROUTINE_ENDINGS[last.status]}. ${last.say}`
        : "Not run yet.";
      return row;
    });
    for (const name of routineRows.keys()) if (!routines.some((one) => one.name === name)) routineRows.delete(name);
    const list = routinesPart("ul");
    if (rows.length !== list.children.length || rows.some((row, at) => row !== list.children[at])) list.replaceChildren(...rows);
    list.hidden = !rows.length;
    routinesPart(".empty").hidden = rows.length > 0;
  } catch (error) {
    tell(routinesPart(".note"), error.message, "bad");
  }
}
