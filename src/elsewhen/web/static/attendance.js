// Tells the server that this person is here and how far they have read, and shows them where they had stopped.

import { ask } from "./requests.js";

const [screen, log, bar] = ["screen", "log", "catch-up"].map((id) => document.getElementById(id));
const address = `${screen.dataset.base}/attendance`;
const BEAT = 300_000;
const RETRY = 20_000;
const SOON = 3000;
const CATCHING_UP = 3000; // What arrives this soon after the page comes back into view happened while it was away.
let { read } = bar.dataset;
let missed = Number(bar.dataset.missed);
let [newest, returnedAt, timer, due] = [log.firstElementChild?.dataset.entry ?? "", -Infinity, 0, Infinity];

const stoppedAt = () => log.querySelector(`[data-entry="${CSS.escape(read)}"]`);
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
const values = () => new URLSearchParams({ read, looking: document.hidden ? "no" : "yes" });

function reportIn(milliseconds) {
  if (Date.now() + milliseconds >= due) return;
  due = Date.now() + milliseconds;
  clearTimeout(timer);
  timer = setTimeout(report, milliseconds);
}

async function report() {
  due = Infinity;
  if (document.hidden) return;
  reportIn(BEAT);
  const reply = await ask(address, { method: "POST", body: values() });
  if (reply.away) reportIn(RETRY);
}

function caughtUp() {
  onScreen.disconnect();
  // Someone who keeps up waits for the next beat, or else every entry would cost a write for each page.
  if (missed) reportIn(SOON);
  [missed, read, bar.hidden] = [0, newest, true];
}

const onScreen = new IntersectionObserver((changes) => changes.some((each) => each.isIntersecting) && !document.hidden && caughtUp());

// The line stays in the log after the bar has gone, until there is a new place to mark.
export function markWhereStopped() {
  if (!missed) return;
  const waiting = document.querySelectorAll(".dock [data-announce], #log [data-offer]:not([hidden])").length;
  const news = counted(missed, "new entry", "new entries");
  bar.firstElementChild.textContent = waiting ? `${news}, and ${counted(waiting, "thing waits", "things wait")} for you` : news;
  bar.hidden = false;
  for (const entry of log.querySelectorAll(".stopped")) entry.classList.remove("stopped");
  stoppedAt()?.classList.add("stopped");
  onScreen.disconnect();
  if (stoppedAt()) onScreen.observe(stoppedAt());
}

// Call it with the ids of entries that have just arrived.
export function noteArrivals(ids) {
  newest = ids.at(-1) ?? newest;
  if (read && (missed || document.hidden || performance.now() - returnedAt < CATCHING_UP)) missed += ids.length;
  else if (ids.length) caughtUp();
  markWhereStopped();
}

// `loadEarlier` adds older entries to the log and says whether there were any, and `showLog` turns to it.
export function offerCatchUp(loadEarlier, showLog) {
  if (!missed) read = newest;
  markWhereStopped();
  report();
  bar.querySelector("button").addEventListener("click", async () => {
    showLog();
    while (!stoppedAt() && (await loadEarlier()));
    stoppedAt()?.scrollIntoView({ block: "end" });
    caughtUp();
  });
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return navigator.sendBeacon(address, values());
  returnedAt = performance.now();
  markWhereStopped();
  report();
});
