// Reading and setting controls.
/* global Refusal, attribute, choiceTexts, controlRole, controlValue, elementFor, focusedElement,
   holds, idFor, isChecked, isDisabled, isGridCell, isReshaped, isSecret, isShown, nameOf,
   optionLabels, overlaps, parentOf, plainCellOf, recordsById, squash, statesOf, successorOf, takesTyping,
   targetFor, widen */
/* exported assign, canSearch, cellReading, describeFocus, editorOf, hearNextInput, idOfOption,
   inspect, inspectAgain, lastingCell, optionsOf, presetValue, selectBefore, shownChoice, takeFocus, unmute,
   valueAtLastInput */

const FIELD_ROLES = ["combobox", "textbox", "searchbox"];

let muting = null;
let heardValue = null;
let lastFocused = null;
let focusMoves = 0;

function enabledTarget(id) {
  const el = targetFor(id);
  if (isDisabled(el)) throw new Refusal("disabled");
  return el;
}

const inspect = (id) => stateOf(elementFor(id));

function inspectAgain(id) {
  const el = successorOf(id);
  return el && stateOf(el);
}

function stateOf(el) {
  const role = controlRole(el);
  return {
    tag: el.localName,
    type: el.localName === "input" ? el.type : null,
    role,
    value: isSecret(el, nameOf(el, role)) ? null : controlValue(el, role),
    looksChosen: /(^|[\s_-])(checked|selected)($|\s)/.test(attribute(el, "class")),
    checked: isChecked(el) || ["aria-pressed", "aria-selected"].some((key) => attribute(el, key) === "true"),
    checkable: ["checkbox", "radio"].includes(el.type) || el.hasAttribute("aria-pressed") ||
      /checkbox|radio|switch/.test(role),
    states: statesOf(el, role),
    typable: takesTyping(el) || (el.localName !== "select" && FIELD_ROLES.includes(role)) ||
      (!role && Boolean(el.querySelector("input:not([type=hidden]),textarea"))),
    shown: isShown(el),
    cell: isGridCell(el),
    focused: holds(el, focusedElement()),
    suggestions: [...(el.list?.options ?? [])].map((one) => one.value),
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

function optionsOf(id) {
  const { options } = enabledTarget(id);
  const labels = optionLabels(options);
  return [...options].map((option, index) => ({
    label: labels[index],
    initial: option.label.trim().slice(0, 1),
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
  const same = el.type === "color" ? trial.value === value.toLowerCase() : el.type === "range" ? value.trim() !== "" && +trial.value === +value :
    trial.value !== "" || value === "";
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

// The texts drawn in and around a custom dropdown, which is where it shows its choice.
function shownChoice(id) {
  let el = successorOf(id);
  if (!el) return null;
  const texts = [el.value ?? ""];
  for (let depth = 0; el && depth < 5 && el !== document.body; depth++, el = parentOf(el)) {
    if (depth && el.getBoundingClientRect().height > 160) break;
    texts.push(...choiceTexts(el));
  }
  return texts;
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

// The id of the editor that has opened in or over a grid's cell, if one has.
function editorOf(id) {
  const [cell, field] = [recordsById.get(id)?.el.deref(), focusedElement()];
  const list = cell?.querySelector("select,[role=combobox]:not(input)");
  if (list && isShown(list)) return idFor(list, null, "", "");
  if (!cell || !takesTyping(field) || field.readOnly) return null;
  const isOver = isShown(field) && overlaps(field.getBoundingClientRect(), cell.getBoundingClientRect());
  return holds(cell.closest("td,[role=gridcell]") ?? cell, field) || isOver ? idFor(field, null, "", "") : null;
}

// What a plain cell shows may give way to its editor, and only the box around it stays.
function lastingCell(id) {
  const el = recordsById.get(id)?.el.deref();
  const cell = el && plainCellOf(el);
  return cell && cell !== el ? idFor(cell, null, "", "") : id;
}

// Null once the grid has taken the cell away, as it may when it sorts the row elsewhere.
function cellReading(id, wanted) {
  const cell = successorOf(id);
  const text = cell && squash(cell.innerText);
  const field = focusedElement();
  const inDraft = Boolean(cell && field) && takesTyping(field) && !holds(cell, field) && holds(cell.parentElement, field);
  return cell && { text, inDraft, kept: editorOf(id) === null && (text === wanted || isReshaped(wanted, text)) };
}
