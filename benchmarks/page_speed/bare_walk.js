// The least that any snapshot must do: measure every element, and report those in the viewport.
(() => {
  const seen = [];
  for (const el of document.querySelectorAll("*")) {
    const rect = el.getBoundingClientRect();
    if (!rect.width || !rect.height || rect.bottom < 0 || rect.top > innerHeight) continue;
    if (getComputedStyle(el).visibility !== "visible") continue;
    const text = [...el.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : ""));
    seen.push([el.localName, text.join("").trim(), rect.x, rect.y]);
  }
  return JSON.stringify(seen);
})();
