// Requests on a weak network. One that is slow shows on the screen, and stays there until its fate is known.
//
// The server does an action once for each `_id`. So a request keeps its id until it is answered: through retries,
// through being sent again by hand, and through a reload.

const HEADERS = { accept: "application/json, text/html" };
const TRIES = 8;
const SLOW = 400;
const STALLED = 8000;
const LATE = 60_000; // How long a request that was given up might still arrive.
const ONCE_ONLY = /\/(actions\/[^/]+|undo|redo)$/;

const banner = Object.assign(document.createElement("div"), { className: "sending", role: "status" });
const checks = new Map();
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

// A modal dialog blocks whatever is outside it, so the banner moves in and out with it.
export const placeBanner = () => (document.querySelector("dialog[open]") ?? document.body).append(banner);

function show(line, text, label, onClick) {
  line.replaceChildren(text);
  if (label) line.append(Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: onClick }));
  if (!line.isConnected) banner.append(line);
}

// The requests that have had no answer, by their address and values.
const unanswered = () => JSON.parse(sessionStorage.getItem("unanswered")) ?? {};

function record(key, request) {
  const others = Object.entries(unanswered()).filter(([other, { until }]) => other !== key && !(until < Date.now()));
  sessionStorage.setItem("unanswered", JSON.stringify(Object.fromEntries(request ? [...others, [key, request]] : others)));
}

// Asks what became of a request that is no longer being sent, for as long as it takes to get an answer.
async function check(key, request) {
  const [line, { id, url, label }] = [document.createElement("p"), request];
  checks.set(key, line);
  show(line, `“${label}” is not being sent again. Checking whether it arrived…`);
  let reply;
  while ((reply = await ask(url.replace(ONCE_ONLY, `/requests?id=${id}`), { signal: AbortSignal.timeout(STALLED) })).away) {
    await pause(1000);
  }
  if (checks.get(key) !== line) return;
  record(key, reply.done ? null : { ...request, until: Date.now() + LATE });
  if (reply.done) document.dispatchEvent(new CustomEvent("arrived", { detail: request }));
  const fate = reply.done ? "had already arrived, and was done. It is in the log." : "was not done.";
  show(line, reply.ok ? `“${label}” ${fate}` : reply.message, "OK", () => line.remove());
}

// Sends a form's values until they are answered or `stop` is aborted. `label` names the request on the screen.
export async function send(url, values, { label, stop, draft }) {
  const [key, onceOnly, line] = [`${url}?${new URLSearchParams(values)}`, ONCE_ONLY.test(url), document.createElement("p")];
  const earlier = unanswered()[key];
  const fresh = !earlier || earlier.until < Date.now();
  const request = { id: fresh ? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36) : earlier.id, url, label, draft };
  checks.get(key)?.remove();
  checks.delete(key);
  record(key, onceOnly ? request : { id: request.id, until: Date.now() + LATE });
  values.set("_id", request.id);
  const tell = (text) => show(line, text, "Cancel", () => stop.abort());
  const slow = setTimeout(() => line.isConnected || tell(`Sending “${label}”…`), SLOW);
  const stopped = new Promise((done) => stop.signal.addEventListener("abort", done));
  let reply;
  for (let tries = 1; tries <= TRIES && !stop.signal.aborted; tries++) {
    const attempt = new AbortController();
    stopped.then(() => attempt.abort());
    // An upload or a simulation can be slow with nothing wrong.
    if (onceOnly) setTimeout(() => attempt.abort(), STALLED);
    reply = await ask(url, { method: "POST", body: values, signal: attempt.signal });
    if (!reply.away || stop.signal.aborted) break;
    tell(`${reply.message} Trying “${label}” again…`);
    await Promise.race([pause(500 * tries), stopped]);
  }
  clearTimeout(slow);
  line.remove();
  if (!reply.away) record(key, null);
  else if (onceOnly) check(key, request);
  else if (stop.signal.aborted) reply.message = "It was cancelled. If it had arrived by then, it was done all the same.";
  return { ...reply, checking: reply.away && onceOnly };
}

placeBanner();
// By then every script is there to hear what became of them.
addEventListener("DOMContentLoaded", () => {
  for (const [key, request] of Object.entries(unanswered())) if (!request.until) check(key, request);
});
