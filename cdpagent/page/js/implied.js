// Controls that no tag or role declares, and controls that hold more than their name.
/* global CONTROLS, NAME_LIMIT, areaOf, attribute, boxesOf, childrenOf, controlRole, explicitRole,
   hasListener, hasTwin, isElement, isInnerButton, isLandmark, isNamedText, nameOf, parentOf, shapeOf,
   shorten, squash, tally, textWithin, viewportBox */
/* exported controlsIn, delegates, impliedRole, isCardLike, titleOf */

// An icon font draws a picture for these elements' words.
const LIGATURES = "[class*=material-icons],[class*=material-symbols]";
// A row is still itself while the pointer brings out its buttons.
const hoverRows = new WeakSet();

// A listener on a list, table or row of like things serves each of them.
function delegates(el, outer, sight) {
  if (["tbody", "thead", "tr"].includes(el.localName) && outer.delegate) return true;
  if (!hasListener(el) || el === document.body || controlRole(el)) return false;
  if (["ul", "ol", "table", "tbody"].includes(el.localName)) return true;
  const children = childrenOf(el).filter(isElement);
  return !sight.pointer && el.localName !== "tr" && children.length > 1 &&
    children.every((child) => shapeOf(child) === shapeOf(children[0]) && !child.querySelector(CONTROLS));
}

function impliedRole({ el, style, rect, outer, sight, reveals }, inside) {
  if (el === document.body || el === document.documentElement) return null;
  if (outer.control) return isInnerButton(el, outer.control) ? "clickable" : null;
  if (isLandmark(el)) return null; // its listeners are for what it holds
  if (el.localName === "label" && (el.control || el.htmlFor)) return null;
  const grabbed = /^(grab|move)$/.test(style.cursor) &&
    getComputedStyle(parentOf(el)).cursor !== style.cursor;
  if (grabbed || attribute(el, "draggable") === "true") return "draggable";
  if (isNamedText(el)) return "clickable";
  const pointed = sight.pointer && !outer.pointer && !sight.naming;
  const served = outer.delegate && !el.matches("caption,tbody,thead,tfoot,tr,th");
  const focusable = explicitRole(el) === "gridcell" && el.hasAttribute("tabindex");
  if (sight.delegate || !(pointed || served || focusable || reveals || hasListener(el))) return null;
  // Its listeners only keep it open.
  if (!pointed && [el, el.firstElementChild].some((one) => one?.role === "tooltip" && one.textContent === el.textContent)) return null;
  const { leaves, controls } = tally(inside);
  if (!leaves && (served || reveals)) return null;
  if (reveals && hoverRows.has(el)) return "clickable";
  // A listener on a container serves the controls in it; so does a pointer over a lone control.
  if (controls && (leaves === controls || !(pointed || (hasListener(el) && hasTwin(el))))) return null;
  if (!pointed && (leaves > 12 || areaOf(rect) > areaOf(viewportBox()) / 2)) return null;
  if (reveals && !controls && hasTwin(el)) hoverRows.add(el);
  return "clickable";
}

function* leavesIn(nodes) {
  for (const node of nodes) {
    if (node.children) yield* leavesIn(node.children);
    else yield node;
  }
}

const controlsIn = (nodes) => [...leavesIn(nodes)].filter((node) => node.role);

const isCardLike = (el, inside) =>
  tally(inside).leaves > 2 || el.textContent.length > 120 ||
  Boolean(el.querySelector("h1,h2,h3,h4,h5,h6"));

function titleOf(el, inside) {
  const heading = el.querySelector("h1,h2,h3,h4,h5,h6");
  const worded = (node) => /[\p{L}\p{N}]/u.test(node.role ? nameOf(node.el, node.role) : node.text ?? "");
  const leaves = [...leavesIn(inside)];
  // A row starts with its box and its star, whose names are not written.
  const isIcon = (node) => ["button", "checkbox"].includes(node.role) && !node.el.labels?.length &&
    !/[\p{L}\p{N}]/u.test(node.role === "button" ? node.el.textContent || node.el.value || "" : node.el.textContent);
  const drawn = [...el.querySelectorAll(LIGATURES)].slice(0, 20).map((one) => squash(one.textContent));
  const isDrawn = (node) => drawn.includes(squash(node.role ? node.el.textContent : node.text));
  const first = leaves.find((node) => worded(node) && !isIcon(node) && !isDrawn(node)) ?? leaves.find(worded) ??
    leaves.find((node) => node.text?.trim()) ?? controlsIn(inside)[0];
  const opening = () => (first.role ? nameOf(first.el, first.role) : boxesOf(first.text)[0] ?? "");
  return shorten(squash(heading ? textWithin(heading) : opening()), NAME_LIMIT);
}
