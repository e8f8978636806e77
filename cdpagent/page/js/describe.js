// Turns the walk's tree into plain data, giving each control its id, name, value and state.
/* global BOX_EDGE, CONTROLS, NAMED_BY_AUTHOR, NAME_LIMIT, NEVER_TEXT, attribute, boxesOf,
   captionOf, closest, codeBoxes, floatsRight, complaintAbout,
   controlValue, describeCover, editingFacts, effectOf, elementAt, givenName, holds, iconHint, idFor,
   intersection, isDue, isGridCell, isSecret, isTreeRow, labelsOf, nameOf, noteIdentity,
   optionLabels, overlaps, referenced, riskStates, shorten, squash, statesOf, takesTyping,
   textOfReferences */
/* exported contentBox, describe, isOnTop */

const TEXT_LIMIT = 2000;
const SENTENCE = /\w[.!?]\s*$/;
const PLAIN_ATTRIBUTES = ["type", "placeholder", "autocomplete", "id", "name", "title"];

// The first of several boxes of text: a file's name before its age, a command before its keys.
function leadOf(el, name) {
  const isLeft = (node) => closest(node.parentElement, (one) => one === el || floatsRight(one)) === el;
  const texts = document.createTreeWalker(el, NodeFilter.SHOW_TEXT, (node) => /\S/.test(node.data) && isLeft(node));
  let box = texts.nextNode()?.parentElement;
  while (box && box !== el && getComputedStyle(box).display === "inline") box = box.parentElement;
  const lead = box && box !== el ? squash(box.textContent) : "";
  return lead !== name && ` ${name} `.includes(` ${lead} `) ? lead : "";
}

function attributesOf(el, role, name, states) {
  const found = {};
  for (const key of PLAIN_ATTRIBUTES) found[key] = attribute(el, key);
  if (["a", "area"].includes(el.localName) && typeof el.href === "string") found.href = el.href;
  Object.assign(found, effectOf(el, states));
  found.min = attribute(el, "min") || attribute(el, "aria-valuemin");
  found.max = attribute(el, "max") || attribute(el, "aria-valuemax");
  if (codeBoxes(el)[0] === el) found.type = "code";
  found.reads = squash(attribute(el, "aria-valuetext"));
  found.step = attribute(el, "step");
  found.description = shorten(textOfReferences(el, "aria-describedby"), NAME_LIMIT);
  if (el.hasAttribute("aria-label") && !takesTyping(el) && el.matches("a,button,[role=button],[role=link]") && !labelsOf(el).length) {
    const written = shorten(squash(el.innerText ?? ""), NAME_LIMIT);
    if (/[\p{L}\p{N}]/u.test(written) && !name.toLowerCase().includes(written.toLowerCase())) found.shows = written;
  }
  if (el.childElementCount && !NAMED_BY_AUTHOR.has(role) && role !== "link") found.lead = leadOf(el, name);
  // "Price: activate to sort" shows only its first word.
  if (el.hasAttribute("aria-label") && name.includes(": ") && name.startsWith(`${squash(el.textContent)}: `)) found.lead = squash(el.textContent);
  if (name && name === squash(found.placeholder)) found.caption = shorten(captionOf(el), NAME_LIMIT);
  if (states.includes("invalid")) {
    found.error = textOfReferences(el, "aria-errormessage") || complaintAbout(el);
  }
  if (!/[\p{L}]{2}/u.test(name) && !takesTyping(el) && !NAMED_BY_AUTHOR.has(role) && el.type !== "checkbox") {
    // Every number of a pager would be called "page", and none of them is the next.
    found.hint = /\d/.test(name) ? iconHint(el).replace(/\bpag\w+ ?/g, "") : iconHint(el);
  } else if (["button", "link"].includes(role) && el.childElementCount && !/\S/.test(el.textContent)) {
    found.icon = iconHint(el);
  }
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value));
}

// The words of the hidden menu or panel that a control would show, one line each.
function heldBy(el, role) {
  if (!["button", "link", "clickable", "tab", "menuitem", "treeitem"].includes(role) || isTreeRow(el)) return null;
  const href = attribute(el, "href");
  const leadsAway = href && !href.startsWith("#") && !el.hasAttribute("aria-haspopup");
  const wrapper = el.parentElement?.childElementCount === 1 ? el.parentElement : null;
  const panels = [
    ...["aria-controls", "aria-owns", "popovertarget"].flatMap((key) => referenced(el, key)),
    role === "treeitem" ? el.querySelector("[role=group]") : null,
    href.length > 1 && href.startsWith("#") ? el.getRootNode().getElementById?.(href.slice(1)) : null,
    ...((leadsAway && !el.closest("nav,li")) || role === "treeitem" ? [] : [el.nextElementSibling, wrapper?.nextElementSibling]),
  ];
  const shut = el.localName === "summary" && el.parentElement.open === false;
  const panel = shut ? el.parentElement : panels.find((one) => one && !one.checkVisibility({ visibilityProperty: true }));
  if (!panel || panel.matches("script,style,template,noscript")) return null;
  // A hidden form's own buttons are for what is then typed into it.
  const isForm = !panel.matches("[role=menu],[role=listbox]") && !shut && role !== "tab" && panel.querySelector("textarea,input:not([type=checkbox],[type=radio],[type=search],[type=hidden],[type=submit],[type=button])");
  const entries = new Map();
  const texts = document.createTreeWalker(panel, NodeFilter.SHOW_TEXT);
  while (entries.size < 200 && texts.nextNode()) {
    const node = texts.currentNode;
    if (isForm && node.parentElement.closest("button")) continue;
    if ((el.contains(node) && !el.contains(panel)) || NEVER_TEXT.has(node.parentElement.localName) || !/\S/.test(node.data)) continue;
    const entry = node.parentElement.closest("a,button,[role^=menuitem]:not(:has([role=menu]))");
    const paragraph = !entry && node.parentElement.closest("p,li");
    // A word in bold in a help text is no entry of a menu.
    if (paragraph && panel.contains(paragraph) && SENTENCE.test(paragraph.textContent) && !paragraph.querySelector(CONTROLS)) {
      entries.set(paragraph, [squash(paragraph.textContent)]);
      continue;
    }
    const key = entry && panel.contains(entry) ? entry : node;
    entries.set(key, [...(entries.get(key) ?? []), squash(node.data)]);
  }
  for (const button of isForm ? [] : panel.querySelectorAll("input[type=submit],input[type=button]")) entries.set(button, [button.value]);
  // An entry goes by its first words or its longest, and not by a badge or a shortcut.
  const lines = [...entries.values()].flatMap((some) => [...new Set([some[0], some.toSorted((a, b) => b.length - a.length)[0]])]);
  const text = shorten(lines.join("\n"), TEXT_LIMIT);
  return text ? { holds: text } : null;
}

function describeControl(node, item, scene) {
  const { el, role, rect } = node;
  const name = node.name ?? nameOf(el, role);
  const states = statesOf(el, role);
  let value = controlValue(el, role);
  let editing = null;
  if (isSecret(el, name)) {
    states.push("secret", ...(value ? ["filled"] : []));
    value = null;
  } else if (takesTyping(el)) {
    editing = editingFacts(el, el === scene.focused);
    states.push(...editing.states);
  }
  states.push(...riskStates(el, states));
  if (el === scene.focused) states.push("focused");
  const behindModal = scene.modal && !holds(scene.modal, el) && !isOnTop(el, rect);
  if (node.inert || behindModal) states.push("covered");
  const cover = behindModal ? scene.modal : node.inView && scene.floating.find((one) => hides(one, el, rect))?.el;
  if (cover && !scene.covers.has(cover)) scene.covers.set(cover, describeCover(cover));
  if (isGridCell(el)) states.push("cell");
  const options = el.localName === "select" ? el.options : (el.list?.options ?? []);
  const id = idFor(el, item, node.name === undefined ? role : "", name);
  noteIdentity(el, item, role, name, scene.identities);
  return {
    id,
    role,
    name,
    value: editing?.value ?? (value && shorten(value, TEXT_LIMIT)),
    cursor: editing?.cursor,
    states,
    options: optionLabels(options).filter((_, index) => !options[index].hidden),
    attributes: { ...attributesOf(el, role, name, states), ...(scene.whole && heldBy(el, role)), ...(cover && { cover: scene.covers.get(cover) }) },
    box: [rect.left, rect.top, rect.width, rect.height].map(Math.round),
    inView: node.inView,
  };
}

// Whether a banner or a bar that floats over the page lies on the whole of a control.
function hides({ el: layer, rect: box }, el, rect) {
  const within = rect.left >= box.left && rect.right <= box.right && rect.top >= box.top && rect.bottom <= box.bottom;
  return within && !holds(layer, el) && holds(layer, elementAt(rect.left + rect.width / 2, rect.top + rect.height / 2));
}

// A dropdown opened from a modal dialog is often mounted outside it.
const isOnTop = (el, rect) =>
  holds(el, elementAt(rect.left + rect.width / 2, rect.top + rect.height / 2));

function describeFrame({ el, rect, view }) {
  const inner = contentBox(el);
  return {
    frame: idFor(el, null, "", ""),
    name: givenName(el) || attribute(el, "title") || attribute(el, "name"),
    box: [inner.left, inner.top, inner.right - inner.left, inner.bottom - inner.top],
    view: overlaps(rect, view) ? intersection(view, inner) : null,
  };
}

function contentBox(el) {
  const rect = el.getBoundingClientRect();
  const style = getComputedStyle(el);
  const scale = el.offsetWidth ? rect.width / el.offsetWidth : 1;
  const edge = (side) =>
    scale * (parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]));
  return {
    left: rect.left + edge("Left"),
    top: rect.top + edge("Top"),
    right: rect.right - edge("Right"),
    bottom: rect.bottom - edge("Bottom"),
  };
}

// A line break parts labelled values. In prose it is only a space.
function runsOf({ text, verbatim }, item) {
  if (verbatim) return [text.replaceAll(BOX_EDGE, " ").replace(/^\n+|\s+$/g, "")];
  if (item && text.includes(BOX_EDGE) && !text.includes("\u2028")) return boxesOf(text);
  const lines = text.split("\u2028").map(squash);
  return lines.some((one) => /^[^:.]{2,30}: \S/.test(one)) ? lines : [lines.filter(Boolean).join(" ")];
}

function* describe(nodes, item, scene) {
  const described = [];
  scene.size += nodes.length;
  for (const node of nodes) {
    if (isDue()) yield;
    if (node.children) {
      const inner = node.kind === "item" || node.kind === "row" ? node.el : item;
      const children = yield* describe(node.children, inner, scene);
      const { kind, name, level, span, column, undrawn, tone } = node;
      if (children.length || kind === "cell") described.push({ kind, name, level, span, column, undrawn, tone, children });
    } else if (node.role) {
      described.push(describeControl(node, item, scene));
    } else if (node.view) {
      scene.frames++;
      described.push(describeFrame(node));
    } else {
      for (const text of runsOf(node, item).filter(Boolean)) described.push({ text, inView: node.inView, struck: node.struck });
    }
  }
  return described;
}
