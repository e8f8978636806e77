// The structure around text and controls: landmarks, lists, tables and cards.
/* global MENU_OPENER, NAME_LIMIT, attribute, explicitRole, givenName, shorten, squash, textWithin */
/* exported blockKind, hasTwin, isLandmark, makeBlock, shapeOf, tally, toneOf */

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
const PANES = new Set(["main", "navigation", "complementary", "banner", "contentinfo", "region"]);
const LANDMARKS = new Set([...PANES, "dialog", "menu", "tablist"]);
const TONED = /(^|[\s_-])(error(s|list|note)?|success|flash|toast|snackbar|notice|notify|alert|invalid-feedback|(ok|info|status|warning|system)[_-]?(message|msg)s?)($|[\s_-])/i;
const COLOURING = /^(btn|button|bg|text|badge|label|icon|fa|bi|border|has|is|no)[_-]/i;
const ERRING = /error|danger|invalid/i;
const BREADCRUMBS = /(^|\s)breadcrumbs?($|\s)/i;
const ONE_OF_MANY = /(^|\s)(?!form|nav|menu|flex|grid|layout|header|footer|tool|button)([a-z]+[_-]+)+(row|item|entry|result)($|\s)/i;
const LONGEST_NOTICE = 500;
const LINE_LEVELS = { __proto__: null, dt: 1, dd: 2 };
const UNNAMED_BLOCKS = new Set(["line", "item", "row", "cell", "heading", "code"]);

function blockKind(el) {
  const role = explicitRole(el);
  if (role === "menu" && el.matches(MENU_OPENER)) return null;
  if (Object.hasOwn(BLOCK_ROLES, role)) return BLOCK_ROLES[role];
  const tag = el.localName;
  if (tag === "header" || tag === "footer") {
    if (el.parentElement?.closest("article,aside,main,nav,section,dialog")) return null;
    return tag === "header" ? "banner" : "contentinfo";
  }
  if ((tag === "ol" || tag === "ul" || tag === "div") && BREADCRUMBS.test(attribute(el, "class"))) return "navigation";
  if (tag === "div" && attribute(el, "id") === "sidebar") return "complementary";
  if (tag === "section" && givenName(el)) return "region";
  return Object.hasOwn(BLOCK_TAGS, tag) ? BLOCK_TAGS[tag] : null;
}

const isLandmark = (el) => LANDMARKS.has(blockKind(el)) || explicitRole(el) === "toolbar";
const holdsLandmark = (nodes) => nodes.some((node) => node.spansLandmark);

// By its role or, as most pages have it, by a class such as "alert-success" or "errorlist".
function toneOf(el) {
  const classes = attribute(el, "class");
  const isLive = ["alert", "status"].includes(explicitRole(el)) || /polite|assertive/.test(attribute(el, "aria-live"));
  if (!isLive && !TONED.test(classes)) return undefined;
  const names = classes.split(/\s+/).filter((one) => TONED.test(one) && !COLOURING.test(one));
  const isApart = isLive || (names.length && !el.closest("h1,h2,h3,h4,h5,h6,a,button,tbody tr:not(:has(input,select,textarea)),pre,code,[contenteditable]"));
  if (!isApart || el.textContent.length > LONGEST_NOTICE * (isLive ? 4 : 1) || el.querySelector("input:not([type=hidden]),select,textarea,table")) return undefined;
  return names.some((one) => ERRING.test(one)) && !/success/i.test(classes) ? "error" : "notice";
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

const holdsItem = (nodes) => nodes.some((node) => node.kind === "row" || (node.kind === "item" && node.leaves > 3) || (node.children && holdsItem(node.children)));

// A search may leave one item of a list, and only its class or its parent then says that it is one.
const isLoneItem = (el, nodes) =>
  (el.parentElement?.matches("[role=log],[role=feed]") && !holdsItem(nodes)) ||
  ONE_OF_MANY.test(attribute(el, "class")) && !holdsItem(nodes) && Boolean(el.querySelector("a[href]")) && !el.querySelector("textarea,select,[type=text],[type=search]");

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
  const tab = explicitRole(el) === "tabpanel" && el.getRootNode().querySelector(`[role=tab][aria-controls="${CSS.escape(el.id)}"]`);
  const caption = tab || el.querySelector(":scope>legend,:scope>caption");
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
  // The panes of an application are alike too, but they are no list of cards.
  const spansLandmark = PANES.has(kind) || holdsLandmark(children);
  if (!kind) {
    const inner = children.length === 1 && children[0].children && !children[0].undrawn ? children[0] : null;
    const isCard = leaves > 1 && (controls > 0 || children.length > 1) && leaves < 60 &&
      !["p", "dd", "dt", "tbody"].includes(el.localName) && !spansLandmark && (hasTwin(el) || isLoneItem(el, children) || (el.localName === "a" && children[0].el === el));
    const level = LINE_LEVELS[el.localName];
    if (inner && !((isCard || level) && inner.kind === "line")) return inner;
    return { el, kind: isCard ? "item" : "line", level, children: inner?.children ?? children, leaves, controls, spansLandmark };
  }
  const [name, level] = [blockName(el, kind), blockLevel(el, kind)];
  const span = kind === "cell" && (el.colSpan > 1 || el.rowSpan > 1) ? [el.rowSpan || 1, el.colSpan] : undefined;
  const column = (kind === "cell" && +attribute(el, "aria-colindex")) || undefined;
  return { el, kind, name, level, span, column, children, leaves, controls, spansLandmark };
}
