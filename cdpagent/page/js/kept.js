// What is kept from one look at a large page to the next, and what each change makes stale.
// It holds for as long as the document is observed: see changes.js.
/* global CONTROLS, OVERLAY, SKIPPED, childrenOf, isDue, isElement, isRendered, isShown,
   noteMutations, observeRoot, observer, overlaps, shadowOf, shorten, squash, suspectHost,
   textWithin */
/* exported changeCount, checkStyles, distantPart, forgetKept, lastRestyled, matching, noteStale,
   straysIn */

let matchSets = new Map();
let distantParts = new WeakMap();
let restyledAt = new WeakMap();
let changeCount = 0;
let styleStamp = "";

function forgetKept() {
  changeCount++;
  matchSets = new Map();
  distantParts = new WeakMap();
  restyledAt = new WeakMap();
}

function noteStale(records) {
  changeCount++;
  if (records.length > 2000) return forgetKept();
  for (const { target, type, addedNodes, removedNodes } of records) {
    const added = [...addedNodes].filter((node) => isElement(node) && node.localName !== OVERLAY);
    for (let node = target; node; node = node.parentNode ?? node.host) distantParts.delete(node);
    if (type === "attributes") restyledAt.set(target, changeCount);
    if (target.closest?.("head,style") && target.localName !== "title") distantParts = new WeakMap();
    for (const [selector, found] of matchSets) {
      if (type === "attributes") found[target.matches(selector) ? "add" : "delete"](target);
      for (const el of added) {
        if (el.matches(selector)) found.add(el);
        for (const inner of el.querySelectorAll(selector)) found.add(inner);
      }
    }
    if ([...removedNodes].some((node) => isElement(node) && node.firstElementChild)) dropRemoved();
  }
  return undefined;
}

let dropping = false;

// Or a page that is redrawn over and over would be held in memory each time.
function dropRemoved() {
  if (dropping) return;
  dropping = true;
  queueMicrotask(() => {
    dropping = false;
    for (const found of matchSets.values()) for (const el of found) if (!el.isConnected) found.delete(el);
  });
}

// For a selector that looks only at an element's own attributes. In no particular order.
function matching(selector, limit) {
  observeRoot(document);
  noteMutations(observer.takeRecords());
  if (!matchSets.has(selector)) matchSets.set(selector, new Set(document.querySelectorAll(selector)));
  const found = [];
  for (const el of matchSets.get(selector)) {
    if (el.isConnected) found.push(el);
    if (found.length >= limit) break;
  }
  return found;
}

// A new size or a new style rule may move anything.
function checkStyles(ruleCount) {
  const stamp = [innerWidth, innerHeight, ruleCount, document.adoptedStyleSheets.length].join();
  if (stamp !== styleStamp) distantParts = new WeakMap();
  styleStamp = stamp;
}

// Descendants that may come on screen without their parent: those that lie outside its box, have
// no box yet, or hold a shadow tree.
function* loosePartsOf(scope, box) {
  const loose = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
  const skip = () => {
    while (!walker.nextSibling()) if (!walker.parentNode()) return null;
    return walker.currentNode;
  };
  for (let el = walker.nextNode(); el;) {
    if (isDue()) yield;
    const { left, top, right, bottom } = el.getBoundingClientRect();
    const isLoose = top < box.top - 50 || bottom > box.bottom + 50 || right < box.left - 50 || left > box.right + 50 ||
      (left === right && top === bottom && !top) || shadowOf(el) || el.localName.includes("-");
    if (isLoose && !SKIPPED.has(el.localName)) loose.push(el);
    el = isLoose ? skip() : walker.nextNode();
  }
  return loose;
}

// What the walk needs of a part that is out of range. `restyled` is the latest change to an ancestor.
function* distantPart(el, rect, restyled) {
  const known = distantParts.get(el);
  if (known && known.at >= restyled) return known;
  const at = changeCount;
  const headings = [...(el.matches("h1,h2,h3") ? [el] : el.querySelectorAll("h1,h2,h3"))].slice(0, 200);
  const part = {
    at,
    controls: el.querySelectorAll(CONTROLS).length + el.matches(CONTROLS),
    headings: headings.filter(isShown).map((one) => shorten(squash(textWithin(one)), 60)),
    loose: yield* loosePartsOf(el, rect),
  };
  if (at === changeCount) distantParts.set(el, part);
  return part;
}

const lastRestyled = (el) => restyledAt.get(el) ?? 0;

// Those of an element and its descendants that are positioned on screen.
function* straysIn(el, view, found) {
  if (isDue()) yield;
  const rect = el.getBoundingClientRect();
  if (overlaps(rect, view) && ["fixed", "absolute"].includes(getComputedStyle(el).position)) {
    found.push(el);
  } else if (rect.width || rect.height || isRendered(el)) {
    if (el.localName.includes("-") && !shadowOf(el)) suspectHost(el, rect);
    for (const child of childrenOf(el)) if (isElement(child)) yield* straysIn(child, view, found);
  }
  return found;
}
