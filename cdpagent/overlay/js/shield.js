/* global config, fit, isDarkAt, openModal */
/* exported Shield, XHTML */

const XHTML = "http://www.w3.org/1999/xhtml";

// Important rules from inside a shadow root outrank even the page's important inline styles.
const SHELL_CSS = `
  :host { all: initial !important; display: contents !important; }
  :host::before, :host::after { content: none !important; }
  .shell { all: initial; position: fixed; }
  iframe { user-select: none; }
  .shell:not(:popover-open) { display: none; }
  .glass, iframe, .plain { position: absolute; inset: 0; width: 100%; height: 100%; border: 0; }
  .glass {
    border-radius: 18px;
    background: light-dark(rgb(255 255 255 / 0.78), rgb(30 32 40 / 0.8));
    backdrop-filter: blur(20px) saturate(1.7);
    box-shadow: 0 0 0 1px light-dark(rgb(20 24 40 / 0.1), rgb(255 255 255 / 0.16)),
      0 2px 6px rgb(10 14 30 / 0.08), 0 14px 40px light-dark(rgb(10 14 30 / 0.18), rgb(0 0 0 / 0.5));
  }
  @media (prefers-reduced-transparency), (forced-colors: active) { .glass { background: Canvas; } }
`;

// These run no site's scripts, so need no frame; and a frame in an error page kills the tab.
function isBrowsersOwnPage() {
  return !/^(https?|file|about|data|blob|.*-extension):$/.test(location.protocol);
}

function styleSheet(view, css) {
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

// The bubble's place in the page. Its content lives in a frame inside a closed shadow root: the
// page cannot get hold of that frame, and key events, find() and execCommand() do not cross into it.
class Shield {
  // `fill(root)` is called with an empty element to draw in, again whenever the frame has reloaded.
  constructor(fill) {
    this.fill = fill;
    this.root = null;
    this.widest = Infinity;
    this.clearSince = Infinity;
    // Made in a document with no custom elements. A page that had defined this name could
    // otherwise get the shadow root from ElementInternals.
    this.host = document.implementation.createHTMLDocument().createElement("cdpagent-overlay");
    this.shadow = this.host.attachShadow({ mode: "closed" });
    document.adoptNode(this.host);
    this.shell = this.add(this.shadow, "div", "shell");
    this.shell.popover = "manual";
    this.add(this.shell, "div", "glass");
    this.plain = this.add(this.shell, "div", "plain");
    this.frame = isBrowsersOwnPage() ? null : this.add(this.shell, "iframe", "");
    if (this.frame) this.frame.title = "cdpagent";
    this.watcher = new IntersectionObserver(
      (entries) => {
        const { isVisible, time } = entries.at(-1);
        this.clearSince = isVisible ? Math.min(this.clearSince, time) : Infinity;
      },
      { trackVisibility: true, delay: 100 },
    );
    this.watcher.observe(this.frame ?? this.plain);
  }

  add(parent, tag, className) {
    return parent.appendChild(Object.assign(document.createElementNS(XHTML, tag), { className }));
  }

  // Whether the browser has seen the bubble unobscured for this long.
  wasClearFor(milliseconds) {
    return performance.now() - this.clearSince >= milliseconds;
  }

  hasFocus() {
    return this.shadow.activeElement !== null;
  }

  // Puts the bubble in the page, or back if the page has removed it or opened a dialog over it.
  mount() {
    const parent = openModal() ?? document.documentElement;
    if (!parent) return false;
    if (this.host.parentNode !== parent) {
      const movable = parent.moveBefore && this.host.isConnected && this.host.ownerDocument === document;
      if (movable) parent.moveBefore(this.host, null);
      else parent.append(this.host);
      this.raise();
    }
    if (!this.shadow.adoptedStyleSheets.length) this.shadow.adoptedStyleSheets = [styleSheet(window, SHELL_CSS)];
    if (!this.shell.matches(":popover-open")) this.shell.showPopover();
    const inner = this.frame?.contentDocument;
    if (!inner) this.fillPlain();
    else if (this.root?.ownerDocument !== inner) this.fillFrame(inner);
    return true;
  }

  // The top layer is stacked in the order of showing.
  raise() {
    if (!this.shell.isConnected) return;
    this.shell.togglePopover(false);
    this.shell.showPopover();
  }

  fillFrame(inner) {
    inner.adoptedStyleSheets = [styleSheet(inner.defaultView, config.css)];
    inner.documentElement.lang = "en";
    this.root = inner.body;
    this.fill(this.root);
  }

  // A sandboxed page's frames are closed to us too. There the bubble is only a display: being
  // inert keeps it from find() and from the keyboard.
  fillPlain() {
    if (this.root === this.plain) return;
    this.shadow.adoptedStyleSheets = [styleSheet(window, SHELL_CSS), styleSheet(window, config.css)];
    this.root = this.plain;
    this.shell.inert = this.frame !== null;
    // The offline page starts its game on the space bar.
    for (const type of ["keydown", "keyup"]) this.root.addEventListener(type, (event) => event.stopPropagation());
    this.fill(this.root);
  }

  // `measure` gives the content's height once the width is known.
  layOut(place, measure) {
    const style = this.shell.style;
    // "Zoom in" scales the document, and would scale these lengths with it.
    style.zoom = 1 / (this.host.parentElement?.currentCSSZoom ?? 1);
    style.width = `${fit(place, 0, this.widest).width}px`;
    const box = fit(place, measure(), this.widest);
    for (const side of ["left", "top", "height"]) style[side] = `${box[side]}px`;
    return box;
  }

  matchColours(box) {
    const scheme = isDarkAt(box.left + box.width / 2, box.top + box.height / 2) ? "dark" : "light";
    // A frame is see-through only while its scheme is the same as its document's.
    this.shell.style.colorScheme = scheme;
    this.frame?.contentDocument?.documentElement.style.setProperty("color-scheme", scheme);
  }

  remove() {
    this.watcher.disconnect();
    this.host.remove();
  }
}
