// Scrolling, zoom and media: things a user does to the page as a whole.
/* global OVERLAY, Refusal, areaOf, closest, elementFor, idFor, intersection, isViewportScroller,
   nextFrame, openModal, scrollAxes, shadowOf, viewportBox */
/* exported canScroll, controlMedia, mainMedia, mediaState, scrollArea, scrollList, shownArea, zoom
   */

function* everyElement(scope = document) {
  for (const el of scope.querySelectorAll("*")) {
    if (el.localName === OVERLAY) continue;
    yield el;
    if (shadowOf(el)) yield* everyElement(shadowOf(el));
  }
}

const shownArea = (el) => areaOf(intersection(el.getBoundingClientRect(), viewportBox()));

function canScroll(el, axis) {
  if (!isViewportScroller(el)) return scrollAxes(el, getComputedStyle(el))[axis];
  const root = document.scrollingElement;
  return axis === "y" ? root.scrollHeight > innerHeight + 2 : root.scrollWidth > innerWidth + 2;
}

function largest(elements) {
  return elements.filter(shownArea).sort((a, b) => shownArea(b) - shownArea(a))[0];
}

// What the wheel would move: an open dialog, else the page, else its largest scrolling area.
function mainScroller(axis) {
  const modal = openModal();
  const scrollers = (scope) =>
    [...everyElement(scope)].filter((el) => !isViewportScroller(el) && canScroll(el, axis));
  const own = (el) => !isViewportScroller(el) && canScroll(el, axis);
  const inModal = modal && (largest(scrollers(modal)) ?? closest(modal, own));
  if (inModal) return inModal;
  const root = document.scrollingElement;
  const slack = axis === "y" ? root.scrollHeight - innerHeight : root.scrollWidth - innerWidth;
  if (slack > 100) return root;
  return largest([...scrollers(document), ...document.querySelectorAll("iframe,frame")]) ?? root;
}

function scrollArea(id, direction, screens) {
  const axis = direction === "left" || direction === "right" ? "x" : "y";
  let el = id === null ? mainScroller(axis) : closest(elementFor(id), (one) => canScroll(one, axis));
  if (el?.matches("iframe,frame")) return { frame: idFor(el, null, "", "") };
  const whole = !el || isViewportScroller(el);
  if (whole) el = document.scrollingElement;
  const [offset, extent, size] = axis === "y"
    ? ["scrollTop", el.scrollHeight, whole ? innerHeight : el.clientHeight]
    : ["scrollLeft", el.scrollWidth, whole ? innerWidth : el.clientWidth];
  const sign = ["up", "left", "top"].includes(direction) ? -1 : 1;
  const distance = sign * (direction === "top" || direction === "bottom" ? extent : size * screens);
  const before = el[offset];
  el.scrollBy({ [axis === "y" ? "top" : "left"]: distance, behavior: "instant" });
  return { moved: Math.abs(el[offset] - before) >= 1, scrolls: extent > size + 2 };
}

// Scrolls the list that holds an option, and never the page. False at its end.
async function scrollList(id, direction) {
  const list = closest(elementFor(id), (el) => !isViewportScroller(el) && canScroll(el, "y"));
  if (!list) return false;
  const before = list.scrollTop;
  list.scrollBy({ top: list.clientHeight * (direction === "up" ? -0.9 : 0.9), behavior: "instant" });
  await nextFrame();
  await nextFrame();
  return list.scrollTop !== before;
}

// The protocol cannot reach the browser's own zoom, so this scales the document.
function zoom(direction) {
  const levels = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];
  const root = document.documentElement;
  const level = () => +getComputedStyle(root).zoom;
  const before = level();
  const wanted = {
    in: levels.find((one) => one > before + 0.001),
    out: levels.findLast((one) => one < before - 0.001),
    reset: "",
  }[direction];
  root.style.zoom = wanted ?? before;
  return { before, after: level() };
}

function mediaState(id) {
  const el = elementFor(id);
  return { paused: el.paused, muted: el.muted, time: el.currentTime };
}

// Whatever is playing, else the largest player. Audio with no controls counts too.
function mainMedia() {
  const players = [...everyElement()].filter((el) => el instanceof HTMLMediaElement);
  const el = players.find((one) => !one.paused && !one.muted) ?? largest(players) ?? players[0];
  return el ? idFor(el, null, "", "") : null;
}

async function controlMedia(id, command, seconds, relative) {
  const el = elementFor(id);
  if (!(el instanceof HTMLMediaElement)) throw new Refusal("unsuitable", "is not a player");
  const time = Math.min(Math.max(0, relative ? el.currentTime + seconds : seconds), el.duration || Infinity);
  if (command === "play") {
    const started = el.play().catch(() => el.pause());
    await Promise.race([started, new Promise((resolve) => setTimeout(resolve, 3000))]);
  } else if (command === "pause") {
    el.pause();
  } else if (command === "seek") {
    el.currentTime = time;
  } else {
    el.muted = command === "mute";
  }
  return time;
}
