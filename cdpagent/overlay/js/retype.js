/* exported retype, deepFocus */

function deepFocus() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

function sendKey(type, original, extra = {}) {
  const { key, code, keyCode, location } = original;
  const options = { key, code, keyCode, which: keyCode, location, view: window, ...extra };
  const event = new KeyboardEvent(type, { bubbles: true, cancelable: true, composed: true, ...options });
  return (deepFocus() ?? document).dispatchEvent(event);
}

// Gives the page a key-down that was held back, with each event that the browser would have sent:
// terminals listen for the key, rich editors for beforeinput, and plain fields need the insertion.
// It is done here and at once, because a replay through the daemon would land after the next key.
function retype(original) {
  const data = original.key;
  const charCode = data.codePointAt(0);
  if (!sendKey("keydown", original)) return;
  if (!sendKey("keypress", original, { charCode, keyCode: charCode, which: charCode })) return;
  const target = deepFocus();
  if (target?.editContext) return insertInEditContext(target.editContext, data);
  if (target?.matches(":read-write")) {
    const selection = getSelection();
    const inRange = target.isContentEditable && selection.rangeCount;
    const targetRanges = inRange ? [new StaticRange(selection.getRangeAt(0))] : [];
    const options = { bubbles: true, cancelable: true, composed: true, inputType: "insertText" };
    if (!target.dispatchEvent(new InputEvent("beforeinput", { ...options, data, targetRanges }))) return;
  }
  document.execCommand("insertText", false, data);
}

// Editors built on EditContext keep their text outside the DOM, where execCommand does not reach.
function insertInEditContext(context, text) {
  const updateRangeStart = Math.min(context.selectionStart, context.selectionEnd);
  const updateRangeEnd = Math.max(context.selectionStart, context.selectionEnd);
  const caret = updateRangeStart + text.length;
  context.updateText(updateRangeStart, updateRangeEnd, text);
  context.updateSelection(caret, caret);
  const update = { updateRangeStart, updateRangeEnd, text, selectionStart: caret, selectionEnd: caret };
  context.dispatchEvent(new TextUpdateEvent("textupdate", update));
}
