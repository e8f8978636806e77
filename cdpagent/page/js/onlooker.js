// While a routine is recorded: reports what the user does, with the page as it was just before.
// It is joined with the snapshot's scripts, in a world of its own.
/* global OVERLAY, api, controlRole, controlValue, focusedElement, isElement, isSecret, nameOf,
   recordsByElement, squash, takeSnapshot, takesTyping, toJson */
/* exported lookOn */

const SETTLED_MS = [150, 700];
const CALL_EVERY_MS = 700;
const PATIENCE = 30;
const DOUBLE_MS = 500;
const DRAGGED_PX = 25;
const SET_BY_INPUT = "select,option,label,input:not([type=button],[type=submit],[type=reset],[type=image],[readonly],[role=combobox])";

function lookOn(binding) {
  const ending = new AbortController();
  let typing = null; // the field, and its text as last reported
  let pressed = null;
  let lastPress = {};
  let enteredAt = -Infinity;
  let timers = [];

  function send(kind, details = {}) {
    globalThis[binding]?.(toJson({ kind, top: window === top, ...details }));
  }

  function page() {
    const work = takeSnapshot(false, null, null);
    for (;;) {
      const { done, value } = work.next();
      if (done) return value.nodes ? value : null;
    }
  }

  function showLater() {
    timers.forEach(clearTimeout);
    if (window !== top) return;
    timers = SETTLED_MS.map((ms) => setTimeout(() => ending.signal.aborted || send("sight", { page: page() }), ms));
  }

  const pathOf = (event) => event.composedPath().filter((one) => one instanceof Node && isElement(one));
  const idsOf = (path) => path.map((el) => recordsByElement.get(el)?.id).filter(Boolean);
  const fieldOf = (event) => pathOf(event).find((el) => takesTyping(el) && controlRole(el));

  function textOf(el) {
    const role = controlRole(el);
    return isSecret(el, nameOf(el, role)) ? null : (controlValue(el, role) ?? "");
  }

  function report(kind, path, details) {
    reportTyping();
    typing = null;
    send(kind, { page: page(), ids: idsOf(path), ...details });
    showLater();
  }

  function reportTyping() {
    if (!typing?.dirty) return;
    typing.dirty = false;
    const text = textOf(typing.el);
    send("typed", { text, secret: text === null ? typing.el.value : null });
  }

  const listeners = {
    beforeinput(event) {
      const el = fieldOf(event);
      if (!el || (el.localName === "input" && event.inputType === "insertLineBreak")) return;
      if (typing?.el !== el || performance.now() - typing.at > 1000) report("typing", [el], { text: textOf(el) });
      typing = { el, at: performance.now(), dirty: true };
      setTimeout(reportTyping); // an editor that takes the input itself sends no other event
    },
    input(event) {
      const [el] = pathOf(event);
      if (typing?.el === fieldOf(event) && typing) return reportTyping();
      const role = controlRole(el);
      if (!role) return;
      const options = el.localName === "select" ? [...el.selectedOptions].map((one) => one.label) : null;
      const text = textOf(el);
      report("set", [el], { text, options: text === null ? null : options, checked: el.checked });
    },
    pointerdown(event) {
      const path = pathOf(event);
      const isSecond = path[0] === lastPress.el && event.timeStamp - lastPress.at < DOUBLE_MS;
      lastPress = { el: path[0], at: event.timeStamp };
      const isField = fieldOf(event) && controlRole(fieldOf(event)) !== "combobox" && !path[0].readOnly;
      pressed = null;
      if (event.button === 1 || isField || path.some((el) => el.matches(SET_BY_INPUT) && (el.localName !== "label" || el.control))) return;
      pressed = { x: event.clientX, y: event.clientY };
      report("click", path, { isSecond, right: event.button === 2, text: squash(path[0].textContent).slice(0, 200) });
    },
    pointerup(event) {
      if (pressed && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > DRAGGED_PX) {
        send("dropped", { ids: idsOf(document.elementsFromPoint(event.clientX, event.clientY)) });
      }
      pressed = null;
    },
    drop: (event) => send("dropped", { ids: idsOf(pathOf(event)) }),
    dblclick: (event) => fieldOf(event) || send("double"),
    click(event) {
      // By a key or a screen reader. Enter in a field also clicks the form's button.
      const path = pathOf(event);
      if (event.detail || performance.now() - enteredAt < 100 || path[0].matches(SET_BY_INPUT)) return;
      report("click", path, { text: "" });
    },
    keydown(event) {
      const { key } = event;
      const field = fieldOf(event);
      const held = [(event.ctrlKey || event.metaKey) && "Mod", event.altKey && "Alt", event.shiftKey && "Shift"].filter(Boolean);
      const isChord = (event.ctrlKey || event.metaKey) && !event.altKey && /^(Enter|[^acvxyzflrtwn0+=-])$/i.test(key);
      const enters = key === "Enter" && field && !event.isComposing;
      const isOneLine = field?.localName === "input";
      const steers = /^Arrow(Up|Down)$/.test(key) && isOneLine && controlRole(field) === "combobox";
      const removes = /^(Delete|F2)$/.test(key) && !field;
      if (!(isChord || (enters && isOneLine) || steers || removes || key === "Escape")) {
        // In a chat box Enter sends: the text is gone afterwards, and no new line has come.
        if (enters && textOf(field)) {
          const before = page();
          setTimeout(() => textOf(field)?.trim() || send("key", { page: before, ids: idsOf([field]), keys: "Enter" }), 50);
        }
        return;
      }
      if (enters) enteredAt = performance.now();
      report("key", field ? [field] : [], { keys: [...held, key].join("+") });
    },
    copy() {
      const focused = focusedElement();
      if (!(focused && takesTyping(focused))) report("copied", [], { text: squash(String(getSelection())).slice(0, 200) });
    },
  };

  for (const [type, listener] of Object.entries(listeners)) {
    addEventListener(type, (event) => {
      if (event.isTrusted && !pathOf(event).some((el) => el.localName === OVERLAY)) listener(event);
    }, { capture: true, signal: ending.signal });
  }
  addEventListener("load", showLater, { signal: ending.signal });

  // Each call is answered with the page's click listeners. With no answer, cdpagent has gone.
  let unanswered = 0;
  function call() {
    if (document.hidden) return;
    if (++unanswered > PATIENCE) ending.abort();
    else send("call");
  }
  const calling = setInterval(call, CALL_EVERY_MS);
  ending.signal.addEventListener("abort", () => clearInterval(calling));
  addEventListener("DOMContentLoaded", call, { signal: ending.signal });
  call();
  return { ...api, answer: () => (unanswered = 0), end: () => ending.abort() };
}
