// The builder survives a reload, follows the browser's Back, and makes long lists searchable.

import { ask, notice, pause } from "./requests.js";

const form = document.getElementById("builder");
const stage = form.querySelector("[data-result]");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const step = () => form.elements._at.value;
const save = () => sessionStorage.setItem(form.action, new URLSearchParams(new FormData(form)));

let shown = step();
let pressed = null;
let unfolded = [];

/** An empty level shows the one that it has from above. */
function inherit(list, level) {
  for (const branch of list.children) {
    const input = branch.querySelector("input");
    const own = Number(input.value) || 0;
    input.placeholder = level;
    branch.classList.toggle("taken", own > 0);
    for (const under of all(":scope > ul, :scope > details > ul", branch)) inherit(under, Math.max(level, own));
  }
}

const showLevels = () => all(".branches:not(.branches *)").forEach((list) => inherit(list, 0));

function sift(box) {
  const wanted = box.value.trim().toLowerCase();
  const question = box.closest(".question");
  const matches = (label) => label.textContent.toLowerCase().includes(wanted);
  for (const choice of all(".choices > label", question)) choice.hidden = !matches(choice);
  for (const branch of all(".branches > li", question)) branch.hidden = !all("label", branch).some(matches);
  for (const fold of all(".branches details", question)) fold.open = Boolean(wanted || fold.querySelector(".taken"));
}

function arrived() {
  showLevels();
  save();
  if (step() !== shown) {
    shown = step();
    if (history.state !== shown) history.pushState(shown, "");
    scrollTo(0, 0);
    form.querySelector("h1").focus({ preventScroll: true });
  } else if (pressed) {
    for (const fold of all("details[id]")) fold.open = unfolded.includes(fold.id);
    const again = all("button[name=_go]").find((button) => button.value === pressed.value && button.id === pressed.id);
    (again?.closest(".own")?.querySelector("input") ?? again)?.focus();
  }
}

form.addEventListener("submit", ({ submitter }) => {
  pressed = submitter;
  unfolded = all("details[id][open]").map((fold) => fold.id);
});

form.addEventListener("leaving", () => sessionStorage.removeItem(form.action));

// A tap on an option that was ticked already changes nothing, but "Roll the rest" must still keep it.
form.addEventListener("click", ({ target }) => {
  if (!target.matches("[type=radio], [type=checkbox]")) return;
  form.elements._at.after(Object.assign(document.createElement("input"), { type: "hidden", name: "_touched", value: target.name }));
  save();
});

form.addEventListener("click", (event) => {
  if (event.target.matches(".afresh") && !confirm("Throw this character away and start again?")) event.preventDefault();
});

/** A stepper starts from the level that is inherited. */
function startStepping({ target, key }) {
  if (!(key ? /^Arrow(Up|Down)$/.test(key) : target.matches("[data-step]"))) return;
  const input = target.closest(".branch")?.querySelector("input");
  if (input) input.value ||= input.placeholder;
}

form.addEventListener("click", startStepping);
form.addEventListener("keydown", startStepping);

form.addEventListener("input", ({ target, isTrusted: typed }) => {
  if (!typed && target.matches(".branch input") && Number(target.value) <= Number(target.placeholder)) target.value = "";
  if (target.matches("[data-sieve]")) sift(target);
  showLevels();
  save();
});

// Left alone, Enter would press the form's first button, which goes back.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  if (event.target.matches("[data-sieve]")) return;
  (event.target.closest(".own")?.querySelector("button") ?? form.querySelector(".step-footer .primary")).click();
});

addEventListener("popstate", ({ state }) => {
  if (state) Object.assign(form.querySelector("[data-redraw]"), { name: "_to", value: state }).click();
});

const saved = sessionStorage.getItem(form.action);
if (saved) {
  // Until the draft is back, typing would overwrite it.
  form.inert = true;
  const restore = () => ask(form.action, { method: "POST", body: new URLSearchParams(saved) });
  let reply;
  while ((reply = await restore()).away) {
    notice(`${reply.message} Your character is safe; trying again…`);
    await pause(2000);
  }
  if (reply.ok) stage.innerHTML = reply.html;
  form.inert = false;
}
shown = step();
history.replaceState(shown, "");
showLevels();
new MutationObserver(arrived).observe(stage, { childList: true });
