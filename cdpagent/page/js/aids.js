// Selecting and copying the page's own text, and scrolling steadily.
/* global findRanges, focusedElement, idFor, isFrame, isViewportScroller, mainScroller, nextFrame,
   sliced */
/* exported copyText, glide, selectOnPage, selectedText */

// From the start of one passage to the end of another. Each is a text and which occurrence of it.
async function selectOnPage(first, last) {
  const found = [];
  for (const [text, occurrence] of [first, last]) found.push((await sliced(findRanges(text)))[occurrence - 1]);
  const [from, to] = found;
  if (!from || !to) return false;
  focusedElement()?.blur(); // or a copy would take the field's selection
  getSelection().setBaseAndExtent(from.startContainer, from.startOffset, to.endContainer, to.endOffset);
  from.startContainer.parentElement?.scrollIntoView({ block: "nearest", behavior: "instant" });
  return getSelection().toString() !== "";
}

// What a copy would take. A browser lets nothing be copied from a password.
function selectedText() {
  const el = focusedElement();
  if (el?.type === "password" || (el && isFrame(el))) return "";
  return getSelection().toString() || (el?.selectionEnd ? el.value.slice(el.selectionStart, el.selectionEnd) : "");
}

// The clipboard's own interface is missing from pages served over http. It needs a user's gesture.
function copyText(text) {
  let copied = false;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
    copied = true;
  };
  addEventListener("copy", fill, { capture: true });
  document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  return copied;
}

// Scrolls for a moment only, so that it ends with the daemon. Tells whether anything moved.
async function glide(direction, screensPerSecond, milliseconds) {
  const found = document.hidden ? null : mainScroller("y", direction);
  if (!found) return { moved: false };
  if (isFrame(found)) return { frame: idFor(found, null, "", "") };
  const el = isViewportScroller(found) ? document.scrollingElement : found;
  const [from, began] = [el.scrollTop, performance.now()];
  const speed = ((direction === "up" ? -1 : 1) * screensPerSecond * innerHeight) / 1000;
  for (let done = 0; performance.now() - began < milliseconds;) {
    await nextFrame();
    const step = Math.round(speed * (performance.now() - began)) - done;
    el.scrollBy({ top: step, behavior: "instant" });
    done += step;
  }
  return { moved: Math.abs(el.scrollTop - from) >= 1 };
}
