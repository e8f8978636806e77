/* global config, every */
/* exported link */

// The line to the daemon. Nothing tells a page that the daemon was killed, so every message is
// answered, and a page that gets no answer gives the key back and removes the bubble.
const link = {
  alive: true,
  takeEscape: false,
  onSilence() {},
  onDeath() {},
  stopWatching: null,

  send(kind, details = {}) {
    // The binding arrives a moment after each new document.
    globalThis[config.binding]?.(JSON.stringify({ kind, top: window === top, ...details }));
    if (this.stopWatching || !this.alive) return;
    // Counted in ticks, not in time: a page that was busy has not yet been able to hear the answer.
    let ticks = 0;
    this.stopWatching = every(200, () => (++ticks < 10 ? this.onSilence() : this.die()));
  },

  answered() {
    this.endWatch();
    this.alive = true;
  },

  die() {
    this.endWatch();
    this.alive = this.takeEscape = false;
    this.onDeath();
  },

  endWatch() {
    this.stopWatching?.();
    this.stopWatching = null;
  },
};
