// The cursor and the selection in a field, as offsets into its text.
/* global Refusal, elementFor, focusedElement, holds, isSecret, nameOf, nextFrame, proxyFace,
   takesTyping, typedText */
/* exported editingFacts, hasSelection, isWindowed, selectText, selectionIn */

const VALUE_LIMIT = 100000;
const FORMATS = ["bold", "italic", "underline"];
const GAP_HEIGHT = 300;
const DRIVING_MS = 3000;
const KEYS = { left: ["ArrowLeft", 37], up: ["ArrowUp", 38], right: ["ArrowRight", 39], down: ["ArrowDown", 40] };
const STRIDES = [[["PageDown", 34], ["PageUp", 33]], [KEYS.down, KEYS.up], [KEYS.right, KEYS.left]];

// What an editor that draws only some of its lines was last found to hold, until the next input.
const readEditors = new WeakMap();

const isGap = (el) => !el.textContent && !el.firstElementChild && !el.isContentEditable &&
  el.localName === "div" && el.offsetHeight > GAP_HEIGHT;
const isWindowed = (el) => Boolean(proxyFace(el)) || (el.isContentEditable && [...el.children].some(isGap));

const hasSelection = (editor) => new Set(readEditors.get(editor)?.span).size > 1;

// Where each character of a rich field's text stands. Line breaks stand nowhere.
function placesIn(field, text) {
  const places = [];
  const nodes = document.createTreeWalker(field, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const node = nodes.currentNode;
    if (!node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    for (let at = 0; at < node.length; at++) {
      const char = node.data[at];
      if (/\S/.test(char)) {
        while (/\s/.test(text[places.length] ?? "")) places.push(null);
        places.push([node, at]);
      } else if (/[^\S\n]/.test(text[places.length] ?? "") || (char === "\n" && text[places.length] === "\n" && isKept(node))) {
        places.push([node, at]);
      }
    }
  }
  return places;
}

const isKept = (node) => getComputedStyle(node.parentElement).whiteSpaceCollapse !== "collapse";

function selectionIn(field) {
  if (!field.isContentEditable) return typeof field.selectionStart === "number" ? [field.selectionStart, field.selectionEnd] : null;
  const selection = field.getRootNode().getSelection?.() ?? getSelection();
  const range = selection.rangeCount ? selection.getRangeAt(0) : null;
  if (!range || !holds(field, range.commonAncestorContainer)) return null;
  const text = typedText(field);
  const places = placesIn(field, text);
  return [[range.startContainer, range.startOffset], [range.endContainer, range.endOffset]].map(([node, offset]) => {
    const point = new Range();
    point.setStart(node, offset);
    const next = places.findIndex((one) => one && point.comparePoint(one[0], one[1] + 1) > 0);
    const previous = places.findLastIndex((one, at) => one && (next < 0 || at < next));
    if (next >= 0 && places[next][0] === node) return next;
    // On an empty line it is past the break that ends the line before.
    const isBlank = !node.textContent.trim() && /\n/.test(text[previous + 1] ?? "");
    return previous + 1 + isBlank;
  });
}

// The whole text of a field, where its cursor is, and the states that only fields have.
function editingFacts(el, focused) {
  const known = readEditors.get(el);
  const isUnread = !known && isWindowed(el);
  const text = (known?.text ?? typedText(el)).replace(/^[\ufeff\u200b]$/, ""); // an empty editor's prop for the cursor
  const span = focused && !isUnread ? known?.span ?? selectionIn(el) : null;
  const formats = focused && el.isContentEditable ? FORMATS.filter((one) => document.queryCommandState(one)) : [];
  return {
    value: text.slice(0, VALUE_LIMIT).toWellFormed(),
    cursor: span?.map((at) => [...text.slice(0, at)].length),
    states: [...formats, ...(el.isContentEditable ? ["rich"] : []), ...(isUnread || text.length > VALUE_LIMIT ? ["partial"] : [])],
  };
}

function selectRich(field, text, start, end) {
  const places = placesIn(field, text);
  const before = (at) => places[at];
  const after = (at) => places[at - 1] && [places[at - 1][0], places[at - 1][1] + 1];
  const next = (at) => places.slice(at).find(Boolean);
  const selection = getSelection();
  const from = start === end ? after(start) ?? next(start) : before(start) ?? after(start) ?? next(start);
  const to = start === end ? from : after(end) ?? next(end);
  if (from && to) selection.setBaseAndExtent(...from, ...to);
  else selection.selectAllChildren(field);
  if (start === end && end === text.length) selection.modify("move", "forward", "documentboundary");
  else (from?.[0].parentElement ?? field).scrollIntoView({ block: "nearest" });
}

function blockOf(node) {
  const el = node.parentElement;
  return /^(inline|contents)/.test(getComputedStyle(el).display) ? blockOf(el) : el;
}

// Where whole blocks are selected, the outermost one that starts there.
function openingBlock(field, text, start, end) {
  const places = placesIn(field, text);
  if (!places[start] || !places[end] || text[end - 1] !== "\n") return null;
  const before = places.slice(0, start).findLast(Boolean)?.[0] ?? null;
  let block = blockOf(places[start][0]);
  if (block === field || block.contains(before) || block.contains(places[end][0])) return null;
  while (block.parentElement !== field && !block.previousElementSibling && !block.parentElement.contains(before)) {
    block = block.parentElement;
  }
  return field.contains(block.closest("table")) ? null : block;
}

let sparing = null;

// When it deletes whole blocks, Chrome pours the next one into the first, whose format that takes.
// From the end of a block before them it does not, so one stands there for that keystroke.
function spareNextBlock(block) {
  sparing?.abort();
  if (!block) return;
  sparing = new AbortController();
  const { signal } = sparing;
  const selection = getSelection();
  const { focusNode, focusOffset } = selection;
  const selected = String(selection);
  addEventListener("beforeinput", (event) => {
    const isSame = selection.focusNode === focusNode && String(selection) === selected;
    if (!isSame || event.defaultPrevented || !event.inputType.startsWith("deleteContent")) return;
    const spacer = Object.assign(document.createElement("div"), { textContent: "." });
    block.before(spacer);
    selection.setBaseAndExtent(spacer.firstChild, 1, focusNode, focusOffset);
    selection.modify("extend", "backward", "character");
    const tidy = () => {
      if (!spacer.isConnected) return;
      spacer.remove();
      selection.collapse(focusNode, focusOffset);
    };
    addEventListener("input", tidy, { capture: true, once: true });
    setTimeout(tidy);
  }, { once: true, signal });
}

// A code editor keeps its text in a script, which answers keys and hands over what is copied.
// These events are only dispatched, so the clipboard stays as it is.
function editorDriver(field) {
  const mod = { [/Mac/.test(navigator.platform) ? "metaKey" : "ctrlKey"]: true };
  const press = (key, keyCode, more) => {
    for (const type of ["keydown", "keyup"]) {
      field.dispatchEvent(new KeyboardEvent(type, { key, keyCode, which: keyCode, bubbles: true, cancelable: true, ...more }));
    }
  };
  const copied = () => {
    const clipboardData = new DataTransfer();
    field.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }));
    return (clipboardData.getData("text/plain") || (field.value ?? "").slice(field.selectionStart, field.selectionEnd)).replaceAll("\r\n", "\n");
  };
  const selectAll = () => press("a", 65, mod);
  // With nothing selected, some editors copy the cursor's whole line. One more character tells.
  let whole = "";
  const selectedLength = () => {
    const text = copied();
    const mayBeALine = text.indexOf("\n") === text.length - 1 || text === whole.slice(whole.lastIndexOf("\n") + 1);
    if (!mayBeALine) return text.length;
    press(...KEYS.right, { shiftKey: true });
    const longer = copied();
    if (longer !== text) press(...KEYS.left, { shiftKey: true });
    return longer.startsWith(text) ? text.length : 0;
  };
  const deadline = performance.now() + DRIVING_MS;
  // By pages, lines and characters, or only the last `strides` of these: going back may not pass the start.
  const extend = (length, strides) => {
    let reached = 0;
    const stride = (key, goesOn) => {
      for (let last = -1; reached !== last && goesOn() && performance.now() < deadline;) {
        press(...key, { shiftKey: true });
        [last, reached] = [reached, selectedLength()];
      }
    };
    for (const [forth, back] of STRIDES.slice(-strides)) {
      stride(forth, () => reached < length);
      stride(back, () => reached > length);
    }
    return reached === length;
  };
  return {
    text: () => (selectAll(), (whole = copied())),
    select(text, start, end) {
      selectAll();
      const isAtEnd = start === text.length;
      press(...(isAtEnd ? KEYS.right : KEYS.left));
      if (start > 0 && !isAtEnd) {
        if (!extend(start, 3)) return false;
        press(...KEYS.right);
      }
      return start === end || (extend(end - start, text.slice(start, end - 1).includes("\n") ? 2 : 1) && copied() === text.slice(start, end));
    },
  };
}

function spanOf(text, wanted, occurrence, cursor) {
  let start = wanted ? -1 : 0;
  for (let count = 0; wanted && count < occurrence; count++) {
    start = text.indexOf(wanted, start + 1);
    if (start < 0) return null;
  }
  const end = wanted ? start + wanted.length : text.length;
  return { before: [start, start], after: [end, end] }[cursor] ?? [start, end];
}

// Returns "found", "missing" or "stuck".
async function selectText(id, wanted, occurrence, cursor) {
  const field = elementFor(id);
  if (!takesTyping(field) || isSecret(field, nameOf(field, "textbox"))) throw new Refusal("unsuitable", "has no text that I can select");
  if (field !== focusedElement()) field.focus();
  await nextFrame(); // an editor may put its own cursor back as it gets the focus
  const driver = isWindowed(field) ? editorDriver(field) : null;
  const text = driver?.text() ?? typedText(field);
  const found = spanOf(text, wanted, occurrence, cursor);
  if (driver) {
    // All of it is selected by now, and must not stay so.
    const span = found && driver.select(text, ...found) ? found : [text.length, text.length];
    if (span !== found) driver.select(text, ...span);
    readEditors.set(field, { text, span });
    const stop = new AbortController();
    // A field that stays the active one has lost the focus only with its window.
    const forget = ({ type }) => (type === "focusout" && field === focusedElement()) || stop.abort(readEditors.delete(field));
    for (const type of ["keydown", "beforeinput", "pointerdown", "focusout"]) {
      addEventListener(type, forget, { capture: true, signal: stop.signal });
    }
    return found ? (span === found ? "found" : "stuck") : "missing";
  }
  if (!found) return "missing";
  if (field.isContentEditable) selectRich(field, text, ...found);
  else if (selectionIn(field)) field.setSelectionRange(...found);
  await nextFrame();
  spareNextBlock(field.isContentEditable && !cursor ? openingBlock(field, text, ...found) : null);
  const [start, end] = selectionIn(field) ?? [];
  const bare = (from, to) => text.slice(from, to).replace(/\s/g, "");
  const isThere = start !== undefined && bare(0, start) === bare(0, found[0]) && bare(0, end) === bare(0, found[1]);
  return isThere && field === focusedElement() ? "found" : "stuck";
}
