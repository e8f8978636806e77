// Notices what changes in the document, and whether an action is the cause.
//
// Clocks, tickers and carousels change without us. Their nodes are "restless": they neither hold
// up a step nor count as its effect.
/* global BUSY_TEXT, CONTROLS, OVERLAY, endWatch, focusedElement, forgetKept, holds, isElement,
   isRendered, isShown, matching, noteStale, parentOf, probeAgain, routeOf, shapeOf, squash,
   takesTyping, watch */
/* exported DRAWN, changesSeen, hasChangedBeyond, isRestless, lastSeen, looks, noteIdleChange,
   noteMutations, observeRoot, observer, runningAnimations, staleRoute, stir, unmarkedState */

const RESTLESS_MS = 2500;
const PROMPT_MS = 35;
const BURST_GAP_MS = 150;
const OBSERVE_MS = 60000;
const VISUAL_ATTRIBUTES = /^(class|style|src|hidden|open|disabled|d|fill|href|data-(state|theme)|aria-(?!describedby).*)$/;
const POINTER_CLASSES = /focus|hover|ripple|touched|dirty|pristine/i;

const lastSeen = new WeakSet();
const idleChanges = new WeakMap();
const observer = new MutationObserver(noteMutations);
const observedRoots = new Set();
let observerTimer;

// The document lists none of the animations inside its shadow roots.
function runningAnimations() {
  for (const root of observedRoots) if (!root.isConnected) observedRoots.delete(root);
  return [...new Set([document, ...observedRoots])]
    .flatMap((root) => root.getAnimations())
    .filter((animation) => animation.playState === "running");
}

function observeRoot(root) {
  if (root === document) {
    clearTimeout(observerTimer);
    observerTimer = setTimeout(() => {
      observer.disconnect();
      observedRoots.clear();
      forgetKept();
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

const isUndecided = (el) => watch.touched.has(el) && !watch.touched.get(el).endless;
// Observers run between an event's listeners, while it is still being dispatched.
const isInInput = () => Boolean(watch.input?.eventPhase);
// The pointer's arrival brings these, not the click.
const isTooltip = (node) => isElement(node) && Boolean(node.closest("[role=tooltip]"));
const isOurs = (node) => node.localName === OVERLAY;

function noteMutations(records) {
  if (records.length) noteStale(records);
  for (const record of records) {
    const el = isElement(record.target) ? record.target : record.target.host ?? parentOf(record.target);
    const nodes = [...record.addedNodes, ...record.removedNodes];
    if (!el || isOurs(el) || (nodes.length && nodes.every(isOurs))) continue;
    if (record.addedNodes.length) probeAgain(record.target.getRootNode());
    if (!watch || (isRestless(el) && !isInInput() && !isUndecided(el))) {
      noteIdleChange(el);
      if (isRestless(el)) for (const node of record.addedNodes) noteIdleChange(node, 2);
    } else {
      noteChange(record, el);
    }
  }
}

// A change in or just after an input event is its effect. A later one may be the page's own.
function noteChange(record, el) {
  const now = performance.now();
  if (isTooltip(el) || (record.addedNodes.length && [...record.addedNodes].every(isTooltip))) return;
  const seen = watch.touched.get(el) ?? { at: -Infinity, times: [], attributes: new Map() };
  watch.touched.set(el, seen);
  if (now - seen.at > BURST_GAP_MS && !seen.saidBusy) seen.times.push(Date.now());
  seen.at = now;
  seen.inInput ||= isInInput();
  seen.soon ||= now - watch.inputAt < PROMPT_MS && !idleChanges.has(el);
  if (record.type === "attributes") {
    if (!seen.attributes.has(record.attributeName)) seen.attributes.set(record.attributeName, record.oldValue);
  } else if (el.localName === "title" || (!el.closest("head,script,style") && isRendered(el))) {
    noteContent(record, el, seen);
  }
  if (seen.content || seen.attributes.size || seen.inInput) stir();
}

function noteContent(record, el, seen) {
  const textOf = (nodes) => squash([...nodes].map((node) => node.textContent).join(" "));
  const was = record.type === "childList" ? textOf(record.removedNodes) : squash(record.oldValue);
  const now = record.type === "childList" ? textOf(record.addedNodes) : squash(record.target.data);
  const drawn = [...record.addedNodes, ...record.removedNodes].some(
    (node) => isElement(node) && (node.matches(DRAWN) || node.querySelector(DRAWN)) &&
      (node.isConnected ? isRendered(node) && node.width !== 1 : lastSeen.has(node)),
  );
  seen.saidBusy = BUSY_TEXT.test(now);
  seen.drawn ||= drawn;
  if (was === now && !drawn) return;
  if (!drawn && was.replace(/\d/g, "") === now.replace(/\d/g, "")) seen.digits = true;
  else seen.content = true;
  if (now && now.length < 200 && !el.isContentEditable && el.localName !== "title") {
    watch.texts.push({ text: now, node: record.addedNodes[0] ?? record.target });
  }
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

// Scripts set these without touching the document.
function unmarkedState() {
  const fields = matching("input:not([type=hidden]),textarea,select", 1000);
  const values = fields.map((el) => `${el.type} ${el.checked} ${el.value}`);
  return values.join("\n");
}

function looks() {
  const shown = matching(CONTROLS, 2000).filter((el) => el.checkVisibility());
  const { color, backgroundColor } = getComputedStyle(document.body ?? document.documentElement);
  return [shown.length, document.body?.getBoundingClientRect().height, color, backgroundColor].join();
}

// A carousel changes other slides each time, so it is known by the slide's neighbours.
function takesTurns(el) {
  const recurs = (one) => idleChanges.has(one) || watch.touched.get(one)?.times.length > 1;
  const row = el.parentElement;
  return [el.previousElementSibling ?? row?.lastElementChild, el.nextElementSibling ?? row?.firstElementChild]
    .some((one) => one && one !== el && shapeOf(one) === shapeOf(el) && recurs(one));
}

// A `prompt` change is the input's. A `later` one may be a ticker's: it is listed with its times,
// and as having come `once` if nothing suggests that it comes by itself.
function changesSeen() {
  const field = focusedElement();
  const tookFocus = field && field !== watch.focused && takesTyping(field);
  let prompt = Boolean(watch.signalled || tookFocus) || unmarkedState() !== watch.state ||
    location.href.replace(/#$/, "") !== watch.address.href.replace(/#$/, "");
  const later = [];
  for (const [el, seen] of watch.touched) {
    const restyled = isRestyled(el, seen);
    if ((seen.endless && !seen.inInput) || !(seen.content || seen.digits || restyled)) continue;
    const isOwn = watch.pressed && holds(watch.pressed, el);
    if (seen.inInput || (seen.soon && (seen.drawn || isOwn))) {
      prompt = true;
      continue;
    }
    seen.wasIdle ??= idleChanges.has(el);
    if (seen.times.length > 1) noteIdleChange(el);
    const isSlide = !seen.content && takesTurns(el);
    const once = seen.times.length < 2 && !seen.wasIdle && !isSlide && Boolean(seen.content || restyled || seen.soon || isOwn);
    later.push({ times: seen.times, once, drawn: Boolean(seen.drawn) && !seen.wasIdle });
  }
  // Any attribute at all may be what a style sheet shows or hides things by.
  prompt ||= [...watch.touched.values()].some((seen) => seen.inInput && seen.attributes.size) && looks() !== watch.looks;
  return { prompt, later: prompt ? [] : later.slice(0, 200) };
}

const isRestyled = (el, seen) => el.isConnected && (isRendered(el) || lastSeen.has(el)) &&
  [...seen.attributes].some(([name, before]) => attributeChanged(el, name, before));

const AROUND_THE_VIEW = "head,nav,header,aside,footer,a,[role=navigation],[role=banner],[role=tablist],[role=status],[role=progressbar],[aria-live]";

// An app changes its address first, and may keep the old view until the new one is ready.
// A new path in the history "surely" brings a view. A new query, or a path rewritten in place, "perhaps".
function staleRoute() {
  const isNewEntry = window.navigation?.currentEntry?.key !== watch.entry;
  const isNewPath = routeOf(location) !== routeOf(watch.address);
  const moved = isNewPath && isNewEntry ? "surely" : isNewPath || (isNewEntry && location.search !== watch.address.search) ? "perhaps" : null;
  if (!moved || watch.fresh || watch.scrolled || unmarkedState() !== watch.state) return null;
  const redrawn = [...watch.touched].some(([el, seen]) => {
    if (seen.endless || seen.wasIdle || (watch.pressed && holds(watch.pressed, el))) return false;
    const around = el.closest(AROUND_THE_VIEW);
    if (around && !around.parentElement?.closest("main,article,[role=main]")) return false;
    return seen.content || seen.digits || (lastSeen.has(el) && !el.checkVisibility({ visibilityProperty: true })) ||
      (!lastSeen.has(el) && isShown(el) && /\S/.test(el.textContent)) || seen.attributes.has("src");
  });
  return redrawn || looks() !== watch.looks ? null : moved;
}

// Whether the page answered what was typed into a field, beyond dressing the field itself.
const hasChangedBeyond = (field) => 
  [...watch.touched].some(([el, seen]) => !holds(el, field) || seen.content);
