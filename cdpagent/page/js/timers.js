// Runs in the page's own world, for the length of one action: a timer is the only sign of work
// that a click has put off, such as a debounced search, and no other world can see one.
// Only timers set by an input event's handler, or by its timers and replies, are followed.
() => {
  const CHAIN_LIMIT = 3;
  const REPLY_MS = 20;
  const { setTimeout: realSet, clearTimeout: realClear, fetch: realFetch, requestAnimationFrame: realFrame } = window;
  const { open: realOpen, addEventListener: realListen } = XMLHttpRequest.prototype;
  const requests = [];
  const listened = new WeakSet();
  const pending = new Map();
  let depth = 0;
  let repliedUntil = 0;
  let active = true;
  let fired = false;
  let wake;

  function finish(id) {
    pending.delete(id);
    wake?.();
  }

  const isCaused = () =>
    depth > 0 || performance.now() < repliedUntil || window.event instanceof UIEvent ||
    ["submit", "change", "scroll"].includes(window.event?.type);

  // An `await` resumes a few microtasks after the timer that it waited on.
  function afterMicrotasks(callback, count = 20) {
    queueMicrotask(count ? () => afterMicrotasks(callback, count - 1) : callback);
  }

  function run(level, callback) {
    depth = level;
    try {
      callback();
    } finally {
      afterMicrotasks(() => (depth = 0));
      fired = true;
    }
  }

  // `await` calls `then` on anything but a plain promise. A bare `catch` does not hear a reply.
  class Reply extends Promise {
    static [Symbol.species] = Promise;
    heard = false;

    then(onReply, onError) {
      this.heard ||= typeof onReply === "function";
      const next = super.then(onReply, onError);
      if (this.heard) return next;
      const passed = Reply.resolve(next);
      return Object.defineProperty(passed, "heard", { get: () => this.heard, set: (is) => { this.heard = is; } });
    }
  }

  const request = new Proxy(realFetch, {
    apply(target, self, args) {
      const reply = target.apply(window, args);
      if (!active) return reply;
      const timed = isCaused() ? reply.finally(() => (repliedUntil = performance.now() + REPLY_MS)) : reply;
      const watched = Reply.resolve(timed);
      requests.push({ url: args[0]?.url ?? args[0], isHeard: () => watched.heard !== false && args[1]?.mode !== "no-cors" });
      return watched;
    },
  });
  const open = new Proxy(realOpen, {
    apply(target, xhr, args) {
      const handlers = () => xhr.onload || xhr.onloadend || xhr.onreadystatechange || xhr.onprogress;
      if (active) requests.push({ url: args[1], isHeard: () => handlers() || listened.has(xhr) });
      return target.apply(xhr, args);
    },
  });
  const listen = new Proxy(realListen, {
    apply(target, xhr, args) {
      listened.add(xhr);
      return target.apply(xhr, args);
    },
  });
  const frame = new Proxy(realFrame, {
    apply(target, self, [callback]) {
      if (!active || !isCaused() || depth >= CHAIN_LIMIT || typeof callback !== "function") return target.call(window, callback);
      const [level, key] = [depth + 1, Symbol()];
      pending.set(key, 0);
      // Ours runs even if the page cancels its own.
      const id = target.call(window, (time) => run(level, () => callback(time)));
      target.call(window, () => finish(key));
      return id;
    },
  });
  const set = new Proxy(realSet, {
    apply(target, self, [callback, delay, ...rest]) {
      if (!active || !isCaused() || depth >= CHAIN_LIMIT || typeof callback !== "function") {
        return target.call(window, callback, delay, ...rest);
      }
      const level = depth + 1;
      const id = target.call(window, () => {
        try {
          run(level, () => callback.apply(window, rest));
        } finally {
          finish(id);
        }
      }, delay);
      pending.set(id, Number(delay) || 0);
      return id;
    },
  });
  const clear = new Proxy(realClear, {
    apply(target, self, [id]) {
      target.call(window, id);
      finish(id);
    },
  });

  function restore() {
    active = false;
    if (window.setTimeout === set) window.setTimeout = realSet;
    if (window.clearTimeout === clear) window.clearTimeout = realClear;
    if (window.fetch === request) window.fetch = realFetch;
    if (window.requestAnimationFrame === frame) window.requestAnimationFrame = realFrame;
    if (XMLHttpRequest.prototype.open === open) XMLHttpRequest.prototype.open = realOpen;
    if (XMLHttpRequest.prototype.addEventListener === listen) delete XMLHttpRequest.prototype.addEventListener;
    pending.clear();
    wake?.();
  }

  window.setTimeout = set;
  window.clearTimeout = clear;
  window.fetch = request;
  window.requestAnimationFrame = frame;
  XMLHttpRequest.prototype.open = open;
  if (!Object.hasOwn(XMLHttpRequest.prototype, "addEventListener")) XMLHttpRequest.prototype.addEventListener = listen;
  realSet(restore, 20000); // in case the daemon dies

  return {
    restore,
    // The addresses of the requests whose replies no script waits for, one a line.
    unheard() {
      const urls = (heard) => requests.filter((one) => Boolean(one.isHeard()) === heard)
        .map((one) => URL.parse(one.url, document.baseURI)?.href.split("#")[0]);
      return urls(false).filter((url) => !urls(true).includes(url)).join("\n");
    },
    // Waits for one of the timers no longer than `horizon` ms. False if there is none, and none
    // has fired since the last call.
    async next(horizon) {
      if (!fired && ![...pending.values()].some((delay) => delay <= horizon)) return false;
      if (!fired) await new Promise((resolve) => (wake = resolve));
      fired = false;
      return true;
    },
  };
}
