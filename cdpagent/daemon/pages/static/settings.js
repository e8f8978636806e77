/* global loadPermissions, loadRoutines, byId, request, call, tell, act, showProblem, startPage, settings, Field, SettingList, loadSettings,
   allSaved, keyName, offer, inPageWords, tellVerdict, testProvider, setUpPrivate, loadPrivate */
"use strict";

const SPEECH_LEVEL = 0.4;
const WATCHING_MS = 3000;

const noteOf = (control) => control.closest(".action").querySelector(".note");

function onPress(button, work) {
  button.addEventListener("click", () => act(button, noteOf(button), () => work(noteOf(button))));
}

async function findBrowser(note, options) {
  const { problem } = await call("browser");
  tell(note, inPageWords(problem ?? "The browser is found."), problem ? "bad" : "good", options);
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// The meter moves too fast to be read aloud, so a sentence says when there is sound.
async function showLevels(note, signal) {
  let heard = false;
  try {
    await allSaved();
    for await (const { level, error } of linesOf(await request("microphone", {}, { signal }))) {
      if (error) throw new Error(error);
      byId("level").value = level;
      if (level >= SPEECH_LEVEL && !heard) tell(note, "The microphone hears you.", "good");
      heard ||= level >= SPEECH_LEVEL;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  if (!heard) tell(note, "Nothing was heard. Unmute the microphone, or choose another below.", "bad");
}

function setUpMeter(button) {
  const resting = button.textContent;
  let listening = null;
  document.addEventListener("visibilitychange", () => listening?.abort());
  button.addEventListener("click", async () => {
    if (listening) return listening.abort();
    listening = new AbortController();
    button.textContent = "Stop the test";
    tell(noteOf(button), "Say something. Nothing is recorded or sent.");
    await showLevels(noteOf(button), listening.signal).catch((error) =>
      tell(noteOf(button), error.message, "bad"),
    );
    listening = null;
    button.textContent = resting;
    byId("level").value = 0;
  });
}

function setUpPractice(form) {
  const [input, button] = form.elements;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(button, noteOf(button), async () => {
      tell(noteOf(button), "Opening the practice page…");
      await allSaved();
      const { ok, say } = await call("practise", { text: input.value });
      tell(noteOf(button), `${ok ? "It worked." : "Not done."} ${inPageWords(say)}`, ok ? "good" : "bad");
    });
  });
}

async function preview(note) {
  tell(note, "Getting the voice ready…", "", { aloud: "" }); // it would talk over the voice
  await allSaved();
  const { problems } = await call("preview");
  tellVerdict(note, problems.join(" ") || "That was the voice.", !problems.length);
}

async function listDevices() {
  const found = await call("devices").catch(() => ({})); // the tests above say what is wrong
  for (const kind of ["microphone", "speaker"]) {
    offer(byId(kind), [["", "The system’s default"], ...(found[kind] ?? []).map((one) => [one, one])]);
  }
}

function showStanding() {
  const { daemon, running, file, values, keyCodes } = settings;
  byId("file").textContent = file;
  byId("standing").textContent = running
    ? "Changes are saved as you make them, and take effect at once."
    : "Changes are saved as you make them. cdpagent is not running: start it with “cdpagent run”.";
  const how = `${values.talk_mode === "toggle" ? "press" : "hold"} ${keyName(values.talk_key)}`;
  byId("how-to-talk").textContent = daemon ? `There you can also ${how} and speak.` : "";
  if (byId("talk_key").length < keyCodes.length) {
    const keys = keyCodes.map((code) => [code, keyName(code)]);
    offer(byId("talk_key"), keys);
    offer(byId("global_key"), [["none", "None"], ...keys]);
  }
}

// The daemon and the browser come and go while the page is open.
async function watch() {
  const browserNote = noteOf(byId("find-browser"));
  if (!document.hidden) {
    try {
      await loadSettings();
      await loadPermissions();
      await loadRoutines();
      await findBrowser(browserNote, { aloud: "" });
    } catch (error) {
      showProblem(byId("problem"), error.message);
      byId("standing").textContent = "";
      tell(browserNote, "");
    }
  }
  setTimeout(watch, WATCHING_MS);
}

for (const box of document.querySelectorAll("[data-setting]")) {
  new (box.matches(".list") ? SettingList : Field)(box);
}
for (const kind of ["microphone", "speaker"]) offer(byId(kind), [["", "The system’s default"]]);
setUpPrivate();
setUpMeter(byId("listen"));
setUpPractice(byId("practise"));
onPress(byId("find-browser"), findBrowser);
onPress(byId("preview"), preview);
byId("test-server").addEventListener("click", ({ target }) =>
  testProvider(target, noteOf(target), () => target.dataset.provider),
);
addEventListener("settings", showStanding);

startPage(
  async () => {
    await loadSettings();
    loadPrivate();
    loadPermissions();
    loadRoutines();
    findBrowser(noteOf(byId("find-browser")), { aloud: "" }).catch(() => {});
  },
  () => {
    listDevices();
    setTimeout(watch, WATCHING_MS);
  },
);
