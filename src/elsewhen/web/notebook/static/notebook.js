// The notebook's pane. It shows the view that the address names after `#notebook`, beside the contents and the search.

import { drafts } from "./drafts.js";
import { ask, notice, pause } from "./requests.js";
import { morph } from "./morph.js";

const SETTLED = 1000;
// Anyone can make up an address, so only these may be put into the page.
const VIEW = /^#notebook((?:\/(?:new|book|vault|tagged|timelines(?:\/compare)?|entries\/\w+|pages\/[\w%-]+(?:\/edit|\/history)?))?(?:\?[^#]*)?)(?:#(.*))?$/;
const [notebook, leaf, folders, found, search, shown] = ["notebook", "leaf", "folders", "found", "search", "shown"].map(
  (id) => document.getElementById(id),
);
const screen = document.getElementById("screen");
const root = `${screen.dataset.base}/notebook`;
const scrolled = new Map();
let [opened, turning, searching, listed] = [null, 0, 0, false];
let settling;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const inSight = () => notebook.offsetParent !== null;
const showPane = () => inSight() || document.querySelector("[data-show=notebook]").click();

// The stream starts afresh to keep the open pages up to date. That is not worth it for a page that is only leafed past.
function followPages() {
  clearTimeout(settling);
  settling = setTimeout(() => document.dispatchEvent(new Event("regions")), SETTLED);
}

export function go(address) {
  if (location.hash === address) turn(true);
  else location.hash = address;
}

// An address is `#notebook/pages/ID`, perhaps with `#at-heading` after it.
async function turn(afresh) {
  const [, view = "", heading] = location.hash.match(VIEW) ?? [];
  if (afresh || view !== opened) {
    const mine = ++turning;
    const reply = await ask(root + view);
    if (mine !== turning) return;
    if (reply.away && opened !== null) return notice(reply.message);
    scrolled.set(opened, leaf.scrollTop);
    if (reply.ok) leaf.innerHTML = reply.html;
    else showRefusal(reply);
    opened = reply.away ? null : view;
    await arrived(view);
  }
  if (heading) leaf.querySelector(`[id="${CSS.escape(decodeURIComponent(heading))}"]`)?.scrollIntoView();
}

function showRefusal({ message, field }) {
  const back = make("a", { href: "#notebook", className: "back", textContent: "Notebook" });
  leaf.replaceChildren(back, make("p", { className: "empty", textContent: message }));
  const draft = field === "page" && drafts.get(location.hash.split("/")[2]);
  if (!draft) return;
  const address = `#notebook/new?${new URLSearchParams({ title: draft.title, was: draft.page })}`;
  const rescue = make("a", { href: address, className: "button", textContent: "Open your draft as a new page" });
  rescue.onclick = () => drafts.keep(address, { title: draft.title, text: draft.text, base: "", address }) && drafts.remove(draft.page);
  leaf.append(rescue);
}

async function arrived(view) {
  const [editor, vault] = [leaf.querySelector(".editor"), leaf.querySelector("[data-vault]")];
  notebook.dataset.view = editor ? "editor" : /^(\?|$)/.test(view) ? "home" : "page";
  leaf.scrollTop = scrolled.get(view) ?? 0;
  if (!editor && document.activeElement !== search) leaf.querySelector("[tabindex='-1']")?.focus({ preventScroll: true });
  for (const time of leaf.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
  markOpenPage();
  markDrafts();
  if (leaf.querySelector("[data-region]")) followPages();
  if (!(editor || vault)) return;
  const script = await import(editor ? "./editor.js" : "./vault.js").catch(() => null);
  if (script) script.start(editor ?? vault);
  else notice("The table cannot be reached. Load the page again.");
}

function markDrafts() {
  const page = leaf.querySelector("[data-draft]")?.dataset.draft;
  leaf.toggleAttribute("data-drafted", drafts.all().some((draft) => page && draft.page === page));
  for (const draft of leaf.querySelector("#drafts") ? drafts.all() : []) {
    const list = leaf.querySelector("#drafts ul");
    list.appendChild(make("li")).append(make("a", { href: draft.address, textContent: draft.title || "A page with no title" }));
    list.parentElement.hidden = false;
  }
}

function markOpenPage() {
  const page = opened?.match(/^\/pages\/[^/?]+/)?.[0];
  folders.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = page && folders.querySelector(`[href="#notebook${CSS.escape(page)}"]`);
  link?.setAttribute("aria-current", "page");
  for (let folder = link?.closest("details"); folder; folder = folder.parentElement.closest("details")) folder.open = true;
}

async function list() {
  listed = true;
  const reply = await ask(`${root}/contents`);
  if (!reply.ok) return void (listed = false);
  morph(folders, reply.html);
  markOpenPage();
}

export function pagesChanged() {
  listed = false;
  if (inSight()) list();
}

new MutationObserver(pagesChanged).observe(notebook.querySelector("[data-region=contents]"), { attributeFilter: ["data-version"] });

new IntersectionObserver(() => {
  if (!inSight()) return;
  if (!listed) list();
  if (!turning) turn();
}).observe(notebook);

function follow() {
  const ours = location.hash.startsWith("#notebook");
  if (ours) showPane();
  if (ours || (!location.hash && turning)) turn();
}

addEventListener("hashchange", follow);
// After a reload the table goes back to whichever pane was in use.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") follow();

// Search

search.addEventListener("input", async () => {
  const [mine, query] = [++searching, search.value.trim()];
  await pause(query ? 150 : 0);
  const reply = query && mine === searching ? await ask(`${root}/search?${new URLSearchParams({ q: query })}`) : { html: "" };
  if (mine !== searching) return;
  if (reply.message) found.textContent = reply.message;
  else found.innerHTML = reply.html;
  [found.hidden, folders.hidden] = [!query, Boolean(query)];
});

search.addEventListener("keydown", ({ key }) => key === "Enter" && found.querySelector("a")?.click());

function beginSearch() {
  showPane();
  // Where the contents and a page do not both fit, the page makes way.
  if (!search.offsetParent) {
    notebook.dataset.view = "home";
    go("#notebook");
  }
  search.select();
  search.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") leaf.querySelector(".page-menu")?.removeAttribute("open");
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  beginSearch();
});

// Filling the screen

async function fill(page) {
  const reply = await ask(`${root}/pages/${encodeURIComponent(page)}/shown`);
  if (!reply.ok) return notice(reply.message);
  shown.querySelector("div").innerHTML = reply.html;
  if (!shown.open) shown.showModal();
  shown.scrollTop = 0;
  followPages();
}

shown.addEventListener("close", () => shown.open || shown.querySelector("div").replaceChildren());

document.addEventListener("entry", ({ target: { dataset } }) => {
  if (dataset.page || dataset.undoes || dataset.redoes) pagesChanged();
  if ("shows" in dataset && !("gm" in screen.dataset) && !("undone" in dataset)) fill(dataset.page);
});

// Files

export async function upload(url, file) {
  const most = Number(notebook.dataset.pictureBytes);
  if (file.size > most) return { message: `${file.name} is over ${most / 2 ** 20} MB, the most that a picture can be.` };
  const body = new FormData();
  body.set("picture", file);
  return ask(url, { method: "POST", body });
}

document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.upload || !target.files.length) return;
  notice(`Sending ${target.files[0].name}…`);
  const reply = await upload(target.dataset.upload, target.files[0]);
  target.value = "";
  notice(reply.message ?? "");
  if (reply.open) go(reply.open);
});

// A PDF takes a moment and may be refused, which a plain link could not say.
async function download(url) {
  notice("Making the PDF…");
  const response = await fetch(url, { headers: { accept: "application/json" } }).catch(() => null);
  if (!response?.ok) return notice((await response?.json().catch(() => null))?.message ?? "The table cannot be reached.");
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const link = make("a", { href: URL.createObjectURL(await response.blob()), download: name });
  link.click();
  notice("");
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-download]")) return;
  event.preventDefault();
  download(`${event.target.action}?${new URLSearchParams(new FormData(event.target))}`);
});

// Links and buttons. This listens first, so that the table's own script finds a character's link marked as one.

function clicked(event) {
  const { target } = event;
  const link = target.closest("a[href]");
  const picture = target.closest(".page-text img:not(a img, #shown *, .editor *), .link-picture");
  for (const menu of leaf.querySelectorAll(".page-menu[open]")) menu.open = menu.firstElementChild.contains(target);
  if (target.closest("[data-search]")) return beginSearch();
  if (target.dataset.fills) return fill(target.dataset.fills);
  if (event.ctrlKey || event.metaKey || event.shiftKey || !(link || picture)) return;
  if (link?.matches(".link-character")) link.dataset.sheet = new URL(link.href).searchParams.get("sheet");
  if (link?.id === "new-page") link.hash = newPageAddress();
  const address = link?.getAttribute("href") ?? "";
  if (address.startsWith("#notebook") || link?.dataset.sheet) shown.close();
  if (picture) go(`#notebook/pages/${(picture.src ?? picture.href).match(/pictures\/([^#?]+)/)[1]}`);
  else if (address.startsWith("#note-")) link.closest(".page-text").querySelector(address)?.scrollIntoView();
  else if (link.matches("[data-download]")) download(link.href);
  else if (address === location.hash) follow();
  else return;
  event.preventDefault();
}

// A new page starts in the folder of the one that is open.
function newPageAddress() {
  const folder = folders.querySelector("[aria-current]")?.closest("details")?.dataset.folder;
  return `#notebook/new${folder ? `?${new URLSearchParams({ title: `${folder}/` })}` : ""}`;
}

document.addEventListener("click", clicked, true);

document.addEventListener("sent", ({ target, detail }) => {
  const next = detail.open ?? target.closest("[data-then]")?.dataset.then;
  if (next) {
    showPane();
    go(next);
  }
  if (detail.starred === undefined) return;
  target.querySelector("button").setAttribute("aria-pressed", detail.starred);
  target.elements.starred.value = detail.starred ? "no" : "yes";
});
