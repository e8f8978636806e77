/* global every, link, Shield, choosePlace, clearerPlace, covers, mustSee, deepFocus, XHTML */
/* exported Bubble */

const BARS = 28;
const badgeWidth = (title) => Math.max(200, 120 + 8 * title.length);
const STEPS_OF_WARNING = 5;
const CHECK_EVERY_MS = 250;
// A yes must be meant: not a click that was already on its way when the question appeared.
const CONFIRMATION_DELAY_MS = 500;
const COVERED = "The page was covering this. Try again, or say your answer.";

function make(parent, tag, className, properties = {}) {
  const element = parent.ownerDocument.createElementNS(XHTML, tag);
  return parent.appendChild(Object.assign(element, { className }, properties));
}

function onUser(element, type, listener) {
  element.addEventListener(type, (event) => event.isTrusted && listener(event));
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class Bubble {
  constructor(place, pointer) {
    this.place = place ?? choosePlace(pointer);
    if (!place) link.send("placed", { place: this.place });
    this.levels = Array(BARS).fill(0);
    this.scene = this.parts = this.pageFocus = null;
    this.askedAt = 0;
    this.covered = false;
    this.shield = new Shield((root) => this.build(root));
    // Pages replace their content and open dialogs without telling anyone.
    this.stopChecks = every(CHECK_EVERY_MS, () => this.check());
  }

  build(root) {
    const draft = this.parts?.box.value ?? "";
    const card = make(root, "section", "card", { ariaLabel: "cdpagent" });
    const head = make(card, "header", "");
    make(head, "span", "mark");
    const title = make(head, "span", "title");
    const wave = make(head, "span", "wave", { ariaHidden: "true" });
    for (let bar = 0; bar < BARS; bar++) make(wave, "i", "");
    const end = make(head, "button", "end");
    const heard = make(card, "p", "heard", { dir: "auto" });
    const steps = make(card, "ol", "steps");
    const question = make(card, "p", "question", { dir: "auto" });
    const options = make(card, "div", "options", { role: "group", ariaLabel: "Options" });
    const summary = make(card, "p", "summary", { dir: "auto" });
    const note = make(card, "p", "note");
    const box = make(card, "input", "box", { value: draft, dir: "auto", spellcheck: false });
    const live = make(root, "div", "live", { role: "status" });
    this.parts = { card, title, wave, end, heard, steps, question, options, summary, note, box, live };
    this.promptNumber = null;
    this.coloured = false;

    onUser(end, "click", () => link.send(this.scene.active ? "stop" : "dismiss"));
    onUser(box, "keydown", (event) => this.boxKey(event));
    onUser(card, "mousedown", (event) => {
      // The field that the user was in keeps the focus: the next command may be about it.
      if (event.target === box) this.rememberFocus();
      else event.preventDefault();
    });
    this.makeDraggable(head);
  }

  makeDraggable(handle) {
    onUser(handle, "pointerdown", (down) => {
      if (down.target === this.parts.end) return;
      const { left, top } = this.box;
      const drag = new AbortController();
      const move = (event) => {
        this.place = { x: left + event.screenX - down.screenX, y: top + event.screenY - down.screenY, up: false, dragged: true };
        this.layOut();
      };
      const drop = () => {
        drag.abort();
        link.send("placed", { place: this.place });
      };
      handle.setPointerCapture(down.pointerId);
      handle.addEventListener("pointermove", move, { signal: drag.signal });
      handle.addEventListener("lostpointercapture", drop, { signal: drag.signal });
    });
  }

  show(scene) {
    if (scene.prompt?.number !== this.scene?.prompt?.number) {
      this.askedAt = performance.now();
      this.covered = false;
    }
    // The agent's keys go where the focus is. Only a user who is typing keeps it in the box.
    const begins = scene.mood === "busy" && this.scene?.mood !== "busy";
    if (begins && (this.scene?.mood === "listening" || !this.parts?.box.value)) this.returnFocus();
    this.scene = scene;
    this.draw();
  }

  check() {
    const { root, host } = this.shield;
    const parent = host.parentNode;
    if (!this.shield.mount()) return;
    if (this.shield.root !== root || host.parentNode !== parent) this.draw();
    else this.shield.matchColours(this.layOut());
    if (!this.shield.wasClearFor(0) && !this.shield.hasFocus()) this.shield.raise();
    this.announce();
  }

  draw() {
    if (!this.shield.mount()) return;
    const { scene, parts } = this;
    parts.card.dataset.mood = scene.mood;
    parts.card.classList.toggle("hearing", scene.microphone_open);
    parts.card.classList.toggle("badge", Boolean(scene.badge));
    this.shield.widest = scene.badge ? badgeWidth(scene.title) : Infinity;
    setText(parts.title, scene.title);
    setText(parts.end, scene.active ? "Stop" : "Close");
    setText(parts.heard, scene.heard);
    parts.heard.classList.toggle("partial", !scene.heard_final);
    setText(parts.summary, scene.summary);
    setText(parts.note, this.covered ? COVERED : scene.note);
    this.drawSteps(scene.steps);
    this.drawPrompt(scene.prompt);
    if (!scene.microphone_open) this.levels.fill(0);
    this.drawWave();
    const box = this.layOut();
    if (!this.coloured) this.shield.matchColours(box);
    this.coloured = true;
  }

  layOut() {
    const measure = () => Math.ceil(this.parts.card.getBoundingClientRect().height);
    this.box = this.shield.layOut(this.place, measure);
    if (this.stepAside()) this.box = this.shield.layOut(this.place, measure);
    if (this.makeRoom()) return this.layOut();
    return this.box;
  }

  // Where no place clears the numbered options on the page, its own list of them gives way.
  makeRoom() {
    const { classList } = this.parts.options;
    const isNumbered = document.querySelector("cdpagent-overlay[data-clear^='[[']") && this.scene.prompt?.options.length > 2;
    if (!isNumbered || this.place.dragged || classList.contains("short") || !covers(this.box, mustSee(true))) return false;
    classList.add("short");
    return true;
  }

  // It stays where the user has put it, and never slips away from under their hand.
  stepAside() {
    if (this.place.dragged || (this.lookedAt && this.inUse() && this.scene.mood !== "busy")) return false;
    const [important, isQuestion] = [mustSee(Boolean(this.scene.prompt)), Boolean(this.scene.prompt)];
    const lookedAt = JSON.stringify([important, isQuestion, this.box.height, innerWidth, innerHeight]);
    if (lookedAt === this.lookedAt) return false;
    this.lookedAt = lookedAt;
    const place = clearerPlace(this.place, this.box.height, important, isQuestion);
    if (place === this.place) return false;
    [this.place, this.askedAt] = [place, performance.now()];
    link.send("placed", { place });
    return true;
  }

  drawSteps(steps) {
    this.parts.steps.replaceChildren();
    for (const step of steps) {
      const row = make(this.parts.steps, "li", step.status);
      make(row, "span", "mark", { role: "img", ariaLabel: step.status });
      make(row, "span", "text", { textContent: step.text, dir: "auto" });
      // The limit is no measure of progress, and matters only when it is near.
      const isNear = step.number > 1 && step.limit - step.number < STEPS_OF_WARNING;
      if (isNear) make(row, "span", "count", { textContent: `${step.number}/${step.limit}` });
    }
  }

  drawPrompt(prompt) {
    const { question, options, box } = this.parts;
    const type = prompt?.secret ? "password" : "text";
    // Half a password must not turn readable when its question goes.
    if (box.type !== type) Object.assign(box, { value: "", type });
    box.autocomplete = prompt?.secret ? "one-time-code" : "off";
    box.placeholder = box.ariaLabel = prompt ? "Type your answer" : "Type a command";
    if ((prompt?.number ?? null) === this.promptNumber) return;
    this.promptNumber = prompt?.number ?? null;
    setText(question, prompt?.text ?? "");
    options.replaceChildren();
    options.classList.remove("short");
    options.classList.toggle("confirmation", Boolean(prompt?.confirmation));
    for (const option of prompt?.options ?? []) {
      const button = make(options, "button", "", { textContent: option, dir: "auto" });
      onUser(button, "click", () => this.choose(prompt, option));
    }
  }

  choose(prompt, option) {
    const delay = prompt.confirmation ? CONFIRMATION_DELAY_MS : 0;
    if (performance.now() - this.askedAt < delay) return;
    this.covered = !this.shield.wasClearFor(delay);
    if (this.covered) return this.draw();
    this.returnFocus();
    link.send("option", { number: prompt.number, option });
  }

  boxKey(event) {
    const { box } = this.parts;
    if (event.key !== "Enter" || event.isComposing || !box.value.trim()) return;
    event.preventDefault();
    const text = box.value;
    box.value = "";
    this.returnFocus();
    link.send("text", { text });
  }

  focusBox() {
    this.rememberFocus();
    this.parts?.box.focus();
  }

  rememberFocus() {
    if (!this.shield.hasFocus()) this.pageFocus = deepFocus();
  }

  returnFocus() {
    if (!this.shield.hasFocus()) return;
    this.parts.box.blur();
    window.focus();
    this.pageFocus?.focus({ preventScroll: true });
  }

  inUse() {
    return Boolean(this.parts?.card.matches(":hover")) || this.shield.hasFocus();
  }

  addLevel(level) {
    this.levels = [...this.levels.slice(1), level];
    if (this.parts) this.drawWave();
  }

  drawWave() {
    const { wave } = this.parts;
    wave.style.setProperty("--latest", this.levels.at(-1));
    this.levels.forEach((level, bar) => wave.children[bar].style.setProperty("--level", level));
  }

  // Done a moment after drawing, since screen readers pass over a live region's first content.
  // Nothing is announced into a held microphone.
  announce() {
    const { mood, prompt, summary, note, steps, title } = this.scene;
    if (mood === "listening") return;
    const asked = prompt && [prompt.text, ...prompt.options].join(" ");
    setText(this.parts.live, note || asked || summary || steps.at(-1)?.text || title);
  }

  remove() {
    this.stopChecks();
    this.returnFocus();
    this.shield.remove();
  }
}
