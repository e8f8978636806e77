// What can be seen of an element: the clips, scrollers and colours that it inherits.
/* global OVERLAY, areaOf, childrenOf, closest, elementAt, explicitRole, intersection, isElement,
   isShown, labelsOf, matching, overlaps, parentOf, shadowOf, viewportBox */
/* exported boxOfArea, clipFor, coveringLayer, faceOf, floatsRight, isClippedAway, isFaded, isLegible, isParked,
   isViewportScroller, mappedImages, openModal, proxyFace, scrollAxes, sightInside, topSight, widen
   */

const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const TRANSPARENT = /^rgba\(.*, 0\)$/;

const widen = (box, x, y) => ({
  left: box.left - x, top: box.top - y, right: box.right + x, bottom: box.bottom + y,
});

// `view` is on screen, `range` is worth reporting, and `reach` is what scrolling could reveal.
function topSight(whole, view) {
  const ownScreen = widen(viewportBox(), innerWidth, innerHeight);
  const rightToLeft = getComputedStyle(document.documentElement).direction === "rtl";
  const clip = {
    view: view ? intersection(view, viewportBox()) : viewportBox(),
    range: whole ? EVERYWHERE : ownScreen,
    reach: EVERYWHERE,
    origin: { left: rightToLeft ? -Infinity : -scrollX, top: -scrollY },
  };
  const fixed = { ...clip, origin: viewportBox(), reach: viewportBox(), pinned: true };
  const scheme = getComputedStyle(document.documentElement).colorScheme +
    (document.querySelector("meta[name=color-scheme]")?.content ?? "");
  // A frame lets the page behind it show through.
  const background = scheme.includes("dark") || view ? null : "rgb(255, 255, 255)";
  return { clip, absolute: clip, fixed, whole, background };
}

function clipFor(sight, position) {
  if (position === "fixed") return sight.fixed;
  return position === "absolute" ? sight.absolute : sight.clip;
}

// Nothing scrolls to a place before the origin: pages park things there to hide them.
const isParked = (rect, clip) =>
  rect.right <= clip.origin.left || rect.bottom <= clip.origin.top ||
  (clip.pinned === true && !overlaps(rect, clip.reach));

const floatsRight = (node) => isElement(node) && getComputedStyle(node).float === "right";

const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

function scrollAxes(el, style) {
  return {
    x: scrolls(style.overflowX) && el.scrollWidth > el.clientWidth + 2,
    y: scrolls(style.overflowY) && el.scrollHeight > el.clientHeight + 2,
  };
}

// The overflow of the root, or else of the body, belongs to the viewport.
function isViewportScroller(el) {
  if (el === document.documentElement) return true;
  return el === document.body && getComputedStyle(document.documentElement).overflow === "visible";
}

function clipInside(el, style, rect, clip, whole) {
  const box = {
    left: style.overflowX === "visible" ? -Infinity : rect.left,
    right: style.overflowX === "visible" ? Infinity : rect.right,
    top: style.overflowY === "visible" ? -Infinity : rect.top,
    bottom: style.overflowY === "visible" ? Infinity : rect.bottom,
  };
  const view = intersection(clip.view, box);
  const collapsed = box.right - box.left <= 1 || box.bottom - box.top <= 1;
  const axes = scrollAxes(el, style);
  if (collapsed || !(axes.x || axes.y)) {
    const reach = intersection(clip.reach, box);
    return { ...clip, view, reach, collapsed: collapsed || clip.collapsed };
  }
  const range = whole ? EVERYWHERE : intersection(clip.range, widen(box, rect.width, innerHeight));
  const reversed = style.flexDirection.endsWith("reverse") || style.direction === "rtl";
  const origin = reversed
    ? EVERYWHERE
    : { left: rect.left - el.scrollLeft, top: rect.top - el.scrollTop };
  return { view, range, reach: EVERYWHERE, origin, scroller: el, collapsed: clip.collapsed };
}

// What the children of an element inherit.
function sightInside(el, style, rect, outer, position) {
  let clip = clipFor(outer, position);
  const boxed = style.display !== "inline" && style.display !== "contents";
  if (boxed && style.overflow !== "visible" && !isViewportScroller(el)) {
    clip = clipInside(el, style, rect, clip, outer.whole);
  }
  const sight = { ...outer, clip };
  if (position !== "static") sight.absolute = clip;
  if (boxed && (el.firstElementChild || shadowOf(el)) && style.transform !== "none") sight.absolute = sight.fixed = clip;
  // Anything may lie behind a positioned element, so its background is unknown.
  const colour = style.backgroundColor;
  if (style.backgroundImage !== "none") sight.background = null;
  else if (!TRANSPARENT.test(colour)) sight.background = colour;
  else if (position !== "static" || style.display === "grid") sight.background = null;
  if (style.backgroundClip === "text") sight.painted = true;
  if (style.textDecorationLine.includes("line-through")) sight.struck = true;
  return sight;
}

// Sections that fade in when they are scrolled to are part of the page as a whole.
function isFaded(style, rect, whole) {
  if (+style.opacity >= 0.02 && style.filter !== "opacity(0)") return false;
  const fadesIn = /opacity|all/.test(style.transitionProperty) && parseFloat(style.transitionDuration) > 0;
  return !(whole && fadesIn && rect.top >= innerHeight && ["static", "relative"].includes(style.position));
}

const NO_AREA = /^(inset\((50%|(\S+ )*100%.*)\)|circle\(0(px|%)?[ )].*)$/;

const isClippedAway = (style, position = style.position) =>
  NO_AREA.test(style.clipPath) ||
  (position !== "static" && /^rect\([01]px,? [01]px,? [01]px,? [01]px\)$/.test(style.clip));

function looksLike(colour, other) {
  if (!other?.startsWith("rgb(") || !colour.startsWith("rgb(")) return false;
  const [a, b] = [colour, other].map((one) => one.match(/\d+/g));
  return a.every((channel, index) => Math.abs(channel - b[index]) < 6);
}

// Whether anything but an ancestor's colour may be drawn behind the element.
function hasBackdrop(el) {
  const rect = el.getBoundingClientRect();
  for (let node = el; node; node = parentOf(node)) {
    const drawn = (pseudo) => getComputedStyle(node, pseudo).content !== "none";
    if (drawn("::before") || drawn("::after")) return true;
    if (!TRANSPARENT.test(getComputedStyle(node).backgroundColor) || !parentOf(node)) return false;
    const others = childrenOf(parentOf(node)).filter((one) => isElement(one) && one !== node && one.localName !== OVERLAY);
    if (others.slice(0, 50).some((one) => !looksEmpty(one) && overlaps(one.getBoundingClientRect(), rect))) return true;
  }
  return false;
}

function looksEmpty(el) {
  const style = getComputedStyle(el);
  return TRANSPARENT.test(style.backgroundColor) && style.backgroundImage === "none" &&
    !el.firstElementChild && !el.matches("img,video,canvas,iframe");
}

function isLegible(el, style, sight) {
  if (style.visibility !== "visible" || sight.clip.collapsed || sight.faded) return false;
  if (parseFloat(style.fontSize) < 3 || parseFloat(style.textIndent) < -900) return false;
  const colour = style.webkitTextFillColor;
  if (!TRANSPARENT.test(colour) && !looksLike(colour, sight.background)) return true;
  if (sight.painted || el instanceof SVGElement || style.textShadow !== "none") return true;
  return !TRANSPARENT.test(colour) && hasBackdrop(el);
}

const mappedImages = new WeakMap();

// The box around one shape of an image map.
function boxOfArea(area) {
  const image = faceOf(area).getBoundingClientRect();
  const numbers = area.coords.split(/[\s,]+/).filter(Boolean).map(Number);
  if (numbers.length < 3) return image;
  const [x, y, radius] = numbers;
  const corners = area.shape.startsWith("circ") ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, at) => at % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(image.left + left, image.top + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

// A code editor takes its keys through a speck of an input, and draws the text itself.
function proxyFace(el) {
  if (!(el.localName === "textarea" || el.editContext) || !el.checkVisibility()) return null;
  const isSpeck = (one) => one.offsetWidth <= 4 || one.offsetHeight <= 2;
  if (!el.editContext && !isSpeck(el) && !(isSpeck(parentOf(el)) && getComputedStyle(parentOf(el)).overflow === "hidden")) return null;
  const face = [parentOf(el), parentOf(parentOf(el))].find((one) => one && !isSpeck(one));
  const parts = [...(face?.querySelectorAll("div,pre") ?? [])].slice(0, 200);
  return parts.some((one) => one !== el && getComputedStyle(one).cursor === "text") ? face : null;
}

// What the pointer must hit to work a control: itself, or what is drawn for a hidden input.
function faceOf(el) {
  if (el.localName === "area") return mappedImages.get(el) ?? el;
  if (el.localName !== "input") return proxyFace(el) ?? el;
  const rect = el.getBoundingClientRect();
  const drawn = el.checkVisibility({ visibilityProperty: true }) && rect.width > 1 && rect.height > 1;
  if (el.type === "range" && el.checkVisibility() && (!drawn || isClippedAway(getComputedStyle(el)))) return parentOf(el);
  if ((!drawn || rect.right <= -scrollX) && explicitRole(el) === "combobox" && el.checkVisibility()) {
    return parentOf(el);
  }
  if (!["checkbox", "radio", "file"].includes(el.type)) return el;
  if (drawn && rect.right > -scrollX && !isClippedAway(getComputedStyle(el))) return el;
  return labelsOf(el).find(isShown) ?? el;
}

function openModal() {
  const modals = matching("dialog,[aria-modal=true]", 200).filter((el) => el.matches(":modal,[aria-modal=true]"))
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  return modals.findLast((el) => isShown(el) && overlaps(el.getBoundingClientRect(), viewportBox()));
}

// A layer over the whole screen is a modal dialog, whether or not it says so.
function coveringLayer() {
  const layer = closest(elementAt(innerWidth / 2, innerHeight / 2), (el) => getComputedStyle(el).position === "fixed");
  return layer && layer.localName !== OVERLAY &&
    areaOf(layer.getBoundingClientRect()) > areaOf(viewportBox()) * 0.9 ? layer : null;
}
