// The watch over one action: it tells when the page has stopped changing, and if it is still busy.
/* global CONTROLS, DRAWN, areaOf, changesSeen, complaintAbout, controlRole, focusedElement,
   isElement, isRestless, isShown, looks, matching, nameOf, nextFrame, noteIdleChange,
   noteMutations, observeRoot, observer, overlaps, runningAnimations, shadowOf, shownArea, squash,
   staleRoute, stir, unmarkedState, viewportBox */
/* exported BUSY_TEXT, beginWatch, calm, endWatch, nextChange, untilHidden, watch */

const MOVING_PROPERTIES = /^(opacity|transform|translate|scale|visibility|(max)?(height|width)|top|left|right|bottom|margin.*|gridTemplate.*)$/i;
const BUSY_SELECTOR = "[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value])," +
  "[class*=spinner i],[class*=skeleton i],[class~=loading],[class~=loader]";
const BUSY_TEXT = /^((\w+ing|please wait)\b[^.…]{0,30}(\.{2,}|…)|loading|(please wait|(one|just a) moment)[.…]*)$/i;

const FRAME_MS = 20;

let watch = null;

function busySigns() {
  const signs = matching(BUSY_SELECTOR, 200);
  return signs.filter((el) => isShown(el) && overlaps(el.getBoundingClientRect(), viewportBox()));
}

function saysBusy(el) {
  const text = el.isConnected && el.textContent.length < 200 ? squash(el.textContent) : "";
  return BUSY_TEXT.test(text) && isShown(el);
}

function isBusy() {
  if (busySigns().some((el) => !watch.busyBefore.has(el))) return true;
  const added = watch.texts.map(({ node }) => (isElement(node) ? node : node.parentElement));
  if ([...watch.touched.keys(), ...added].slice(-300).some((el) => el && saysBusy(el))) return true;
  if (!watch.fresh || !document.body) return false;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let count = 0; count < 400 && texts.nextNode(); count++) {
    if (saysBusy(texts.currentNode.parentElement)) return true;
  }
  return false;
}

// A new page with next to nothing on it, whose scripts may yet draw it or lead elsewhere.
function isBlank() {
  if (!watch.fresh || !document.body || document.body.scrollHeight > innerHeight * 2) return false;
  const refresh = document.querySelector("meta[http-equiv=refresh i]");
  if (parseFloat(refresh?.content) < 2) return true;
  if (!document.scripts.length || watch.texts.length) return false;
  const shell = document.querySelector("main,[role=main],#root,#app") ?? document.body;
  if (shell.querySelector(DRAWN) || [shell, ...shell.querySelectorAll("*")].some(shadowOf)) return false;
  const later = [...document.scripts].some((script) => script.src || script.text.includes("setTimeout"));
  return squash(shell.innerText).length < (later ? 120 : 1);
}

// A button that disables itself is usually at work.
const isHeldUp = () =>
  [...watch.touched].some(([el, seen]) => seen.attributes.get("disabled") === null && el.disabled);

// `fresh` is for a document that the action itself loaded: nothing in it was there before.
function beginWatch(fresh) {
  endWatch();
  observeRoot(document);
  noteMutations(observer.takeRecords());
  const current = (watch = {
    fresh,
    last: performance.now(),
    state: unmarkedState(),
    address: new URL(location.href),
    entry: window.navigation?.currentEntry?.key,
    looks: looks(),
    focused: focusedElement(),
    touched: new Map(),
    texts: [],
    invalid: [],
    busyBefore: new Set(fresh ? [] : busySigns()),
    animationsBefore: new Set(fresh ? [] : runningAnimations()),
    stop: new AbortController(),
  });
  const listen = (types, listener) => {
    for (const type of types.split(" ")) {
      addEventListener(type, listener, { capture: true, passive: true, signal: current.stop.signal });
    }
  };
  listen("pointerdown mousedown pointerup mouseup click dblclick contextmenu keydown keyup submit input change wheel", (event) => {
    current.input = event;
    if (event.type === "pointerdown") current.pressed = event.target.closest?.(CONTROLS);
    current.last = current.inputAt = performance.now();
  });
  listen("input reset toggle play pause volumechange seeking copy cut", () => {
    current.signalled = true;
    stir();
  });
  listen("scroll", ({ target }) => {
    if (target !== document && isRestless(target)) return;
    current.scrolled = true;
    stir();
  });
  listen("invalid", ({ target }) => {
    const field = nameOf(target, controlRole(target));
    const { input } = current;
    // A script's checkValidity() raises this event too, and refuses nothing.
    const sent = input?.type === "click" && !input.eventPhase && input.target.closest?.("button,input");
    const byBrowser = sent?.form === target.form && ["submit", "image"].includes(sent?.type) && !target.form?.noValidate;
    const inSubmit = input?.type === "submit" && input.eventPhase > 0 && input.target === target.form;
    current.invalid.push({ target, byBrowser, inSubmit, focused: focusedElement(), text: `${field ? `${field}: ` : ""}${complaintAbout(target)}` });
  });
  // The browser tells of a link's download only once the server has answered.
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.downloadRequest !== null) current.download = event;
  }, { signal: current.stop.signal });
  return document.hidden;
}

function endWatch() {
  watch?.stop.abort();
  watch?.wake?.();
  watch = null;
}

const untilHidden = (ms) =>
  document.hidden || documentEvent(document, "visibilitychange", false, ms).then(() => document.hidden);

// Resolves at the next change, or after `ms`.
function nextChange(ms) {
  const current = watch;
  if (!current) return undefined;
  current.wake?.();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    current.wake = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

function isAnimating(current) {
  return runningAnimations().some((animation) => {
    if (current.animationsBefore.has(animation)) return false;
    const { effect } = animation;
    if (effect.getComputedTiming().endTime > 1000 || effect.pseudoElement) return false;
    const shows = effect.target.textContent.trim() || effect.target.querySelector(`${DRAWN},slot`) ||
      shownArea(effect.target) > areaOf(viewportBox()) / 2;
    return shows && effect.getKeyframes().flatMap(Object.keys).some((key) => MOVING_PROPERTIES.test(key));
  });
}

function documentEvent(target, type, done, ms) {
  if (done) return undefined;
  return new Promise((resolve) => {
    target.addEventListener(type, resolve, { once: true, signal: AbortSignal.timeout(ms) });
    setTimeout(resolve, ms);
  });
}

// The browser points at a field that it refuses. A script that refuses a form may show nothing new.
const isRefusal = ({ target, byBrowser, inSubmit, focused }, current) =>
  (focused !== target && focusedElement() === target) || ((byBrowser || inSubmit) && (focusedElement() === target || !current.texts.length));

// Resolves once nothing has changed for `quietMs`, or after `limitMs`, with what was seen.
async function calm(quietMs, limitMs) {
  if (!watch) {
    await documentEvent(document, "DOMContentLoaded", document.readyState !== "loading", 6000);
    await documentEvent(window, "load", document.readyState === "complete", 1000);
    beginWatch(true);
  }
  const current = watch;
  const deadline = performance.now() + limitMs;
  const left = () => current.last + (current.fresh ? quietMs * 3 : quietMs) - performance.now();
  const quiet = () => left() <= 0;
  // A frame is drawn after the last change, and the rest of the quiet is timed.
  do {
    await nextFrame();
    const { last } = current;
    if (!quiet() && left() < FRAME_MS && !document.hidden) await new Promise((resolve) => setTimeout(resolve, Math.ceil(left())));
    if (last !== current.last) await nextFrame();
  } while (watch === current && performance.now() < deadline && (!quiet() || isAnimating(current)));
  if (watch !== current) return null;
  for (const [el, seen] of quiet() ? [] : current.touched) {
    if (performance.now() - seen.at > 100) continue;
    noteIdleChange(el, 3);
    seen.endless = true;
  }
  const passing = current.texts.filter(({ node, text }) => !node.isConnected && !BUSY_TEXT.test(text));
  return {
    ...changesSeen(),
    stale: staleRoute(),
    scrolled: current.scrolled === true,
    download: current.download?.defaultPrevented === false,
    busy: isBusy(),
    blank: isBlank(),
    heldUp: isHeldUp(),
    invalid: current.invalid.find((one) => isRefusal(one, current))?.text ?? null,
    passing: passing.at(-1)?.text ?? null,
  };
}
