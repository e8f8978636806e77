/* exported after, every */

// Where a page's scripts are disabled, setTimeout never fires for us either; a timeout signal does.
// Each of these returns the function that stops it.

function after(milliseconds, action) {
  const signal = AbortSignal.timeout(milliseconds);
  signal.addEventListener("abort", action);
  return () => signal.removeEventListener("abort", action);
}

function every(milliseconds, action) {
  let stop = after(milliseconds, function tick() {
    stop = after(milliseconds, tick);
    action();
  });
  return () => stop();
}
