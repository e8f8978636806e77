// Runs in the page's own world, for the length of one action: a timer is the only sign of work
// that a click has put off, such as a debounced search, and no other world can see one.
// Only timers set by an input event's handler, or by its timers and replies, are followed.
() => {
  const CHAIN_LIMIT = 3;
  const REPLY_MS = 20;
  const { setTimeout: realSet, clearTimeout: realClear, fetch: realFetch } = window;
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

  const request = new Proxy(realFetch, {
    apply(target, self, args) {
      const reply = target.apply(window, args);
      if (!active || !isCaused()) return reply;
      return reply.finally(() => (repliedUntil = performance.now() + REPLY_MS));
    },
  });
  const set = new Proxy(realSet, {
    apply(target, self, [callback, delay, ...rest]) {
      if (!active || !isCaused() || depth >= CHAIN_LIMIT || typeof callback !== "function") {
        return target.call(window, callback, delay, ...rest);
      }
      const level = depth + 1;
      const id = target.call(window, () => {
        depth = level;
        try {
          callback.apply(window, rest);
        } finally {
          afterMicrotasks(() => (depth = 0));
          fired = true;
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
    pending.clear();
    wake?.();
  }

  window.setTimeout = set;
  window.clearTimeout = clear;
  window.fetch = request;
  realSet(restore, 20000); // in case the daemon dies

  return {
    restore,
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
