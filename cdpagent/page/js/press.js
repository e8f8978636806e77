// Stopping a click that would miss. The page can move or be rewritten between the hit test and the
// press, and again before the release, so each is tested as it arrives and swallowed if it is wrong.
/* global closest, elementAt, isCurrent, reaches, recordsById, redrawn, shapeOf, targetFor, watch */
/* exported endPressGuard, guardPress, hearDrop, pressVerdict, releaseVerdict, takesDrop, wasDropped
   */

const DOWN_EVENTS = ["pointerdown", "mousedown"];
const UP_EVENTS = ["pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];

let pressGuard = null;
let dropped = false;
let dragOver = null;

const stillStands = ({ el, record }) => el.isConnected && isCurrent(record, el);

function judgeDown(guard, point) {
  guard.point = point;
  guard.swallows = !(guard.el && stillStands(guard) && reaches(guard.el, elementAt(...point)));
  guard.verdict = guard.swallows ? "missed" : "hit";
}

// A page may answer the press itself, as with a menu over the button. Only a release that would
// land on another row's like control is stopped, and only one that the press did not cause is redone.
function judgeUp(guard, point) {
  const { el, record } = guard;
  const hit = elementAt(...point);
  guard.released = true;
  if (stillStands(guard) && reaches(el, hit)) return;
  const rewritten = el.isConnected && !isCurrent(record, el);
  const twin = closest(hit, (one) => one !== el && one.localName === el.localName && shapeOf(one) === guard.shape);
  const answered = [...(watch?.touched.values() ?? [])].some((seen) => seen.inInput && (seen.content || seen.digits));
  const sameAgain = !stillStands(guard) && redrawn(record);
  guard.swallows = rewritten || Boolean(twin && (record.item || sameAgain) && twin !== (answered && sameAgain));
  if (guard.swallows && !answered && (el.isConnected || sameAgain)) guard.verdict = "missed";
}

// With no id, any press in this frame is a miss. A press that `carries` is released elsewhere.
function guardPress(id, carries = false) {
  endPressGuard();
  const el = id === null ? null : targetFor(id);
  const guard = (pressGuard = {
    el, carries, record: recordsById.get(id), shape: el && shapeOf(el), rect: el?.getBoundingClientRect(),
    verdict: "none", stop: new AbortController(),
  });
  const check = (event) => {
    if (!event.isTrusted) return;
    const point = [event.clientX, event.clientY];
    if (guard.verdict === "none") judgeDown(guard, point);
    else if (guard.verdict === "hit" && !guard.released && event.type === "pointerup") judgeUp(guard, point);
    if (guard.swallows) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  const signal = AbortSignal.any([guard.stop.signal, AbortSignal.timeout(5000)]);
  for (const type of [...DOWN_EVENTS, ...UP_EVENTS]) addEventListener(type, check, { capture: true, signal });
  // The browser's own menu can be neither seen nor closed from here, and would hold the keyboard.
  addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}

// "moved" is a hit that shifted the target, as when the field just left shows an error above it.
function pressVerdict() {
  if (!pressGuard) return "none";
  const { el, rect, point, verdict, carries } = pressGuard;
  if (verdict === "none" || (verdict === "hit" && carries)) endPressGuard();
  if (verdict !== "hit" || !el.isConnected) return verdict;
  const now = el.getBoundingClientRect();
  return (now.x !== rect.x || now.y !== rect.y) && !reaches(el, elementAt(...point)) ? "moved" : "hit";
}

function releaseVerdict() {
  const verdict = pressGuard?.verdict ?? "none";
  endPressGuard();
  return verdict;
}

function hearDrop() {
  dropped = false;
  dragOver = null;
  addEventListener("dragover", (event) => (dragOver = event), { capture: true, signal: AbortSignal.timeout(20000) });
  addEventListener("drop", () => (dropped = true), { capture: true, once: true, signal: AbortSignal.timeout(20000) });
}

const wasDropped = () => dropped;
const takesDrop = () => dragOver?.defaultPrevented === true;

function endPressGuard() {
  pressGuard?.stop.abort();
  pressGuard = null;
}
