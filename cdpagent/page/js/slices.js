// Long work is done in slices, so that the user's tab goes on answering meanwhile.
// A generator yields whenever `isDue`, and `sliced` runs it.
/* exported isDue, sliced, storeParts, takePart, toJson */

const SLICE_MS = 40;
const PART_LENGTH = 500000;

let sliceEnd = Infinity;
let checks = 0;
const storedParts = new Map();

const isDue = () => ++checks % 32 === 0 && performance.now() > sliceEnd;

// A timer would be slowed down in a background tab.
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

async function sliced(work) {
  for (;;) {
    sliceEnd = performance.now() + SLICE_MS;
    const { done, value } = work.next();
    if (done) return value;
    await nextTask();
  }
}

const wellFormed = (_, one) => (typeof one === "string" ? one.toWellFormed() : one);

function toJson(value) {
  const json = JSON.stringify(value);
  return /\\ud[89a-f]/.test(json) ? JSON.stringify(value, wellFormed) : json;
}

function* writeNodes(nodes, out) {
  const write = (text) => (out.at(-1).length > PART_LENGTH ? out.push(text) : (out[out.length - 1] += text));
  for (const [index, { children, ...own }] of nodes.entries()) {
    if (isDue()) yield;
    const json = `${index ? "," : ""}${toJson(own)}`;
    write(children ? `${json.slice(0, -1)},"children":[` : json);
    if (children) yield* writeNodes(children, out);
    if (children) write("]}");
  }
}

// A large tree is fetched as JSON in parts. Returns the key to give `takePart`.
function* storeParts(nodes) {
  const [key, out] = [performance.now(), ["["]];
  yield* writeNodes(nodes, out);
  storedParts.set(key, [...out, "]"]);
  setTimeout(() => storedParts.delete(key), 30000);
  return key;
}

const takePart = (key) => storedParts.get(key)?.shift() ?? null;
