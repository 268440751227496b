// The table's screen: its panes, its log, and the regions that the server keeps up to date.

import { alertTo, wantsAlerts } from "./alerts.js";
import { markWhereStopped, noteArrivals, offerCatchUp } from "./attendance.js";
import { refresh } from "./dialog.js";
import { settleFocus } from "./focus.js";
import { ask, notice } from "./forms.js";
import { listen } from "./live.js";
import { morph, morphElement } from "./morph.js";
import { showTimes } from "./times.js";
import { markRead, offerUnread, watchWhispers } from "./unread.js";

const LINGER = 20000;
const MOTION = 1500;
const RESULT = ".entry:has(.result):not([data-undone])";
const MOVES_ON = ["reveal", "end-scene", "begin", "end"]; // The actions after which the last result is past.
const [screen, log, latest, earlier, announcer] = ["screen", "log", "latest", "earlier", "announcer"].map((id) =>
  document.getElementById(id),
);
const logPane = log.closest(".pane");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const { base } = screen.dataset;
const columns = matchMedia("(min-width: 50rem)");
const threeColumns = matchMedia("(min-width: 72rem)");
// The ids of the entries that the page has been given, oldest first. On the screen some are out of that order.
let received = all(".entry", log).map((entry) => entry.dataset.entry).reverse();
// The versions of what the server has sent that has no place on this page. Unless it knows, each poll brings it again.
const unplaced = new Map();
let lingering;

// On a wide screen the log, and then the first pane, have columns of their own and need no tab.
function show(wanted) {
  const tabs = all("[data-show]").map((tab) => tab.dataset.show);
  const always = [columns.matches && "log", threeColumns.matches && tabs[0]];
  const pane = tabs.includes(wanted) && !always.includes(wanted) ? wanted : tabs.find((tab) => !always.includes(tab));
  screen.dataset.pane = wanted;
  sessionStorage.setItem(base, wanted);
  for (const tab of all("[data-show]")) tab.setAttribute("aria-current", tab.dataset.show === pane);
  for (const each of all(".pane")) each.toggleAttribute("data-shown", each.id === `pane-${pane}`);
  if (pane === "log" || columns.matches) latest.hidden = true;
}

function announce(element) {
  const copy = element.cloneNode(true);
  for (const picture of all("[role=img]", copy)) picture.textContent = `${picture.getAttribute("aria-label")}. `;
  for (const aside of all(".deeds, .rule, .if-undone, .keys, time", copy)) aside.remove();
  announcer.append(Object.assign(document.createElement("span"), { textContent: copy.textContent }));
  while (announcer.children.length > 5) announcer.firstChild.remove();
}

// Stylesheets move what has just arrived, and only then. A game's may also stir the whole screen for one of its actions.
function greet(entry) {
  entry.classList.add("new");
  screen.dataset.just = entry.dataset.action;
  setTimeout(() => {
    entry.classList.remove("new");
    if (!screen.querySelector(".entry.new")) delete screen.dataset.just;
  }, MOTION);
}

function markLatest() {
  const newest = log.querySelector(RESULT);
  for (const entry of all(".latest", log)) entry.classList.toggle("latest", entry === newest);
  newest?.classList.add("latest");
}

function add(id, html) {
  if (log.querySelector(`[data-entry="${CSS.escape(id)}"]`)) return;
  log.insertAdjacentHTML("afterbegin", html);
  const entry = log.firstElementChild;
  const { undoes, redoes } = entry.dataset;
  log.querySelector(`[data-entry="${CSS.escape(undoes ?? redoes ?? "")}"]`)?.toggleAttribute("data-undone", Boolean(undoes));
  announce(entry);
  watchWhispers(entry);
  entry.dispatchEvent(new Event("entry", { bubbles: true }));
  if (log.offsetParent) return greet(entry);
  // A remark or a note goes under the result that is showing, and does not take its place. A new scene does.
  const shown = latest.querySelector(RESULT);
  const copy = entry.cloneNode(true);
  const remark = !entry.matches(RESULT) && !MOVES_ON.includes(entry.dataset.action);
  const stays = shown && !latest.hidden && remark && undoes !== shown.dataset.entry;
  for (const old of all(".entry", latest)) if (!(stays && old === shown)) old.remove();
  latest.querySelector("ol").append(copy);
  latest.hidden = false;
  latest.scrollTop = stays ? latest.scrollHeight : 0;
  greet(copy);
  clearTimeout(lingering);
  lingering = setTimeout(() => (latest.hidden ||= !latest.matches(":focus-within")), LINGER);
}

// An earlier entry has changed. With no HTML it was retracted, and one that a player is given back comes as news.
function amend(id, html) {
  const shown = all(`[data-entry="${CSS.escape(id)}"]`);
  if (html && !shown.length && !("gm" in screen.dataset)) return add(id, html);
  for (const entry of shown) {
    if (html) morphElement(entry, html);
    else entry.remove();
  }
  if (html) return;
  markRead(id);
  announcer.replaceChildren();
  latest.hidden ||= !latest.querySelector(".entry");
}

// The log is newest first, and the GM's narration goes under the roll that it is about.
function placeNarration() {
  for (const entry of all("[data-narrates]:not(.placed)", log).reverse()) {
    const roll = CSS.escape(entry.dataset.narrates);
    const above = all(`[data-entry="${roll}"], .placed[data-narrates="${roll}"]`, log).at(-1);
    above?.after(entry);
    entry.classList.toggle("placed", Boolean(above));
  }
}

// A follow-up's button shows only while the server lists it as open.
function showOffers() {
  const open = document.querySelector("[data-region=offers]").textContent.split(" ");
  for (const button of all("[data-offer]")) button.hidden = !open.includes(button.dataset.offer);
}

function receive({ entries, regions, amended = {}, version }) {
  const ids = Object.keys(entries);
  const watched = ids.length && log.querySelector(".latest");
  const following = watched && watched.getBoundingClientRect().bottom > logPane.getBoundingClientRect().top;
  received = [...received, ...ids].filter((id) => amended[id] !== "");
  if (version) unplaced.set("amended", version);
  for (const [id, html] of Object.entries(entries)) add(id, html);
  for (const [id, html] of Object.entries(amended)) amend(id, html);
  const asked = all(".dock [data-announce]");
  for (const [name, [version, html]] of Object.entries(regions)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (!region) {
      unplaced.set(name, version);
      continue;
    }
    morph(region, html);
    region.dataset.version = version;
  }
  const questions = all(".dock [data-announce]").filter((each) => !asked.includes(each));
  for (const question of questions) {
    announce(question);
    latest.hidden = true;
    question.scrollIntoView({ block: "end" });
  }
  placeNarration();
  markLatest();
  // Someone who has scrolled only as far as the last result is shown the next. One who reads further back is left there.
  if (following && !watched.matches(".latest")) logPane.scrollTop = 0;
  showOffers();
  showTimes();
  noteArrivals(ids);
  alertTo(ids.length, questions.length > 0);
  settleFocus();
  refresh();
}

function address() {
  const query = new URLSearchParams({ after: received.at(-1) ?? "", sheet: screen.dataset.sheet });
  for (const { dataset } of all("[data-region]")) query.append("has", `${dataset.region}:${dataset.version}`);
  for (const [name, version] of unplaced) query.append("has", `${name}:${version}`);
  return `${base}/events?${query}`;
}

const reconnect = listen(address, receive, wantsAlerts);
document.addEventListener("regions", () => {
  unplaced.clear();
  reconnect();
});

function turnTo(sheet) {
  screen.dataset.sheet = sheet;
  history.replaceState(null, "", `${base}/${sheet && `?sheet=${encodeURIComponent(sheet)}`}`);
  reconnect();
}

// A button with a warning shows it at the first tap, and acts at the second.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-warning]");
  if (!button) return;
  event.preventDefault();
  button.form.prepend(Object.assign(document.createElement("p"), { textContent: button.dataset.warning, role: "alert" }));
  button.textContent = `Yes, ${button.textContent[0].toLowerCase()}${button.textContent.slice(1)}`;
  for (const name of ["data-warning", "aria-label"]) button.removeAttribute(name);
});

document.addEventListener("click", (event) => {
  const [tab, sheet] = [event.target.closest("[data-show]"), event.target.closest("a[data-sheet]")];
  if (tab) show(tab.dataset.show);
  if (!sheet) return;
  event.preventDefault();
  turnTo(sheet.dataset.sheet);
  show("sheet");
  document.getElementById("pane-sheet").scrollTop = 0;
  document.getElementById("pane-sheet").focus();
});

document.addEventListener("sent", ({ target }) => {
  if (target.matches("[data-clears]")) target.reset();
  if (target.matches("[data-preview]")) logPane.scrollTop = 0;
  if (target.matches("[data-switches]") && screen.dataset.sheet) turnTo("");
});

latest.querySelector(".close").addEventListener("click", () => (latest.hidden = true));

async function loadEarlier() {
  earlier.disabled = true;
  const oldest = all(".entry:not(.placed)", log).at(-1);
  const reply = await ask(`${base}/log?before=${encodeURIComponent(oldest.dataset.entry)}`);
  earlier.disabled = false;
  if (!reply.ok) return notice(reply.message);
  log.insertAdjacentHTML("beforeend", reply.html);
  earlier.hidden = !reply.html;
  placeNarration();
  showOffers();
  showTimes();
  watchWhispers();
  markWhereStopped();
  return !earlier.hidden;
}

earlier.addEventListener("click", loadEarlier);
offerUnread(loadEarlier);

for (const width of [columns, threeColumns]) width.addEventListener("change", () => show(screen.dataset.pane));
placeNarration();
markLatest();
showOffers();
showTimes();
offerCatchUp(loadEarlier, () => show("log"));
const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate" || document.referrer.endsWith("/rules");
show((returning && sessionStorage.getItem(base)) || screen.dataset.pane);
document.querySelector(".dock [data-announce]:last-of-type")?.scrollIntoView({ block: "end" });
