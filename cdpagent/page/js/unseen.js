// What a walk cannot see for itself: closed shadow roots and click listeners, which the daemon
// fetches over the protocol, and styles that apply only on hover.
/* global OVERLAY, areaOf, checkStyles, closedRoots, shadowOf, squash */
/* exported hasListener, hostsToProbe, hoverEffects, isInnerButton, isTagsCross, noteClosedRoots, noteListeners,
   probeAgain, suspectHost, takeHostsToProbe */

const BLOCK_HOSTS = new Set([
  "div", "section", "article", "aside", "header", "footer", "main", "nav", "body", "blockquote",
]);
const TEXT_HOSTS = new Set(["span", "p", "h1", "h2", "h3", "h4", "h5", "h6"]);

const FEW_ROOTS = 10;

const listening = new WeakMap();
const stillListening = new Set();
const probedAs = new WeakMap();
let hostsToProbe = [];

const hasListener = (el) => stillListening.has(listening.get(el));

// The cross that takes one choice out of a dropdown. The dropdown itself often listens for it.
const isTagsCross = (el) =>
  !el.firstElementChild && /^\s*[×✕✖]\s*$/.test(el.textContent) && Boolean(el.parentElement?.closest("[role=combobox]"));

// A part of a control with a job of its own, such as the cross on a chip.
const isInnerButton = (el, control) =>
  (hasListener(el) || isTagsCross(el)) && squash(el.textContent) !== squash(control.textContent) &&
  areaOf(el.getBoundingClientRect()) < areaOf(control.getBoundingClientRect()) * 0.9;

function noteListeners(added, removed, ...nodes) {
  for (const id of removed) stillListening.delete(id);
  nodes.forEach((node, index) => {
    stillListening.add(added[index]);
    listening.set(node, added[index]);
  });
}

let hoverRules = { count: -1 };

function* styleRules(rules) {
  for (const rule of rules) {
    if (rule.selectorText?.includes(":hover")) yield rule;
    else if (rule instanceof CSSGroupingRule && !rule.selectorText && (!rule.media || matchMedia(rule.conditionText).matches)) yield* styleRules(rule.cssRules);
  }
}

function hoverSelectors(rules, applies, pattern) {
  const selectors = rules.filter(({ style }) => applies(style)).flatMap((rule) => rule.selectorText.split(","));
  const subjects = selectors.map((one) => pattern.exec(one.trim())?.[1]);
  return subjects.filter((one) => one && CSS.supports(`selector(${one})`)).join();
}

function readableRules(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return []; // from another origin
  }
}

// Selectors for the elements that, under the pointer, show a pointing hand or reveal something inside them.
function hoverEffects() {
  const sheets = [...document.styleSheets].map(readableRules);
  const count = sheets.reduce((sum, rules) => sum + rules.length, 0);
  if (count !== hoverRules.count) {
    const rules = sheets.flatMap((one) => [...styleRules(one)]);
    const shows = ({ display, visibility, opacity, position }) =>
      (display && display !== "none") || visibility === "visible" || opacity === "1" || position === "static";
    const hides = ({ display, visibility, opacity }) => display === "none" || visibility === "hidden" || opacity === "0";
    hoverRules = {
      count,
      pointed: hoverSelectors(rules, (style) => style.cursor === "pointer", /^(.*[\w\]]):hover$/),
      revealing: [
        hoverSelectors(rules, shows, /^(.*[\w\]]):hover[ >+~]/),
        hoverSelectors(rules, shows, /:is\((.*[\w\])]):hover \*\)/),
        hoverSelectors(rules, hides, /^(.*[\w\]]):not\(:hover\)\S*[ >+~]/),
      ].filter(Boolean).join(),
    };
  }
  checkStyles(count);
  return hoverRules;
}

// A root can be attached at any time, so a host is probed again when it is upgraded or, if it
// has no content of its own, when its size changes.
function suspectHost(el, rect) {
  if (shadowOf(el)) {
    // For its listeners: at every look while there are few roots, else when it has changed.
    if (hostsToProbe.length < FEW_ROOTS || probedAs.get(el) !== "read") hostsToProbe.push(el);
    probedAs.set(el, "read");
    return;
  }
  const tag = el.localName;
  const custom = tag.includes("-");
  if (!custom && !BLOCK_HOSTS.has(tag) && !(TEXT_HOSTS.has(tag) && !el.firstChild)) return;
  if (tag === OVERLAY) return;
  const size = el.firstElementChild ? "" : `${rect.width}x${rect.height}`;
  const state = `${custom && el.matches(":defined")}${size}`;
  if (probedAs.get(el) === state) return;
  probedAs.set(el, state);
  hostsToProbe.push(el);
}

const probeAgain = (root) => root.host && probedAs.delete(root.host);

function takeHostsToProbe() {
  const hosts = hostsToProbe;
  hostsToProbe = [];
  return hosts;
}

function noteClosedRoots(...roots) {
  for (const root of roots) closedRoots.set(root.host, root);
}
