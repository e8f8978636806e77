// The numbers on controls, and the grid.
/* global LABELS_MS, OVERLAY, addBox, areaOf, boxOfArea, closest, elementAt, faceOf, intersection,
   isViewportScroller, makeLayer, parentOf, reaches, recordsById, sharedArea, textOnScreen,
   viewportBox, visibleScreen */
/* exported grid, gridIsShown, label, labelsAreStale, seenOf */

const TAG_STYLE = `background: #fde047; color: #1c1917; border: 1px solid #422006; border-radius: 4px;
  font: 700 11px/12px system-ui, sans-serif; text-align: center; white-space: nowrap`;
const TAG_HEIGHT = 14;
const LAYOUT_EVERY_MS = 200;
const PROBES = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]];
const FEW_LABELS = 9;
const SLIVER = 8;
const NEAR = 3;

let labelLayer = null;
let gridLayer = null;

// The part of a control that the user can see, or null if it is clipped away or covered.
function seenPart(el) {
  const face = faceOf(el);
  let clip = viewportBox();
  for (let node = face, position = "static"; node && position !== "fixed"; node = parentOf(node)) {
    const style = getComputedStyle(node);
    if (position === "absolute" && style.position === "static") continue;
    const clips = node !== face && style.overflow !== "visible" && style.display !== "inline" && !isViewportScroller(node);
    if (clips) clip = intersection(clip, node.getBoundingClientRect());
    position = node.matches(":modal,:popover-open") ? "fixed" : style.position;
  }
  for (const rect of el.localName === "area" ? [boxOfArea(el)] : [...face.getClientRects()].slice(0, 3)) {
    const box = intersection(rect, clip);
    // A number on what is left of it at an edge would seem to be its neighbour's.
    const isSliver = box.bottom - box.top < Math.min(SLIVER, (rect.bottom - rect.top) / 2) || box.right - box.left < Math.min(SLIVER, (rect.right - rect.left) / 2);
    const hits = isSliver || areaOf(box) < 4 ? [] : PROBES.map(([across, down]) => {
      const [x, y] = [box.left + (box.right - box.left) * across, box.top + (box.bottom - box.top) * down];
      const hit = elementAt(x, y);
      return (closest(hit, (one) => one.localName === OVERLAY) || reaches(el, hit)) && { x, y };
    });
    const points = hits.filter(Boolean);
    if (!points.length) continue;
    if (points.length === PROBES.length || el.childElementCount > 2) return box;
    // Partly covered: only what lies between the points that reach it.
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    return {
      left: hits[1] ? box.left : Math.min(...xs) - 2, right: hits[2] ? box.right : Math.max(...xs) + 2,
      top: hits[3] ? box.top : Math.min(...ys) - 2, bottom: hits[4] ? box.bottom : Math.max(...ys) + 2,
    };
  }
  return null;
}

const seenNow = (el) => el?.isConnected && sharedArea(faceOf(el).getBoundingClientRect(), viewportBox()) && seenPart(el);

const seenOf = (ids) => ids.filter((id) => seenNow(recordsById.get(id)?.el.deref()));

// The place, in or against a control, that hides least. On another control it would seem to be that one's.
function placeFor(box, width, { ink, controls, taken }) {
  const middle = (box.top + Math.min(box.bottom, box.top + 40) - TAG_HEIGHT) / 2;
  // Of its own words, the end is the part to cover.
  const corners = [
    [box.left - width + 1, middle], [box.left, box.top - TAG_HEIGHT + 2], [box.right - 1, middle],
    [box.left - width + 6, middle], [box.right - 6, middle], [box.right - width, box.top],
    [box.right - width, middle], [box.left, box.bottom - 2], [box.right - width, box.top - TAG_HEIGHT + 2],
    [box.right - width, box.bottom - 2], [box.left, box.top],
  ];
  const around = { left: box.left - width, right: box.right + width, top: box.top - TAG_HEIGHT, bottom: box.bottom + TAG_HEIGHT };
  const others = controls.filter((one) => sharedArea(one, around) && sharedArea(one, box) < areaOf(box))
    .map(({ left, top, right, bottom }) => ({ left: left - NEAR, top: top - NEAR, right: right + NEAR, bottom: bottom + NEAR }));
  const weighted = [[ink, 1], [others, 6], [taken, 40]]
    .flatMap(([boxes, weight]) => boxes.filter((one) => sharedArea(one, around)).map((one) => [one, weight]));
  const places = corners.map(([x, y], order) => {
    const [left, top] = [Math.max(0, Math.min(x, visibleScreen().right - width)), Math.max(0, Math.min(y, innerHeight - TAG_HEIGHT))];
    const place = { left, top, right: left + width, bottom: top + TAG_HEIGHT };
    return { ...place, cost: weighted.reduce((sum, [one, weight]) => sum + weight * sharedArea(one, place), 6 * order) };
  });
  return places.reduce((best, one) => (one.cost < best.cost ? one : best));
}

function layOutTags(layer, tags) {
  const boxes = tags.map(({ el }) => seenNow(el));
  const key = JSON.stringify(boxes);
  if (key === layer.key) return;
  layer.key = key;
  const room = { ink: textOnScreen(), controls: boxes.filter(Boolean), taken: [] };
  tags.forEach((tag, index) => {
    const box = boxes[index];
    tag.frame.hidden = !box;
    if (!box) return;
    const place = placeFor(box, tag.width, room);
    const origin = faceOf(tag.el).getBoundingClientRect();
    room.taken.push(place);
    tag.offset = [box.left - origin.left, box.top - origin.top];
    Object.assign(tag.frame.style, { width: `${box.right - box.left}px`, height: `${box.bottom - box.top}px` });
    Object.assign(tag.text.style, { left: `${place.left - box.left}px`, top: `${place.top - box.top}px` });
  });
  // A few labels are the options of a question, which the bubble must not cover.
  layer.keepClear(tags.length > FEW_LABELS ? [] : [...room.controls, ...room.taken]);
}

function label(labels) {
  labelLayer?.remove();
  labelLayer = null;
  if (!labels.length) return;
  const layer = (labelLayer = makeLayer());
  const tags = labels.map(([id, words]) => {
    // The outline tells which control a number beside two of them is for.
    const frame = addBox(layer.root, "outline: 1px solid rgb(202 138 4 / 0.75); outline-offset: -1px; border-radius: 3px");
    const width = 5 + 8 * words.length;
    const text = addBox(frame, `${TAG_STYLE}; width: ${width}px; z-index: 1`);
    text.textContent = words;
    return { el: recordsById.get(id)?.el.deref(), frame, text, width };
  });
  const spoil = () => (layer.stale = true);
  const changes = new MutationObserver(spoil);
  changes.observe(document.body ?? document, { childList: true, subtree: true, attributeFilter: ["class", "style", "hidden", "open"] });
  layer.ended.addEventListener("abort", () => changes.disconnect());
  for (const type of ["scroll", "resize", "toggle", "transitionend", "animationend"]) addEventListener(type, spoil, { capture: true, signal: layer.ended });
  // They expire, so that none is left on the page by a daemon that died.
  const expiry = performance.now() + LABELS_MS;
  let due = 0;
  const follow = () => {
    if (labelLayer !== layer) return;
    const now = performance.now();
    if (now > expiry) return label([]);
    if (now > due) {
      layOutTags(layer, tags);
      due = performance.now() + Math.max(LAYOUT_EVERY_MS, 10 * (performance.now() - now));
    }
    const shown = tags.filter(({ frame }) => !frame.hidden);
    shown.map(({ el }) => faceOf(el).getBoundingClientRect()).forEach(({ left, top }, index) => {
      const { frame, offset } = shown[index];
      Object.assign(frame.style, { left: `${left + offset[0]}px`, top: `${top + offset[1]}px` });
    });
    return requestAnimationFrame(follow);
  };
  follow();
}

// Whether controls may have come into view since the labels were drawn.
const labelsAreStale = () => Boolean(labelLayer?.stale);

const gridIsShown = () => Boolean(gridLayer?.host.isConnected);

// `area` is in percent of the screen, as is `start`, where a drag is to begin.
function grid(area, start) {
  gridLayer?.remove();
  gridLayer = null;
  if (!area) return;
  const layer = (gridLayer = makeLayer());
  const draw = () => {
    layer.root.replaceChildren();
    const screen = visibleScreen();
    const [wide, high] = [(screen.right - screen.left) / 100, (screen.bottom - screen.top) / 100];
    const [left, top, width, height] = [screen.left + area.x * wide, screen.top + area.y * high, area.size * wide, area.size * high];
    const box = (x, y, across, down, style) => addBox(layer.root, `left: ${x}px; top: ${y}px; width: ${across}px; height: ${down}px; ${style}`);
    const dot = (x, y, colour) => box(x - 4, y - 4, 8, 8, `border-radius: 50%; background: ${colour}; border: 1px solid #fff; box-shadow: 0 0 0 1px #000`);
    // Yellow between dark lines shows on any page. What lies outside is dimmed.
    box(left, top, width, height, "box-shadow: 0 0 0 2px #fde047, 0 0 0 3px #1c1917, 0 0 0 200vmax rgb(0 0 0 / 0.25)");
    const line = "background: #fde047; box-shadow: 0 0 0 1px rgb(28 25 23 / 0.7)";
    for (const third of height > 15 ? [1 / 3, 2 / 3] : []) {
      box(left + width * third, top, 1, height, line);
      box(left, top + height * third, width, 1, line);
    }
    // Cells too small for their numbers get a key beside them.
    const cell = Math.min(width, height) / 3;
    const size = cell > 80 ? 28 : 16;
    const key = { left: left + width + 84 < screen.right ? left + width + 12 : left - 84, top: Math.max(screen.top, Math.min(top + height / 2 - 36, screen.bottom - 72)), width: 72, height: 72 };
    const numbered = cell < 24 ? key : { left, top, width, height };
    const clear = area.size < 100 ? [{ left, top, right: left + width, bottom: top + height }] : [];
    for (let index = 0; index < 9; index++) {
      const [x, y] = [numbered.left + (numbered.width * (index % 3)) / 3, numbered.top + (numbered.height * Math.floor(index / 3)) / 3];
      const side = numbered === key ? 22 : size;
      box(x + 2, y + 2, side, side, `${TAG_STYLE}; font-size: ${side * 0.7}px; line-height: ${side - 2}px`).textContent = index + 1;
      clear.push({ left: x, top: y, right: x + side, bottom: y + side });
    }
    dot(left + width / 2, top + height / 2, "#dc2626");
    if (start) dot(screen.left + start[0] * wide, screen.top + start[1] * high, "#2563eb");
    layer.keepClear(clear);
  };
  draw();
  addEventListener("resize", draw, { signal: layer.ended });
  setTimeout(() => gridLayer === layer && grid(null), LABELS_MS);
}
