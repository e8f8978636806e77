/* global make, call, tell, act, Setting, allSaved, tellVerdict */
/* exported SettingList, rowButton, testProvider */
"use strict";

// Every row has a "Remove", so a screen reader needs to be told of what.
function rowButton(text, subject, onclick) {
  return make("button", { type: "button", ariaLabel: `${text}: ${subject}`, onclick }, text);
}

function testProvider(button, note, chooseName) {
  return act(button, note, async () => {
    tell(note, "Testing…");
    await allSaved();
    const check = await call("provider", { name: chooseName() });
    tellVerdict(note, check.say, check.ok);
  });
}

// A list of sites or, with `data-providers`, of providers that can be ordered and tested.
class SettingList extends Setting {
  constructor(box) {
    super(box);
    this.rows = box.querySelector("ol");
    this.form = box.querySelector("form");
    this.entry = this.form.elements[0];
    this.entry.setAttribute("aria-describedby", this.described);
    this.form.querySelector("button").ariaLabel = `Add to ${this.title}`;
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.add(this.entry.value.trim());
    });
  }

  disable(disabled) {
    this.locked = disabled;
    this.form.hidden = disabled;
  }

  label(item) {
    return [...(this.entry.options ?? [])].find((one) => one.value === item)?.text ?? item;
  }

  show(items) {
    this.rows.replaceChildren(...items.map((item, place) => this.row(item, place)));
    this.rows.hidden = !items.length;
    this.box.querySelector(".empty").hidden = items.length > 0;
  }

  row(item, place) {
    const label = this.label(item);
    const note = make("p", { className: "note" });
    const row = make("li", {}, make("span", {}, label));
    const ordered = "providers" in this.box.dataset;
    if (ordered && place > 0 && !this.locked) {
      row.append(rowButton("Move up", label, () => this.moveUp(item)));
    }
    if (ordered) {
      const test = (event) => testProvider(event.target, note, () => `${this.name}:${item}`);
      row.append(rowButton("Test", label, test));
    }
    if (!this.locked) row.append(rowButton("Remove", label, () => this.remove(item)));
    row.append(note);
    return row;
  }

  async add(item) {
    if (this.shown.includes(item)) {
      tell(this.note, `${this.label(item)} is already listed.`);
      return;
    }
    const saved = await this.save((items) => [...items, item], `Added ${this.label(item)}.`);
    this.entry.ariaInvalid = saved ? null : "true";
    if (saved && this.entry.value.trim() === item) this.entry.value = "";
  }

  async remove(item) {
    const without = (items) => items.filter((one) => one !== item);
    await this.save(without, `Removed ${this.label(item)}.`);
    if (!this.box.contains(document.activeElement)) this.entry.focus();
  }

  async moveUp(item) {
    const raised = (items) => {
      const place = items.indexOf(item);
      return place > 0 ? items.toSpliced(place - 1, 2, item, items[place - 1]) : items;
    };
    await this.save(raised, `Moved ${this.label(item)} up.`);
    this.rows.children[this.shown.indexOf(item)]?.querySelector("button").focus();
  }
}
