// The page's side of typing: keeping the keys in one field, and checking what it kept.
/* global Refusal, attribute, focusedElement, hasChangedBeyond, isCardNumber, isOnTop, isSecret,
   nameOf, recordsById, secretFields, shorten, splitWords, squash, successorOf, takesTyping,
   typedText */
/* exported beginTyping, checkTyped, endTyping, isReshaped, isStillTyping, typingShowedResults */

let typing = null;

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
      field.maxLength > 0 && field.maxLength <= 6 && (!field.value || field.maxLength + last.maxLength === 2);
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
function beginTyping(id, append, insert) {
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
  const atCursor = insert && typeof field.selectionStart === "number";
  const placed = atCursor || selectContents(field, append);
  const kept = atCursor
    ? { before: before.slice(0, field.selectionStart), after: before.slice(field.selectionEnd) }
    : { before: append ? before : "", after: "" };
  typing = { id, fields: [field], name, secret, ...kept, stop: new AbortController() };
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
  const amount = (text) =>
    /^[^\d+]{0,3}\d+([, ]\d{3})*(\.\d+)?\D{0,3}$/.test(text) ? +text.replace(/[^\d.-]/g, "") : NaN;
  const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  if (wanted.includes("@")) return wanted.trim().toLowerCase() === value.trim().toLowerCase();
  if (!isNaN(amount(wanted)) && !isNaN(amount(value))) {
    return amount(wanted) === amount(value) && (!/^0\d/.test(wanted) || bare(wanted) === bare(value));
  }
  // Phone numbers and dates may be punctuated afresh. Other text may lose only spaces and dashes.
  const separators = /^[\d\s()./+-]+$/.test(wanted) && bare(wanted).length > 5 ? /\W/g : /[\s-]/g;
  const symbols = [...wanted.replace(separators, "").replace(/[\p{L}\p{N}]/gu, "")];
  const dialled = /^\+\d/.test(value) && bare(wanted).length > 5 && bare(value).endsWith(bare(wanted));
  return (dialled || bare(value) === bare(wanted)) && symbols.every((one) => value.includes(one));
}

// Compared here, so that a secret's value never leaves the page.
function checkTyped(text) {
  const { fields, before, after } = typing;
  if (!fields[0].isConnected) fields[0] = successorOf(typing.id) ?? fields[0];
  const whole = fields.map(typedText).join("");
  // A completion that the page suggests is left selected after what was typed.
  const { selectionStart: from, selectionEnd: to } = fields[0];
  const value = from > 0 && from < to && to === whole.length ? whole.slice(0, from) : whole;
  const wanted = before + text + after;
  typing.showedResults = isSearchField(fields[0]) && hasChangedBeyond(fields[0]);
  const exact = fields[0].isContentEditable ? squash(value) === squash(wanted) : value === wanted;
  const secret = typing.secret || isCardNumber(value);
  return {
    exact,
    reshaped: isReshaped(wanted, value) && fields[0].type !== "password" &&
      (fields[0].localName === "input" || splitWords(wanted) === splitWords(value)),
    value: secret ? null : shorten(value, 200),
    // Typing again is harmless only where nothing has taken the text.
    scrambled: fields.length === 1 && value !== "" && !secret && !hasChangedBeyond(fields[0]),
  };
}

const isStillTyping = () => typing.fields.includes(focusedElement());

// A box that filters as it is typed in has nothing left to do on Enter.
const typingShowedResults = () => typing.showedResults === true;
