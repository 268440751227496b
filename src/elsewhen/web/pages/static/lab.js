// The lab asks again as one types, and keeps its question in the address.

import { ask } from "./requests.js";

const PAUSE = 150;
// Giving up on an answer ends the process that works on it, so a young question is left to finish.
const PATIENCE = 2000;

const form = document.querySelector("[data-lab]");
const answer = document.getElementById("answer");
const glimpse = document.getElementById("glimpse");
const progress = document.getElementById("progress");
const expressions = [...form.querySelectorAll(".expression input")];
const noted = [...form.querySelectorAll("input[aria-describedby$=-note]")];

let timer;
let asking = null;
let answered = null;

function question() {
  const query = new URLSearchParams(new FormData(form));
  if (expressions.length) {
    const last = Math.max(0, expressions.findLastIndex((input) => input.value.trim()));
    query.delete("e");
    expressions.forEach((input, at) => {
      if (at <= last) query.append("e", input.value);
      if (at <= last + 1) input.closest(".expression").hidden = false;
    });
  }
  return `?${query}`;
}

/** This and `refuse` give what the status line should say. */
function draw(html) {
  answer.innerHTML = html;
  // The summary stays in sight of the keyboard on a phone. It keeps its place while what is typed makes no sense yet.
  const gist = answer.querySelectorAll("[data-glimpse]");
  if (gist.length || !expressions.length) glimpse.replaceChildren(...gist);
  glimpse.classList.toggle("stale", !gist.length);
  for (const input of noted) {
    const said = answer.querySelector(`template[data-for=${input.id}]`);
    input.ariaInvalid = said?.matches("[data-fault]") ? "true" : null;
    document.getElementById(`${input.id}-note`).replaceChildren(said?.content.cloneNode(true) ?? "");
  }
  return form.querySelector(".said .refusal") ? "Some of what you typed could not be drawn." : "";
}

function refuse({ message, field }) {
  const blamed = field && form.querySelector(`[data-field="${CSS.escape(field)}"]`);
  if (blamed) {
    blamed.append(Object.assign(document.createElement("p"), { className: "refusal", textContent: message }));
    blamed.closest("details")?.setAttribute("open", "");
  }
  answer.replaceChildren();
  document.getElementById("least-note")?.replaceChildren();
  glimpse.classList.add("stale");
  return message;
}

async function inquire() {
  const query = question();
  if (asking && query !== asking.query && Date.now() - asking.since > PATIENCE) asking.stop.abort();
  if (asking) timer = setTimeout(inquire, PAUSE);
  if (asking || query === answered) return;
  const stop = new AbortController();
  asking = { query, stop, since: Date.now() };
  answer.setAttribute("aria-busy", "true");
  const slow = setTimeout(() => (progress.textContent = "Working it out…"), 500);
  const reply = await ask(form.dataset.lab + query, { signal: stop.signal });
  clearTimeout(slow);
  asking = null;
  answered = reply.away ? null : query;
  if (stop.signal.aborted) return;
  answer.setAttribute("aria-busy", "false");
  form.querySelectorAll(".refusal").forEach((old) => old.remove());
  progress.textContent = reply.ok ? draw(reply.html) : refuse(reply);
  if (reply.away) {
    clearTimeout(timer);
    timer = setTimeout(inquire, 2 * PATIENCE);
  }
}

function changed() {
  const query = question();
  for (const link of document.querySelectorAll("[data-follows]")) link.href = link.dataset.follows + query;
  clearTimeout(timer);
  timer = setTimeout(() => {
    history.replaceState(null, "", query);
    inquire();
  }, PAUSE);
}

form.addEventListener("input", ({ target }) => {
  // A character's sheet answers for some of the fields, so they are drawn afresh.
  if (target.name === "who") location.search = new URLSearchParams({ roll: form.elements.roll.value, who: target.value });
  if (target.dataset.suggests) form.elements[target.dataset.suggests].value = target.selectedOptions[0].dataset.usual;
  if (target.name !== "who") changed();
});

form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-example]")) return;
  (expressions.find((input) => !input.value.trim()) ?? expressions.at(-1)).value = target.textContent;
  changed();
});

// A page on a home network has no clipboard, and there the link is simply followed.
document.querySelector("[data-copy]")?.addEventListener("click", async (event) => {
  if (!navigator.clipboard) return;
  event.preventDefault();
  const link = event.currentTarget;
  await navigator.clipboard.writeText(link.href);
  const local = ["127.0.0.1", "localhost", "[::1]"].includes(link.hostname);
  progress.textContent = `The link is copied.${local ? " It works only on this computer, until you let phones join." : ""}`;
});

changed();
