/* exported byId, make, request, call, tell, act, ask, showProblem, startPage */
"use strict";

const byId = (id) => document.getElementById(id);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Rejects with a sentence for the user.
async function request(route, body = {}, options = {}) {
  let response;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${sessionStorage.token}` },
      body: JSON.stringify(body),
      ...options,
    });
  } catch {
    throw new Error("cdpagent has stopped. Run “cdpagent settings” to open this page again.");
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? "Something went wrong in cdpagent; see its log.");
}

const call = async (...details) => (await request(...details)).json();

// Shows the text in `note`, and has a screen reader say `aloud`. `mood` is "good", "bad" or "".
function tell(note, text, mood = "", { aloud = text } = {}) {
  note.textContent = text;
  note.className = `note ${mood}`;
  if (aloud) byId("announcer").replaceChildren(make("p", {}, aloud));
}

// Does a button's work once at a time. Disabling the button would drop the keyboard's focus.
async function act(button, note, work) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    tell(note, error.message, "bad");
  } finally {
    button.ariaDisabled = null;
  }
}

// The second click of a double click would land on whatever has moved under the pointer.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// Resolves to whether the user chose `deed`. The safe answer has the focus.
function ask(question, consequence, deed) {
  const dialog = make(
    "dialog",
    { ariaLabel: question },
    make("h2", {}, question),
    make("p", {}, consequence),
    make(
      "form",
      { method: "dialog", className: "action" },
      make("button", { autofocus: true }, "Keep it"),
      make("button", { value: "yes", className: "danger" }, deed),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

function showProblem(banner, text) {
  banner.hidden = !text;
  if (banner.textContent !== (text ?? "")) banner.textContent = text;
}

// The fragment is either a one-time code or the id of a section.
const codeInAddress = () => (/^#[\w-]{32}$/.test(location.hash) ? location.hash.slice(1) : null);

// A link opened in a new tab brings no token, so it asks the other tabs. Only this origin can.
const otherTabs = new BroadcastChannel("sign-in");
const BORROWING_MS = 2000;

otherTabs.addEventListener("message", ({ data }) => {
  if (data.wanted && sessionStorage.token) otherTabs.postMessage({ token: sessionStorage.token });
});

function borrowToken() {
  return new Promise((resolve) => {
    otherTabs.addEventListener("message", ({ data }) => {
      if (data.token) resolve((sessionStorage.token ??= data.token));
    });
    otherTabs.postMessage({ wanted: true });
    setTimeout(resolve, BORROWING_MS);
  });
}

async function signIn() {
  const code = codeInAddress();
  if (!code) {
    if (!sessionStorage.token) await borrowToken();
    return;
  }
  history.replaceState(null, "", location.pathname);
  try {
    sessionStorage.token = (await call("session", { code })).token;
  } catch (error) {
    if (!sessionStorage.token) throw error;
  }
}

// `refresh` runs again whenever the user comes back, since the files can change meanwhile.
async function startPage(refresh, whenShown = () => {}) {
  const failed = (error) => showProblem(byId("problem"), error.message);
  addEventListener("hashchange", () => codeInAddress() && location.reload());
  try {
    await signIn();
    await refresh();
  } catch (error) {
    failed(error);
    return;
  }
  for (const part of document.querySelectorAll("[data-signed-in]")) part.hidden = false;
  addEventListener("focus", () => refresh().catch(failed));
  whenShown();
}
