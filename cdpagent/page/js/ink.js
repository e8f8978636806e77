// Where the screen holds text, so that labels and the bubble can keep off it.
// The overlay's script includes this file too, so it uses nothing of the others.
/* exported sharedArea, textOnScreen */

const MOST_INK = 2500;
const INK_LIMIT_MS = 30;

const sharedArea = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

const inkRange = document.createRange();

// A box for each line of each text node, with that node's `text`.
function textOnScreen() {
  const found = [];
  const deadline = performance.now() + INK_LIMIT_MS;
  const isOff = (rect) => rect.bottom < 0 || rect.top > innerHeight || rect.right < 0 || rect.left > innerWidth;
  const pending = [document.body ?? document.documentElement];
  while (pending.length && found.length < MOST_INK && performance.now() < deadline) {
    const node = pending.pop();
    if (node.nodeType === Node.TEXT_NODE && /\S/.test(node.data)) {
      inkRange.selectNodeContents(node);
      for (const rect of inkRange.getClientRects()) {
        const { left, top, right, bottom } = rect;
        if (!isOff(rect)) found.push({ left, top, right, bottom, text: node.data });
      }
    } else if (node.nodeType === Node.ELEMENT_NODE) {
      const rect = node.getBoundingClientRect();
      if (rect.height && (isOff(rect) || !node.checkVisibility({ visibilityProperty: true }))) continue;
      for (const parent of [node, node.shadowRoot]) {
        for (let child = parent?.lastChild; child; child = child.previousSibling) pending.push(child);
      }
    }
  }
  return found;
}
