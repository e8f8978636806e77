/* exported choosePlace, fit, isDarkAt, openModal, WIDTH */

const WIDTH = 360;
const MARGIN = 16;
const ROOM_BELOW = 300;

// A place is a corner to hang from: the bubble grows downwards from it, or upwards if `up`.
function choosePlace(pointer) {
  if (!pointer) return { x: innerWidth, y: innerHeight, up: true };
  const up = pointer.y + ROOM_BELOW > innerHeight && pointer.y > innerHeight / 2;
  const fitsRight = pointer.x + WIDTH + 3 * MARGIN < innerWidth;
  return { x: fitsRight ? pointer.x + 20 : pointer.x - WIDTH - 20, y: pointer.y + (up ? -20 : 20), up };
}

function fit(place, wantedHeight) {
  const room = { width: visualViewport.width * visualViewport.scale, height: visualViewport.height * visualViewport.scale };
  const width = Math.min(WIDTH, room.width - 2 * MARGIN);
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
