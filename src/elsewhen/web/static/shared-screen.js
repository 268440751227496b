// The shared screen. It listens to a watcher's stream, and at any news fetches its own page again.

import { keepAwake } from "./awake.js";
import { listen } from "./live.js";
import { ask, pause } from "./requests.js";

const SMALLEST = 60; // In percent.
const MOTION = 1500;
const READING = 14_000; // How long each screenful of a long text stays.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const screen = document.querySelector(".shared");
const drawn = new Map(all("[data-part]").map((part) => [part.dataset.part, part.innerHTML]));
const versions = new Map();
let [stale, fetching] = [false, false];
let turning = setInterval(turnPages, READING);

const overflows = (box) => box.scrollHeight > box.clientHeight + 2;

function shrink(box) {
  const smallest = Number(box.dataset.fit) || SMALLEST;
  box.style.removeProperty("--fit");
  for (let scale = 95; scale >= smallest && overflows(box); scale -= 5) box.style.setProperty("--fit", scale / 100);
}

// A roll that is too long even in small type keeps its dice and verdicts, and leaves its working to the log.
function fit() {
  const boxes = all("[data-fit]");
  for (const box of boxes) {
    box.style.removeProperty("--fit");
    box.classList.remove("brief");
  }
  boxes.forEach(shrink);
  for (const roll of all(".latest[data-fit]").filter(overflows)) {
    roll.classList.add("brief");
    shrink(roll);
  }
}

// What does not fit even then is shown a screenful at a time, with a little overlap.
function turnPages() {
  for (const box of all("[data-fit]").filter(overflows)) {
    const ended = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
    box.scrollTop = ended ? 0 : box.scrollTop + 0.85 * box.clientHeight;
  }
}

function draw(fresh) {
  const known = all("[data-entry]").map((entry) => entry.dataset.entry);
  for (const { dataset, innerHTML } of all("[data-part]", fresh)) {
    if (drawn.get(dataset.part) === innerHTML) continue;
    drawn.set(dataset.part, (screen.querySelector(`[data-part=${dataset.part}]`).innerHTML = innerHTML));
  }
  fit();
  for (const entry of all("[data-entry]").filter((each) => !known.includes(each.dataset.entry))) {
    entry.classList.add("new");
    setTimeout(() => entry.classList.remove("new"), MOTION);
  }
  const samePage = fresh.dataset.page === screen.dataset.page;
  Object.assign(screen.dataset, fresh.dataset);
  if (samePage) return;
  clearInterval(turning);
  turning = setInterval(turnPages, READING);
  reconnect();
}

async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (stale) {
    stale = false;
    const { html, away } = await ask(location.href);
    if (html) draw(new DOMParser().parseFromString(html, "text/html").querySelector(".shared"));
    stale ||= away;
    if (away) await pause(2000);
  }
  fetching = false;
}

function receive({ regions, version }) {
  for (const [name, [version]] of Object.entries(regions)) versions.set(name, version);
  if (version) versions.set("amended", version);
  refresh();
}

// Naming the page that is up makes the server tell of changes to it.
function address() {
  const query = new URLSearchParams({ after: screen.dataset.after });
  const page = screen.dataset.page && `shown-${screen.dataset.page}`;
  if (page) query.append("has", `${page}:${versions.get(page)}`);
  for (const [name, version] of versions) if (!name.startsWith("shown-")) query.append("has", `${name}:${version}`);
  return `events?${query}`;
}

const reconnect = listen(address, receive, () => false);
fit();
document.fonts.addEventListener("loadingdone", fit);
document.addEventListener("load", fit, true);
addEventListener("resize", fit);
keepAwake();
