/* global every, link, talkKey, Bubble */

// Sent by a newer copy of this script. A page can send it too, and gains nothing: a copy whose
// daemon is alive is answered, and wakes again.
const SUPERSEDED = "cdpagent-superseded";

let bubble = null;
let pointer = null;
let stopHeartbeat = null;
let doubtedAt = -Infinity;

function removeBubble() {
  bubble?.remove();
  bubble = null;
}

// While the page shows or takes anything, it keeps asking whether the daemon is still there.
function keepHeartbeat() {
  if (bubble || link.takeEscape) {
    stopHeartbeat ??= every(1000, () => link.send("ping", { inUse: bubble?.inUse() }));
  } else {
    stopHeartbeat?.();
    stopHeartbeat = null;
  }
}

link.onSilence = () => {
  talkKey.askAgain();
  link.send("ping");
};

link.onDeath = () => {
  if (!talkKey.press?.answered) talkKey.giveBack();
  talkKey.press = null;
  removeBubble();
  keepHeartbeat();
};

function leave() {
  talkKey.abandon();
  link.send("away");
}

const windowListeners = {
  keydown(event) {
    talkKey.down(event);
    if (event.key === "Escape" && bubble && !bubble.scene.active) link.send("dismiss");
  },
  keyup: (event) => talkKey.up(event),
  pointerdown() {
    talkKey.tap();
    if (bubble && !bubble.scene.active) link.send("dismiss");
  },
  pointermove(event) {
    // While a task works, the pointer is the agent's.
    if (bubble?.scene.mood !== "busy") pointer = { x: event.clientX, y: event.clientY };
  },
  focus: (event) => event.target === window && link.send("focus"),
  blur: (event) => event.target === window && leave(),
  visibilitychange() {
    if (document.hidden) removeBubble();
    keepHeartbeat();
    if (window === top) link.send(document.hidden ? "away" : "shown");
  },
  pagehide() {
    talkKey.abandon();
    removeBubble();
  },
};

// Pages can forge any event but a trusted one.
function dispatch(event) {
  if (event.isTrusted) windowListeners[event.type](event);
}

function doubt() {
  // Not so often that a page could flood the daemon.
  if (performance.now() - doubtedAt < 1000) return;
  doubtedAt = performance.now();
  link.die();
  link.send("shown");
}

function listen() {
  for (const type of Object.keys(windowListeners)) addEventListener(type, dispatch, { capture: true });
  addEventListener(SUPERSEDED, doubt);
}

if (document.readyState !== "loading") dispatchEvent(new Event(SUPERSEDED));
listen();
// document.open(), with which editors fill their frames, removes every listener.
new MutationObserver(listen).observe(document, { childList: true });

globalThis.overlay = {
  receive(message) {
    if (message.goodbye) return link.die();
    link.answered();
    link.takeEscape = message.takeEscape ?? link.takeEscape;
    if (message.press) talkKey.answer(message.press, message.own);
    if ("paused" in message) talkKey.pause(message.paused);
    if (message.scene) (bubble ??= new Bubble(message.place, pointer)).show(message.scene);
    if (message.scene === null) removeBubble();
    if ("scene" in message) talkKey.askAgain();
    if ("level" in message) bubble?.addLevel(message.level);
    if (message.focusBox) bubble?.focusBox();
    keepHeartbeat();
  },
};
