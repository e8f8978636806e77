// What the agent draws on the page: the outline on a target, and highlighted text.
/* global NEVER_TEXT, OVERLAY, SKIPPED, canScroll, childrenOf, closest, elementFor, faceOf, grid,
   isClippedAway, isDue, isElement, isFaded, isRendered, isText, isViewportScroller, noteNamed,
   forgetNamed, label, sliced, viewportBox */
/* exported LABELS_MS, addBox, eraseMarks, findRanges, flash, makeLayer, mark, searchable, showFirst,
   showText */

const FLASH_MS = 700;
const LABELS_MS = 120000;
const HIGHLIGHT_MS = 15000;
const HIGHLIGHT_LIMIT = 20000;
const OUTLINE_MS = 3000;
const HIGHLIGHT = "cdpagent-found";

let markLayer = null;
let highlightSheet = null;
let highlightRoot = null;
let highlightTimer;

// A popover is drawn above everything, modal dialogs included. Styles are set through the object
// model, which a content security policy allows.
function makeLayer() {
  const host = document.createElement(OVERLAY);
  const root = host.attachShadow({ mode: "closed" });
  host.popover = "manual";
  host.inert = true;
  host.style.cssText = `all: initial !important; position: fixed !important; left: 0 !important; top: 0 !important;
    pointer-events: none !important; zoom: ${1 / document.documentElement.currentCSSZoom} !important`;
  document.documentElement.append(host);
  host.showPopover();
  const life = new AbortController();
  return {
    host,
    root,
    ended: life.signal,
    // For the bubble, which lives in another world.
    keepClear(boxes) {
      const listed = JSON.stringify(boxes.map(({ left, top, right, bottom }) => [left, top, right, bottom].map(Math.round)));
      if (host.dataset.clear !== listed) host.dataset.clear = listed;
    },
    remove() {
      life.abort();
      host.remove();
    },
  };
}

function addBox(root, style) {
  const box = document.createElement("div");
  box.style.cssText = `position: absolute; box-sizing: border-box; ${style}`;
  root.append(box);
  return box;
}

const flash = (id) => outline(faceOf(elementFor(id)).getBoundingClientRect(), FLASH_MS);

function outline(rect, ms) {
  if (!(document.documentElement instanceof HTMLElement)) return;
  const { host, root } = makeLayer();
  addBox(root, `left: ${rect.left - 4}px; top: ${rect.top - 4}px; width: ${rect.width + 8}px;
    height: ${rect.height + 8}px; border: 3px solid #16a34a; border-radius: 7px`);
  setTimeout(() => host.remove(), ms);
}

// Rings the control that a question is about, until it is called with no id or the ring expires.
function mark(id) {
  markLayer?.remove();
  markLayer = null;
  if (!id || !(document.documentElement instanceof HTMLElement)) return;
  const face = faceOf(elementFor(id));
  face.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const layer = (markLayer = makeLayer());
  // Dark, amber and white, so that one of them stands out on any page.
  const ring = addBox(layer.root, `border: 4px solid #f59e0b; border-radius: 9px;
    box-shadow: 0 0 0 2px #1c1917, 0 0 0 4px #fff, inset 0 0 0 1px #1c1917`);
  const expiry = performance.now() + LABELS_MS;
  const follow = () => {
    if (markLayer !== layer) return;
    if (performance.now() > expiry || !face.isConnected) return mark(null);
    const { left, top, width, height } = face.getBoundingClientRect();
    layer.keepClear([face.getBoundingClientRect()]);
    Object.assign(ring.style, { left: `${left - 7}px`, top: `${top - 7}px`, width: `${width + 14}px`, height: `${height + 14}px` });
    return requestAnimationFrame(follow);
  };
  follow();
}

const searchable = (text) => text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function* gatherShownText(el, found) {
  if (isDue()) yield;
  if (SKIPPED.has(el.localName) || NEVER_TEXT.has(el.localName)) return;
  if (!isRendered(el)) return;
  const [style, rect] = [getComputedStyle(el), el.getBoundingClientRect()];
  const shut = rect.height <= 1 && style.overflow !== "visible" && style.display !== "inline" && !isViewportScroller(el);
  const parked = rect.right < -scrollX && style.position === "absolute";
  if (shut || parked || isFaded(style, rect, true) || isClippedAway(style)) return;
  for (const node of childrenOf(el)) {
    if (isElement(node)) yield* gatherShownText(node, found);
    else if (isText(node) && style.visibility === "visible") found.push(node);
  }
}

// White space is ignored on both sides, so a passage is found however it is split into nodes.
function* findRanges(text) {
  const bare = (one) => searchable(one).replace(/[\s\u200b\u00ad]+/g, "");
  const pieces = [];
  let page = "";
  const nodes = [];
  yield* gatherShownText(document.documentElement, nodes);
  for (const node of nodes) {
    if (isDue()) yield;
    const piece = bare(node.data);
    if (piece) pieces.push({ node, start: page.length });
    page += piece;
  }
  const locate = (index) => {
    const piece = pieces.findLast(({ start }) => start <= index);
    piece.letters ??= Array.from(piece.node.data.matchAll(/[^\s\u200b\u00ad]/g), (one) => one.index);
    return [piece.node, piece.letters[Math.min(index - piece.start, piece.letters.length - 1)]];
  };
  const wanted = bare(text);
  const ranges = [];
  for (let at = page.indexOf(wanted); wanted && at >= 0 && ranges.length < 500;
    at = page.indexOf(wanted, at + wanted.length)) {
    if (isDue()) yield;
    const range = document.createRange();
    const [node, offset] = locate(at + wanted.length - 1);
    range.setStart(...locate(at));
    range.setEnd(node, offset + 1);
    ranges.push(range);
  }
  // Whole words first: "row 4" is not "row 40".
  const isWord = (text) => /^[\p{L}\p{N}]{2}$/u.test(text);
  const isCut = ({ startContainer: from, startOffset: start, endContainer: to, endOffset: end }) =>
    isWord(from.data.slice(Math.max(0, start - 1), start + 1)) || isWord(to.data.slice(end - 1, end + 1));
  return ranges.every(isCut) ? ranges : [...ranges.filter((one) => !isCut(one)), ...ranges.filter(isCut)];
}

function highlight(range) {
  // A new style sheet makes the browser restyle every element in one go.
  if (document.getElementsByTagName("*")[HIGHLIGHT_LIMIT]) {
    outline(range.getBoundingClientRect(), OUTLINE_MS);
    return;
  }
  if (!highlightSheet) {
    highlightSheet = new CSSStyleSheet();
    highlightSheet.replaceSync(`::highlight(${HIGHLIGHT}) { background: #fde047; color: #1c1917 }`);
  }
  unhighlight();
  highlightRoot = range.startContainer.getRootNode();
  highlightRoot.adoptedStyleSheets.push(highlightSheet);
  CSS.highlights.set(HIGHLIGHT, new Highlight(range));
  highlightTimer = setTimeout(unhighlight, HIGHLIGHT_MS);
}

function unhighlight() {
  if (!highlightRoot) return;
  clearTimeout(highlightTimer);
  CSS.highlights.delete(HIGHLIGHT);
  highlightRoot.adoptedStyleSheets = highlightRoot.adoptedStyleSheets.filter((one) => one !== highlightSheet);
  highlightRoot = null;
}

function eraseMarks() {
  label([]);
  grid(null);
  mark(null);
  unhighlight();
}

// Returns how many times the text occurs, having shown that occurrence if there is one.
async function showText(text, occurrence) {
  const ranges = await sliced(findRanges(text));
  const range = ranges[occurrence - 1];
  noteNamed(ranges);
  if (range) {
    const holder = closest(range.startContainer, (el) => el.getClientRects().length);
    holder.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const rect = range.getBoundingClientRect();
    const scroller = closest(holder, (el) => canScroll(el, "y"));
    if (scroller && holder.getBoundingClientRect().height > innerHeight / 2) {
      const own = !isViewportScroller(scroller);
      const box = own ? scroller.getBoundingClientRect() : viewportBox();
      (own ? scroller : window).scrollBy({ top: rect.top - (box.top + box.bottom) / 2, behavior: "instant" });
    }
    highlight(range);
  }
  return ranges.length;
}

// What is read out was not looked for, and must stay text: as a control it would be passed over.
async function showFirst(quotes) {
  for (const [text, occurrence] of quotes) if ((await showText(text, occurrence)) >= occurrence) break;
  forgetNamed();
}
