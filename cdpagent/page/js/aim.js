// Finding a point where the pointer will hit an element.
/* global CONTROLS, OVERLAY, Refusal, areaOf, attribute, blockKind, boxOf, boxOfArea, closest,
   contentBox, controlRole, elementAt, elementFor, faceOf, givenName, holds, intersection,
   isDisabled, isEditor, isFixed, isInnerButton, isRestless, isTreeRow, nameOf, nextFrame,
   openModal, parentOf, proxyFace, recordsByElement, rectOfContents, runningAnimations, shorten,
   squash, takesTyping, targetFor, textWithin */
/* exported aim, aimThrough, describeCover, hitAt, onScreen, reaches, restoreOverlays, visibleScreen */

const SAMPLES = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.2], [0.5, 0.8], [0.08, 0.15],
  [0.92, 0.15], [0.08, 0.85], [0.92, 0.85]];
// A drawn shape, such as a ring, may be thin.
const FINE_SAMPLES = Array.from({ length: 625 }, (_, i) => [((i % 25) + 0.5) / 25, (Math.floor(i / 25) + 0.5) / 25]);
const STABLE_LIMIT_MS = 1500;

let yieldedOverlays = [];

// The bubble must never take the agent's click, so it turns inert until the action is over.
function hitAt(x, y) {
  const hit = elementAt(x, y);
  const overlay = closest(hit, (el) => el.localName === OVERLAY);
  if (!overlay || overlay.inert) return hit;
  overlay.inert = true;
  yieldedOverlays.push(overlay);
  setTimeout(restoreOverlays, 5000);
  return elementAt(x, y);
}

function restoreOverlays() {
  for (const overlay of yieldedOverlays) overlay.inert = false;
  yieldedOverlays = [];
}

// A hit on a control inside the target, such as a card's own Delete button, is a miss.
function reaches(el, hit) {
  const isLabel = (one) => one.localName === "label" && one.control === el;
  const taker = closest(hit, (one) => one === el || isLabel(one) || isSeparateControl(one, el));
  const face = el.type === "range" ? faceOf(el) : proxyFace(el);
  if (face && holds(face, hit) && !holds(face, hit.closest(CONTROLS))) return true;
  if (taker) return taker === el || isLabel(taker);
  return isDecoration(el, hit);
}

function isSeparateControl(one, el) {
  if (el.isContentEditable || controlRole(el) === "combobox" && takesTyping(one)) return false;
  if (one.localName === "label") return false;
  if (holds(el, one) && isInnerButton(one, el)) return true;
  const known = ["clickable", "draggable"].includes(recordsByElement.get(one)?.role);
  if (!known && !one.matches(CONTROLS)) return false;
  // A tab or menu item that only wraps a link is worked through that link.
  const wrapped = holds(el, one) && nameOf(one, "link") === nameOf(el, "link");
  return !wrapped && (holds(el, one) || !holds(one, el));
}

// A slider's rail and its value are often drawn over it.
function isDrawnWith(slider, hit) {
  const wrapper = parentOf(slider.ownerSVGElement ?? slider);
  const between = closest(hit, (one) => one === wrapper || one.matches(CONTROLS) || isFixed(one));
  return between === wrapper && wrapper !== document.body;
}

// A field is often drawn by its siblings: a placeholder, a tick mark, the chosen value.
function isDecoration(el, hit) {
  if (hit && controlRole(el) === "slider" && el.localName !== "input") return isDrawnWith(el, hit);
  if (!hit || !["input", "textarea", "select"].includes(el.localName)) return false;
  const wrapper = closest(hit, (one) => holds(one, el));
  if (!wrapper || wrapper === document.body || wrapper === document.documentElement) return false;
  const near = [parentOf(el), parentOf(parentOf(el))].includes(wrapper);
  const height = Math.max(el.getBoundingClientRect().height * 2, 64);
  const floats = closest(hit, (one) => one === wrapper || ["fixed", "sticky"].includes(getComputedStyle(one).position));
  return near && floats === wrapper && hit.getBoundingClientRect().height <= height &&
    wrapper.querySelectorAll("input:not([type=hidden]),select,textarea").length === 1;
}

function describeCover(hit) {
  if (!hit) return "something";
  const layer = closest(hit, (el) => blockKind(el) === "dialog") ?? openModal() ??
    closest(hit, (el) => getComputedStyle(el).position !== "static") ?? hit;
  const role = controlRole(layer) ?? blockKind(layer) ?? "element";
  const heading = layer.querySelector("h1,h2,h3,h4,[role=heading]");
  const name = givenName(layer) || (isEditor(layer) ? "" : squash(textWithin(heading ?? layer)));
  const id = attribute(layer, "id") || attribute(layer, "class").split(" ")[0];
  return name ? `${role} "${shorten(name, 60)}"` : `an overlay${id ? ` (${id})` : ""}`;
}

function visibleScreen() {
  const { offsetLeft: left, offsetTop: top, width, height } = visualViewport;
  return { left, top, right: left + width, bottom: top + height };
}

// A tree item's box spans its row and its open children, and often only its caption listens.
function captionRects(el) {
  if (controlRole(el) !== "treeitem" || isTreeRow(el)) return [];
  const texts = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (!/[\p{L}\p{N}]/u.test(texts.currentNode.data)) continue;
    return [rectOfContents(texts.currentNode)];
  }
  return [];
}

// The arrows of a number field lie at its end, and cover most of a narrow one.
function typingRects(el) {
  if (el.type !== "number") return [];
  const { left, top, right, bottom } = el.getBoundingClientRect();
  const start = getComputedStyle(el).direction === "rtl" ? right - 5 : left + 1;
  return right - left < 80 ? [new DOMRect(start, top, 4, bottom - top)] : [];
}

function findPoint(el) {
  const face = faceOf(el);
  const rects = el.localName === "area" ? [boxOfArea(el)] : [...captionRects(el), ...typingRects(el), ...face.getClientRects(), boxOf(face), rectOfContents(face)]
    .filter((rect) => areaOf(rect) > 0);
  if (!rects.length) throw new Refusal("hidden");
  let cover;
  for (const rect of rects.slice(0, 6)) {
    const box = intersection(rect, visibleScreen());
    if (areaOf(box) < 1) continue;
    for (const [across, down] of el instanceof SVGGeometryElement || el.localName === "area" ? [...SAMPLES, ...FINE_SAMPLES] : SAMPLES) {
      const x = box.left + (box.right - box.left) * across;
      const y = box.top + (box.bottom - box.top) * down;
      const hit = hitAt(x, y);
      if (reaches(el, hit)) return { x, y, cover };
      cover ??= hit;
    }
  }
  return { cover };
}

const animationsOn = (el) => runningAnimations().filter(({ effect }) => holds(effect.target, el));
const isMoving = (el) => animationsOn(el).length > 0 || Boolean(closest(el, isRestless));
const isPassing = (el) => animationsOn(el).some(({ effect }) => effect.getComputedTiming().endTime < Infinity);

async function waitUntilStill(el) {
  const place = () => {
    const rect = el.getBoundingClientRect();
    return [rect.left + rect.width / 2, rect.top + rect.height / 2];
  };
  const deadline = performance.now() + STABLE_LIMIT_MS;
  await nextFrame();
  for (let before = place(), still = 0; still < 2;) {
    await nextFrame();
    const now = place();
    still = Math.hypot(now[0] - before[0], now[1] - before[1]) < 0.5 ? still + 1 : 0;
    before = now;
    if (performance.now() > deadline) throw new Refusal("unstable");
  }
}

// `scroll` is "needed", "never", or "always" when an outer frame found the first point covered.
async function aim(id, { scroll = "needed", enabled = true } = {}) {
  const el = targetFor(id);
  const face = faceOf(el);
  if (enabled && isDisabled(el)) throw new Refusal("disabled");
  if (!face.checkVisibility({ visibilityProperty: true }) &&
      getComputedStyle(face).display !== "contents") throw new Refusal("hidden");
  if (isMoving(face)) await waitUntilStill(face);
  let point = scroll === "always" ? {} : findPoint(targetFor(id));
  // A backdrop or a list that is fading out will be gone in a moment. Until then it can shrink off
  // the point, and spring back over it during the press.
  for (let frames = 0; point.cover && frames < 40 && isPassing(point.cover); frames++) {
    await nextFrame();
    await nextFrame();
    point = findPoint(targetFor(id));
  }
  let scrolled = false;
  // Sticky headers and footers cover different places, so each alignment gets a try.
  for (const block of scroll === "never" ? [] : ["center", "end", "start"]) {
    if (point.x !== undefined) break;
    faceOf(targetFor(id)).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    scrolled = true;
    await nextFrame();
    point = findPoint(targetFor(id));
  }
  if (point.x === undefined) {
    if (getComputedStyle(face).pointerEvents === "none" && holds(point.cover, face)) throw new Refusal("disabled");
    throw point.cover ? new Refusal("covered", describeCover(point.cover)) : new Refusal("hidden");
  }
  return { ...onScreen(point), scrolled, hidden: document.hidden };
}

// The protocol measures from the visual viewport, which pinch zoom moves.
function onScreen({ x, y }) {
  const { left, top } = visibleScreen();
  return { x: x - left, y: y - top, width: innerWidth, height: innerHeight };
}

// Carries a point in a child frame into this one.
function aimThrough(id, inner) {
  const frame = elementFor(id);
  const box = contentBox(frame);
  const x = box.left + (inner.x / inner.width) * (box.right - box.left);
  const y = box.top + (inner.y / inner.height) * (box.bottom - box.top);
  const hit = hitAt(x, y);
  if (hit !== frame) throw hit ? new Refusal("covered", describeCover(hit)) : new Refusal("hidden");
  return { ...onScreen({ x, y }), scrolled: inner.scrolled };
}
