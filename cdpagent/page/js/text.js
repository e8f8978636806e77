// Text as a reader sees it: inline pieces joined into runs.
/* global areaOf, intersection, isParked, overlaps, rectOfContents, shorten */
/* exported addText, textRun */

const LONG_TEXT = 6000;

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
  return { text, inView, struck, verbatim, size: /\d/.test(text) ? style.fontSize : null };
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

// Raised cents would otherwise turn $19.99 into $1999.
function digitSeparator(last, next) {
  if (!last.size || !next.size || last.size === next.size) return "";
  if (!/\d$/.test(last.text) || !/^\d/.test(next.text)) return "";
  return /\p{Sc}\s?[\d,]+$/u.test(last.text) && /^\d\d\b/.test(next.text) ? "." : " ";
}
