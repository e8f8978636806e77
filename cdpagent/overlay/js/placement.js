/* global deepFocus, sharedArea, textOnScreen */
/* exported choosePlace, clearerPlace, covers, fit, isDarkAt, mustSee, openModal, WIDTH */

const WIDTH = 360;
const MARGIN = 16;
const ROOM_BELOW = 300;
const TOLERATED = 4000; // square pixels of ordinary text, about two lines

// A place is a corner to hang from: the bubble grows downwards from it, or upwards if `up`.
function choosePlace(pointer) {
  if (!pointer) return { x: innerWidth, y: innerHeight, up: true };
  const up = pointer.y + ROOM_BELOW > innerHeight && pointer.y > innerHeight / 2;
  const fitsRight = pointer.x + WIDTH + 3 * MARGIN < innerWidth;
  return { x: fitsRight ? pointer.x + 20 : pointer.x - WIDTH - 20, y: pointer.y + (up ? -20 : 20), up };
}

const edges = ({ left, top, width, height }) => ({ left, top, right: left + width, bottom: top + height });

// The field being typed in, the text that is quoted, and the controls that a question is about.
// Nothing is typed while such a question is open.
function mustSee(isQuestion) {
  const focus = deepFocus();
  const isField = focus?.isContentEditable || focus?.matches("input,textarea,select,iframe");
  const quoted = [...(CSS.highlights.get("cdpagent-found") ?? [])].flatMap((range) => [...range.getClientRects()]);
  const marked = [...document.querySelectorAll("cdpagent-overlay[data-clear]")].flatMap((layer) => {
    const numbers = layer.dataset.clear.match(/-?\d+/g)?.slice(0, 200).map(Number) ?? [];
    return numbers.flatMap((left, at) => (at % 4 ? [] : { left, top: numbers[at + 1], right: numbers[at + 2], bottom: numbers[at + 3] }));
  });
  return [...[...(isField && !(isQuestion && marked.length) ? [focus.getBoundingClientRect()] : []), ...quoted].map(edges), ...marked];
}

const covers = (box, important) => important.some((one) => sharedArea(one, edges(box)));

// The place that hides least, which is the present one unless another is much better.
// For a question, any text may be what it is about, and amounts most of all.
function clearerPlace(present, height, important, isQuestion) {
  const controls = [...document.querySelectorAll("input,textarea,select,button")].slice(0, 500);
  const weighted = [
    ...important.map((box) => [box, 500]),
    ...textOnScreen().map((box) => [box, isQuestion ? (/\p{Sc}|\d[.,]\d\d/u.test(box.text) ? 60 : 6) : 1]),
    ...controls.map((el) => [el.getBoundingClientRect(), 1]),
  ];
  const cost = (place) => {
    const box = edges(fit(place, height));
    return weighted.reduce((sum, [one, weight]) => sum + weight * sharedArea(one, box), 0);
  };
  const places = [1, 0, 0.5, 0.75, 0.25].flatMap((down) =>
    [1, 0, 0.5].map((across) => ({ x: across === 1 ? innerWidth : across * (innerWidth - WIDTH), y: down * innerHeight, up: down >= 0.5 })));
  const [best, least] = places.map((place) => [place, cost(place)]).reduce((a, b) => (b[1] < a[1] ? b : a));
  return 1.5 * least + TOLERATED < cost(present) ? best : present;
}

function fit(place, wantedHeight, widest = Infinity) {
  const room = { width: visualViewport.width * visualViewport.scale, height: visualViewport.height * visualViewport.scale };
  const width = Math.min(WIDTH, widest, room.width - 2 * MARGIN);
  const height = Math.min(wantedHeight, room.height - 2 * MARGIN);
  const within = (value, last) => Math.round(Math.max(MARGIN, Math.min(value, last - MARGIN)));
  const left = within(place.x, room.width - width);
  return { left, top: within(place.up ? place.y - height : place.y, room.height - height), width, height };
}

// By the page's own colours, since many pages ignore the system's theme.
function isDarkAt(x, y) {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (const element of [...document.elementsFromPoint(x, y), document.body, document.documentElement]) {
    if (!element) continue;
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = getComputedStyle(element).backgroundColor;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
    if (alpha > 200) return 0.3 * red + 0.59 * green + 0.11 * blue < 110;
  }
  const schemes = getComputedStyle(document.documentElement).colorScheme;
  return schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
}

// The modal dialog on top. All that is outside it is inert, so a click at any point hits it.
function openModal(root = document) {
  const hit = root.elementFromPoint(1, 1);
  if (hit?.getRootNode() !== root) return null;
  return (hit.shadowRoot && openModal(hit.shadowRoot)) ?? hit.closest("dialog:modal");
}
