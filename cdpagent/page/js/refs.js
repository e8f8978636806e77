// The ids by which the daemon names elements.
//
// Frameworks reuse a row's nodes for other data. An id therefore stands for an element and for
// what it is about; when that changes, the id dies and the element gets a new one.
/* global NEVER_TEXT, childrenOf, holds, isEditor, isElement, isShown, isText, nameOf, squash */
/* exported Refusal, elementFor, idFor, recordsByElement, recordsById, targetFor */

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

// The first words of the row or card, apart from buttons and fields, whose text comes and goes.
function subjectOf(el, item) {
  if (!item) return "";
  const pending = [item];
  while (pending.length) {
    const node = pending.pop();
    if (isText(node) && /[\p{L}\p{N}]/u.test(node.data)) return squash(node.data);
    if (!isElement(node) || NEVER_TEXT.has(node.localName)) continue;
    if (node !== item && (node.matches("button,[role=button]") || isEditor(node))) continue;
    if (node === el && !el.matches("a,[role=option],[role=link]") && el !== item) continue;
    pending.push(...childrenOf(node).slice(0, 50).reverse());
  }
  return "";
}

function isCurrent(record, el) {
  const item = record.item?.deref();
  return !item || !holds(item, el) || subjectOf(el, item) === record.subject;
}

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
    Object.assign(record, { item: new WeakRef(item), subject: subjectOf(el, item) });
  }
  Object.assign(record, { role, name });
  return record.id;
}

function elementFor(id) {
  const el = recordsById.get(id)?.el.deref();
  if (!el?.isConnected) throw new Refusal("gone");
  return el;
}

// For acting: the element must still be what the last snapshot said it was.
function targetFor(id) {
  const el = elementFor(id);
  const record = recordsById.get(id);
  if (!isCurrent(record, el)) throw new Refusal("gone");
  if (record.role === "button" || record.role === "link" || record.role === "option") {
    const name = nameOf(el, record.role);
    const wording = (text) => text.replace(/[\d\s]+/g, "");
    if (isShown(el) && wording(name) !== wording(record.name)) throw new Refusal("gone", name);
  }
  return el;
}
