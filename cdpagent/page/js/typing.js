// The page's side of typing: keeping the keys in one field, and checking what it kept.
/* global Refusal, attribute, codeBoxes, focusedElement, hasChangedBeyond, hasSelection, isCardNumber,
   isOnTop, isSecret, isWindowed, nameOf, oldTexts, recordsById, secretFields, selectionIn, shorten,
   splitWords, squash, successorOf, takesTyping, textIn, typedText */
/* exported beginTyping, checkTyped, endTyping, focusBox, isReshaped, isSearchField, isStillTyping,
   splitCode, typing, typingShowedResults */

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
    const boxes = codeBoxes(last);
    const advanced = (last.value && boxes[boxes.indexOf(last) + 1] === field) || (last.maxLength > 0 &&
      last.value.length >= last.maxLength && field.maxLength > 0 && field.maxLength <= 6 && !field.value);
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
  const proxy = isWindowed(field);
  const span = insert && !proxy && selectionIn(field);
  const placed = Boolean(span) || proxy || selectContents(field, append);
  const kept = span
    ? { before: before.slice(0, span[0]), after: before.slice(span[1]) }
    : { before: append ? before : "", after: "" };
  const old = oldTexts.get(field) ?? textIn(field);
  typing = { id, fields: [field], name, secret, old, insert, ...kept, stop: new AbortController() };
  guardTyping(typing);
  return {
    placed,
    proxy,
    selected: insert && (proxy ? hasSelection(field) : Boolean(span) && span[0] < span[1]),
    boxes: !append && codeBoxes(field).length > 0,
    empty: !before,
    multiline: field.localName !== "input",
  };
}

// The characters of a code that is to be spread over this box and those after it.
function splitCode(text) {
  const [first] = typing.fields;
  const boxes = codeBoxes(first);
  const [code, rest] = [text.replace(/[\s-]/g, ""), boxes.slice(boxes.indexOf(first))];
  const fits = first.maxLength === 1 ? code.length <= rest.length : code.length === boxes.length && first === boxes[0];
  if (!fits || !/^[a-z\d]{2,}$/i.test(code)) return null;
  typing.fields = rest.slice(0, code.length);
  return code;
}

function focusBox(at) {
  typing.fields[at].focus();
  typing.fields[at].select();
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

// A code editor draws only the lines around its cursor, which is after the last one typed.
function checkDrawn(field, text) {
  const last = squash(text.trim().split("\n").at(-1)).slice(-40).replace(/\s/g, "");
  const isGone = typing.insert ? textIn(field) !== typing.old : !field.value;
  const exact = textIn(field).replace(/\s/g, "").includes(last) && (text !== "" || isGone);
  return { exact, reshaped: false, value: null, scrambled: false };
}

// Compared here, so that a secret's value never leaves the page.
function checkTyped(text) {
  const { fields, before, after } = typing;
  if (!fields[0].isConnected) fields[0] = successorOf(typing.id) ?? fields[0];
  if (isWindowed(fields[0])) return checkDrawn(fields[0], text);
  const whole = fields.map(typedText).join("");
  // A completion that the page suggests is left selected after what was typed.
  const { selectionStart: from, selectionEnd: to } = fields[0];
  const wanted = before + text + after;
  const value = whole !== wanted && from > 0 && from < to && to === whole.length ? whole.slice(0, from) : whole;
  const cents = /^\d+(\.\d)?$/.test(text) && /[.,](\d{2,3})\D*$/.exec(value)?.[1].length;
  typing.showedResults = isSearchField(fields[0]) && hasChangedBeyond(fields[0]);
  // An editor decides for itself where a line ends in white space.
  const evened = typing.insert ? (one) => one.replace(/\s/g, "") : squash;
  const exact = fields[0].isContentEditable ? evened(value) === evened(wanted) : value === wanted;
  const secret = typing.secret || isCardNumber(value);
  return {
    exact,
    reshaped: isReshaped(wanted, value) && fields[0].type !== "password" &&
      (fields[0].localName === "input" || splitWords(wanted) === splitWords(value)),
    value: secret ? null : shorten(value, 200),
    withCents: cents ? (+text).toFixed(cents) : null,
    // Typing again is harmless only where nothing has taken the text.
    scrambled: fields.length === 1 && value !== "" && !secret && !hasChangedBeyond(fields[0]),
  };
}

const isStillTyping = () => typing.fields.includes(focusedElement());

// A box that filters as it is typed in has nothing left to do on Enter.
const typingShowedResults = () => typing.showedResults === true;
