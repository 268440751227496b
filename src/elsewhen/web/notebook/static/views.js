// The notebook's contents, and beside them the view that the address names after `#notebook`.

import { drafts } from "./drafts.js";
import { ask, notice } from "./requests.js";
import { morph } from "./morph.js";

const SETTLED = 1000;
// Anyone can make up an address, so only these may be put into the page.
const VIEW = /^#notebook((?:\/(?:new|book|vault|tagged|timelines(?:\/compare)?|entries\/\w+|pages\/[\w%-]+(?:\/edit|\/history)?))?(?:\?[^#]*)?)(?:#(.*))?$/;
export const [notebook, leaf, folders] = ["notebook", "leaf", "folders"].map((id) => document.getElementById(id));
export const root = `${document.getElementById("screen").dataset.base}/notebook`;
const scrolled = new Map();
let [opened, turning, settling] = [null, 0];

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const inSight = () => notebook.offsetParent !== null;
export const showPane = () => inSight() || document.querySelector("[data-show=notebook]").click();

// The stream starts afresh to keep the open pages up to date. That is not worth it for a page that is only leafed past.
export function followPages() {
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
  if (!editor && document.activeElement.id !== "search") leaf.querySelector("[tabindex='-1']")?.focus({ preventScroll: true });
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

export async function listPages() {
  if (!inSight()) return;
  const reply = await ask(`${root}/contents`);
  if (!reply.ok) return;
  morph(folders, reply.html);
  markOpenPage();
}

new MutationObserver(listPages).observe(notebook.querySelector("[data-region=contents]"), { attributeFilter: ["data-version"] });

new IntersectionObserver(() => {
  listPages();
  if (inSight() && !turning) turn();
}).observe(notebook);

export function follow() {
  const ours = location.hash.startsWith("#notebook");
  if (ours) showPane();
  if (ours || (!location.hash && turning)) turn();
}

addEventListener("hashchange", follow);
// After a reload the table goes back to whichever pane was in use.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") follow();
