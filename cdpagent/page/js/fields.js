// The page's side of typing and of setting native controls.
/* global Refusal, attribute, choiceIn, controlRole, controlValue, elementFor, focusedElement,
   hasChangedBeyond, holds, idFor, isCardNumber, isChecked, isDisabled, isOnTop, isSecret, nameOf,
   overlaps, parentOf, recordsById, secretFields, shorten, splitWords, squash, statesOf,
   takesTyping, targetFor, typedText, widen */
/* exported assign, beginTyping, canSearch, checkTyped, describeFocus, endTyping, hearNextInput,
   idOfOption, inspect, isStillTyping, optionsOf, presetValue, selectBefore, shownChoice, takeFocus,
   typingShowedResults, unmute, valueAtLastInput */

const FIELD_ROLES = ["combobox", "textbox", "searchbox"];

let typing = null;
let muting = null;
let heardValue = null;
let lastFocused = null;
let focusMoves = 0;

function enabledTarget(id) {
  const el = targetFor(id);
  if (isDisabled(el)) throw new Refusal("disabled");
  return el;
}

function inspect(id) {
  const el = elementFor(id);
  const role = controlRole(el);
  return {
    tag: el.localName,
    type: el.localName === "input" ? el.type : null,
    role,
    value: isSecret(el, nameOf(el, role)) ? null : controlValue(el, role),
    checked: isChecked(el) || ["aria-pressed", "aria-selected"].some((key) => attribute(el, key) === "true"),
    checkable: ["checkbox", "radio"].includes(el.type) || el.hasAttribute("aria-pressed") ||
      /checkbox|radio|switch/.test(role),
    states: statesOf(el, role),
    typable: takesTyping(el) || (el.localName !== "select" && FIELD_ROLES.includes(role)) ||
      (!role && Boolean(el.querySelector("input:not([type=hidden]),textarea"))),
    focused: holds(el, focusedElement()),
    selected: el.localName === "select" ? [...el.selectedOptions].map((one) => one.index) : [],
    min: el.getAttribute("aria-valuemin"),
    max: el.getAttribute("aria-valuemax"),
  };
}

function takeFocus(id) {
  const el = enabledTarget(id);
  if (!holds(el, focusedElement())) el.focus();
  return holds(el, focusedElement());
}

function selectContents(field, append) {
  if (field.isContentEditable) {
    const selection = getSelection();
    selection.selectAllChildren(field);
    // From the end of the editor itself, text would start a new paragraph.
    if (append) selection.modify("move", "forward", "documentboundary");
    return true;
  }
  field.select();
  // Email and number inputs have no caret API, so the caller presses an arrow key.
  if (append && field.selectionStart === null) return false;
  if (append) field.setSelectionRange(field.value.length, field.value.length);
  return true;
}

// Keys go wherever the focus is. If the page moves it, they are swallowed, not typed elsewhere.
function guardTyping(session) {
  const check = (event) => {
    const field = focusedElement();
    if (!event.isTrusted || session.fields.includes(field)) return;
    const last = session.fields.at(-1);
    const advanced = last.maxLength > 0 && last.value.length >= last.maxLength &&
      field.maxLength > 0 && field.maxLength <= 6;
    // A framework may replace the input with a fresh copy as it is typed in.
    const replaced = !last.isConnected && field.type === last.type &&
      nameOf(field, "textbox") === session.name;
    if (replaced) session.fields.pop();
    if (advanced || replaced) {
      session.fields.push(field);
    } else if (event.type !== "keyup") {
      session.strayed = true;
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  const signal = AbortSignal.any([session.stop.signal, AbortSignal.timeout(20000)]);
  for (const type of ["keydown", "beforeinput"]) addEventListener(type, check, { capture: true, signal });
}

// After a click on `id`: the field is that element, or the one that the click opened.
function beginTyping(id, append) {
  endTyping();
  const el = recordsById.get(id)?.el.deref();
  const own = el?.isConnected && takesTyping(el);
  const opened = focusedElement() !== el && takesTyping(focusedElement()) &&
    (!own || el.readOnly || !isOnTop(el, el.getBoundingClientRect()));
  if (own && !opened) el.focus();
  const field = focusedElement();
  if (!takesTyping(field) || (!opened && field !== el)) throw new Refusal("unsuitable", "does not take text");
  if (field.readOnly) throw new Refusal("disabled", "read-only");
  const name = nameOf(field, "textbox");
  const secret = isSecret(field, name);
  if (el && secretFields.has(el) && !secret) throw new Refusal("gone");
  const before = typedText(field);
  const placed = selectContents(field, append);
  typing = { fields: [field], name, secret, before: append ? before : "", stop: new AbortController() };
  guardTyping(typing);
  return {
    placed,
    empty: !before,
    multiline: field.localName === "textarea" || field.isContentEditable,
  };
}

function endTyping() {
  typing?.stop.abort();
  return typing?.strayed === true;
}

const isSearchField = (el) =>
  el.type === "search" || /search|filter|find/i.test(`${typing.name} ${attribute(el, "role")}`);

// A mask may change spacing and capitals, or add a country code or cents. It may not change what
// a number is worth or an address says.
function isReshaped(wanted, value) {
  const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]/gu, "");
  const amount = (text) =>
    /^[^\d+]{0,3}\d[\d, ]*(\.\d+)?\D{0,3}$/.test(text) ? +text.replace(/[^\d.-]/g, "") : NaN;
  if (wanted.includes("@")) return wanted.trim().toLowerCase() === value.trim().toLowerCase();
  if (!isNaN(amount(wanted)) && !isNaN(amount(value))) {
    return amount(wanted) === amount(value) && (!/^0\d/.test(wanted) || bare(wanted) === bare(value));
  }
  const dialled = /^\+\d/.test(value) && bare(wanted).length > 5 && bare(value).endsWith(bare(wanted));
  return dialled || (bare(wanted) !== "" && bare(value) === bare(wanted)) || (!wanted && !bare(value));
}

// Compared here, so that a secret's value never leaves the page.
function checkTyped(text) {
  const { fields, before } = typing;
  const value = fields.map(typedText).join("");
  const wanted = before + text;
  typing.showedResults = isSearchField(fields[0]) && hasChangedBeyond(fields[0]);
  const exact = fields[0].isContentEditable ? squash(value) === squash(wanted) : value === wanted;
  const secret = typing.secret || isCardNumber(value);
  return {
    exact,
    reshaped: isReshaped(wanted, value) && fields[0].type !== "password" &&
      (fields[0].localName === "input" || splitWords(wanted) === splitWords(value)),
    value: secret ? null : shorten(value, 200),
    spread: fields.length > 1,
  };
}

const isStillTyping = () => typing.fields.includes(focusedElement());

// A box that filters as it is typed in has nothing left to do on Enter.
const typingShowedResults = () => typing.showedResults === true;

function optionsOf(id) {
  return [...enabledTarget(id).options].map((option) => ({
    label: option.label,
    value: option.value,
    disabled: option.matches(":disabled") || option.hidden,
  }));
}

const idOfOption = (id, index) => idFor(elementFor(id).options[index], null, "", "");

// A closed <select> jumps to the next option that starts with a typed letter. From the option
// before the wanted one, a single real key press therefore makes the choice.
function selectBefore(id, index) {
  const select = enabledTarget(id);
  select.blur(); // forgets letters typed a moment ago
  select.focus();
  select.selectedIndex = index - 1;
}

// Sets a value that the page is not told of until `hearNextInput`; see controls.py.
function presetValue(id, value) {
  const el = enabledTarget(id);
  if (el.readOnly) throw new Refusal("disabled", "read-only");
  const trial = el.cloneNode();
  trial.value = value;
  const same = el.type === "range" ? value.trim() !== "" && +trial.value === +value :
    trial.value.toLowerCase() === value.toLowerCase().replace(" ", "t");
  const { rangeUnderflow, rangeOverflow, stepMismatch } = trial.validity;
  if (!same || rangeUnderflow || rangeOverflow || stepMismatch) {
    return { refused: trial.validationMessage, min: el.min, max: el.max, step: el.step };
  }
  el.focus();
  el.value = trial.value;
  muting = new AbortController();
  const signal = AbortSignal.any([muting.signal, AbortSignal.timeout(5000)]);
  for (const type of ["input", "change"]) {
    el.getRootNode().addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true, signal });
  }
  return { value: el.value, atTop: el.type === "range" && +el.value + (+el.step || 1) > +(el.max || 100) };
}

function unmute() {
  muting?.abort();
  muting = null;
}

// Read ahead of the page's own handlers, which may rightly change the value again.
function hearNextInput(id) {
  const el = elementFor(id);
  unmute();
  heardValue = null;
  const options = { capture: true, once: true, signal: AbortSignal.timeout(5000) };
  el.getRootNode().addEventListener("input", () => (heardValue = el.value), options);
}

const valueAtLastInput = () => heardValue;

// The last resort, for what no key can set.
function assign(id, property, value) {
  const el = enabledTarget(id);
  el[property] = value;
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

// The text drawn around a custom dropdown, which is where it shows its choice.
function shownChoice(id) {
  let el = elementFor(id);
  const texts = [el.value ?? ""];
  for (let depth = 0; el && depth < 5 && el !== document.body; depth++, el = parentOf(el)) {
    if (depth && el.getBoundingClientRect().height > 160) break;
    texts.push(choiceIn(el));
  }
  return squash(texts.join(" "));
}

function describeFocus() {
  const el = focusedElement();
  const { rangeCount, anchorOffset, focusOffset } = getSelection();
  if (el !== lastFocused?.deref()) focusMoves++;
  lastFocused = el && new WeakRef(el);
  return [focusMoves, el?.selectionStart, el?.selectionEnd, rangeCount, anchorOffset, focusOffset];
}

// Whether an opened dropdown has put the focus in a box to search in.
function canSearch(id) {
  const field = focusedElement();
  if (!takesTyping(field) || field.readOnly) return false;
  const [a, b] = [field, elementFor(id)].map((el) => el.getBoundingClientRect());
  return overlaps(a, widen(b, 50, 400));
}
