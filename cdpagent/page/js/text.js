// Text as a reader sees it: inline pieces joined into runs.
/* global areaOf, attribute, controlRole, explicitRole, generatedText, givenName, intersection,
   isParked, labelText, overlaps, rectOfContents, shorten, squash */
/* exported BOX_EDGE, addText, boxesOf, drawnText, textRun */

const LONG_TEXT = 6000;
// White space to all but `boxesOf`.
const BOX_EDGE = "\u2029";

function textRun(node, parentRect, style, { clip, struck, verbatim, whole }) {
  let text = node.data;
  if (!/\S/.test(text)) return { text, verbatim };
  // Measuring text is slow, and needless where the whole parent is in view.
  const inside = areaOf(parentRect) > 0 &&
    areaOf(intersection(parentRect, clip.view)) === areaOf(parentRect);
  const rect = inside ? parentRect : rectOfContents(node);
  if (!overlaps(rect, clip.range) || !overlaps(rect, clip.reach) || isParked(rect, clip)) {
    return { text: " " };
  }
  if (text.length > LONG_TEXT && !whole) {
    const start = Math.max(0, (-rect.top / rect.height) * text.length - LONG_TEXT / 4);
    text = `${start ? "…" : ""}${shorten(text.slice(start), LONG_TEXT)}`;
  }
  const inView = overlaps(rect, clip.view) && areaOf(clip.view) > 0;
  const size = /\d/.test(text) ? style.fontSize : null;
  return { text, inView, struck, verbatim, size, raised: size && style.verticalAlign === "super" };
}

// The words for what is drawn rather than written: pictures, gauges and generated badges.
function drawnText(el, inside) {
  const role = explicitRole(el);
  if (el.localName === "img" || role === "img") return givenName(el) || attribute(el, "alt");
  if (["progress", "meter"].includes(el.localName) || ["progressbar", "meter"].includes(role)) {
    const value = el.getAttribute("aria-valuenow") ?? el.getAttribute("value");
    const most = el.getAttribute("aria-valuemax") ?? el.max ?? 100;
    return value === null ? "" : `${givenName(el) || labelText(el)} (${value} of ${most})`;
  }
  if (inside.length || !el.hasAttribute("class") || controlRole(el)) return "";
  const generated = `${generatedText(el, "::before")} ${generatedText(el, "::after")}`;
  return /[\p{L}\p{N}]{2}/u.test(generated) ? generated : "";
}

// Runs of inline text join into one; anything else is appended as it is.
function addText(out, node) {
  const last = out.at(-1);
  if (node.text === undefined || last?.text === undefined || node.alone || last.alone) {
    out.push(node);
  } else if (!/\S/.test(node.text)) {
    last.text += node.text;
  } else if (!/\S/.test(last.text)) {
    Object.assign(last, node, { text: last.text + node.text });
  } else if (last.struck !== node.struck) {
    out.push(node);
  } else {
    last.text += digitSeparator(last, node) + node.text;
    last.inView ||= node.inView;
    last.size = node.size;
  }
}

// A row's sender, subject and date, which flex or grid lays side by side. A figure stays with its unit or label.
function boxesOf(text) {
  const boxes = [];
  for (const box of text.split(BOX_EDGE).map(squash).filter(Boolean)) {
    const last = boxes.at(-1);
    if (last === undefined || (/\p{L}{2}/u.test(last) && !last.endsWith(":") && box.length > 2)) boxes.push(box);
    else boxes[boxes.length - 1] += ` ${box}`;
  }
  return boxes;
}

// Raised cents would otherwise turn $19.99 into $1999.
function digitSeparator(last, next) {
  if (!last.size || !next.size || last.size === next.size) return "";
  if (!/\d$/.test(last.text) || !/^\d/.test(next.text)) return "";
  if (/\p{Sc}\s?[\d,]+$/u.test(last.text) && /^\d\d\b/.test(next.text)) return ".";
  return next.raised && /^\d\b/.test(next.text) ? "^" : " ";
}
