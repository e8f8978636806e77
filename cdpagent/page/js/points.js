// Points that are named by their place: in an element, or in the viewport.
/* global CONTROLS, Refusal, attribute, boxOf, closest, contentBox, controlRole, elementFor, hitAt,
   idOf, isCurrent, isFrame, nameOf, nextFrame, onScreen, parentOf, recordsByElement, recordsById,
   shorten, squash, targetFor, textWithin, visibleScreen */
/* exported pictureOf, placePoints, underPoint */

const PICTURE_PX = 60;

// From percentages to points on the screen. An element is scrolled to if one would lie off it.
async function placePoints(id, percentages, mustScroll = false) {
  const el = id === null ? null : targetFor(id);
  const screen = visibleScreen();
  const within = (low, high, percent) => Math.min(Math.max(low + ((high - low) * percent) / 100, low + 1), high - 1);
  const place = () => {
    const box = el ? boxOf(el) : screen;
    return percentages.map(([x, y]) => ({ x: within(box.left, box.right, x), y: within(box.top, box.bottom, y) }));
  };
  const isOff = ({ x, y }) => x < screen.left || y < screen.top || x >= screen.right || y >= screen.bottom;
  const isOnIt = ({ x, y }) => closest(hitAt(x, y), (one) => one === el);
  const scrolled = Boolean(el) && (mustScroll || place().some(isOff) || !isOnIt(place()[0]));
  if (scrolled) {
    el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const [first] = place();
    if (isOff(first)) scrollBy({ left: first.x - innerWidth / 2, top: first.y - innerHeight / 2, behavior: "instant" });
    await nextFrame();
  }
  if (place().some(isOff)) throw new Refusal("hidden");
  return place().map((point) => ({ ...onScreen(point), scrolled }));
}

// What shows nothing that can be read: a canvas, or a picture or a drawing larger than an icon.
function pictureAround(hit) {
  const picture = closest(hit, (el) => el.matches("canvas,img,video,embed,object") || (el.localName === "svg" && !el.ownerSVGElement));
  return picture && Math.min(boxOf(picture).width, boxOf(picture).height) >= PICTURE_PX ? picture : null;
}

// A number that changes with what a canvas shows. Null if it is no canvas, or keeps that to itself.
function pictureOf(id) {
  const canvas = elementFor(id);
  if (canvas.localName !== "canvas" || !canvas.width || !canvas.height) return null;
  const copy = new OffscreenCanvas(256, 256).getContext("2d", { willReadFrequently: true });
  try {
    copy.drawImage(canvas, 0, 0, 256, 256);
    return copy.getImageData(0, 0, 256, 256).data.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
  } catch {
    return null;
  }
}

// The words of the smallest thing around the point that has a few.
function wordsAt(hit) {
  const control = closest(hit, (el) => el.matches(CONTROLS));
  if (control) return nameOf(control, controlRole(control));
  for (let el = hit, depth = 0; el && el !== document.body && depth < 3; el = parentOf(el), depth++) {
    const own = attribute(el, "aria-label") || attribute(el, "alt") || attribute(el, "title");
    const words = squash(own || (el.textContent.length < 400 ? textWithin(el) : ""));
    if (words && (el === hit || el.childElementCount < 3)) return shorten(words, 80);
  }
  return "";
}

// `point` is measured on a screen of its `width` and `height`, or in this frame's own pixels.
function underPoint(point) {
  const screen = visibleScreen();
  const x = screen.left + (point.width ? (point.x / point.width) * innerWidth : point.x);
  const y = screen.top + (point.height ? (point.y / point.height) * innerHeight : point.y);
  const hit = hitAt(x, y);
  if (!hit) throw new Refusal("hidden");
  if (isFrame(hit)) {
    const { left, top, right, bottom } = contentBox(hit);
    return { id: idOf(hit), inner: { x: x - left, y: y - top, width: right - left, height: bottom - top } };
  }
  const known = [];
  for (let el = hit; el; el = parentOf(el)) {
    const meant = (el.localName === "label" && el.control) || el;
    const record = recordsByElement.get(meant);
    if (recordsById.has(record?.id) && isCurrent(record, meant)) known.push(record.id);
    if (el.matches(CONTROLS)) break; // one that no snapshot shows takes the press all the same
  }
  const picture = pictureAround(hit);
  return {
    id: idOf(hit),
    known,
    picture: picture && idOf(picture),
    unlisted: Boolean(closest(hit, (el) => el.matches(CONTROLS))),
    words: wordsAt(hit),
  };
}
