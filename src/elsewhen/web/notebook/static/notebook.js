// The notebook on the table's screen: its search, pages that fill the screen, and its links and buttons.

import { download } from "./files.js";
import { ask, notice, pause } from "./requests.js";
import { folders, follow, followPages, go, leaf, listPages, notebook, root, showPane } from "./views.js";

const [screen, found, search, shown] = ["screen", "found", "search", "shown"].map((id) => document.getElementById(id));
let searching = 0;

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
  if (dataset.page || dataset.undoes || dataset.redoes) listPages();
  if ("shows" in dataset && !("gm" in screen.dataset) && !("undone" in dataset)) fill(dataset.page);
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
