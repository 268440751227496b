// A guided roll: one card that moves from the sheet through the real form to the result. It blocks nothing.

import { ask, notice } from "./requests.js";

const dialog = document.getElementById("dialog");
const card = Object.assign(document.createElement("div"), { className: "guide-card" });
card.setAttribute("role", "group");
card.setAttribute("aria-label", "Guide");
// `following` ends all that the guide listens to, and `sent` is the id of the roll once it has been made.
let texts, following, sent, showing;

function button(label, onclick, className = "small") {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label, className, onclick });
}

function skip() {
  const made = button("Skip", stop);
  made.setAttribute("aria-label", "Skip the guide");
  return made;
}

function say(step, text, ...buttons) {
  const words = Object.assign(document.createElement("p"), { textContent: text, tabIndex: -1 });
  const row = Object.assign(document.createElement("div"), { className: "row" });
  row.append(...buttons);
  card.replaceChildren(words, row);
  for (const each of document.querySelectorAll(".guided")) each.classList.remove("guided");
  document.documentElement.dataset.guiding = showing = step;
  return words;
}

function stop() {
  following?.abort();
  say("", "");
  card.remove();
}

// On the table's screen the card stands outside the regions that the server redraws.
function onTheScreen(step, text, ending = skip()) {
  if (showing === step) return;
  const words = say(step, text, ending);
  document.querySelector("header.top").append(card);
  if (step === "question") document.getElementById("announcer").append(text);
  else words.focus({ preventScroll: true });
}

function formSteps(form) {
  const action = form.dataset.form.split("/").at(-1);
  const fields = [...form.querySelectorAll(":scope > [data-field]")];
  return [
    { text: texts[action], place: form.querySelector("header") },
    ...fields.map((place) => ({ text: texts[`${action}.${place.dataset.field}`], place })),
    { text: texts.odds, place: form.querySelector("[data-preview-result]") },
    { text: texts.button, place: form.querySelector("footer > .primary") },
  ].filter(({ text }) => text);
}

function inTheForm(form, at = 0) {
  const steps = formSteps(form);
  const { text, place } = steps[at];
  const next = at + 1 < steps.length ? [button("Next", () => inTheForm(form, at + 1), "small primary")] : [];
  const words = say("form", `${at + 1} of ${steps.length}. ${text}`, ...next, skip());
  place.classList.add("guided");
  if (place.closest("footer")) place.closest("footer").prepend(card);
  else place.after(card);
  words.focus({ preventScroll: true });
  if (at && !place.closest("footer")) place.scrollIntoView({ block: "start" });
}

function follow() {
  const form = dialog.open && dialog.querySelector("form[data-preview]");
  if (form) return form.contains(card) || inTheForm(form);
  if (dialog.open) return;
  const ofTheRoll = (selector) => sent && document.querySelector(selector.replace("ID", CSS.escape(sent)));
  if (ofTheRoll('[data-entry="ID"]')) {
    const more = "Underlined words explain themselves.";
    onTheScreen("result", `${texts.result} ${more}`, button("Done", stop, "small primary"));
    following.abort();
  } else if (ofTheRoll('.question[data-key^="ID"] .answers')) onTheScreen("question", texts.question);
  else if (!sent) onTheScreen("sheet", texts.sheet);
}

export async function start(root) {
  const reply = await ask(`${root}/first-roll`);
  if (!reply.ok) return notice(reply.message);
  stop();
  [texts, following, sent] = [reply.steps, new AbortController()];
  const { signal } = following;
  const observer = new MutationObserver(follow);
  signal.addEventListener("abort", () => observer.disconnect());
  observer.observe(document.body, { subtree: true, childList: true });
  dialog.addEventListener("sent", ({ target, detail }) => target.dataset.preview && (sent = detail.id), { signal });
  dialog.addEventListener("opened", follow, { signal });
  document.querySelector("[data-show=sheet]").click();
  follow();
}
