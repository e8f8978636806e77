// The ids by which the daemon names elements.
//
// Frameworks reuse a row's nodes for other data. An id therefore stands for an element and for
// what it is about; when that changes, the id dies and the element gets a new one.
/* global NAMED_BY_AUTHOR, NEVER_TEXT, childrenOf, controlRole, holds, isEditor, isElement,
   isRestless, isShown, isText, nameOf, squash, takesTyping */
/* exported Refusal, elementFor, idFor, recordsByElement, recordsById, successorOf, targetFor */

const SUBJECT_TEXTS = 3;

const recordsById = new Map();
const recordsByElement = new WeakMap();
const collected = new FinalizationRegistry((id) => recordsById.delete(id));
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

const route = () => location.pathname + (location.hash.startsWith("#/") ? location.hash.split("?")[0] : "");

function idFor(el, item, role, name) {
  let record = recordsByElement.get(el);
  if (!record || !isCurrent(record, el)) {
    recordsById.delete(record?.id);
    record = { id: ++lastId, el: new WeakRef(el) };
    recordsById.set(record.id, record);
    recordsByElement.set(el, record);
    collected.register(el, record.id);
  }
  // A dropdown draws its choice beside itself, which is no change of subject.
  if (item && role !== "combobox" && record.item?.deref() !== item) {
    Object.assign(record, { item: new WeakRef(item), subject: subjectOf(el, item, SUBJECT_TEXTS * 2) });
  }
  Object.assign(record, { role, name, tag: el.localName, route: route() });
  return record.id;
}

function elementFor(id) {
  const el = recordsById.get(id)?.el.deref();
  if (!el?.isConnected) throw new Refusal("gone");
  return el;
}

// For checking an action's result: a page that redraws a control has the verdict in the new one.
function successorOf(id) {
  const record = recordsById.get(id);
  const el = record?.el.deref();
  if (el?.isConnected) return el;
  const alike = [...document.querySelectorAll(record?.role ? record.tag : ":not(*)")].filter(
    (one) => controlRole(one) === record.role && nameOf(one, record.role) === record.name,
  );
  return alike.length === 1 ? alike[0] : null;
}

// For acting: the element must still be what the last snapshot said it was.
function targetFor(id) {
  const el = elementFor(id);
  const record = recordsById.get(id);
  // An app that moves to another record often keeps the very same buttons.
  if (!isCurrent(record, el) || record.route !== route()) throw new Refusal("gone");
  if (record.role && !NAMED_BY_AUTHOR.has(record.role) && !takesTyping(el) && isShown(el)) {
    const name = nameOf(el, record.role);
    const wording = (text) => text.replace(isRestless(el) ? /\d+/g : COUNTERS, "");
    if (wording(name) !== wording(record.name)) throw new Refusal("gone", name);
  }
  return el;
}
