/* global after, config, link, retype */
/* exported talkKey */

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// With a modifier the key is part of a shortcut or another character, unless it is that modifier.
function isPlainTalkKey(event) {
  const modifiers = ["Shift", "Control", "Alt", "Meta"].filter((name) => name !== event.key);
  return event.code === config.code && !event.isComposing && !modifiers.some((name) => event.getModifierState(name));
}

// A key-down of the talk key is held back until it proves to be a tap, and only then typed.
const talkKey = {
  // `stage` is pending, held, or over: typed or given up while the key is still down.
  press: null,
  paused: false,

  down(event) {
    if (event.key === "Escape" && event.code !== config.code) return this.escape(event);
    const again = event.repeat && event.code === config.code;
    if (again && this.press && link.alive) return this.press.kept && swallow(event);
    if (event.code === config.code && !event.repeat) this.abandon();
    else this.tap();
    if (!isPlainTalkKey(event)) return;
    if (!link.alive || this.paused) return link.send("ping");
    this.begin(event);
  },

  begin(event) {
    // A dead key, or one that types nothing, cannot be given back later, so it is not held back.
    const kept = [...event.key].length === 1;
    if (kept) swallow(event);
    const id = Math.random().toString(36);
    this.press = { id, event, kept, stage: "pending", answered: false, stopTimer: null };
    if (config.toggle) {
      this.press.stage = "held";
      return this.toggle();
    }
    link.send("down", { press: id });
    // A repeat with no first press went down in the document before this one.
    if (event.repeat) this.hold();
    else this.press.stopTimer = after(config.holdMs, () => this.hold());
  },

  toggle() {
    if (!this.press.event.repeat) link.send("toggle", { press: this.press.id });
  },

  hold() {
    if (this.press?.stage !== "pending") return;
    this.press.stopTimer?.();
    this.press.stage = "held";
    link.send("held", { press: this.press.id });
  },

  up(event) {
    if (event.code !== config.code || config.toggle) return;
    const press = this.press;
    if (!press) return link.send("released");
    // The key's own times decide: on a busy page the timer and this event come in either order.
    const long = press.event.repeat || event.timeStamp - press.event.timeStamp >= config.holdMs;
    if (long) this.hold();
    if (press.stage === "held") {
      link.send("released", { press: press.id });
      // If nobody has answered by now, nobody was listening.
      if (!long || !press.answered) this.giveBack();
      else if (press.kept) swallow(event);
    }
    this.tap();
    this.press = null;
  },

  // The press was a tap: it came up in time, or the user went on to another key or a click.
  tap() {
    if (this.press?.stage !== "pending") return;
    link.send("tapped", { press: this.press.id });
    this.giveBack();
  },

  giveBack() {
    const press = this.press;
    if (!press || press.stage === "over") return;
    press.stopTimer?.();
    press.stage = "over";
    if (press.kept) retype(press.event);
  },

  // The release will go elsewhere, or has.
  abandon() {
    this.tap();
    if (this.press?.stage === "held" && !config.toggle) link.send("lost", { press: this.press.id });
    this.press = null;
  },

  answer(id, own) {
    if (this.press?.id !== id) return;
    this.press.answered = true;
    if (own) this.giveBack();
  },

  pause(paused) {
    this.paused = paused;
    if (!paused) return;
    if (this.press?.stage === "pending") this.giveBack();
    this.press = null;
  },

  // The daemon may have attached to this tab only after the key went down.
  askAgain() {
    const press = this.press;
    if (!press || press.answered || press.stage === "over") return;
    if (config.toggle) return this.toggle();
    link.send("down", { press: press.id });
    if (press.stage === "held") link.send("held", { press: press.id });
  },

  escape(event) {
    this.tap();
    if (event.repeat || event.isComposing) return;
    if (link.takeEscape) swallow(event);
    link.send("escape");
  },
};
