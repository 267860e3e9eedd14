// The page of one problem: its editor, its buttons, and what is remembered of them.
import { LANGUAGES } from "./languages.js";
import { assetUrl } from "./loading.js";
import { showMarks } from "./marks.js";
import { perform, prepare } from "./session.js";
import { noteTheJob, recall, remember, wasCutOff } from "./storage.js";
import { showResult } from "./verdict.js";
import { say } from "./words.js";

const byId = (id) => document.getElementById(id);
const { problem } = document.body.dataset;
const locale = document.documentElement.lang;
const samples = [...document.querySelectorAll(".language-input")].map((block) => block.textContent);
/** What stops the job that is under way. */
let stopper = null;

const chosen = () => byId("language").value;

function keep(key, text) {
  byId("not-saved").hidden = remember(`${problem}.${key}`, text);
}

function tell(text, share) {
  byId("status").textContent = text;
  byId("progress").hidden = share === null;
  if (typeof share === "number") byId("progress").value = share;
  else byId("progress").removeAttribute("value");
}

function setBusy(isBusy) {
  for (const id of ["run", "submit"]) byId(id).ariaDisabled = String(isBusy);
  noteTheJob(isBusy);
  byId("stop").hidden = !isBusy;
  byId("result").ariaBusy = String(isBusy);
}

/** Does one job at a time, and gives its result to `show`. */
async function startJob(job, language, source, show) {
  if (stopper) return;
  const { signal } = (stopper = new AbortController());
  const tellUntilStopped = (...news) => signal.aborted || tell(...news);
  setBusy(true);
  try {
    const result = await perform({ problem, locale, ...job }, language, source, tellUntilStopped, signal);
    if (signal.aborted) return;
    endJob("");
    show(result);
  } catch (error) {
    if (!signal.aborted) endJob(say("web.failed", { cause: error.message }));
  }
}

function endJob(words) {
  stopper?.abort();
  stopper = null;
  setBusy(false);
  tell(words, null);
}

function playBack(input) {
  startJob({ kind: "page", input }, LANGUAGES.javascript, "", ({ page }) => {
    const frame = Object.assign(document.createElement("iframe"), { src: assetUrl("player.html") });
    Object.assign(frame, { sandbox: "allow-scripts allow-downloads", title: say("web.playback") });
    frame.addEventListener("load", () => frame.contentWindow.postMessage(page, "*"), { once: true });
    byId("player").replaceChildren(frame);
    byId("playback").showModal();
  });
}

function useAsOwnInput(text) {
  byId("sample").value = "own";
  byId("input").value = text;
  keep("input", text);
}

function showSample() {
  byId("input").value = samples[byId("sample").value] ?? recall(`${problem}.input`) ?? "";
}

function judge(kind, source) {
  const [language, input, box] = [LANGUAGES[chosen()], byId("input").value.replace(/\n?$/, "\n"), byId("result")];
  if (stopper) return;
  if (!language.worker) return showResult(box, { obstacle: "web.cause.java" }, { problem, language });
  box.replaceChildren();
  delete box.dataset.verdict;
  startJob({ kind, input }, language, source, (result) => {
    const actions = [];
    if (result.expected) actions.push(["web.play", () => playBack(result.input ?? input)]);
    if (result.input) actions.push(["web.use-input", () => useAsOwnInput(result.input)]);
    showResult(box, result, { problem, language }, actions);
    box.scrollIntoView({ block: "nearest" });
    if (kind !== "submit" || !result.verdict || recall(`${problem}.progress`) === "solved") return;
    keep("progress", result.verdict === "AC" ? "solved" : "tried");
    showMarks();
  });
}

function openLanguage(editor) {
  const language = LANGUAGES[chosen()];
  editor.open(chosen(), recall(`${problem}.code.${chosen()}`) ?? language.starter);
  remember("language", chosen());
  endJob("");
  byId("result").replaceChildren();
  delete byId("result").dataset.verdict;
  if (!language.worker) return judge("submit");
  const tellIfChosen = (...news) => LANGUAGES[chosen()] === language && tell(...news);
  prepare(language, tellIfChosen).then(
    () => stopper || tellIfChosen(say("web.loaded", { name: language.name }), null),
    (error) => stopper || tellIfChosen(say("web.failed", { cause: error.message }), null),
  );
}

function download(source) {
  const href = URL.createObjectURL(new Blob([source], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: LANGUAGES[chosen()].file }).click();
}

function startHints() {
  const hints = [...document.querySelectorAll("#hints details")];
  hints.slice(0, Number(recall(`${problem}.hints`))).forEach((hint) => (hint.open = true));
  const count = () => [...hints, {}].findIndex((hint) => !hint.open);
  for (const hint of hints) hint.addEventListener("toggle", () => remember(`${problem}.hints`, count()));
}

function startInput() {
  const options = samples.map((_, place) => new Option(say("web.sample", { number: place + 1 }), place));
  byId("sample").append(...options, new Option(say("web.own-input"), "own"));
  if (recall(`${problem}.input`)) byId("sample").value = "own";
  byId("sample").onchange = showSample;
  byId("input").oninput = () => useAsOwnInput(byId("input").value);
  showSample();
}

const hasCrashed = wasCutOff();
showMarks();
startHints();
startInput();
const { startEditor } = await import("./editor.js");
const editor = startEditor(byId("editor"), say("web.solution"), (code) => keep(`code.${chosen()}`, code));
byId("language").append(...Object.entries(LANGUAGES).map(([id, { name }]) => new Option(name, id)));
if (Object.hasOwn(LANGUAGES, recall("language"))) byId("language").value = recall("language");
byId("language").onchange = () => openLanguage(editor);
byId("run").onclick = () => judge("run", editor.text());
byId("submit").onclick = () => judge("submit", editor.text());
byId("download").onclick = () => download(editor.text());
byId("stop").onclick = () => {
  endJob(say("web.stopped"));
  byId("run").focus();
};
byId("playback").onclose = () => byId("player").replaceChildren();
addEventListener("message", ({ data, source }) => {
  if (data === "close" && source === byId("player").firstChild?.contentWindow) byId("playback").close();
});
addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) judge(shiftKey ? "submit" : "run", editor.text());
});
// Another tab on the same problem would otherwise overwrite this one's code with an older text.
addEventListener("storage", ({ key, newValue }) => {
  if (key === `landbridge.${problem}.code.${chosen()}` && newValue !== null) editor.open(chosen(), newValue);
});
addEventListener("pagehide", () => endJob(""));
openLanguage(editor);
if (hasCrashed)
  showResult(byId("result"), { obstacle: "web.cause.runtime" }, { problem, language: LANGUAGES[chosen()] });
byId("work").hidden = false;
