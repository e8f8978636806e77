// The structure around text and controls: landmarks, lists, tables and cards.
/* global NAME_LIMIT, attribute, explicitRole, givenName, shorten, squash, textWithin */
/* exported blockKind, hasTwin, makeBlock, shapeOf, tally */

const BLOCK_TAGS = {
  main: "main", nav: "navigation", aside: "complementary", search: "search", form: "form",
  dialog: "dialog", fieldset: "group", ul: "list", ol: "list", menu: "list", li: "item",
  article: "item", table: "table", tr: "row", td: "cell", th: "cell", pre: "code",
  h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading",
};
const BLOCK_ROLES = {
  main: "main", navigation: "navigation", banner: "banner", contentinfo: "contentinfo",
  complementary: "complementary", search: "search", form: "form", region: "region",
  tabpanel: "region", dialog: "dialog", alertdialog: "dialog", alert: "alert", status: "alert",
  menu: "menu", menubar: "menu", listbox: "listbox", tablist: "tablist", group: "group",
  radiogroup: "group", toolbar: "group", list: "list", tree: "list", feed: "list",
  listitem: "item", article: "item", table: "table", grid: "table", treegrid: "table",
  row: "row", cell: "cell", gridcell: "cell", columnheader: "cell", rowheader: "cell",
  heading: "heading", presentation: null, none: null,
};
const LINE_LEVELS = { __proto__: null, dt: 1, dd: 2 };
const UNNAMED_BLOCKS = new Set(["line", "item", "row", "cell", "heading", "code"]);

function blockKind(el) {
  const role = explicitRole(el);
  if (Object.hasOwn(BLOCK_ROLES, role)) return BLOCK_ROLES[role];
  const tag = el.localName;
  if (tag === "header" || tag === "footer") {
    if (el.parentElement?.closest("article,aside,main,nav,section,dialog")) return null;
    return tag === "header" ? "banner" : "contentinfo";
  }
  if (tag === "section" && givenName(el)) return "region";
  return Object.hasOwn(BLOCK_TAGS, tag) ? BLOCK_TAGS[tag] : null;
}

function shapeOf(el) {
  const firstClass = attribute(el, "class").trim().split(/\s+/)[0];
  if (firstClass || el.localName.includes("-")) return `${el.localName}.${firstClass}`;
  return `${el.localName}>${el.firstElementChild?.localName}…${el.lastElementChild?.localName}`;
}

function hasTwin(el) {
  const shape = shapeOf(el);
  const before = el.previousElementSibling;
  const after = el.nextElementSibling;
  const near = [before, after, before?.previousElementSibling, after?.nextElementSibling];
  return near.some((other) => other && shapeOf(other) === shape);
}

function tally(nodes) {
  let leaves = 0;
  let controls = 0;
  for (const node of nodes) {
    leaves += node.leaves ?? (node.text === undefined || /\S/.test(node.text) ? 1 : 0);
    controls += node.controls ?? (node.role ? 1 : 0);
  }
  return { leaves, controls };
}

function blockName(el, kind) {
  if (UNNAMED_BLOCKS.has(kind)) return "";
  const caption = el.querySelector(":scope>legend,:scope>caption");
  return shorten(givenName(el) || (caption ? squash(textWithin(caption)) : ""), NAME_LIMIT);
}

// A heading's rank, the first number of an ordered list, or 1 for a header cell.
function blockLevel(el, kind) {
  if (kind === "heading") return +attribute(el, "aria-level") || +el.localName[1] || 2;
  if (kind === "cell") return +(el.localName === "th" || explicitRole(el).endsWith("header"));
  return el.localName === "ol" ? el.start : 0;
}

// Returns null for a block with nothing in it, and the inner block for a mere wrapper.
function makeBlock(el, kind, nodes) {
  const children = nodes.filter((node) => node.text === undefined || /\S/.test(node.text));
  const { leaves, controls } = tally(children);
  if (!leaves && kind !== "cell") return null;
  if (!kind) {
    const inner = children.length === 1 && children[0].children && !children[0].undrawn ? children[0] : null;
    const isCard = leaves > 1 && (controls > 0 || children.length > 1) && leaves < 60 &&
      !["p", "dd", "dt", "tbody"].includes(el.localName) && hasTwin(el);
    const level = LINE_LEVELS[el.localName];
    if (inner && !((isCard || level) && inner.kind === "line")) return inner;
    return { el, kind: isCard ? "item" : "line", level, children: inner?.children ?? children, leaves, controls };
  }
  const [name, level] = [blockName(el, kind), blockLevel(el, kind)];
  const span = kind === "cell" && (el.colSpan > 1 || el.rowSpan > 1) ? [el.rowSpan || 1, el.colSpan] : undefined;
  return { el, kind, name, level, span, children, leaves, controls };
}
