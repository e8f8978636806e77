/* global byId, make, call, tell, act, showProblem, settings, rowButton, testProvider */
/* exported setUpPrivate, loadPrivate */
"use strict";

// Keys, secrets and saved details: what is stored apart from the settings file.

const keyRows = [];
const records = [];

function setUpKey(form) {
  const { key, provider } = form.dataset;
  const service = form.querySelector("label").textContent;
  const help = make("p", { className: "help", id: `${key}-help` });
  const note = make("p", { className: "note" });
  const input = make("input", { id: key, type: "password", autocomplete: "new-password" });
  input.ariaLabel = `${service} key`;
  input.setAttribute("aria-describedby", help.id);
  const change = async (value, done) => {
    await call("keys/change", { name: key, value });
    input.value = "";
    await loadKeys();
    tell(note, done, "good");
  };
  const store = () => change(input.value, `The ${service} key is stored.`);
  let storing = Promise.resolve();
  const save = rowButton("Save", `${service} key`, () => (storing = act(save, note, store)));
  const remove = rowButton("Remove", `${service} key`, () =>
    act(remove, note, () => change(null, `The ${service} key is removed.`).then(() => input.focus())),
  );
  // The key is tested with the model that it will be used with.
  const chosen = () => settings.values.llm.map((one) => `llm:${one}`).find((one) => one.startsWith(provider));
  const test = rowButton("Test", `${service} key`, async () => {
    await storing;
    if (input.value) await act(save, note, store);
    // A key that is still in the box could not be stored, and the note says why.
    if (!input.value) testProvider(test, note, () => chosen() ?? provider);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save.click();
  });
  form.append(make("div", { className: "action" }, input, save, test, remove), help, note);
  remove.hidden = true;
  keyRows.push({ key, input, save, remove, help });
}

async function loadKeys() {
  const { problem, stored, inEnvironment } = await call("keys");
  const instead = "Meanwhile, set the environment variable named below, then start cdpagent again.";
  showProblem(byId("keyring-problem"), problem && `${problem} ${instead}`);
  showProblem(byId("secrets-problem"), problem && `${problem} Secrets are kept nowhere else.`);
  for (const { key, input, save, remove, help } of keyRows) {
    const isStored = stored.includes(key);
    input.disabled = save.disabled = Boolean(problem);
    input.placeholder = isStored ? "Replace the key" : "Paste a key";
    remove.hidden = !isStored;
    if (inEnvironment.includes(key)) help.textContent = `Set by ${key}, which overrides the keyring.`;
    else if (problem) help.textContent = `Set ${key} in the environment.`;
    else help.textContent = isStored ? "A key is stored." : "No key is stored.";
  }
}

// `rowsOf` turns the server's answer into rows of [subject, text beside it, fields that name it].
function setUpRecords(box, route, rowsOf) {
  const [rows, form, note] = ["ul", "form", ":scope > .note"].map((one) => box.querySelector(one));
  let shown;

  async function change(fields, done) {
    await call(`${route}/change`, fields);
    if (fields.value !== null) form.reset();
    await load();
    form.elements[0].focus();
    tell(note, done, "good");
  }

  function row([subject, text, fields]) {
    const remove = rowButton("Remove", subject, () =>
      act(remove, note, () => change({ ...fields, value: null }, `Removed ${subject}.`)),
    );
    return make("li", {}, make("span", {}, make("b", {}, fields.name), text), remove);
  }

  async function load() {
    const found = rowsOf(await call(route));
    if (JSON.stringify(found) === shown) return; // new rows would take the focus away
    shown = JSON.stringify(found);
    rows.replaceChildren(...found.map(row));
    rows.hidden = !found.length;
    box.querySelector(".empty").hidden = found.length > 0;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    act(form.querySelector("button"), note, () => change(fields, `Saved ${fields.name}.`));
  });
  records.push(() => load().catch((error) => tell(note, error.message, "bad")));
}

function setUpPrivate() {
  document.querySelectorAll("[data-key]").forEach(setUpKey);
  setUpRecords(byId("details"), "profile", ({ details }) =>
    Object.entries(details).map(([name, value]) => [name, `: ${value}`, { name }]),
  );
  setUpRecords(byId("site-secrets"), "secrets", ({ secrets }) =>
    secrets.map((one) => [`${one.name} for ${one.site}`, ` for ${one.site}`, one]),
  );
}

// A locked keyring is slow to say so, and the rest of the page does not wait for it.
function loadPrivate() {
  loadKeys().catch((error) => showProblem(byId("keyring-problem"), error.message));
  for (const load of records) load();
}
