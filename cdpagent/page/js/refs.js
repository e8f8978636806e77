// The ids by which the daemon names elements.
//
// Frameworks reuse a row's nodes for other data. An id therefore stands for an element and for
// what it is about; when that changes, the id dies and the element gets a new one.
/* global NAMED_BY_AUTHOR, NEVER_TEXT, attribute, childrenOf, controlRole, holds, isEditor,
   isElement, isRestless, isShown, isText, nameOf, parentOf, squash, takesTyping */
/* exported Refusal, elementFor, idFor, isCurrent, noteIdentity, recordsByElement, recordsById,
   redrawn, routeOf, successorOf, targetFor */

const SUBJECT_TEXTS = 3;
const RETIRED_KEPT = 5000;
const ARRIVAL_MS = 3000;

const recordsById = new Map();
const recordsByElement = new WeakMap();
// The ids whose elements have gone or been reused. What they stood for may be drawn again.
const retired = new Map();
const collected = new FinalizationRegistry(retire);
let lastId = 0;

class Refusal extends Error {
  constructor(problem, detail = "") {
    super(detail);
    this.problem = problem;
  }
}

const TIMES = /\d+\s*\p{L}+ ago|just now|\d+:\d\d(:\d\d)?/giu;
const QUANTITIES = /\p{Sc}\s?[\d.,]+|\d+[.,]\d+|\b\d{1,2}\b/gu;
const COUNTERS = /\(\d+\s*s?\)|\d+\s*(s|sec|seconds?)\b/g;

// The first texts of a row or card, apart from its buttons and fields, and with times and
// quantities masked: those change while it stays the same row.
function subjectOf(el, item, count) {
  const texts = [];
  const pending = [item];
  while (pending.length && texts.length < count) {
    const node = pending.pop();
    if (isText(node) && /[\p{L}\p{N}]/u.test(node.data)) {
      const text = squash(node.data).replace(TIMES, "#");
      const names = !texts.length || node.parentElement?.closest("a,h1,h2,h3,h4,h5,h6");
      const score = /^-?\d+$/.test(text) && !node.parentElement?.closest("td,th,a");
      texts.push(score ? "#" : names ? text : text.replace(QUANTITIES, "#"));
    }
    if (!isElement(node) || NEVER_TEXT.has(node.localName)) continue;
    if (node !== item && (node.matches("button,[role=button],[role=alert],[role=status]") || isEditor(node))) continue;
    if (node === el && !el.matches("a,[role=option],[role=link]") && el !== item) continue;
    pending.push(...childrenOf(node).slice(0, 50).reverse());
  }
  return texts;
}

// Texts may be added to a row, or taken from it. When one is replaced, it is another row.
function isCurrent(record, el) {
  const item = record.item?.deref();
  if (!item || !holds(item, el)) return true;
  const now = subjectOf(el, item, SUBJECT_TEXTS * 2);
  const kept = record.subject.slice(0, SUBJECT_TEXTS).filter((text) => now.includes(text)).length;
  return kept === Math.min(SUBJECT_TEXTS, record.subject.length) || (kept > 0 && now.every((text) => record.subject.includes(text)));
}

const routeOf = ({ pathname, hash }) => pathname + (/^#!?\//.test(hash) ? hash.split("?")[0] : "");
const route = () => routeOf(location);

function retire(id) {
  if (recordsById.has(id)) retired.set(id, recordsById.get(id));
  recordsById.delete(id);
  if (retired.size > RETIRED_KEPT) retired.delete(retired.keys().next().value);
}

// What a control outside any row is about: the heading over it, and the words just before it.
function contextOf(el) {
  const area = el.closest("dialog,[role=dialog],[role=alertdialog],main,body") ?? el;
  const texts = [area.querySelector("h1,h2,h3")?.textContent ?? ""];
  const walker = document.createTreeWalker(area, NodeFilter.SHOW_TEXT);
  walker.currentNode = el;
  for (let steps = 0; steps < 30 && texts.length <= SUBJECT_TEXTS && walker.previousNode(); steps++) {
    const { data, parentElement } = walker.currentNode;
    if (/\S/.test(data) && !parentElement.closest("script,style,button")) texts.push(data.slice(-200));
  }
  return texts.join("|");
}

function identityOf(el, role, name, subject) {
  const about = subject?.slice(0, SUBJECT_TEXTS).join("|") ?? (role === "link" ? "" : contextOf(el));
  return [el.localName, role, name, attribute(el, "href"), about].join("\n");
}

// Of like controls that nothing tells apart, none can be found again once it is redrawn.
function noteIdentity(el, item, role, name, seen) {
  const record = recordsByElement.get(el);
  const identity = identityOf(el, role, name, item && (record.subject ?? subjectOf(el, item, SUBJECT_TEXTS)));
  const twin = seen.get(identity);
  if (twin) twin.identity = null;
  else seen.set(identity, record);
  let depth = 0;
  for (let node = el; item && node && node !== item; node = parentOf(node)) depth++;
  Object.assign(record, { identity: twin ? null : identity, kind: role, depth: item ? depth : null });
}

function itemAround(el, depth) {
  let item = depth === null ? null : el;
  for (let level = 0; item && level < depth; level++) item = parentOf(item);
  return item;
}

// The one control that now stands for the same thing, after the page has drawn it afresh.
function redrawn(record) {
  if (!record?.identity || record.route !== route()) return null;
  const { kind, name, depth } = record;
  const all = document.querySelectorAll(CSS.escape(record.tag));
  const alike = all.length > 5000 ? [] : [...all].filter((el) => {
    if ((controlRole(el) ?? kind) !== kind || !el.checkVisibility()) return false;
    const item = itemAround(el, depth);
    return identityOf(el, kind, name, item && subjectOf(el, item, SUBJECT_TEXTS)) === record.identity &&
      (!record.role || nameOf(el, kind) === name);
  });
  return alike.length === 1 ? alike[0] : null;
}

function rebind(record, el) {
  const item = itemAround(el, record.depth);
  const other = recordsByElement.get(el);
  if (recordsByElement.get(record.el.deref()) === record) recordsByElement.delete(record.el.deref());
  if (other && !isCurrent(other, el)) retire(other.id);
  if (!recordsById.has(other?.id)) recordsByElement.set(el, record);
  Object.assign(record, { el: new WeakRef(el), item: item && new WeakRef(item) });
  retired.delete(record.id);
  recordsById.set(record.id, record);
  collected.unregister(record);
  collected.register(el, record.id, record);
}

function idFor(el, item, role, name) {
  let record = recordsByElement.get(el);
  if (!record || !isCurrent(record, el)) {
    retire(record?.id);
    record = { id: ++lastId, el: new WeakRef(el) };
    recordsById.set(record.id, record);
    recordsByElement.set(el, record);
    collected.register(el, record.id, record);
  }
  // A dropdown draws its choice beside itself, which is no change of subject.
  if (item && role !== "combobox" && record.item?.deref() !== item) {
    Object.assign(record, { item: new WeakRef(item), subject: subjectOf(el, item, SUBJECT_TEXTS * 2) });
  }
  Object.assign(record, { role, name, tag: el.localName, route: route() });
  return record.id;
}

function findAgain(id) {
  const record = recordsById.get(id) ?? retired.get(id);
  const el = redrawn(record);
  if (!el) throw new Refusal("gone");
  rebind(record, el);
  return el;
}

function elementFor(id) {
  const el = recordsById.get(id)?.el.deref();
  return el?.isConnected ? el : findAgain(id);
}

// For checking an action's result: a page that redraws a control has the verdict in the new one.
function successorOf(id) {
  const record = recordsById.get(id);
  const el = record?.el.deref();
  if (el?.isConnected) return el;
  const same = redrawn(record ?? retired.get(id));
  if (same) return same;
  const alike = [...document.querySelectorAll(record?.role ? record.tag : ":not(*)")].filter(
    (one) => controlRole(one) === record.role && nameOf(one, record.role) === record.name,
  );
  return alike.length === 1 ? alike[0] : null;
}

// For acting: the element must still be what the last snapshot said it was.
function targetFor(id) {
  let el = elementFor(id);
  const record = recordsById.get(id);
  if (!isCurrent(record, el)) el = findAgain(id);
  // An app that moves to another record often keeps the very same buttons.
  if (record.route !== route()) throw new Refusal("gone");
  if (record.role && !NAMED_BY_AUTHOR.has(record.role) && !takesTyping(el) && isShown(el)) {
    const name = nameOf(el, record.role);
    const wording = (text) => text.replace(isRestless(el) ? /\d+/g : COUNTERS, "");
    const hovered = el.matches(":hover");
    // The pointer's arrival may bring more words: a hint, a menu, or the label of an icon.
    const wasTitle = record.name === squash(el.getAttribute("title") ?? "") && record.name.includes(name);
    const grew = hovered && performance.now() - record.restedAt < ARRIVAL_MS &&
      (wasTitle || ` ${name} `.includes(record.name && ` ${record.name} `));
    if (grew) record.name = name;
    if (wording(name) !== wording(record.name)) throw new Refusal("gone", name);
    if (!hovered) record.restedAt = performance.now();
  }
  return el;
}
