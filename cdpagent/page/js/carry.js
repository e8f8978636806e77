// Where a drag starts and ends: handles, rows, columns and the track of a slider.
/* global attribute, closest, elementFor, hasTwin, idFor, isNamedText, isShown, recordsByElement,
   recordsById, splitWords, squash, targetFor */
/* exported cameBack, dropSpot, handleOf, idOf, isArranged, travelOf */

const HANDLE = /\b(handle|grip|grab|drag|reorder)\b/;

let arrangement = null;
let beforeDrop = null;

function rowOf(el) {
  const marked = el.closest("li,tr,[role=listitem],[role=row],[role=option],[draggable=true]");
  const card = closest(el, (one) => /\S/.test(one.textContent) && hasTwin(one) && !getComputedStyle(one).display.startsWith("inline"));
  return marked ?? card ?? el;
}

function isHandle(el) {
  const words = splitWords(["class", "aria-label", "title"].map((key) => attribute(el, key)).join(" "));
  return isShown(el) && (HANDLE.test(words) || /^(grab|move|ns-resize)$/.test(getComputedStyle(el).cursor) ||
    (!el.firstElementChild && /^\s*[⠿⋮☰≡⣿↕:]+\s*$/.test(el.textContent)));
}

// The id of the part by which the element's row is picked up.
function handleOf(id) {
  const el = targetFor(id);
  const row = rowOf(el);
  const parts = [...row.querySelectorAll("*")].slice(0, 200).filter((one) => squash(one.textContent) !== squash(row.textContent));
  const handle = isHandle(el) && !el.firstElementChild ? null : parts.find((one) => isHandle(one) && !isHandle(one.parentElement)) ?? (isHandle(row) && getComputedStyle(row).cursor !== "auto" ? null : parts.find(isHandle));
  return handle && handle !== el ? idOf(handle) : id;
}

const idOf = (el) => recordsById.has(recordsByElement.get(el)?.id) ? recordsByElement.get(el).id : idFor(el, null, "", "");

// A column goes by its heading, and takes a card in the list under that.
function areaUnder(el) {
  const heading = el.closest("h1,h2,h3,h4,h5,h6,[role=heading]") ?? (isNamedText(el) && rowOf(el).localName !== "li" ? el : null);
  const area = heading && (heading.nextElementSibling ?? heading.parentElement.nextElementSibling);
  const isList = area?.matches("ul,ol,[role=list],[role=listbox]") || (area && heading.matches("h1,h2,h3,h4,h5,h6,[role=heading]"));
  return isList && isShown(area) ? area : el;
}

// Within one list, a row goes to the place of the row that is now where it should end up: lists
// swap rows as the pointer passes. Into another list, it goes to the upper or lower part of a row.
function dropSpot(id, sourceId, place) {
  const el = targetFor(id);
  arrangement = beforeDrop = null;
  if (place === "onto") {
    const [area, source] = [areaUnder(el), sourceId === null ? null : elementFor(sourceId)];
    beforeDrop = source && { source, area, state: dropState(source, area) };
    return { id: idOf(area), shift: 0 };
  }
  const [row, moved] = [rowOf(el), sourceId === null ? null : rowOf(elementFor(sourceId))];
  arrangement = moved && { list: row.parentElement, place, texts: [moved, row].map((one) => squash(one.textContent)) };
  const rows = [...row.parentElement.children].filter(isShown);
  const [from, at] = [rows.indexOf(moved), rows.indexOf(row)];
  if (from < 0) return { id: idOf(row), shift: row.getBoundingClientRect().height * (place === "above" ? -0.3 : 0.3) };
  const slot = at + (place === "above" ? -(from < at) : +(from > at));
  return slot === from ? null : { id: idOf(rows[slot]), shift: 0 };
}

function dropState(source, area) {
  const [from, to] = [source, area].map((el) => el.getBoundingClientRect());
  return [Math.round(from.left - to.left), Math.round(from.top - to.top), area.className, attribute(area, "style"), area.querySelectorAll("*").length,
    document.body.textContent].join();
}

// A refused card goes back, and all that moved during the drag is as it was.
function cameBack() {
  const { source, area, state } = beforeDrop ?? {};
  return Boolean(source?.isConnected) && !area.matches("canvas,:has(canvas)") && dropState(source, area) === state;
}

// Whether the row now stands where it was to go. True if that cannot be told.
function isArranged() {
  if (!arrangement?.list.isConnected) return true;
  const texts = [...arrangement.list.children].filter(isShown).map((one) => squash(one.textContent));
  const bare = (text) => text?.replace(/^\d+\W*/, ""); // rows may be numbered afresh
  const [moved, beside] = arrangement.texts.map(bare);
  return texts.some((text, at) => bare(text) === beside && bare(texts[at + (arrangement.place === "above" ? -1 : 1)]) === moved);
}

// How far a slider's thumb travels from its lowest value to its highest.
function travelOf(id) {
  const el = elementFor(id);
  const upright = attribute(el, "aria-orientation") === "vertical";
  const length = (one) => one.getBoundingClientRect()[upright ? "height" : "width"];
  const track = length(el) > 100 ? el : closest(el, (one) => length(one) > length(el) * 3);
  const way = upright || getComputedStyle(el).direction === "rtl" ? -1 : 1;
  return upright ? [0, way * length(track ?? el)] : [way * length(track ?? el), 0];
}
