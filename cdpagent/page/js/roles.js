// What kind of control an element is, and what it holds.
/* global attribute, boxCellOf, choiceIn, closest, hasListener, labelsOf, nameOf */
/* exported CONTROLS, MENU_OPENER, codeBoxes, complaintAbout, controlRole, controlValue, explicitRole,
   isCardNumber, isChecked, isDisabled, isEditor, isGridCell, isSecret, isTreeRow, optionLabels,
   plainCellOf, secretFields, splitWords, statesOf, takesTyping, typedText */

const CONTROL_ROLES = new Set([
  "button", "checkbox", "combobox", "link", "menuitem", "menuitemcheckbox", "menuitemradio",
  "option", "radio", "searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem",
]);
const INPUT_ROLES = {
  button: "button", submit: "button", reset: "button", image: "button", checkbox: "checkbox",
  radio: "radio", range: "slider", number: "spinbutton", search: "searchbox", file: "file",
  date: "date", time: "time", "datetime-local": "datetime-local", month: "month", week: "week",
  color: "color", hidden: null,
};
const WIDEST_ICON = 40;
// How form kits mark a field that they refuse, where they tell no screen reader.
const STYLED_INVALID = ".is-invalid,.ng-invalid.ng-touched";
const TYPED_INPUTS = new Set(["text", "search", "email", "url", "tel", "password", "number"]);
// Some kits give a menu's role to the button that holds it.
const MENU_OPENER = "[role=menu][aria-expanded][tabindex='0']";
const TOGGLES_A_TAB = "[data-toggle=tab],[data-bs-toggle=tab]";
const CONTROLS =
  `a[href],button,input:not([type=hidden]),select,textarea,summary,[contenteditable],${MENU_OPENER},` +
  [...CONTROL_ROLES].map((role) => `[role=${role}]`).join();

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/;
const SECRET_WORDS = new RegExp(
  "\\b(pass ?(word|code|phrase)|passwd|pwd|pin(?! ?(code|location|name|title))|cv[vc]2?|csc|t?otp|2fa|mfa|ssn|" +
    "(card|cc) ?(number|num|no)|(credit|debit) ?card|^(card|cc)$|one time|social security|" +
    "(api|secret|private|access) (key|token)|passwort|kennwort|mot de passe|contraseña|" +
    "karten(prüf)?nummer|numéro de carte|número de tarjeta|" +
    "(security|verification|confirmation|authentication|authenticator|auth|login|sign in|sms|" +
    "access|backup|recovery|digit) code)\\b",
);
// A "show password" button turns the field into plain text; it stays a secret.
const secretFields = new WeakSet();

const explicitRole = (el) => attribute(el, "role").trim().split(" ")[0];

const splitWords = (text) =>
  text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();

const isEditor = (el) =>
  el.isContentEditable === true && el !== document.documentElement &&
  (el === document.body || el.parentElement?.isContentEditable !== true);

const takesTyping = (el) =>
  el.localName === "textarea" || Boolean(el.editContext) ||
  (el.localName === "input" && TYPED_INPUTS.has(el.type)) ||
  el.isContentEditable === true;

const isTreeRow = (el) =>
  el.hasAttribute("aria-expanded") && el.matches("[role=treegrid] :is(tr,[role=row])") && !el.querySelector("button[aria-expanded]");

function controlRole(el) {
  const role = explicitRole(el);
  if (el.localName === "input" && el.type === "hidden") return null;
  if (CONTROL_ROLES.has(role)) return role;
  if (isTreeRow(el)) return "treeitem";
  if (role === "menu" && el.matches(MENU_OPENER)) return "button";
  if (el.hasAttribute("aria-haspopup") && el.localName === "li" && el.parentElement?.role === "menu" && !el.querySelector(CONTROLS)) return "menuitem";
  // A list that pops up belongs to its combobox; one that stands in the page is a control itself.
  if (role === "listbox" && el.tabIndex >= 0 && getComputedStyle(el).position === "static") return role;
  switch (el.localName) {
    case "a":
    case "area":
      if (el.matches(TOGGLES_A_TAB)) return "tab";
      return el.hasAttribute("href") ? "link" : null;
    case "button":
    case "summary":
      return "button";
    case "input":
      if (el.type in INPUT_ROLES) return INPUT_ROLES[el.type];
      return el.list ? "combobox" : "textbox";
    case "select":
      return el.multiple || el.size > 1 ? "listbox" : "combobox";
    case "textarea":
      return "textbox";
    case "video":
    case "audio":
      return el.localName;
    default:
      if (isEditor(el)) return "textbox";
      return el.hasAttribute("tabindex") && /slider.*(handle|thumb)/i.test(attribute(el, "class"))
        ? "slider"
        : null;
  }
}

function isCardNumber(text) {
  const digits = text.replace(/[ -]/g, "");
  if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
  const doubled = (digit) => (digit > 4 ? digit * 2 - 9 : digit * 2);
  const luhn = [...digits].reverse().reduce((sum, d, i) => sum + (i % 2 ? doubled(+d) : +d), 0);
  return luhn % 10 === 0;
}

// The row of boxes, one for each character of a code, that this field is one of.
function codeBoxes(el) {
  const isBox = (one) => takesTyping(one) && (one.maxLength === 1 || (one.type !== "number" && one.offsetWidth > 0 && one.offsetWidth < 70 && one.maxLength < 0));
  if (el.localName !== "input" || !isBox(el)) return [];
  const row = closest(el, (one) => one.getElementsByTagName("input")[3]);
  if (row?.getElementsByTagName("input")[40]) return [];
  const boxes = [...(row?.querySelectorAll("input:not([type=hidden])") ?? [])].filter(isBox);
  const isRow = boxes.length >= 4 && boxes.length <= 8 &&
    (el.maxLength === 1 || boxes.every((one) => one.offsetTop === el.offsetTop && !labelsOf(one).length));
  return isRow && (el.maxLength === 1 || !el.closest("td,[role=gridcell]")) ? boxes : [];
}

// Outside a grid only a listener of its own tells that a cell may be edited. A pointer promises a link.
function plainCellOf(el) {
  const cell = hasListener(el) && !controlRole(el) && (boxCellOf(el) ?? el.closest("td"));
  const isFilled = cell && el.offsetWidth > 0.7 * cell.offsetWidth && (el.offsetWidth > WIDEST_ICON || /[\p{L}\p{N}]/u.test(el.textContent));
  return isFilled && !cell.querySelector(CONTROLS) && getComputedStyle(el).cursor !== "pointer" ? cell : null;
}

// A cell that can be edited. One that keeps its editor hidden is worked through the button beside that.
function isGridCell(el) {
  if (!el.closest("[role=grid],[role=treegrid],[role=gridcell]")) return Boolean(plainCellOf(el));
  const cell = el.closest("td,[role=gridcell]");
  if (!cell || cell.closest("[aria-readonly=true]")) return false;
  const editor = cell.querySelector("input:not([type=checkbox],[type=hidden]),select,textarea");
  if (cell === el) return !editor;
  return Boolean(editor) && !editor.checkVisibility() && controlRole(el) === "button" && el.textContent.trim() === cell.innerText.trim();
}

function isSecret(el, name) {
  if (secretFields.has(el)) return true;
  if (!takesTyping(el)) return el.localName === "select" && SECRET_AUTOCOMPLETE.test(attribute(el, "autocomplete"));
  const labels = ["name", "id", "placeholder"].map((key) => attribute(el, key));
  // A short row of one-character boxes is a code, whatever it is called.
  // Four wider boxes may be an address or a time.
  const isCode = codeBoxes(el).length >= (el.maxLength === 1 ? 4 : 5);
  const secret =
    el.type === "password" ||
    isCode ||
    SECRET_AUTOCOMPLETE.test(attribute(el, "autocomplete")) ||
    [name, ...labels].some((label) => SECRET_WORDS.test(splitWords(label).replace(/ ?\d+$/, ""))) ||
    (getComputedStyle(el).webkitTextSecurity ?? "none") !== "none";
  if (secret) secretFields.add(el);
  return secret || isCardNumber(el.value ?? "");
}

// The browser's message may quote the value.
const complaintAbout = (el) =>
  (isSecret(el, "") && el.value ? "The value is not accepted." : el.validationMessage);

// Options of the same name in different groups are told apart by their group.
function optionLabels(options) {
  const labels = [...options].map((one) => one.label || one.value);
  return labels.map((label, index) => {
    const group = options[index].closest("optgroup");
    return group && labels.indexOf(label) !== labels.lastIndexOf(label) ? `${group.label}: ${label}` : label;
  });
}

const typedText = (el) => (el.isContentEditable ? el.innerText.replace(/\n+$/, "") : el.editContext?.text ?? el.value);

function controlValue(el, role) {
  if (el.localName === "select") return [...el.selectedOptions].map((o) => o.label).join(", ");
  if (role === "file") return [...el.files].map((file) => file.name).join(", ");
  if (role === "video" || role === "audio") return String(Math.round(el.currentTime));
  if (takesTyping(el)) return typedText(el);
  if (el.localName === "input") return ["button", "checkbox", "radio"].includes(INPUT_ROLES[el.type]) ? null : el.value;
  if (role === "slider" || role === "spinbutton") {
    return el.getAttribute("aria-valuenow") ?? el.getAttribute("aria-valuetext");
  }
  if (role === "listbox") {
    return [...el.querySelectorAll("[aria-selected=true]")].map((one) => nameOf(one, "option")).join(", ");
  }
  return role === "combobox" ? choiceIn(el) : null;
}

const isDisabled = (el) =>
  el.matches(":disabled") || Boolean(closest(el, (one) => attribute(one, "aria-disabled") === "true"));

const isChecked = (el) =>
  el.localName === "input" ? el.checked : attribute(el, "aria-checked") === "true";

function statesOf(el, role) {
  const aria = (name) => el.getAttribute(`aria-${name}`);
  const flagged = (name) => ![null, "", "false"].includes(aria(name));
  const details = el.localName === "summary" ? el.parentElement : null;
  const expanded = details ? String(details.open) : aria("expanded");
  const media = role === "video" || role === "audio";
  const order = el.closest("[aria-sort]")?.ariaSort;
  const states = {
    checked: isChecked(el),
    mixed: el.indeterminate || aria("checked") === "mixed",
    pressed: aria("pressed") === "true",
    selected: aria("selected") === "true",
    current: flagged("current"),
    expanded: expanded === "true",
    collapsed: expanded === "false",
    disabled: isDisabled(el),
    readonly: el.readOnly || aria("readonly") === "true",
    required: el.required || aria("required") === "true",
    invalid: flagged("invalid") || (el.willValidate && el.matches(`:user-invalid,${STYLED_INVALID}`)),
    multiline: el.localName === "textarea" || el.isContentEditable || Boolean(el.editContext),
    multiple: el.multiple || aria("multiselectable") === "true",
    editable: takesTyping(el) && !el.readOnly,
    submit: el.form && (el.type === "submit" || el.type === "image"),
    popup: flagged("haspopup") || explicitRole(el) === "menu",
    arrows: expanded !== null && role === "treeitem" && (isTreeRow(el) || el.hasAttribute("href")),
    ascending: order === "ascending",
    descending: order === "descending",
    playing: media && !el.paused,
    muted: media && el.muted,
  };
  return Object.keys(states).filter((state) => states[state]);
}
