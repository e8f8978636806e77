// What no script can see for itself, and the daemon fetches over the protocol: closed shadow
// roots, and which elements have click listeners.

const BLOCK_HOSTS = new Set([
  "div", "section", "article", "aside", "header", "footer", "main", "nav", "body", "blockquote",
]);
const TEXT_HOSTS = new Set(["span", "p", "h1", "h2", "h3", "h4", "h5", "h6"]);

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

// A root can be attached at any time, so a host is probed again when it is upgraded or, if it
// has no content of its own, when its size changes.
function suspectHost(el, rect) {
  const tag = el.localName;
  const custom = tag.includes("-");
  if (!custom && !BLOCK_HOSTS.has(tag) && !(TEXT_HOSTS.has(tag) && !el.firstChild)) return;
  if (shadowOf(el) || tag === OVERLAY) return;
  const size = el.firstElementChild ? "" : `${rect.width}x${rect.height}`;
  const state = `${custom && el.matches(":defined")}${size}`;
  if (probedAs.get(el) === state) return;
  probedAs.set(el, state);
  hostsToProbe.push(el);
}

function takeHostsToProbe() {
  const hosts = hostsToProbe;
  hostsToProbe = [];
  return hosts;
}

function noteClosedRoots(...roots) {
  for (const root of roots) closedRoots.set(root.host, root);
}
