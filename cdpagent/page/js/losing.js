// Where keys would go, and what they would replace.
/* global CONTROLS, controlRole, editingFacts, elementFor, focusedElement, holds, idOf, isFrame,
   isSecret, nameOf, parentOf, proxyFace, successorOf, takesTyping, watch */
/* exported fieldText, focusedFrame, hasCursor */

const focusedFrame = () => idOf(focusedElement());

// Whether keys would now go to a field: if an element is named, one that the element has led to.
function hasCursor(id) {
  const field = focusedElement();
  if (!field || !takesTyping(field)) return false;
  if (id === null || watch?.focused !== field) return true;
  const el = successorOf(id);
  return Boolean(el) && (holds(el, field) || (parentOf(field) !== document.body && holds(parentOf(field), el)));
}

// Of the element or, with no id, of what has the focus. Null if the focus is in another frame.
function fieldText(id) {
  const given = id === null ? focusedElement() : elementFor(id);
  if (id === null && given && isFrame(given)) return null;
  const el = !given || takesTyping(given) || id === null ? given : given.querySelector("textarea,input,[contenteditable]");
  const origin = self.origin === "null" ? location.href : self.origin;
  if (!el || !takesTyping(el)) return { origin, selected: String(getSelection()), takes_keys: !el?.matches(CONTROLS) };
  const name = nameOf(el, controlRole(el));
  if (isSecret(el, name)) return { origin, name, takes_keys: false };
  const { value, cursor, states } = editingFacts(el, el === focusedElement());
  const partial = states.includes("partial");
  const text = (partial && proxyFace(el)?.innerText.trim()) || value;
  const selects = el.isContentEditable ? !getSelection().isCollapsed : el.selectionStart !== el.selectionEnd;
  const selected = cursor ? [...text].slice(...cursor).join("") : selects && el === focusedElement() ? text : "";
  return { origin, name, text, selected, partial };
}
