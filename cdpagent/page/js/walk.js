// The snapshot: one pass over the rendered tree, in reading order.
/* global CONTROLS, NAME_LIMIT, OVERLAY, addText, areaOf, attribute, blockKind, childrenOf, clipFor,
   controlRole, describe, faceOf, focusedElement, givenName, hasListener, hasTwin, holds,
   hostsToProbe, isClippedAway, isElement, isLegible, isParked, isShown, isText, makeBlock, nameOf,
   observeRoot, openModal, overlaps, parentOf, pointedOnHover, rectOfContents, shadowOf, shorten,
   sightInside, squash, suspectHost, takesTyping, tally, textRun, textWithin, topSight, viewportBox
   */
/* exported SKIPPED, snapshot */

const NODE_LIMIT = 60000;
const TIME_LIMIT_MS = 4000;
const DEPTH_LIMIT = 250;
const SKIPPED = new Set([
  "script", "style", "noscript", "template", "head", "datalist", "defs", "title", "desc", OVERLAY,
]);
const CHILDLESS = new Set(["input", "select", "textarea", "video", "audio", "img", "canvas"]);
// Pages lay these over a drawing of their own at no opacity, or fade them in on hover.
const WORKS_FADED = new Set(["button", "checkbox", "radio", "switch", "file", "slider", "combobox"]);

class Walk {
  visited = 0;
  deadline = performance.now() + TIME_LIMIT_MS;
  spent = false;
  cut = false;
  pointedOnHover = pointedOnHover();
  outline = { above: { controls: 0, headings: [] }, below: { controls: 0, headings: [] } };

  constructor(sought) {
    this.sought = sought?.toLowerCase().split(/\s+/).filter(Boolean);
  }

  isSpent() {
    if (++this.visited % 500 === 0) this.spent ||= this.visited >= NODE_LIMIT || performance.now() > this.deadline;
    return this.spent;
  }

  // Past the size limit only what `find` is looking for is read.
  isSought(el) {
    if (!this.sought) return false;
    const text = `${el.textContent} ${attribute(el, "aria-label")} ${attribute(el, "placeholder")}`.toLowerCase();
    return this.sought.every((word) => text.includes(word));
  }

  element(el, outer, out, depth) {
    const tag = el.localName;
    if (SKIPPED.has(tag)) return;
    if (depth > DEPTH_LIMIT || (this.isSpent() && !this.isSought(el))) {
      this.cut = true;
      return;
    }
    if (tag === "br") {
      out.push({ text: outer.verbatim ? "\n" : " ", verbatim: outer.verbatim });
      return;
    }
    const rect = el.getBoundingClientRect();
    const hasArea = rect.width > 0 && rect.height > 0;
    const role = controlRole(el);
    if (role && tag === "input" && faceOf(el) !== el) {
      this.control(el, role, faceOf(el).getBoundingClientRect(), outer.clip, outer, out);
      return;
    }
    if (hasArea && !overlaps(rect, outer.clip.range) && !overlaps(rect, outer.fixed.view) &&
        el !== document.documentElement && el !== document.body) {
      this.outOfRange(el, rect, outer, out, depth);
      return;
    }
    const style = getComputedStyle(el);
    if (style.display === "none") return;
    if (!hasArea && el.offsetWidth > 0 && el.offsetHeight > 0) return; // scaled to nothing
    if (!hasArea && style.display !== "contents" && !el.checkVisibility()) return;
    const position = style.position;
    if (position !== "static" && isClippedAway(style)) return;
    const clip = clipFor(outer, position);
    if (hasArea && position !== "static" && isParked(rect, clip)) return;
    if (hasArea && !overlaps(rect, clip.range) && clip.scroller) {
      this.outOfRange(el, rect, outer, out, depth);
      return;
    }
    suspectHost(el, rect);
    const sight = sightInside(el, style, rect, outer, position);
    if (+style.opacity < 0.02) sight.faded = true;
    if (el.hasAttribute("inert")) sight.inert = true;
    this.visible({ el, style, rect, clip, outer, sight, depth }, role, out);
  }

  visible(at, role, out) {
    const { el, style, rect, clip, outer, sight } = at;
    const tag = el.localName;
    const usable = style.visibility === "visible" && !clip.collapsed &&
      (!sight.faded || (!outer.faded && WORKS_FADED.has(role) && attribute(el, "aria-hidden") !== "true" &&
        (role === "button" || role === "checkbox" || role === "radio" || style.pointerEvents !== "none")));
    if (tag === "iframe" || tag === "frame") {
      if (usable && rect.width > 4 && rect.height > 4) out.push({ el, rect, view: clip.view });
      return;
    }
    sight.pointer = style.cursor === "pointer" || this.pointedOnHover.has(el);
    sight.delegate = (outer.delegate && ["tbody", "thead"].includes(tag)) ||
      (["ul", "ol", "table", "tbody"].includes(tag) && hasListener(el));
    if (tag === "pre") sight.verbatim = true;
    if (tag === "label" && el.control && isShown(faceOf(el.control))) sight.naming = true;
    if (role) sight.inControl = true;

    let inside = CHILDLESS.has(tag) || (role && takesTyping(el)) ? [] : this.children(at);
    if (tag === "img" && usable && !outer.inControl && attribute(el, "alt") && rect.width > 1) {
      inside.push({ text: ` ${el.alt} `, inView: overlaps(rect, clip.view), alone: true });
    }
    role ??= usable ? impliedRole(at, inside) : null;
    if (role && usable) inside = this.asControl(at, role, inside);
    if (sight.clip.scroller === el && !role && usable) {
      const scroller = [];
      this.control(el, "scrollable", rect, clip, sight, scroller);
      inside.unshift(...scroller);
    }
    this.place(at, inside, out);
  }

  children({ el, style, rect, sight, depth }) {
    const out = [];
    if (style.contentVisibility === "hidden") return out;
    if (shadowOf(el)) observeRoot(shadowOf(el));
    const shut = el.localName === "details" && !el.open;
    let legible;
    for (const node of childrenOf(el)) {
      if (isElement(node)) {
        if (!shut || node.localName === "summary") this.element(node, sight, out, depth + 1);
      } else if (isText(node) && !shut && !sight.naming) {
        legible ??= isLegible(style, sight);
        if (legible) addText(out, textRun(node, rect, style, sight));
      }
    }
    return out;
  }

  control(el, role, rect, clip, sight, out, name) {
    if (rect.width <= 0 || rect.height <= 0 || !overlaps(rect, clip.range)) return;
    const inView = overlaps(rect, clip.view) && areaOf(clip.view) > 0;
    out.push({ el, role, rect, name, inView, inert: sight.inert });
  }

  // A control stands for its contents, unless they hold other controls or a card's worth of text.
  asControl({ el, rect, clip, sight }, role, inside) {
    const { leaves, controls } = tally(inside);
    const rich = controls > 0 || (leaves > 1 && isCardLike(el, inside));
    const box = rect.width > 0 && rect.height > 0 ? rect : rectOfContents(el);
    const title = rich && role !== "combobox" && !givenName(el) ? titleOf(el, inside) : undefined;
    const out = [];
    this.control(el, role, box, clip, sight, out, title);
    return rich && role !== "combobox" ? [...out, ...inside] : [...out, ...controlsIn(inside)];
  }

  place({ el, style }, inside, out) {
    const kind = blockKind(el);
    const display = style.display;
    const flows = display.startsWith("inline") || display === "contents";
    // Flex and grid turn their children into blocks; to a reader these are still one line.
    const phrase = el.localName === "span" || (inside.length === 1 && inside[0].el === el);
    const spread = inside.length > 1 && display !== "inline" && inside.some((node) => node.children);
    if (kind || spread || !(flows || phrase)) {
      const block = makeBlock(el, kind, inside);
      if (block) out.push(block);
      return;
    }
    const gap = display !== "inline" && display !== "contents";
    if (gap) addText(out, { text: " " });
    for (const node of inside) addText(out, node);
    if (gap) addText(out, { text: " " });
  }

  // Counts what lies out of range, and looks in it for descendants positioned into range.
  outOfRange(el, rect, sight, out, depth) {
    const side = this.outline[rect.bottom <= sight.clip.range.top ? "above" : "below"];
    side.controls += el.querySelectorAll(CONTROLS).length + el.matches(CONTROLS);
    const headings = el.matches("h1,h2,h3") ? [el] : el.querySelectorAll("h1,h2,h3");
    for (const heading of headings) {
      if (side.headings.length < 200 && isShown(heading)) {
        side.headings.push(shorten(squash(textWithin(heading)), 60));
      }
    }
    for (const stray of straysIn(el, sight.fixed.view)) {
      if (stray.checkVisibility({ opacityProperty: true })) this.element(stray, sight, out, depth + 1);
    }
  }
}

function straysIn(scope, view, found = []) {
  if (isElement(scope) && shadowOf(scope)) straysIn(shadowOf(scope), view, found);
  const all = scope.querySelectorAll("*");
  for (let index = 0; index < all.length; index++) {
    const el = all[index];
    if (found.length && holds(found.at(-1), el)) continue;
    const rect = el.getBoundingClientRect();
    if (rect.bottom > view.top && overlaps(rect, view) &&
        ["fixed", "absolute"].includes(getComputedStyle(el).position)) {
      found.push(el);
    } else if (shadowOf(el)) {
      straysIn(shadowOf(el), view, found);
    } else if (el.localName.includes("-")) {
      suspectHost(el, rect);
    }
  }
  return found;
}

// The role of an element that only behaves like a control.
function impliedRole({ el, style, rect, outer, sight }, inside) {
  if (outer.inControl || el === document.body || el === document.documentElement) return null;
  if (el.localName === "label" && (el.control || el.htmlFor)) return null;
  if (attribute(el, "draggable") === "true") return "draggable";
  const pointed = sight.pointer && !outer.pointer && !sight.naming;
  const grabbed = /^(grab|move)$/.test(style.cursor) &&
    getComputedStyle(parentOf(el)).cursor !== style.cursor;
  if (!pointed && !grabbed && !(hasListener(el) && !sight.delegate) &&
      !(outer.delegate && ["li", "tr"].includes(el.localName))) return null;
  const { leaves, controls } = tally(inside);
  if (grabbed) return "draggable";
  // A listener on a container serves the controls in it; so does a pointer over a lone control.
  if (controls && (leaves === controls || (!pointed && !hasTwin(el)))) return null;
  if (!pointed && (leaves > 12 || areaOf(rect) > areaOf(viewportBox()) / 2)) return null;
  return "clickable";
}

function* leavesIn(nodes) {
  for (const node of nodes) {
    if (node.children) yield* leavesIn(node.children);
    else yield node;
  }
}

const controlsIn = (nodes) => [...leavesIn(nodes)].filter((node) => node.role);

const isCardLike = (el, inside) =>
  tally(inside).leaves > 2 || el.textContent.length > 120 ||
  Boolean(el.querySelector("h1,h2,h3,h4,h5,h6"));

function titleOf(el, inside) {
  const heading = el.querySelector("h1,h2,h3,h4,h5,h6");
  const first = [...leavesIn(inside)].find((node) => node.text?.trim() || node.role);
  const text = heading ? textWithin(heading) : (first?.text ?? nameOf(first.el, first.role));
  return shorten(squash(text), NAME_LIMIT);
}

// `view` is the part of this frame that is on screen, as fractions of its size.
function snapshot(whole, view, sought) {
  const shown = view && {
    left: view[0] * innerWidth, top: view[1] * innerHeight,
    right: view[2] * innerWidth, bottom: view[3] * innerHeight,
  };
  observeRoot(document);
  const walk = new Walk(sought);
  const nodes = [];
  if (document.documentElement) {
    walk.element(document.documentElement, topSight(whole, shown), nodes, 0);
  }
  return {
    url: location.href,
    title: document.title,
    type: document.contentType,
    nodes: describe(nodes, null, { whole, focused: focusedElement(), modal: openModal() }),
    outline: walk.outline,
    cut: walk.cut,
    width: innerWidth,
    probe: hostsToProbe.length > 0,
  };
}
