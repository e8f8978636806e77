/* global byId, make, call, tell, act, ask, showProblem, settings, dropVerdicts, rowButton,
   testProvider */
/* exported setUpPrivate, loadPrivate */
"use strict";

// Keys, secrets and saved details: what is stored apart from the settings file.

const FOR_GOOD = "It cannot be shown or brought back.";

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
    dropVerdicts();
    await loadKeys();
    tell(note, done, "good");
  };
  // Like every other box, it is saved when it is left.
  let storing = Promise.resolve();
  const store = () => (storing = storing.then(async () => {
    if (input.value.trim()) await change(input.value, `The ${service} key is stored.`);
  }).catch((error) => tell(note, `Not saved. ${error.message}`, "bad")));
  input.addEventListener("blur", store);
  const remove = rowButton("Remove", `${service} key`, () =>
    act(remove, note, async () => {
      if (!(await ask(`Remove the ${service} key?`, FOR_GOOD, "Remove it"))) return;
      await change(null, `The ${service} key is removed.`);
      input.focus();
    }),
  );
  // The key is tested with the model that it will be used with.
  const chosen = () => settings.values.llm.map((one) => `llm:${one}`).find((one) => one.startsWith(provider));
  const test = rowButton("Test", `${service} key`, async () => {
    await store();
    // A key that is still in the box could not be stored, and the note says why.
    if (!input.value) testProvider(test, note, () => chosen() ?? provider);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    store();
  });
  form.append(make("div", { className: "action" }, input, test, remove), help, note);
  remove.disabled = true;
  keyRows.push({ key, service, input, remove, help });
}

async function loadKeys() {
  const { problem, stored, inEnvironment } = await call("keys");
  const instead = "Meanwhile, set the environment variable named below, then start cdpagent again.";
  showProblem(byId("keyring-problem"), problem && `${problem} ${instead}`);
  showProblem(byId("secrets-problem"), problem && `${problem} Secrets are kept nowhere else.`);
  for (const { key, service, input, remove, help } of keyRows) {
    const isStored = stored.includes(key);
    input.disabled = Boolean(problem);
    input.placeholder = isStored ? "Replace the key" : "Paste a key";
    remove.disabled = !isStored;
    const fromBox = !problem && !inEnvironment.includes(key);
    settings.keyBoxes[key] = fromBox ? `the “${service}” box under Provider keys` : key;
    if (inEnvironment.includes(key)) help.textContent = `Set by ${key}, which overrides the keyring.`;
    else if (problem) help.textContent = `Set ${key} in the environment.`;
    else help.textContent = isStored ? "A key is stored." : "No key is stored.";
  }
}

// `rowsOf` turns the server's answer into rows of [subject, text beside it, fields that name it].
// Removing a record that is `unseen` is asked about, since the user could not type it in again.
function setUpRecords(box, route, rowsOf, { unseen = false } = {}) {
  const [rows, form, note] = ["ul", "form", ":scope > .note"].map((one) => box.querySelector(one));
  let shown;

  async function change(fields, done) {
    const { clash } = await call(`${route}/change`, fields);
    if (clash) {
      const advice = `${clash} To keep both, give the new one another name.`;
      if (!(await ask("Replace the secret?", advice, "Replace it"))) return tell(note, `Not saved. ${advice}`);
      await call(`${route}/change`, { ...fields, replace: true });
    }
    if (fields.value !== null) form.reset();
    await load();
    (form?.elements[0] ?? box).focus();
    tell(note, done, "good");
  }

  function row([subject, text, fields]) {
    const remove = rowButton("Remove", subject, () =>
      act(remove, note, async () => {
        if (unseen && !(await ask(`Remove ${subject}?`, FOR_GOOD, "Remove it"))) return;
        await change({ ...fields, value: null }, `Removed ${subject}.`);
      }),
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

  form?.addEventListener("submit", (event) => {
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
  setUpRecords(byId("words"), "words", ({ words }) =>
    words.map(({ text, heard_as: heard }) => [text, heard.length ? `, in place of ${heard.join(", ")}` : "", { name: text }]),
  );
  setUpRecords(byId("names"), "names", ({ names }) =>
    names.map(({ site, name, label, role }) => [`${name} on ${site}`, `, for ${label || `a ${role}`} on ${site}`, { site, name }]),
  );
  const secretRows = ({ secrets }) =>
    secrets.map((one) => [`${one.name} for ${one.site}`, ` for ${one.site}`, one]);
  setUpRecords(byId("site-secrets"), "secrets", secretRows, { unseen: true });
}

// A locked keyring is slow to say so, and the rest of the page does not wait for it.
function loadPrivate() {
  loadKeys().catch((error) => showProblem(byId("keyring-problem"), error.message));
  for (const load of records) load();
}
