// Forms: sending them, showing a refusal beside its field, previews, and the small controls.

import { ask, notice, pause, send } from "./requests.js";

export { ask, notice, pause };

const DOUBLE_TAP = { milliseconds: 300, pixels: 24 };
const previews = new WeakMap();
const sending = new WeakMap();

function body(form, submitter) {
  const values = new FormData(form, submitter);
  return form.getAttribute("enctype") ? values : new URLSearchParams(values);
}

function refuse(form, { message, field }) {
  const fields = [...form.querySelectorAll("[data-field]")];
  const place = fields.find((each) => each.dataset.field === field || fields.length === 1);
  if (!place && !form.closest("dialog, .question") && form.matches(".inline")) return notice(message);
  const said = Object.assign(document.createElement("p"), { className: "refusal", textContent: message, id: "refusal" });
  said.setAttribute("role", "alert");
  document.getElementById("refusal")?.removeAttribute("id");
  if (!place) return (form.querySelector("footer") ?? form).prepend(said);
  place.closest("details:not([open])")?.setAttribute("open", "");
  place.append(said);
  const input = place.querySelector("input:not([type=hidden]), select, textarea");
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-errormessage", "refusal");
  said.scrollIntoView({ block: "center" });
}

function forgive(form) {
  for (const said of form.querySelectorAll(".refusal")) said.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}

// The server stops reading these before it knows which field is to blame.
function tooLarge(form) {
  const long = !form.getAttribute("enctype") && [...form.elements].find((each) => each.value?.length > 50_000);
  if (long) return { field: long.name, message: "That is too long; keep it to 10,000 characters." };
  const size = (input) => [...input.files].reduce((sum, file) => sum + file.size, 0);
  const input = [...form.querySelectorAll("[data-most]")].find((each) => size(each) > each.dataset.most);
  return input && { field: input.name, message: `That is over ${Math.round(input.dataset.most / 2 ** 20)} MB, the most that is taken here.` };
}

// A browser refuses to read a file that has changed since it was chosen, and reports that as a network failure.
async function changedOnDisk(form) {
  for (const input of form.querySelectorAll("[type=file]")) {
    for (const file of input.files) {
      try {
        await file.slice(0, 1).arrayBuffer();
      } catch {
        input.value = "";
        return { field: input.name, message: `${file.name} has changed since you chose it; choose it again.` };
      }
    }
  }
}

const resultOf = (form) =>
  document.getElementById(form.dataset.into ?? "") ?? form.querySelector("[data-result]") ?? form.closest("[data-result]");

// An answer, such as a simulated fight's, goes once it no longer belongs to what the form holds.
function clearAnswer(form) {
  const result = resultOf(form);
  if (result && (form.dataset.into || ![...form.elements].some((each) => result.contains(each)))) result.replaceChildren();
}

// Stops sending a form, and stops its preview.
export function cancel(form) {
  sending.get(form)?.abort();
  previews.get(form)?.abort();
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-send]")) return;
  event.preventDefault();
  if (form.matches("[aria-busy]")) return;
  form.setAttribute("aria-busy", "true");
  forgive(form);
  const [values, stop] = [body(form, submitter), new AbortController()];
  const label = (submitter ?? form.querySelector("button"))?.firstChild?.textContent.trim() || "this";
  sending.set(form, stop);
  const faulty = tooLarge(form) ?? (form.getAttribute("enctype") && (await changedOnDisk(form)));
  const reply = faulty || (await send(form.getAttribute("action"), values, { label, stop, draft: form.dataset.draft }));
  if (reply.go) {
    form.dispatchEvent(new Event("leaving", { bubbles: true }));
    return location.assign(reply.go);
  }
  form.removeAttribute("aria-busy");
  if (!reply.ok) {
    clearAnswer(form);
    return reply.checking && stop.signal.aborted ? undefined : refuse(form, reply);
  }
  if (reply.notice) notice(reply.notice);
  if (reply.html === undefined) return form.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: reply }));
  const result = resultOf(form);
  if (!result) return;
  result.innerHTML = reply.html;
  result.querySelector("#dialog-title, [data-focus]")?.focus({ preventScroll: true });
  result.scrollIntoView({ block: form.dataset.into ? "start" : "nearest" });
});

// A page that the browser brings back as it was left would still think that it is sending.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});

export async function preview(form, delay = 0) {
  previews.get(form)?.abort();
  const latest = new AbortController();
  previews.set(form, latest);
  const result = form.querySelector("[data-preview-result]");
  result.setAttribute("aria-busy", "true");
  await pause(delay);
  const reply = await ask(form.dataset.preview, { method: "POST", body: body(form), signal: latest.signal });
  if (latest.signal.aborted) return;
  result.removeAttribute("aria-busy");
  if (reply.ok) result.innerHTML = reply.html;
  else result.textContent = reply.message;
  const chance = result.querySelector("[data-success]")?.dataset.success;
  for (const shown of form.querySelectorAll("[data-chance]")) shown.textContent = chance ? ` · ${chance}` : "";
  explainChance(form);
}

// The reasons take several times the work of the odds, so they are asked for only while they are unfolded.
async function explainChance(form) {
  const [place, signal] = [form.querySelector("[open] > [data-reasons]"), previews.get(form)?.signal];
  if (!place) return;
  place.textContent ||= "Working it out…";
  const reply = await ask(place.dataset.reasons, { method: "POST", body: body(form), signal });
  if (signal?.aborted) return;
  if (reply.ok) place.innerHTML = reply.html;
  else place.textContent = reply.message;
}

document.addEventListener("toggle", ({ target }) => target.matches("form .why") && explainChance(target.closest("form")), true);

document.addEventListener("input", ({ target }) => {
  const field = target.closest(".field");
  for (const button of field?.querySelectorAll("[data-set]") ?? []) {
    button.setAttribute("aria-pressed", button.dataset.set === target.value);
  }
  const chosen = field?.querySelector(".chosen");
  if (chosen) chosen.textContent = target.selectedOptions[0]?.dataset.detail ?? "";
  if (target.form?.matches("[data-send]")) clearAnswer(target.form);
  if (target.form?.dataset.preview) preview(target.form, 120);
});

function stepped(input, step) {
  const [low, high] = [Number(input.dataset.low), Number(input.dataset.high)];
  const now = Number.parseInt(input.value || input.placeholder, 10) || 0;
  if (step < 0 && now <= low && low >= 0) return "";
  return Math.min(high, Math.max(low, now + step));
}

function write(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { step, set, add, type, copy, again } = button.dataset;
  const input = button.closest(".steps, .field, .link")?.querySelector("input");
  if (step) write(input, stepped(input, Number(step)));
  else if (set) write(input, input.value === set ? "" : set);
  else if (add) write(input, input.value.trim() ? `${input.value}, ${add}` : add);
  else if (type) write(input, input.value + type);
  else if (again !== undefined) preview(button.form);
  else if (copy !== undefined) {
    // The clipboard API is missing on a plain local network.
    input.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

// The second half of a double tap would land on whatever the first one brought up. It is known by its time and place,
// since iOS counts every tap as a first click.
let [lastTap, pressedAt] = [];
addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), true);
for (const type of ["keydown", "beforeinput"]) addEventListener(type, () => (lastTap = null), true);
addEventListener(
  "click",
  (event) => {
    const near = lastTap && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.pixels;
    if (near && pressedAt >= lastTap.timeStamp && pressedAt - lastTap.timeStamp < DOUBLE_TAP.milliseconds) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else lastTap = event.target.closest("[data-open], [data-send] button:not([type=button])") && event;
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || !event.target.matches(".steps input")) return;
  event.preventDefault();
  write(event.target, stepped(event.target, step));
});

for (const form of document.querySelectorAll("form[data-preview]")) preview(form);
