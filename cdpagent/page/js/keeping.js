// Whether a field keeps its text once it is left, and putting back the text that it had.
/* global assign, attribute, checkTyped, controlRole, elementFor, focusedElement, idOf,
   isSearchField, isShown, matching, nameOf, parentOf, proxyFace, referenced, squash, takesTyping,
   textOfReferences, typedText, typing */
/* exported checkLeft, inOwnFormat, isRestored, leaveField, lostField, noteField, oldTexts,
   restoreField, suggestionFor, textIn */

const DATE_FORMAT = /\b(dd?|mm?|yy(?:yy)?)([-/. ])(dd?|mm?)\2(dd?|yy(?:yy)?)\b/i;
const DATE = /(?<![\d./-])(\d{1,2}|\d{4})([-/.])(\d\d?)\2(\d{4}|\d\d?)(?![\d/-])/g;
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

function suggestions(field) {
  const box = field.closest("[role=combobox]") ?? field;
  const popups = [field, box].flatMap((el) => [...referenced(el, "aria-controls"), ...referenced(el, "aria-owns")]);
  return popups.flatMap((one) => [...one.querySelectorAll(OPTIONS)]).filter(isShown);
}

// A search box is left alone: its suggestions start the search.
function suggestionFor(text) {
  const [field] = typing.fields;
  const wanted = squash(text).toLowerCase();
  const same = isSearchField(field) ? [] : suggestions(field).filter((one) => squash(one.innerText).toLowerCase() === wanted);
  return wanted && new Set(same).size === 1 && !same[0].querySelector("a[href]") ? idOf(same[0]) : null;
}

// False where leaving would take something from the user, such as suggestions to choose from.
function leaveField() {
  const [field] = typing.fields;
  const isPlain = field.localName === "input" && typing.fields.length === 1 && !isSearchField(field);
  if (!isPlain || field !== focusedElement() || !standingFields.has(field)) return false;
  const offers = suggestions(field).length > 0 || (controlRole(field) === "combobox" && attribute(field, "aria-expanded") === "true");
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
  const isGone = !typing.fields[0].isConnected || !isShown(typing.fields[0]);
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
