// Lists that draw only the rows that are scrolled to, and text that a person has named.
/* global CONTROLS, DRAWN, canScroll, closest, intersection, isText, isViewportScroller, nextFrame,
   rectOfContents, searchable, squash, viewportBox */
/* exported beginSearch, endSearch, forgetNamed, isNamedText, noteNamed, noteUndrawn, searchLists,
   undrawnSides */

const FEWEST_ROWS = 4;
const MOST_DRAWN = 4000;
const NAMED_MS = 30000;

// Texts that were looked for and found. Any of them may be what a listener further up is for.
let namedTexts = new WeakMap();

const forgetNamed = () => (namedTexts = new WeakMap());

const isNamedText = (el) => performance.now() - namedTexts.get(el) < NAMED_MS;

function noteNamed(ranges) {
  for (const range of ranges.slice(0, 30)) {
    const el = closest(range.commonAncestorContainer, () => true);
    const own = [...el.childNodes].filter(isText).map((node) => node.data).join("");
    const isWhole = [own, el.textContent].some((text) => squash(text) === squash(range.toString()));
    if (isWhole && !el.closest(CONTROLS)) namedTexts.set(el, performance.now());
  }
}

// From the top of the highest text to the bottom of the lowest, if there are a few rows of them.
function drawnSpan(host) {
  const all = host.getElementsByTagName("*");
  if (all.length > MOST_DRAWN) return null;
  const tops = new Set();
  let [top, bottom] = [Infinity, -Infinity];
  for (const el of all) {
    if (!el.matches(DRAWN) && ![...el.childNodes].some((node) => isText(node) && /\S/.test(node.data))) continue;
    const rect = el.getBoundingClientRect();
    if (!rect.height) continue;
    tops.add(Math.round(rect.top));
    [top, bottom] = [Math.min(top, rect.top), Math.max(bottom, rect.bottom)];
  }
  return tops.size >= FEWEST_ROWS ? { top, bottom, row: (bottom - top) / tops.size } : null;
}

// A quick test that spares most lists the full one.
function reachesBothEnds(host, top, bottom) {
  const texts = document.createTreeWalker(host, NodeFilter.SHOW_TEXT, (node) => (/\S/.test(node.data) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP));
  const first = texts.firstChild();
  texts.currentNode = host;
  return !first || (rectOfContents(first).top - top < 100 && bottom - rectOfContents(texts.lastChild()).bottom < 100);
}

// A list that the window scrolls keeps its length with a height, a padding or an empty child.
function isStretched(el) {
  const length = (one, key) => parseFloat(one?.getAttribute("style") && one.style?.[key]) || 0;
  const spacers = [el.firstElementChild, el.lastElementChild].filter((one) => one?.hasAttribute("style") && !/\S/.test(one.textContent));
  const own = ["height", "minHeight", "paddingTop", "paddingBottom"].map((key) => length(el, key));
  return Math.max(...own, ...spacers.map((one) => length(one, "height"))) > innerHeight;
}

// The sides on which a list has room for rows that it has not drawn.
function undrawnSides(el, rect, clip) {
  const scrolls = clip.scroller === el && el.scrollHeight > el.clientHeight + 2;
  if (!scrolls && (clip.scroller || rect.height <= innerHeight || !isStretched(el))) return null;
  const reversed = scrolls && el.scrollTop < 0;
  const top = scrolls ? rect.top - el.scrollTop - (reversed ? el.scrollHeight - el.clientHeight : 0) : rect.top;
  const bottom = top + (scrolls ? el.scrollHeight : rect.height);
  const span = reachesBothEnds(el, top, bottom) ? null : drawnSpan(el);
  if (!span) return null;
  const shown = scrolls ? rect : intersection(rect, viewportBox());
  const gaps = { above: span.top - top, below: bottom - span.bottom };
  // Rows that stop short of the part on show are all there is.
  const fills = span.bottom - span.top >= (shown.bottom - shown.top) * 0.7;
  if (!fills || gaps.above + gaps.below < Math.max(200, span.row * FEWEST_ROWS)) return null;
  const hidden = { above: shown.top - top, below: bottom - shown.bottom };
  const sides = Object.keys(gaps).filter((side) => gaps[side] > span.row * 0.9 && hidden[side] > 2);
  return sides.length ? sides : null;
}

let undrawnLists = [];
let search = null;

const noteUndrawn = (lists) => (undrawnLists = lists.map((el) => new WeakRef(el)));

function beginSearch(text) {
  const escaped = searchable(squash(text)).replace(/[^\p{L}\p{N}]+/gu, "[^\\p{L}\\p{N}]*");
  const lists = undrawnLists.map((one) => one.deref()).filter((el) => el?.isConnected);
  search = { pattern: new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "u"), lists, from: null };
  return lists.length > 0;
}

async function scrollAndDraw(scroller, list, top) {
  const before = list.innerText;
  scroller.scrollTo({ top, behavior: "instant" });
  await nextFrame();
  for (let frames = 0; frames < 8 && list.innerText === before; frames++) await nextFrame();
}

// Goes through each list from its top, for about `ms`. Gives "found", "absent" or "more".
async function searchLists(ms) {
  const deadline = performance.now() + ms;
  while (search.lists.length) {
    const [list] = search.lists;
    const scroller = closest(list, (el) => !isViewportScroller(el) && canScroll(el, "y")) ?? document.scrollingElement;
    if (search.pattern.test(searchable(list.innerText))) return "found";
    if (performance.now() > deadline) return "more";
    const [at, span] = [scroller.scrollTop, drawnSpan(list)];
    const starts = !search.from;
    search.from ??= { scroller, top: at };
    if (!starts && at >= scroller.scrollHeight - scroller.clientHeight - 1) {
      endSearch();
      search.lists.shift();
    } else {
      const stride = Math.max(scroller.clientHeight * 0.8, span ? (span.bottom - span.top) * 0.7 : 0);
      await scrollAndDraw(scroller, list, starts ? 0 : at + stride);
    }
  }
  return "absent";
}

// Leaves the list where the user had it.
function endSearch() {
  search.from?.scroller.scrollTo({ top: search.from.top, behavior: "instant" });
  search.from = null;
}
