// Notices what an action changes, and when the page has stopped changing.
//
// Clocks, tickers and carousels change without us. Their nodes are "restless": they neither hold
// up a step nor count as its effect.
/* global CONTROLS, OVERLAY, controlRole, holds, isElement, isRendered, isShown, nameOf, nextFrame,
   overlaps, parentOf, probeAgain, shadowOf, squash, viewportBox */
/* exported beginWatch, calm, endWatch, hasChangedBeyond, isRestless, nextChange, observeRoot,
   untilHidden */

const RESTLESS_MS = 2500;
const PROMPT_MS = 35;
const OBSERVE_MS = 60000;
const VISUAL_ATTRIBUTES = /^(class|style|src|hidden|open|disabled|d|fill|href|data-(state|theme)|aria-(?!describedby).*)$/;
const POINTER_CLASSES = /focus|hover|ripple|touched|dirty|pristine/i;
const MOVING_PROPERTIES = /^(opacity|transform|translate|scale|visibility|(max)?(height|width)|top|left|right|bottom|margin.*|gridTemplate.*)$/i;
const BUSY_SELECTOR = "[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value])," +
  "[class*=spinner i],[class*=skeleton i],[class~=loading],[class~=loader]";
const BUSY_TEXT = /^((loading|searching|saving|sending|processing|fetching|please wait)\b[^.…]{0,30}(\.{2,}|…)|loading|please wait\.?)$/i;

const idleChanges = new WeakMap();
const observer = new MutationObserver(noteMutations);
let observedRoots = new WeakSet();
let observerTimer;
let watch = null;

function observeRoot(root) {
  if (root === document) {
    clearTimeout(observerTimer);
    observerTimer = setTimeout(() => {
      observer.disconnect();
      observedRoots = new WeakSet();
      endWatch();
    }, OBSERVE_MS);
  }
  if (observedRoots.has(root)) return;
  observedRoots.add(root);
  observer.observe(root, {
    subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true,
  });
}

function isRestless(el) {
  const seen = idleChanges.get(el);
  return Boolean(seen) && seen.count > 1 && performance.now() - seen.at < RESTLESS_MS;
}

function noteIdleChange(el, count = 1) {
  const at = performance.now();
  const seen = idleChanges.get(el);
  if (seen && at - seen.at < 2) count -= 1; // one batch of records is one change
  idleChanges.set(el, { at, count: count + (seen && at - seen.at < RESTLESS_MS ? seen.count : 0) });
}

const isOurs = (node) => node.localName === OVERLAY;

function noteMutations(records) {
  for (const record of records) {
    const el = isElement(record.target) ? record.target : record.target.host ?? parentOf(record.target);
    const nodes = [...record.addedNodes, ...record.removedNodes];
    if (!el || isOurs(el) || (nodes.length && nodes.every(isOurs))) continue;
    if (record.addedNodes.length) probeAgain(record.target.getRootNode());
    if (!watch || (isRestless(el) && !watch.inInput)) {
      noteIdleChange(el);
    } else {
      noteChange(record, el);
    }
  }
}

function noteChange(record, el) {
  watch.touched.set(el, performance.now());
  if (record.type === "attributes") {
    const before = watch.attributes.get(el) ?? new Map();
    if (!before.has(record.attributeName)) before.set(record.attributeName, record.oldValue);
    watch.attributes.set(el, before);
  } else if (!el.closest("head,script,style")) {
    const textOf = (nodes) => squash([...nodes].map((node) => node.textContent).join(" "));
    const was = record.type === "childList" ? textOf(record.removedNodes) : squash(record.oldValue);
    const now = record.type === "childList" ? textOf(record.addedNodes) : squash(record.target.data);
    const drawn = [...record.addedNodes, ...record.removedNodes].some(
      (node) => isElement(node) && (node.matches(DRAWN) || node.querySelector(DRAWN)),
    );
    // A number that moves, and was not moved by the input or by anything awaited, is a clock.
    const prompt = performance.now() - watch.inputAt < PROMPT_MS && !idleChanges.has(el);
    const ticked = was !== now && was.replace(/\d/g, "") === now.replace(/\d/g, "");
    if (ticked && !drawn && !watch.inInput && !prompt) {
      watch.ticked = true;
      return;
    }
    if ((was !== now || drawn) && isRendered(el)) watch.content.add(el);
    if (now && now.length < 200 && was !== now && isRendered(el) && !el.isContentEditable) {
      watch.texts.push({ text: now, node: record.addedNodes[0] ?? record.target });
    }
  }
  stir();
}

const DRAWN = `img,svg,canvas,video,iframe,${CONTROLS}`;

function stir() {
  watch.last = performance.now();
  watch.wake?.();
}

function attributeChanged(el, name, before) {
  const now = el.getAttribute(name);
  if (!VISUAL_ATTRIBUTES.test(name) || (now ?? "") === (before ?? "")) {
    return ["hidden", "open", "disabled"].includes(name) && now !== before;
  }
  if (name !== "class") return true;
  const classes = (text) =>
    (text ?? "").split(/\s+/).filter((one) => one && !POINTER_CLASSES.test(one)).sort().join();
  return classes(now) !== classes(before);
}

function hasChanged() {
  if (watch.signalled || document.title !== watch.title) return true;
  if ([...watch.content].some((el) => !watch.endless.has(el))) return true;
  for (const [el, before] of watch.attributes) {
    if (watch.endless.has(el) || !el.isConnected) continue;
    for (const [name, value] of before) if (attributeChanged(el, name, value)) return true;
  }
  return false;
}

// Whether the page answered what was typed into a field, beyond dressing the field itself.
const hasChangedBeyond = (field) => [...watch.touched.keys()].some((el) => !holds(el, field) || watch.content.has(el));

function busySigns() {
  const signs = [...document.querySelectorAll(BUSY_SELECTOR)].slice(0, 200);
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

// A new page whose scripts have yet to draw anything.
function isBlank() {
  if (!watch.fresh || !document.scripts.length || !document.body) return false;
  const shell = document.querySelector("main,[role=main],#root,#app") ?? document.body;
  return !shell.querySelector(DRAWN) && !shell.innerText.trim() && shell.clientHeight < innerHeight * 2 &&
    ![shell, ...shell.querySelectorAll("*")].some(shadowOf);
}

// `fresh` is for a document that the action itself loaded: nothing in it was there before.
function beginWatch(fresh) {
  endWatch();
  observeRoot(document);
  noteMutations(observer.takeRecords());
  const current = (watch = {
    fresh,
    last: performance.now(),
    title: document.title,
    touched: new Map(),
    attributes: new Map(),
    content: new Set(),
    endless: new Set(),
    texts: [],
    busyBefore: new Set(fresh ? [] : busySigns()),
    animationsBefore: new Set(fresh ? [] : document.getAnimations()),
    stop: new AbortController(),
  });
  const listen = (types, listener) => {
    for (const type of types.split(" ")) {
      addEventListener(type, listener, { capture: true, passive: true, signal: current.stop.signal });
    }
  };
  listen("pointerdown pointerup click keydown input wheel", () => {
    current.inInput = true;
    current.last = current.inputAt = performance.now();
    setTimeout(() => (current.inInput = false));
  });
  listen("input change reset toggle play pause volumechange seeking copy cut", () => {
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
    current.invalid ??= `${field ? `${field}: ` : ""}${target.validationMessage}`;
  });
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
  return document.getAnimations().some((animation) => {
    if (animation.playState !== "running" || current.animationsBefore.has(animation)) return false;
    const { effect } = animation;
    if (effect.getComputedTiming().endTime > 1000 || effect.pseudoElement) return false;
    const shows = effect.target.textContent.trim() || effect.target.querySelector(DRAWN);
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

// Resolves once nothing has changed for `quietMs`, or after `limitMs`, with what was seen.
async function calm(quietMs, limitMs) {
  if (!watch) {
    await documentEvent(document, "DOMContentLoaded", document.readyState !== "loading", 6000);
    await documentEvent(window, "load", document.readyState === "complete", 1000);
    beginWatch(true);
  }
  const current = watch;
  const deadline = performance.now() + limitMs;
  const quiet = () => performance.now() - current.last >= (current.fresh ? quietMs * 3 : quietMs);
  do await nextFrame();
  while (watch === current && performance.now() < deadline && (!quiet() || isAnimating(current)));
  if (watch !== current) return null;
  for (const [el, at] of quiet() ? [] : current.touched) {
    if (performance.now() - at > 100) continue;
    noteIdleChange(el, 3);
    current.endless.add(el);
  }
  const passing = current.texts.filter(({ node, text }) => !node.isConnected && !BUSY_TEXT.test(text));
  return {
    changed: hasChanged(),
    ticked: current.ticked === true,
    scrolled: current.scrolled === true,
    busy: isBusy(),
    blank: isBlank(),
    invalid: current.invalid ?? null,
    passing: passing.at(-1)?.text ?? null,
  };
}
