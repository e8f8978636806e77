// Runs in the toolbar of the browser's PDF viewer. Gives the number of the page on show, having
// turned to `wanted` if that is not 0.
async (wanted) => {
  function* inputs(root) {
    for (const el of root.querySelectorAll("*")) {
      if (el.localName === "input") yield el;
      if (el.shadowRoot) yield* inputs(el.shadowRoot);
    }
  }
  const box = [...inputs(document)].find((el) => /^\d+$/.test(el.value));
  if (box && wanted) {
    box.value = wanted;
    box.dispatchEvent(new Event("change", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return box ? +box.value : null;
}
