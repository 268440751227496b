// Forms: sending them once and safely, showing a refusal beside its field, previews, and the small controls.

const TRIES = 8;
const HEADERS = { accept: "application/json, text/html" };
const previews = new WeakMap();
const requests = new WeakMap();
let noticeTimer;

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export function notice(text) {
  const box = document.getElementById("notice");
  box.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (box.textContent = ""), 4000 + 50 * text.length);
}

// Gives { html } or the server's JSON, with `ok`. `away` means that the same request may work in a moment.
export async function ask(url, options = {}) {
  try {
    const response = await fetch(url, { headers: HEADERS, ...options });
    const type = response.headers.get("content-type") ?? "";
    const known = { ok: response.ok, away: [502, 503, 504].includes(response.status) };
    if (type.includes("json")) return { ...(await response.json()), ...known };
    if (response.ok) return { html: await response.text(), ...known };
    const message = response.status === 413 ? "That is too large to send." : `The server failed (${response.status}).`;
    return { message, ...known };
  } catch {
    return { ok: false, away: true, message: "The table cannot be reached." };
  }
}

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

// A request keeps its id until the server has answered it, so that sending it again can never act twice.
async function send(form, submitter) {
  const values = body(form, submitter);
  if (!requests.has(form)) requests.set(form, crypto.getRandomValues(new BigUint64Array(1))[0].toString(36));
  values.set("_id", requests.get(form));
  for (let tries = 1; ; tries++) {
    const reply = await ask(form.getAttribute("action"), { method: "POST", body: values });
    forgive(form);
    if (!reply.away) requests.delete(form);
    if (!reply.away || tries === TRIES || !form.isConnected) return reply;
    refuse(form, { message: `${reply.message} Trying again…` });
    await pause(500 * tries);
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-send]")) return;
  event.preventDefault();
  if (form.matches("[aria-busy]")) return;
  form.setAttribute("aria-busy", "true");
  forgive(form);
  const reply = tooLarge(form) ?? (await send(form, event.submitter));
  if (reply.go) return location.assign(reply.go);
  form.removeAttribute("aria-busy");
  if (!reply.ok) return refuse(form, reply);
  if (reply.notice) notice(reply.notice);
  if (reply.html === undefined) return form.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: reply }));
  const result = form.querySelector("[data-result]") ?? form.closest("[data-result]");
  result.innerHTML = reply.html;
  result.querySelector("#dialog-title")?.focus();
  result.scrollIntoView({ block: "nearest" });
});

// A page that the browser brings back as it was left would still think that it is sending.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});

export async function preview(form, delay = 0) {
  previews.get(form)?.abort();
  const latest = new AbortController();
  previews.set(form, latest);
  if (!form.isConnected) return;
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
}

document.addEventListener("input", ({ target }) => {
  const field = target.closest(".field");
  for (const button of field?.querySelectorAll("[data-set]") ?? []) {
    button.setAttribute("aria-pressed", button.dataset.set === target.value);
  }
  const chosen = field?.querySelector(".chosen");
  if (chosen) chosen.textContent = target.selectedOptions[0]?.dataset.detail ?? "";
  const form = target.closest("form[data-preview]");
  if (form) preview(form, 120);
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
  const { step, set, add, type, copy } = button.dataset;
  const input = button.closest(".steps, .field, .link")?.querySelector("input");
  if (step) write(input, stepped(input, Number(step)));
  else if (set) write(input, input.value === set ? "" : set);
  else if (add) write(input, input.value.trim() ? `${input.value}, ${add}` : add);
  else if (type) write(input, input.value + type);
  else if (copy !== undefined) {
    // The clipboard API is missing on a plain local network.
    input.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
  // The second half of a double tap would land on whatever the first one brought up.
  else if (event.detail > 1 && button.type === "submit") event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || !event.target.matches(".steps input")) return;
  event.preventDefault();
  write(event.target, stepped(event.target, step));
});

for (const form of document.querySelectorAll("form[data-preview]")) preview(form);
