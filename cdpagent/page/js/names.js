// Accessible names, and what a sighted person would take for the name where a page gives none.
/* global CONTROLS, OVERLAY, attribute, boxCellOf, boxTitles, changeCount, childrenOf, closest, explicitRole, isEditor,
   isElement, isRendered, isShown, isTagsCross, isText, matching, noteMutations, observer, parentOf, proxyFace,
   shorten, splitWords, squash, takesTyping */
/* exported NAMED_BY_AUTHOR, NAME_LIMIT, NEVER_TEXT, captionOf, choiceIn, choiceTexts,
   generatedText, givenName, iconHint, labelText, labelsOf, nameOf, referenced, textOfReferences, textWithin */

const NAME_LIMIT = 200;
const NEVER_TEXT = new Set([
  "script", "style", "noscript", "template", "head", "select", "textarea", "datalist", "desc",
]);
const FIELDS = "input:not([type=hidden],[type=submit],[type=button]),select,textarea,[aria-checked]";
const CAPTIONS = "label,h2,h3,h4,h5,h6";
const LISTS = "[role=listbox],[role=menu]";
const ENTRIES = "td,th,li,dt,dd,[role=cell],[role=gridcell],[role=columnheader],[role=listitem]";
const NAMED_BY_AUTHOR = new Set([
  "textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton", "scrollable", "video",
  "audio", "drawing",
]);
const STYLING_WORDS = new Set(
  ("fa fas far fab fal bi mdi icon icons ico btn button glyphicon material svg ui js img image " +
    "solid regular outline outlined sm md lg xl xs primary secondary default flex inline block " +
    "png jpg gif webp root wrapper basic label badge compact tiny mini muted alt fw tw octicon css hover visible").split(" "),
);
const UTILITY_CLASS = /^([\w-]+:|(text|bg|pull|float|align|justify|items|border|rounded|shadow|font|opacity|cursor|transition)(-|$)|[mp][trblxyse]?-|[dwh]-|clearfix$)/;

function referenced(el, name) {
  const ids = attribute(el, name).split(/\s+/).filter(Boolean);
  return ids.map((id) => el.getRootNode().getElementById?.(id)).filter(Boolean);
}

function generatedText(el, pseudo) {
  const [, drawn, alternative] = /^"(.*?)"(?: \/ "(.*)")?$/.exec(getComputedStyle(el, pseudo).content) ?? [];
  const text = alternative ?? drawn ?? "";
  return text.replace(/\p{Co}/gu, ""); // icon fonts live in the private use area
}

// `skip` is the control being named, which may sit inside its own label.
function textWithin(el, skip, hiddenToo = false) {
  let text = "";
  for (const node of childrenOf(el)) {
    if (text.length > NAME_LIMIT * 4) break;
    if (isText(node)) text += node.data;
    else if (isElement(node) && node !== skip) text += textOfPart(node, skip, hiddenToo);
  }
  return text;
}

// An icon font may draw a word, such as "more_vert", as a picture. It names only a control with no other.
const isLigature = (el, style) => !el.firstElementChild && /^\s*[a-z0-9_]+\s*$/.test(el.textContent) &&
  /icons|symbols/i.test(`${style.fontFamily.split(",")[0]} ${attribute(el, "class")}`);

function textOfPart(el, skip, hiddenToo) {
  if (NEVER_TEXT.has(el.localName) || el.localName === OVERLAY || isEditor(el)) return "";
  if (el.localName === "title") return ` ${el.textContent} `;
  const style = getComputedStyle(el);
  const hidden = style.display === "none" || style.visibility !== "visible" || style.opacity === "0" ||
    (style.fontSize === "0px" && !el.firstElementChild);
  if (!hiddenToo && (hidden || attribute(el, "aria-hidden") === "true")) return "";
  const given = attribute(el, "aria-label") || attribute(el, "alt");
  if (!given && isLigature(el, style)) return " ";
  if (given && el.localName !== "input") return ` ${given} `;
  const text = textWithin(el, skip, hiddenToo);
  return style.display === "inline" && !["br", "sup"].includes(el.localName) ? text : ` ${text} `;
}

function textOfReferences(el, name) {
  const parts = referenced(el, name).map(
    (one) => attribute(one, "aria-label") || textWithin(one, el, !one.checkVisibility()),
  );
  return squash(parts.join(" "));
}

const givenName = (el) =>
  textOfReferences(el, "aria-labelledby") || squash(attribute(el, "aria-label"));

let labelsById = { at: -1 };

// The browser's own `labels` searches the whole document for each control.
function labelsOf(el) {
  const [id, root] = [attribute(el, "id"), el.getRootNode()];
  const around = "labels" in el ? el.closest("label:not([for])") : null;
  const own = around?.control === el ? [around] : [];
  if (!id) return own;
  if (root !== document) return [...own, ...root.querySelectorAll(`label[for="${CSS.escape(id)}"]`)];
  noteMutations(observer.takeRecords());
  if (labelsById.at !== changeCount) {
    labelsById = { map: Map.groupBy(matching("label[for]", Infinity), (one) => one.htmlFor), at: changeCount };
  }
  return [...own, ...(document.getElementById(id) === el ? labelsById.map.get(id) ?? [] : [])];
}

function labelText(el) {
  // A custom widget cannot have a label, but is often given one, or stands in for a <select> that has.
  const replaced = explicitRole(el) === "combobox" ? el.querySelector("select")?.labels : null;
  const labels = [...labelsOf(el), ...(replaced ?? [])];
  return squash(labels.map((label) => textWithin(label, el)).join(" "));
}

function contentName(el) {
  if (isTagsCross(el)) return squash(`Remove ${textWithin(el.parentElement, el)}`);
  return (
    squash(textWithin(el)) ||
    squash(attribute(el, "title") || attribute(el, "alt")) ||
    squash(el.querySelector("[title]")?.getAttribute("title") ?? "") ||
    squash(el.innerText ?? "").replace(/^[a-z_]+$/, (word) => word.replaceAll("_", " ")) ||
    squash(generatedText(el, "::before") + generatedText(el, "::after"))
  );
}

// A table or list of several entries labels nothing, however short it is.
function holdsData(node) {
  const entries = [...(node.querySelectorAll?.(ENTRIES) ?? [])];
  return entries.filter((one) => !one.querySelector(ENTRIES) && /[\p{L}\p{N}]/u.test(one.textContent)).length > 1;
}

// What stands beside a switch is often its title over an explanation.
function titleIn(texts, el) {
  const [title, note] = texts.children;
  const isPair = texts.childElementCount === 2 && el.matches("[aria-checked],[type=checkbox]") &&
    getComputedStyle(note).display === "block" && /\S/.test(title.textContent);
  return isPair && note.textContent.length > title.textContent.length ? title : texts;
}

// The text beside a field with no label.
function neighbourText(el, side) {
  for (let node = el, depth = 0; node && depth < 4; node = parentOf(node), depth++) {
    for (let other = node[side]; other; other = other[side]) {
      const control = other.control ?? (other.matches?.(CONTROLS) ? other : other.querySelector?.(CONTROLS));
      const replaced = control?.localName === "select" && !isShown(control);
      if ((control && !replaced) || /^h[1-3]$/.test(other.localName)) return "";
      const text = squash(isElement(other) ? textOfPart(titleIn(other, el)) : isText(other) ? other.data : "");
      if (text) return text.length <= 80 && !holdsData(other) ? text : "";
    }
  }
  return "";
}

const shownFieldsIn = (el) => [el, ...el.querySelectorAll(FIELDS)].filter((one) => one.matches(FIELDS) && isShown(one));

// The label, heading or few words that stand over this field alone, though nothing ties them to it.
// The tags that the field already holds may lie between.
function captionOf(el) {
  for (let node = el, depth = 0; depth < 6 && parentOf(node); node = parentOf(node), depth++) {
    for (let other = node.previousSibling; other; other = other.previousSibling) {
      if (!isElement(other)) {
        if (isText(other) && /\S/.test(other.data)) return "";
        continue;
      }
      if (other.textContent.length > NAME_LIMIT || shownFieldsIn(other).length || other.localName === "h1") return "";
      const text = squash(textOfPart(other));
      const caption = other.matches(CAPTIONS) ? other : other.querySelector(CAPTIONS);
      if (!/\p{L}/u.test(text) || (!caption && (other.localName === "li" || other.querySelector(CONTROLS)))) continue;
      if (caption ? caption.control && isShown(caption.control) : depth > 1 || !/^[^.!?]{2,40}$/.test(text)) return "";
      const isBeside = node === el && caption?.localName === "label" && !textFollows(el);
      return isBeside || shownFieldsIn(other.parentElement ?? other).length < 2 ? squash(textWithin(caption ?? other)) : "";
    }
  }
  return "";
}

// A run of fields and texts that starts with a field has each text after its field.
function textFollows(el, role) {
  const run = closest(parentOf(el), (one) => /\S/.test(textWithin(one)));
  const parts = [];
  const walker = document.createTreeWalker(run ?? el, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  while (parts.length < 100 && walker.nextNode()) {
    const node = walker.currentNode;
    if (isText(node) ? /\S/.test(node.data) && !node.parentElement.closest("select,textarea,script,style,button,legend")
      : node.matches(FIELDS)) parts.push(node);
  }
  const [first, last] = [parts[0], parts.at(-1)].map((node) => node && isElement(node));
  return first !== last ? first : ["checkbox", "radio", "switch"].includes(role);
}

// A field in a table goes by its column. Its row tells it from the others there.
function columnTitle(el) {
  const cell = el.closest("td,[role=cell],[role=gridcell]");
  if (!cell) return boxTitles.get(boxCellOf(el)) ?? "";
  const table = cell.closest("table,[role=table],[role=grid],[role=treegrid]");
  const numbered = cell.ariaColIndex && table?.querySelector(`[role=columnheader][aria-colindex="${+cell.ariaColIndex}"]`);
  if (numbered) return squash(textWithin(numbered));
  const header = table?.querySelector("tr,[role=row]");
  const [titles, cells] = [header, cell.parentElement].map((row) => [...(row?.children ?? [])].filter((one) => one.matches(`${ENTRIES},[role=rowheader]`)));
  if (!header || header === cell.parentElement || titles.length !== cells.length) return "";
  const isHeader = titles.every((one) => one.matches("th,[role=columnheader]") || !/\S/.test(one.textContent));
  return isHeader ? squash(textWithin(titles[cells.indexOf(cell)])) : "";
}

function fieldName(el, role) {
  if (el === document.body) return window.frameElement?.title ?? "";
  const given = ["title", "placeholder", "aria-placeholder", "data-placeholder"].map((key) => squash(attribute(el, key)));
  if (given.some(Boolean) || ["scrollable", "drawing", "video", "audio"].includes(role)) return given.find(Boolean) ?? "";
  const column = el.matches("[type=checkbox],[type=radio]") ? "" : columnTitle(el);
  if (column) return column;
  if (proxyFace(el)) return neighbourText(proxyFace(el), "previousSibling");
  // What follows a custom widget is more often its value than its label.
  const side = el.matches("input,select,textarea,[aria-checked]") && textFollows(el, role) ? "nextSibling" : "previousSibling";
  const caption = side === "previousSibling" && takesTyping(el) && captionOf(el);
  return caption || neighbourText(el, side) || sectionName(el);
}

// The only field of a named section goes by that name.
function sectionName(el) {
  const section = el.parentElement?.closest("section,fieldset,[role=region],[role=group]");
  const name = section ? givenName(section) || squash(section.querySelector(":scope>legend")?.textContent ?? "") : "";
  const others = name ? [...section.querySelectorAll(`${FIELDS},[contenteditable=true]`)] : [];
  const isAnOption = (one) => one.type === "checkbox" && takesTyping(el);
  return others.every((one) => one === el || el.contains(one) || !isShown(one) || isAnOption(one)) ? name : "";
}

// What a custom dropdown shows of its choice, without the list it may hold.
function choiceTexts(el) {
  const isPopup = (one) =>
    (one.matches(LISTS) || one.querySelector(LISTS)) && getComputedStyle(one).position !== "relative" &&
    (getComputedStyle(one).position !== "static" || one.matches(":has(>[role=option]:not([aria-selected=true]))"));
  const shown = (node) => {
    if (isText(node)) return squash(node.data) || [];
    if (!isElement(node) || node.matches("select,input,style,[aria-live]") || !isRendered(node)) return [];
    if (getComputedStyle(node).visibility !== "visible" || isPopup(node)) return [];
    const followsTag = node.matches("button,[role=button]") && /\S/.test(node.previousSibling?.textContent ?? "");
    if (followsTag || isTagsCross(node)) return [];
    return childrenOf(node).flatMap(shown);
  };
  return childrenOf(el).flatMap(shown);
}

const choiceIn = (el) => choiceTexts(el).join(" ");

function nameOf(el, role) {
  let name = givenName(el) || labelText(el);
  // Some dropdowns are labelled by their own value.
  if (role === "combobox" && name && name === choiceIn(el)) name = labelText(el) || fieldName(el, role) || name;
  if (!name && el.localName === "input" && role === "button") {
    const fallback = { submit: "Submit", reset: "Reset" }[el.type] ?? "";
    name = squash(attribute(el, "alt") || el.value || attribute(el, "title") || fallback);
  } else if (!name) {
    const isField = el.localName === "input" || NAMED_BY_AUTHOR.has(role);
    name = isField ? "" : contentName(el);
    if (!name && (isField || ["checkbox", "radio", "switch"].includes(role))) {
      name = fieldName(el, role);
    }
  }
  return shorten(name.replace(/\p{Co}/gu, "").trim(), NAME_LIMIT);
}

// Words that tell what a wordless control is for: class names, sprite ids, file names.
function iconHint(el) {
  const sources = [];
  for (const part of [...[...el.querySelectorAll("i,span,svg,use,img")].slice(0, 5), el]) {
    const picture = part.localName === "a" ? "" : ["src", "href", "xlink:href"]
      .map((key) => attribute(part, key)).find(Boolean) ?? "";
    if (!picture.startsWith("data:")) sources.push(picture.split(/[/#]/).pop().split("?")[0]);
    const classes = [...part.classList].filter((one) => !UTILITY_CLASS.test(one));
    // A set of icons has one class for itself, and starts each icon's class with it.
    const set = classes.find((one) => one.length < 4 && classes.some((other) => other.startsWith(`${one}-`)));
    sources.push(...classes.filter((one) => one !== set).map((one) => (set ? one.replace(`${set}-`, "") : one)));
    sources.push(...["data-icon", "data-testid"].map((key) => attribute(part, key)));
  }
  const words = splitWords(sources.join(" ")).split(" ");
  const telling = words.filter((word) => /^[a-z]{2,}$/.test(word) && !STYLING_WORDS.has(word));
  return [...new Set(telling)].slice(0, 6).join(" ");
}
