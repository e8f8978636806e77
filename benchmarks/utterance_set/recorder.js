// Notes what happens to a page, and keeps the page from leaving. `effects()` gives the list.
(() => {
  const seen = [];
  const stateOf = (el) => {
    if (el.localName === "details") return el.open ? "open" : "shut";
    if (["checkbox", "radio"].includes(el.type)) return el.checked ? "on" : "off";
    return el.isContentEditable ? el.innerText.trim() : el.value;
  };
  const fields = [...document.querySelectorAll("input,select,textarea,details,[contenteditable]")];
  const before = fields.map(stateOf);
  const respond = () => document.body.append(Object.assign(document.createElement("p"), {
    textContent: `Noted ${seen.length}.`,
  }));
  addEventListener("click", (event) => {
    const el = event.target.closest("a,button,[data-control]");
    if (!el) return;
    if (el.localName === "a") event.preventDefault();
    if (el.hasAttribute("data-opens")) {
      const menu = el.nextElementSibling;
      menu.hidden = !menu.hidden;
      el.setAttribute("aria-expanded", !menu.hidden);
      return;
    }
    // Enter in a field clicks its form's button too; the submission is what counts.
    if (event.detail) seen.push(el.id);
    respond();
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    seen.push(`submit ${event.target.id}`);
    respond();
  });
  window.effects = () => [
    ...seen,
    ...fields.flatMap((el, at) => (stateOf(el) === before[at] ? [] : `${el.id}=${stateOf(el)}`)),
  ];
})();
