// Runs in the page's own world, for the length of one action: a timer is the only sign of work
// that a click has put off, such as a debounced search, and no other world can see one.
// Only timers set by an input event's handler, or by such a timer, are followed.
(() => {
  const CHAIN_LIMIT = 3;
  const { setTimeout: realSet, clearTimeout: realClear } = window;
  const pending = new Map();
  let depth = 0;
  let active = true;
  let fired = false;
  let wake;

  function finish(id) {
    pending.delete(id);
    wake?.();
  }

  const set = new Proxy(realSet, {
    apply(target, self, [callback, delay, ...rest]) {
      const caused = depth > 0 || window.event instanceof UIEvent || window.event?.target?.form ||
        ["submit", "change"].includes(window.event?.type);
      if (!active || !caused || depth >= CHAIN_LIMIT || typeof callback !== "function") {
        return target.call(window, callback, delay, ...rest);
      }
      const level = depth + 1;
      const id = target.call(window, () => {
        depth = level;
        try {
          callback.apply(window, rest);
        } finally {
          depth = 0;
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
    pending.clear();
    wake?.();
  }

  window.setTimeout = set;
  window.clearTimeout = clear;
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
})();
