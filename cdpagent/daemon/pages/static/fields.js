/* global byId, make, call, tell, showProblem */
/* exported settings, Setting, Field, loadSettings, allSaved, keyName, offer, inPageWords, tellVerdict,
   dropVerdicts */
"use strict";

// What the server last said, and the part of the page that shows each setting.
const settings = { values: {}, overrides: {}, parts: [], keyBoxes: {}, queue: Promise.resolve() };

// Arrow keys change a closed list at every step, and only the last step is meant.
const CHOOSING_MS = 700;

// Calls take turns, so that an old answer never replaces a newer one.
function inTurn(work) {
  const outcome = settings.queue.then(work);
  settings.queue = outcome.catch(() => {});
  return outcome;
}

function showSettings(answer) {
  if (JSON.stringify(answer.values) !== JSON.stringify(settings.values)) dropVerdicts();
  Object.assign(settings, answer);
  showProblem(byId("problem"), answer.problem && `${answer.problem} No setting can be saved until the file is right.`);
  for (const part of settings.parts) part.update();
  dispatchEvent(new Event("settings"));
}

// The server's sentences name variables and the file's settings. Here they name the page's boxes.
function inPageWords(sentence) {
  const titles = Object.fromEntries(settings.parts.map(({ name, title }) => [name, `“${title}”`]));
  const names = { ...titles, ...settings.keyBoxes };
  return sentence.replace(
    /(?<![\w/\\.:-])(\w+_\w+|llm|stt|tts)\b( or in the settings)?/g,
    (whole, name) => names[name] ?? whole,
  );
}

// What a test found holds for that moment, and for the settings and keys that it was made with.
function tellVerdict(note, sentence, ok) {
  const time = new Date().toLocaleTimeString([], { timeStyle: "short" });
  tell(note, `${inPageWords(sentence)} (Tested at ${time}.)`, ok ? "good" : "bad");
  note.classList.add("verdict");
}

function dropVerdicts() {
  for (const note of document.querySelectorAll(".verdict")) tell(note, "");
}

const loadSettings = () => inTurn(async () => showSettings(await call("settings")));

function allSaved() {
  for (const part of settings.parts) part.flush();
  return settings.queue;
}

document.addEventListener("visibilitychange", allSaved);

class Setting {
  constructor(box) {
    this.box = box;
    this.name = box.dataset.setting;
    this.title = box.querySelector("label, legend").textContent;
    this.shown = undefined;
    this.override = make("p", { className: "note", id: `${this.name}-override` });
    this.note = make("p", { className: "note", id: `${this.name}-note` });
    box.append(this.override, this.note);
    box.querySelector(".help")?.setAttribute("id", `${this.name}-help`);
    this.described = [...box.querySelectorAll(".help, .note")].map((one) => one.id).join(" ");
    settings.parts.push(this);
  }

  update() {
    const source = settings.overrides[this.name];
    this.override.textContent = source ? `Set by ${source}, which overrides the settings file.` : "";
    this.disable(Boolean(source));
    const value = settings.values[this.name];
    if (JSON.stringify(value) !== JSON.stringify(this.shown)) this.show((this.shown = value));
  }

  flush() {}

  // `decide` is given the latest value. Resolves to whether the change was stored.
  save(decide, done, aloud = done) {
    return inTurn(async () => {
      const change = { name: this.name, value: decide(this.shown), was: this.shown };
      try {
        showSettings(await call("settings/change", change, { keepalive: true }));
      } catch (error) {
        await call("settings").then(showSettings, () => {});
        const refusal = `Not saved. ${error.message}`;
        tell(this.note, refusal, "bad", { aloud: `${this.title}: ${refusal}` });
        return false;
      }
      const doubt = settings.unchecked && `Saved, but not checked. ${inPageWords(settings.unchecked)}`;
      if (doubt) tell(this.note, doubt, "", { aloud: `${this.title}: ${doubt}` });
      else tell(this.note, done, "good", { aloud });
      return true;
    });
  }
}

class Field extends Setting {
  constructor(box) {
    super(box);
    this.control = byId(this.name);
    this.control.setAttribute("aria-describedby", this.described);
    this.edited = false;
    this.control.addEventListener("input", () => {
      this.edited = true;
      if (this.note.matches(".good")) tell(this.note, "");
    });
    this.control.addEventListener("blur", () => this.flush());
    this.control.addEventListener("change", () => {
      clearTimeout(this.timer);
      this.edited = true;
      if (this.control.tagName === "SELECT") this.timer = setTimeout(() => this.flush(), CHOOSING_MS);
      else this.flush();
    });
  }

  disable(disabled) {
    this.control.disabled = disabled;
  }

  show(value) {
    if (this.edited) return;
    this.control.ariaInvalid = null;
    if (this.control.type === "checkbox") {
      this.control.checked = value;
      return;
    }
    const text = String(value ?? "");
    if (this.control.options && ![...this.control.options].some((one) => one.value === text)) {
      this.control.add(new Option(text, text));
    }
    this.control.value = text;
  }

  async flush() {
    if (!this.edited) return;
    this.edited = false;
    const { control } = this;
    const value = control.type === "checkbox" ? control.checked : control.value.trim() || null;
    const saved = await this.save(() => value, "Saved.", `${this.title}: saved.`);
    // Typed text stays, to be corrected. A list or a tick must not show what is not in force.
    if (saved || control.type !== "text") this.show(this.shown);
    else control.ariaInvalid = "true";
  }
}

// Fills a list with [value, text] pairs, and keeps its choice.
function offer(select, choices) {
  const chosen = [...select.selectedOptions].map((one) => [one.value, one.text]);
  const all = new Map([...choices, ...chosen.filter(([value]) => !new Map(choices).has(value))]);
  select.replaceChildren(...[...all].map(([value, text]) => new Option(text, value)));
  if (chosen.length) select.value = chosen[0][0];
}

function keyName(code) {
  if (code === "Backquote") return "Backtick (`)";
  return code
    .replace(/^(Control|Shift|Alt|Meta|Bracket)(Left|Right)$/, "$2$1")
    .replace(/^(Key|Digit)(.)$/, "$2")
    .replace(/([a-z])([A-Z\d])/g, "$1 $2");
}
