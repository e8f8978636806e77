// Scrolling, zoom and media: things a user does to the page as a whole.
/* global OVERLAY, Refusal, areaOf, closest, coveringLayer, elementAt, elementFor, holds, idFor,
   intersection, isFrame, isViewportScroller, nextFrame, openModal, parentOf, scrollAxes, shadowOf,
   viewportBox */
/* exported canScroll, controlMedia, isFixed, mainMedia, mainScroller, mediaState, ownFile, scrollArea,
   scrollList, shownArea, zoom */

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

function hasRoom(el, direction) {
  const across = direction === "left" || direction === "right";
  const [at, room] = across ? [el.scrollLeft, el.scrollWidth - el.clientWidth] : [el.scrollTop, el.scrollHeight - el.clientHeight];
  const style = getComputedStyle(el);
  const reversed = across ? style.direction === "rtl" : style.flexDirection === "column-reverse";
  const offset = reversed ? room + at : at;
  return ["up", "left", "top"].includes(direction) ? offset >= 1 : offset < room - 1;
}

// Found by hit tests, so that none lies under a backdrop.
function scrollersOnTop(axis) {
  const found = new Set();
  const seen = new Set();
  for (let index = 0; index < 96; index++) {
    const [x, y] = [((index % 12) + 0.5) / 12 * innerWidth, (Math.floor(index / 12) + 0.5) / 8 * innerHeight];
    for (let el = elementAt(x, y); el && !seen.has(el) && el.localName !== OVERLAY; el = parentOf(el)) {
      seen.add(el);
      if (isFrame(el) || (!isViewportScroller(el) && canScroll(el, axis))) found.add(el);
      if (isFixed(el)) break;
    }
  }
  return [...found];
}

const isFixed = (el) => getComputedStyle(el).position === "fixed";

// A sheet that dims the page. An opaque or a clear layer may be a frame that moves with the page's scrolling.
function isDimmed() {
  const stack = document.elementsFromPoint(innerWidth / 2, innerHeight / 2);
  const page = stack.findIndex((el) => !closest(el, isFixed));
  return stack.slice(0, page).some((el) => {
    const { backgroundColor, backdropFilter, opacity } = getComputedStyle(el);
    const dims = /[,/] 0?\.\d+\)$/.test(backgroundColor) || backdropFilter !== "none" || (opacity > 0 && opacity < 1);
    return dims && el.localName !== OVERLAY && shownArea(el) > areaOf(viewportBox()) * 0.9;
  });
}

// What the user means: a pop-up in front, else a pane that fills the screen, else the page, else
// its largest scrolling area. Null under a pop-up that has nothing to scroll.
function mainScroller(axis, direction) {
  const onTop = scrollersOnTop(axis);
  const modal = openModal();
  const centre = closest(elementAt(innerWidth / 2, innerHeight / 2), (el) => el.localName !== OVERLAY && isFixed(el));
  if (modal || centre) {
    const own = onTop.filter((el) => [modal, centre].some((layer) => layer && (holds(layer, el) || holds(el, layer))));
    const inFront = largest(own) ?? (modal || coveringLayer() ? largest(onTop.filter((el) => closest(el, isFixed))) : null);
    if (inFront || closest(modal, isFixed) || isDimmed()) return inFront ?? null;
  }
  const root = document.scrollingElement;
  const pane = largest(onTop);
  const share = pane && (isFrame(pane) || hasRoom(pane, direction)) ? shownArea(pane) / areaOf(viewportBox()) : 0;
  const slack = axis === "y" ? root.scrollHeight - innerHeight : root.scrollWidth - innerWidth;
  if (share > 0.6 && !isFrame(pane)) return pane;
  if (slack > 100) return share > 0.3 && !hasRoom(root, direction) ? pane : root;
  return pane ?? largest([...everyElement()].filter((el) => !isViewportScroller(el) && canScroll(el, axis))) ?? root;
}

function scrollArea(id, direction, screens) {
  const axis = direction === "left" || direction === "right" ? "x" : "y";
  let el = id === null ? mainScroller(axis, direction) : closest(elementFor(id), (one) => canScroll(one, axis));
  if (id === null && !el) return { moved: false, scrolls: false, blocked: true };
  if (el && isFrame(el)) return { frame: idFor(el, null, "", "") };
  const whole = !el || isViewportScroller(el);
  if (whole) el = document.scrollingElement;
  const [offset, extent, size] = axis === "y"
    ? ["scrollTop", el.scrollHeight, whole ? innerHeight : el.clientHeight]
    : ["scrollLeft", el.scrollWidth, whole ? innerWidth : el.clientWidth];
  const sign = ["up", "left", "top"].includes(direction) ? -1 : 1;
  const distance = sign * (direction === "top" || direction === "bottom" ? extent : size * screens);
  const before = el[offset];
  el.scrollBy({ [axis === "y" ? "top" : "left"]: distance, behavior: "instant" });
  // A pane's own end may lie off the screen.
  if (!whole && id === null && (direction === "top" || direction === "bottom")) {
    el.scrollIntoView({ block: direction === "top" ? "start" : "end", behavior: "instant" });
    if (direction === "top" && !closest(el, isFixed)) scrollTo({ top: 0, behavior: "instant" });
  }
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

// This document's own file as a data address, from the cache if it is there.
async function ownFile(largest) {
  const reply = await fetch(location.href, { cache: "force-cache", mode: "same-origin" }).catch(() => null);
  if (!reply?.ok) return null;
  if (reply.headers.get("content-length") > largest) return reply.body.cancel().then(() => "large");
  const file = await reply.blob().catch(() => null);
  if (!file || file.size > largest) return file && "large";
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([file]));
  return new Promise((resolve) => (reader.onloadend = () => resolve(reader.result)));
}
