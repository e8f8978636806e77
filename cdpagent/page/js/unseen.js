// What a walk cannot see for itself: closed shadow roots and click listeners, which the daemon
// fetches over the protocol, and styles that apply only on hover.
/* global OVERLAY, closedRoots, shadowOf */
/* exported hasListener, hostsToProbe, noteClosedRoots, noteListeners, pointedOnHover, probeAgain,
   suspectHost, takeHostsToProbe */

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

function noteListeners(added, removed, ...nodes) {
  for (const id of removed) stillListening.delete(id);
  nodes.forEach((node, index) => {
    stillListening.add(added[index]);
    listening.set(node, added[index]);
  });
}

let hoverRules = { count: -1, selector: "" };

function* hoverSelectors(rules) {
  for (const rule of rules) {
    if (rule.style?.cursor === "pointer" && rule.selectorText) {
      const selectors = rule.selectorText.split(",").map((one) => one.trim());
      yield* selectors.filter((one) => /[\w\]]:hover$/.test(one)).map((one) => one.replaceAll(":hover", ""));
    } else if (rule instanceof CSSMediaRule && matchMedia(rule.conditionText).matches) {
      yield* hoverSelectors(rule.cssRules);
    }
  }
}

function readableRules(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return []; // from another origin
  }
}

// Elements that show a pointing hand only once the pointer is on them.
function pointedOnHover() {
  const sheets = [...document.styleSheets].map(readableRules);
  const count = sheets.reduce((sum, rules) => sum + rules.length, 0);
  if (count !== hoverRules.count) {
    const selectors = sheets.flatMap((rules) => [...hoverSelectors(rules)]);
    hoverRules = { count, selector: selectors.filter((one) => CSS.supports(`selector(${one})`)).join() };
  }
  return new Set(hoverRules.selector ? document.querySelectorAll(hoverRules.selector) : []);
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
