// Whether a field keeps its text once it is left, and putting back the text that it had.
/* global assign, attribute, checkTyped, closest, controlRole, elementAt, elementFor, focusedElement,
   hasListener, holds, idOf, isSearchField, isShown, matching, nameOf, parentOf, proxyFace, referenced,
   squash, takesTyping, textOfReferences, typedText, typing, watch */
/* exported checkLeft, inOwnFormat, isRestored, leaveField, lostField, noteField, oldTexts,
   restoreField, suggestionFor, textIn */

const DATE_FORMAT = /\b(dd?|mm?|yy(?:yy)?)([-/. ])(dd?|mm?)\2(dd?|yy(?:yy)?)\b/i;
const DATE = /(?<![\d./-])(\d{1,2}|\d{4})([-/.])(\d\d?)\2(\d{4}|\d\d?)(?![\d/-])/g;
const NEAR_PX = 14;
const OPTIONS = "[role=option],[role=grid] [role=row] > :first-child";

// Fields that exist without the focus. One that a click has just opened may close when it is left.
const standingFields = new WeakSet();
const oldTexts = new WeakMap();
let unconfirmed = null;

const textIn = (field) => (proxyFace(field) ? squash(proxyFace(field).innerText) : typedText(field));

// Before the click, which may bring up a mask.
function noteField(id) {
  const el = elementFor(id);
  if (el !== focusedElement()) standingFields.add(el);
  if (unconfirmed) unconfirmed.wasFocused = unconfirmed.field.deref() === focusedElement() && focusedElement().value !== "";
  if (takesTyping(el)) oldTexts.set(el, textIn(el));
}

// That of the first date whose day cannot be its month.
function formatShown(text) {
  for (const [, first, mark, second, third] of (text ?? "").matchAll(DATE)) {
    const order = first.length === 4 ? ["yyyy", "mm", "dd"] : first > 12 ? ["dd", "mm", "yyyy"] : second > 12 ? ["mm", "dd", "yyyy"] : null;
    if (order && (first.length === 4) !== (third.length === 4)) return order.join(mark);
  }
  return null;
}

// An ISO date in the order that the field shows, or else that the page does.
function inOwnFormat(id, iso) {
  const el = takesTyping(focusedElement()) ? focusedElement() : elementFor(id);
  const hints = [el.value, attribute(el, "placeholder"), textOfReferences(el, "aria-describedby"), nameOf(el, "textbox"), attribute(el, "title")];
  const [year, month, day] = iso.split("-");
  const isDated = /\b(date|due|deadline|birthday|dob)\b/i.test(hints[3]);
  const examples = isDated ? [...hints, ...matching("input", 200).map((one) => (one.type === "text" ? one.value : "")), document.body.innerText] : [];
  const format = DATE_FORMAT.exec(hints.join("\n"))?.[0].toLowerCase() ?? examples.map(formatShown).find(Boolean);
  return format?.replace(/y+|m+|d+/g, (part) => {
    const digits = { y: year, m: month, d: day }[part[0]];
    return part.length === 1 ? +digits : digits.slice(-part.length);
  }) ?? null;
}

const popupsOf = (field) =>
  [field, field.closest("[role=combobox]") ?? field].flatMap((el) => [...referenced(el, "aria-controls"), ...referenced(el, "aria-owns")]);

function suggestions(field) {
  const popups = popupsOf(field);
  return (popups.length ? popups.flatMap((one) => [...one.querySelectorAll(OPTIONS)]) : unmarkedSuggestions(field)).filter(isShown);
}

// The rows of a list that the typing has drawn, and that floats right under or over the field.
function unmarkedSuggestions(field) {
  const { left, width, top, bottom } = field.getBoundingClientRect();
  const floats = (el) => ["absolute", "fixed"].includes(getComputedStyle(el).position);
  return [bottom + NEAR_PX, top - NEAR_PX].flatMap((y) => {
    const popup = closest(elementAt(left + Math.min(width / 2, NEAR_PX * 2), y), floats);
    if (!popup || holds(popup, field) || ![...watch.touched.keys()].some((el) => holds(popup, el))) return [];
    const rows = [...popup.querySelectorAll("[role=option],li")];
    return (rows.length ? rows : [...popup.children]).filter(isPressable);
  });
}

// As against the lines of a hint, such as the rules for a password.
const isPressable = (row) =>
  row.role === "option" || [row, row.firstElementChild].some((el) => el && (getComputedStyle(el).cursor === "pointer" || hasListener(el))) ||
  hasListener(row.parentElement);

// For the text or, with none, for the field's old text. A search box's suggestions start the search.
function suggestionFor(text) {
  const [field] = typing.fields;
  const wanted = squash(text ?? typing.old).toLowerCase();
  const same = isSearchField(field) ? [] : suggestions(field).filter((one) => squash(one.innerText).toLowerCase() === wanted);
  return wanted && new Set(same).size === 1 && !same[0].querySelector("a[href]") ? idOf(same[0]) : null;
}

// False where leaving would take something from the user, such as suggestions to choose from.
function leaveField() {
  const [field] = typing.fields;
  const isPlain = field.localName === "input" && typing.fields.length === 1 && !isSearchField(field);
  if (!isPlain || field !== focusedElement() || !standingFields.has(field)) return false;
  // A list that is there and empty offers nothing. Any other pop-up may be a calendar.
  const isOpen = controlRole(field) === "combobox" && attribute(field, "aria-expanded") === "true";
  const offers = suggestions(field).length > 0 || (isOpen && !popupsOf(field).some((one) => one.matches("[role=listbox]")));
  unconfirmed = offers && field.value ? { field: new WeakRef(field), name: typing.name } : null;
  if (offers) return false;
  typing.around = textAround(field);
  field.blur();
  return true;
}

const textAround = (field) => squash(parentOf(parentOf(field) ?? field)?.innerText ?? "");

// A field may tidy its text as it is left, or turn it into a tag beside itself.
function checkLeft(text) {
  const [field] = typing.fields;
  const verdict = checkTyped(text);
  const count = (around) => around.toLowerCase().split(squash(text).toLowerCase()).length;
  const isTag = field.value === "" && text !== "" && count(textAround(field)) > count(typing.around);
  const digits = (one) => one.match(/\d+/g)?.map(Number).join();
  const isTidied = Date.parse(field.value) === Date.parse(text) && /\D\d+\D/.test(field.value + text) ||
    (/\d\D+\d+\D+\d/.test(text) && digits(text) === digits(field.value));
  // An editor may close on its text. A dropdown only hides its search box.
  const isGone = !typing.fields[0].isConnected || (!isShown(typing.fields[0]) && controlRole(field) !== "combobox");
  if (focusedElement() === document.body) typing.fields[0].focus({ preventScroll: true });
  return { ...verdict, exact: verdict.exact || isTag || isGone, reshaped: verdict.reshaped || isTidied };
}

// The field that was left with its suggestions open, if it has dropped its text since.
function lostField() {
  const [last, field] = [unconfirmed, unconfirmed?.field.deref()];
  if (!field || field === focusedElement()) return null;
  unconfirmed = null;
  return last.wasFocused && field.isConnected && !field.value ? { name: last.name } : null;
}

const isRestored = () => typing.fields.every((field, at) => textIn(field) === (at ? "" : typing.old));

// Done here, so that a secret's old value never leaves the page.
function restoreField() {
  const [first] = typing.fields;
  first.focus({ preventScroll: true });
  if (first.isContentEditable || proxyFace(first)) return "undo";
  for (const field of typing.fields.toReversed()) {
    const old = field === first ? typing.old : "";
    field.focus({ preventScroll: true });
    field.select();
    if (field === focusedElement()) document.execCommand(old ? "insertText" : "delete", false, old);
    if (field.value !== old) assign(idOf(field), "value", old);
  }
  if (first.value !== typing.old) first.blur(); // a mask shows its pattern for as long as it has the focus
  return "done";
}
