// The columns of tables that are only boxes under a line of titles, or whose header is hidden.
/* global attribute, closest, squash, tally */
/* exported BoxTables, boxCellOf, boxTitles, joinTables, titleCells */

const LEAST_COLUMNS = 3;
const MOST_COLUMNS = 20;
const TALLEST_HEADER = 70;
const TALLEST_ROW = 200;
const ASKEW_PX = 10;
const TITLE = /^(\D{0,30})$/;
const HEADER_CLASS = /head|title/i;

// The title over each box that a walk has taken for a cell.
const boxTitles = new WeakMap();

const boxCellOf = (el) => closest(el, (one) => boxTitles.get(one));

// Null unless its children stand in one line.
function boxesIn(el) {
  if (el.childElementCount < LEAST_COLUMNS || el.childElementCount > MOST_COLUMNS) return null;
  const boxes = [];
  for (const child of el.children) {
    const { left, right, width } = child.getBoundingClientRect();
    if (width && left < (boxes.at(-1)?.right ?? -Infinity) - ASKEW_PX) return null;
    if (width) boxes.push({ el: child, left, right });
  }
  return boxes.length < LEAST_COLUMNS ? null : boxes;
}

// The title over each of a row's boxes, or null if a title has no box under it.
function titlesOver(el, columns) {
  const boxes = el.offsetHeight <= TALLEST_ROW && boxesIn(el);
  if (!boxes) return null;
  const over = (box) => columns.find((one) => Math.abs(one.left - box.left) <= ASKEW_PX && Math.abs(one.right - box.right) <= 2 * ASKEW_PX);
  const found = boxes.map(over);
  return columns.every((one) => !one.title || found.includes(one)) ? new Map(boxes.map((box, at) => [box.el, found[at]?.title ?? ""])) : null;
}

// What may be the row under it: all that holds the next few words of the page.
function* following(el) {
  const texts = document.createTreeWalker(el.getRootNode(), NodeFilter.SHOW_TEXT, (node) => /\S/.test(node.data) && !el.contains(node));
  texts.currentNode = el;
  for (let count = 0; count < 3 && texts.nextNode(); count++) {
    for (let outer = texts.currentNode.parentElement; outer && !outer.contains(el); outer = outer.parentElement) yield outer;
  }
}

function lookOf(row) {
  const text = document.createTreeWalker(row, NodeFilter.SHOW_TEXT, (node) => /\S/.test(node.data)).nextNode();
  const { fontWeight, fontSize, textTransform } = getComputedStyle(text?.parentElement ?? row);
  return `${fontWeight} ${fontSize} ${textTransform} ${Boolean(text?.parentElement.closest("button"))}`;
}

// The days of a month's calendar are things of their own, and no cells of a week's record.
const isWeek = (cells) => cells.length === 7 && cells.every((one) => /^\s*(\d\d?(?![\d.,:])|$)/.test(one.textContent));

// For one walk of the page.
class BoxTables {
  header = null;

  // Null for no row. Otherwise `titles` has that of each cell, and none in the header.
  rowOf(el, rect) {
    if (el.childElementCount < LEAST_COLUMNS || rect.height > TALLEST_ROW) return null;
    const isUnder = this.header && rect.top > this.header.top && el.textContent !== this.header.text;
    const titles = isUnder && titlesOver(el, this.header.columns);
    for (const [box, title] of titles || []) boxTitles.set(box, title);
    if (titles) return { titles, level: 0 };
    const boxes = rect.height <= TALLEST_HEADER && el.textContent.length < 400 && !el.closest("nav") && boxesIn(el);
    const columns = boxes ? boxes.map((one) => ({ ...one, title: squash(one.el.textContent) })) : [];
    if (columns.filter((one) => /\p{L}/u.test(one.title)).length < LEAST_COLUMNS || !columns.every((one) => TITLE.test(one.title))) return null;
    for (const row of following(el)) {
      const cells = titlesOver(row, columns);
      if (!cells) continue;
      const isNamedSo = HEADER_CLASS.test(attribute(el, "class")) && !HEADER_CLASS.test(attribute(row, "class"));
      if (isWeek([...cells.keys()]) || !(isNamedSo || lookOf(el) !== lookOf(row))) return null;
      this.header = { top: rect.top, text: el.textContent, columns };
      return { titles: new Map(columns.map((one) => [one.el, ""])), level: 1 };
    }
    return null;
  }
}

// A header that only screen readers get still says what each column is.
function titleCells(table, nodes) {
  const rows = nodes.flatMap((node) => (node.kind === "line" ? node.children : node)).filter((node) => node.kind === "row");
  const titles = table.tHead?.rows.length === 1 ? table.tHead.rows[0].cells : [];
  if (rows.some((row) => row.el.parentElement === table.tHead && row.leaves)) return;
  for (const row of rows.filter((one) => one.el.cells?.length === titles.length)) {
    for (const cell of row.children.filter((one) => one.kind === "cell")) cell.name = squash(titles[cell.el.cellIndex]?.textContent ?? "");
  }
}

// Each such row is first a table of its own, as it may lie in a wrapper.
function joinTables(nodes) {
  const joined = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (!last?.ofBoxes || !(node.ofBoxes || node.text?.trim() === "")) joined.push(node);
    else if (node.ofBoxes) {
      last.children.push(...node.children);
      Object.assign(last, tally([last, node]));
    }
  }
  return joined;
}
