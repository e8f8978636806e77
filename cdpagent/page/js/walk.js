// The snapshot: one pass over the rendered tree, in reading order.
/* global BOX_EDGE, BoxTables, NAMED_BY_AUTHOR, OVERLAY, addText, areaOf, attribute, blockKind,
   boxOf, boxOfArea, childrenOf, clipFor, controlRole, controlsIn, coveringLayer, delegates,
   describe, distantPart, drawnText, faceOf, floatsRight, focusedElement, givenName, hasEdits, hostsToProbe,
   hoverEffects, impliedRole, isCardLike, isClippedAway, isDue, isElement, isFaded, isFrame,
   isLegible, isParked, isShown, isText, joinTables, lastRestyled, lastSeen, makeBlock,
   mappedImages, noteMutations, noteUndrawn, observeRoot, observer, openModal, overlaps, proxyFace,
   rectOfContents, shadowOf, sightInside, sliced, storeParts, straysIn, suspectHost, takesTyping,
   tally, textRun, titleCells, titleOf, toneOf, topSight, undrawnSides, viewportBox */
/* exported SKIPPED, snapshot */

const NODE_LIMIT = 60000;
const TIME_LIMIT_MS = 8000;
const MANY_NODES = 5000;
const DEPTH_LIMIT = 250;
const DRAWING_PX = 100;
const SKIPPED = new Set([
  "script", "style", "noscript", "template", "head", "datalist", "defs", "title", "desc", OVERLAY,
]);
const CHILDLESS = new Set(["input", "select", "textarea", "video", "audio", "img", "canvas", "progress", "meter"]);
// Pages lay these over a drawing of their own at no opacity, or fade them in on hover.
const WORKS_FADED = new Set(["button", "checkbox", "radio", "switch", "file", "slider", "combobox"]);

class Walk {
  visited = 0;
  deadline = performance.now() + TIME_LIMIT_MS;
  spent = false;
  cut = false;
  undrawn = [];
  floating = [];
  // Those of the forms that are in range. They are listed however far off they lie.
  submits = new Set();
  editor = null;
  reveals = false;
  screen = viewportBox();
  onHover = hoverEffects();
  boxTables = new BoxTables();
  outline = { above: { controls: 0, headings: [] }, below: { controls: 0, headings: [] } };

  constructor(sought) {
    this.sought = sought?.toLowerCase().split(/\s+/).filter(Boolean);
  }

  isSpent() {
    if (++this.visited % 500 === 0) this.spent ||= this.visited >= NODE_LIMIT || performance.now() > this.deadline;
    return this.spent;
  }

  // Past the size limit only what is on screen, or what `find` is looking for, is read.
  isSought(el) {
    if (overlaps(el.getBoundingClientRect(), this.screen)) return true;
    if (!this.sought) return false;
    const text = `${el.textContent} ${attribute(el, "aria-label")} ${attribute(el, "placeholder")}`.toLowerCase();
    return this.sought.every((word) => text.includes(word));
  }

  *element(el, outer, out, depth) {
    if (isDue()) yield;
    const tag = el.localName;
    if (SKIPPED.has(tag)) return;
    if (depth > DEPTH_LIMIT || (this.isSpent() && !this.isSought(el))) {
      this.cut = true;
      return;
    }
    if (tag === "br") {
      out.push({ text: outer.verbatim ? "\n" : "\u2028", verbatim: outer.verbatim });
      return;
    }
    const rect = boxOf(el);
    const hasArea = rect.width > 0 && rect.height > 0;
    const role = controlRole(el);
    if (role && (tag === "input" || role === "textbox") && faceOf(el) !== el) {
      if (role === "textbox") this.editor = proxyFace(el);
      const clip = proxyFace(el) ? { ...outer.clip, view: outer.fixed.view } : outer.clip;
      this.control(el, role, faceOf(el).getBoundingClientRect(), clip, outer, out);
      return;
    }
    if (hasArea && !overlaps(rect, outer.fixed.view) && !extendsInto(el, rect, outer.clip.range)) {
      yield* this.outOfRange(el, rect, outer, out, depth);
      return;
    }
    const style = getComputedStyle(el);
    if (style.display === "none") {
      lastSeen.delete(el);
      return;
    }
    lastSeen.add(el);
    if (!hasArea && el.offsetWidth > 0 && el.offsetHeight > 0) return; // scaled to nothing
    if (!hasArea && style.display !== "contents" && !el.checkVisibility()) return;
    const position = style.position;
    if (isClippedAway(style, position)) return;
    const clip = clipFor(outer, position);
    if (hasArea && position !== "static" && isParked(rect, clip)) return;
    if (hasArea && clip.scroller && !extendsInto(el, rect, clip.range)) {
      yield* this.outOfRange(el, rect, outer, out, depth);
      return;
    }
    suspectHost(el, rect);
    if (hasArea && (position === "fixed" || position === "sticky")) this.floating.push({ el, rect });
    const sight = sightInside(el, style, rect, outer, position);
    if (isFaded(style, rect, outer.whole)) sight.faded = true;
    if (el.hasAttribute("inert")) sight.inert = true;
    sight.restyled = Math.max(outer.restyled ?? 0, lastRestyled(el));
    yield* this.visible({ el, style, rect, clip, outer, sight, depth }, role, out);
  }

  *visible(at, role, out) {
    const { el, style, rect, clip, outer, sight } = at;
    const tag = el.localName;
    const usable = style.visibility === "visible" && !clip.collapsed &&
      (!sight.faded || (!outer.faded && WORKS_FADED.has(role) && attribute(el, "aria-hidden") !== "true" &&
        (["checkbox", "radio", "switch"].includes(role) || style.pointerEvents !== "none")));
    if (isFrame(el)) {
      if (usable && rect.width > 4 && rect.height > 4) out.push({ el, rect, view: clip.view });
      return;
    }
    sight.pointer = style.cursor === "pointer" || Boolean(this.onHover.pointed) && el.matches(this.onHover.pointed);
    at.reveals = Boolean(this.onHover.revealing) && el.matches(this.onHover.revealing);
    this.reveals ||= at.reveals;
    sight.delegate = delegates(el, outer, sight);
    if (tag === "form" && !outer.whole) for (const button of submitsOf(el)) this.submits.add(button);
    if (tag === "pre") sight.verbatim = true;
    if (tag === "label" && el.control && isShown(faceOf(el.control)) && !givenName(el.control)) {
      sight.naming = true;
    }
    if (role) sight.control = el;
    const isPlain = !outer.row?.titles.has(el) && [null, "item"].includes(blockKind(el));
    sight.row = isPlain ? this.boxTables.rowOf(el, rect) : null;

    let inside = CHILDLESS.has(tag) || (role && takesTyping(el)) ? [] : yield* this.children(at);
    const drawn = usable && !outer.control && !sight.naming && rect.width > 1 && drawnText(el, inside);
    if (drawn) inside = [{ text: drawn, inView: overlaps(rect, clip.view), alone: true }, ...controlsIn(inside)];
    role ??= usable && !this.editor?.contains(el) ? impliedRole(at, inside) : null;
    if (tag === "img" && el.useMap && usable) inside = [...inside, ...areasOf(el, rect, clip)];
    if (role && usable) inside = this.asControl(at, role, inside);
    if (sight.clip.scroller === el && !role && usable) {
      const scroller = [];
      this.control(el, "scrollable", rect, clip, sight, scroller);
      inside.unshift(...scroller);
    }
    if (!role && usable && !outer.control && !outer.pointer && isDrawing(el, rect)) {
      const drawing = [];
      this.control(el, "drawing", rect, clip, sight, drawing);
      inside.unshift(...drawing.map((node) => ({ ...node, controls: 0 })));
    }
    const undrawn = usable && !role && undrawnSides(el, rect, sight.clip);
    if (undrawn && !inside.some((node) => node.undrawn)) {
      this.undrawn.push(el);
      const list = [];
      this.place(at, inside, list);
      out.push({ el, kind: "line", undrawn, children: list, ...tally(list) });
    } else {
      this.place(at, inside, out);
    }
  }

  *children({ el, style, rect, sight, depth }) {
    const out = [];
    if (style.contentVisibility === "hidden") return out;
    if (shadowOf(el)) observeRoot(shadowOf(el));
    const shut = el.localName === "details" && !el.open;
    let legible;
    // A status that floats to the right of a label comes first only in the markup.
    const nodes = childrenOf(el);
    for (const node of sight.control && nodes[1] ? nodes.toSorted((a, b) => floatsRight(a) - floatsRight(b)) : nodes) {
      if (isElement(node)) {
        if (!shut || node.localName === "summary") yield* this.element(node, sight, out, depth + 1);
      } else if (isText(node) && !shut && !sight.naming) {
        legible ??= isLegible(el, style, sight);
        if (legible) addText(out, textRun(node, rect, style, sight));
      }
    }
    return this.boxTables.header ? joinTables(out) : out;
  }

  control(el, role, rect, clip, sight, out, name) {
    if (rect.width <= 0 || rect.height <= 0 || !overlaps(rect, clip.range)) return;
    const inView = overlaps(rect, clip.view) && areaOf(clip.view) > 0;
    out.push({ el, role, rect, name, inView, inert: sight.inert });
  }

  // A control stands for its contents, unless they hold other controls or a card's worth of text.
  asControl({ el, rect, clip, sight, reveals }, role, inside) {
    const { leaves, controls } = tally(inside);
    const rich = controls > 0 || (leaves > 1 && ((reveals && role === "clickable") || isCardLike(el, inside)));
    const box = rect.width > 0 && rect.height > 0 ? rect : rectOfContents(el);
    const title = rich && !NAMED_BY_AUTHOR.has(role) && !givenName(el) ? titleOf(el, inside) : undefined;
    const out = [];
    this.control(el, role, box, clip, sight, out, title);
    return rich && role !== "combobox" ? [...out, ...inside] : [...out, ...controlsIn(inside)];
  }

  place({ el, style, outer, sight }, inside, out) {
    if (outer.row?.titles.has(el)) {
      out.push({ ...makeBlock(el, "cell", inside), name: outer.row.titles.get(el), level: outer.row.level });
      return;
    }
    const row = sight.row && makeBlock(el, "row", inside);
    if (row) {
      out.push({ ...makeBlock(el, "table", [row]), name: "", ofBoxes: true });
      return;
    }
    const kind = blockKind(el);
    if (el.localName === "table" && el.tHead) titleCells(el, inside);
    const display = style.display;
    // A row may keep its cells in wrappers, for those that scroll and those that are pinned.
    if (!kind && inside.some((node) => node.kind === "cell")) {
      out.push(...inside);
      return;
    }
    const flows = display.startsWith("inline") || display === "contents";
    // Flex and grid turn their children into blocks; to a reader these are still one line.
    const phrase = el.localName === "span" || (inside.length === 1 && inside[0].el === el);
    const spread = inside.length > 1 && display !== "inline" && inside.some((node) => node.children);
    const tone = inside.length > 0 ? toneOf(el) : undefined;
    if (kind || spread || tone || !(flows || phrase)) {
      const block = makeBlock(el, kind, inside);
      if (block && tone && block.tone !== "error") block.tone = tone;
      if (block) out.push(block);
      return;
    }
    const gap = display !== "inline" && display !== "contents" && (flows ? " " : BOX_EDGE);
    if (gap) addText(out, { text: gap });
    for (const node of inside) addText(out, node);
    if (gap) addText(out, { text: gap });
  }

  // Counts what lies out of range, and looks in it for descendants positioned into range.
  *outOfRange(el, rect, sight, out, depth) {
    const side = this.outline[rect.bottom <= sight.clip.range.top ? "above" : "below"];
    const { controls, headings, loose } = yield* distantPart(el, rect, sight.restyled ?? 0);
    side.controls += controls;
    if (side.headings.length < 200) side.headings.push(...headings);
    for (const button of this.submits) {
      if (!el.contains(button) || !button.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
      out.push({ el: button, role: "button", rect: boxOf(button), inView: false, inert: sight.inert });
      this.submits.delete(button);
    }
    const strays = [];
    for (const one of shadowOf(el) ? childrenOf(el).filter(isElement) : loose) yield* straysIn(one, sight.fixed.view, strays);
    for (const stray of strays) {
      if (stray.checkVisibility({ opacityProperty: true })) yield* this.element(stray, sight, out, depth + 1);
    }
  }
}

// It has a reference so that a point in it can be named. An icon or an illustration has none.
const isDrawing = (el, rect) =>
  Math.min(rect.width, rect.height) >= DRAWING_PX && attribute(el, "aria-hidden") !== "true" &&
  (el.localName === "canvas" || (el.localName === "svg" && !el.ownerSVGElement && attribute(el, "role") !== "img"));

function submitsOf(form) {
  const buttons = [...Element.prototype.querySelectorAll.call(form, "button,input[type=submit],input[type=image]")];
  buttons.push(...[...document.querySelectorAll("button[form],input[type=submit][form]")].filter((one) => one.form === form));
  const submits = buttons.filter((one) => one.type !== "button" && one.type !== "reset");
  return (submits.length ? submits : buttons).slice(-3);
}

function areasOf(image, rect, clip) {
  const map = image.getRootNode().querySelector(`map[name="${CSS.escape(image.useMap.slice(1))}"]`);
  return [...(map?.querySelectorAll("area[href],area[onclick]") ?? [])].map((el) => {
    mappedImages.set(el, image);
    return { el, role: "link", rect: boxOfArea(el), inView: overlaps(rect, clip.view) };
  });
}

// Content may run on past its box, as it does in an app whose root is one screen high.
function extendsInto(el, rect, range) {
  if (overlaps(rect, range)) return true;
  if (rect.top >= range.bottom || rect.left >= range.right) return false;
  const [right, bottom] = [rect.left + el.scrollWidth, rect.top + el.scrollHeight];
  return el === document.documentElement || overlaps({ left: rect.left, top: rect.top, right, bottom }, range);
}

// `view` is the part of this frame that is on screen, as fractions of its size.
const snapshot = (...scope) => sliced(takeSnapshot(...scope));

function* takeSnapshot(whole, view, sought) {
  const shown = view && {
    left: view[0] * innerWidth, top: view[1] * innerHeight,
    right: view[2] * innerWidth, bottom: view[3] * innerHeight,
  };
  observeRoot(document);
  noteMutations(observer.takeRecords());
  const walk = new Walk(sought);
  const nodes = [];
  if (document.documentElement) {
    yield* walk.element(document.documentElement, topSight(whole, shown), nodes, 0);
  }
  noteUndrawn(walk.undrawn);
  const scene = { whole, focused: focusedElement(), modal: openModal() ?? coveringLayer(), size: 0, frames: 0, identities: new Map(), covers: new Map(), floating: walk.floating };
  const described = yield* describe(nodes, null, scene);
  return {
    url: location.href,
    title: document.title,
    type: document.contentType,
    language: (document.documentElement?.getAttribute("lang") ?? "").trim().toLowerCase(),
    ...(scene.size > MANY_NODES ? { parts: yield* storeParts(described) } : { nodes: described }),
    edited: hasEdits(),
    size: scene.size,
    frames: scene.frames,
    outline: walk.outline,
    cut: walk.cut,
    reveals: walk.reveals,
    width: innerWidth,
    probe: hostsToProbe.length > 0,
  };
}
