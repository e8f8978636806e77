// The page as it is rendered: through shadow roots and slots.
//
// A form's fields shadow its properties (<input name="id">, name="children"), so these scripts
// read attributes and walk siblings instead.
/* exported OVERLAY, areaOf, attribute, boxOf, childrenOf, closedRoots, closest, elementAt,
   focusedElement, holds, intersection, isElement, isFrame, isRendered, isShown, isText, nextFrame,
   overlaps, parentOf, rectOfContents, shadowOf, shorten, squash, viewportBox */

const OVERLAY = "cdpagent-overlay";
const closedRoots = new WeakMap();

const shadowOf = (el) => el.shadowRoot ?? closedRoots.get(el) ?? null;
const attribute = (el, name) => el.getAttribute(name) ?? "";
const squash = (text) => text.replace(/[\u200b\ufeff\u00ad]/g, "").replace(/\s+/g, " ").trim();
const shorten = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 1)}…` : text);
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const isText = (node) => node.nodeType === Node.TEXT_NODE;

function childrenOf(el) {
  if (el.localName === "slot") {
    const assigned = el.assignedNodes?.() ?? [];
    if (assigned.length) return assigned;
  }
  const children = [];
  for (let node = (shadowOf(el) ?? el).firstChild; node; node = node.nextSibling) {
    children.push(node);
  }
  return children;
}

function parentOf(node) {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!parent || !isElement(parent)) return null;
  // assignedSlot is null for a slot in a closed root.
  for (const slot of closedRoots.get(parent)?.querySelectorAll("slot") ?? []) {
    if (slot.assignedNodes().includes(node)) return slot;
  }
  return parent;
}

function closest(node, test) {
  while (node && !(isElement(node) && test(node))) node = parentOf(node);
  return node;
}

const holds = (ancestor, node) => Boolean(closest(node, (el) => el === ancestor));

function focusedElement() {
  let el = document.activeElement;
  while (el && shadowOf(el)?.activeElement) el = shadowOf(el).activeElement;
  return el;
}

function elementAt(x, y) {
  let el = document.elementFromPoint(x, y);
  while (el && shadowOf(el)) {
    const root = shadowOf(el);
    const inner = root.elementFromPoint(x, y);
    if (inner && inner !== el && holds(el, inner)) {
      el = inner;
    } else {
      // Slotted text belongs to the host, though it is drawn inside something in the root.
      return root.elementsFromPoint(x, y).find((one) => one.getRootNode() === root) ?? el;
    }
  }
  return el;
}

const viewportBox = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

const overlaps = (a, b) =>
  a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;

const intersection = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

const areaOf = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);

// A straight line in a drawing has no area of its own, only a stroke.
function boxOf(el) {
  const rect = el.getBoundingClientRect();
  if ((rect.width && rect.height) || !(el instanceof SVGGeometryElement) || !(rect.width || rect.height)) return rect;
  return new DOMRect(rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2);
}

const isFrame = (el) =>
  ["iframe", "frame"].includes(el.localName) ||
  (["object", "embed"].includes(el.localName) && (el.type === "text/html" || Boolean(el.contentWindow)));

// Each range that is made slows every later change to the document, until it is collected.
const measuringRange = document.createRange();

function rectOfContents(node) {
  measuringRange.selectNodeContents(node);
  return measuringRange.getBoundingClientRect();
}

const isRendered = (el) => el.checkVisibility() || getComputedStyle(el).display === "contents";

function isShown(el) {
  if (!el.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const rect = el.getBoundingClientRect();
  return rect.width > 1 && rect.height > 1;
}

// A hidden tab draws no frames, so a timer stands behind the request for one.
function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });
}
