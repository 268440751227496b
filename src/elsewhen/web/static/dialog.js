// The dialog that holds a form. What was typed in it is kept until it is sent, however the dialog closes.
// Habits, such as using real dice, are offered again the next time.

import { cancel, preview } from "./forms.js";
import { ask, notice, placeBanner } from "./requests.js";

const dialog = document.getElementById("dialog");
const content = dialog.querySelector("[data-result]");
const form = () => content.querySelector("form[data-form]");
const controls = () => [...(form()?.querySelectorAll("[name]:not([type=hidden], [type=file], button)") ?? [])];
const OPEN_DRAFT = `open:${location.pathname}`;
let opening = 0;
// The address on the button that opened the form, and the one that it was last loaded from.
let [opener, loaded] = [];

const stored = (key) => JSON.parse(sessionStorage.getItem(key));
const store = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));
const draftKey = (url) => `draft:${url}`;

const ticks = (control) => ["checkbox", "radio"].includes(control.type);
const nameOf = (control) => (ticks(control) ? `${control.name}=${control.value}` : control.name);
const valueOf = (control) => (ticks(control) ? control.checked : control.value);
let asLoaded = {};

// Only what was changed is kept, so that the rest of an Edit form shows its present values the next time.
function keepDraft() {
  const changed = controls().filter((each) => valueOf(each) !== asLoaded[nameOf(each)]);
  store(draftKey(opener), { loaded, values: Object.fromEntries(changed.map((each) => [nameOf(each), valueOf(each)])) });
  store(OPEN_DRAFT, opener);
}

const dropDraft = (url) => sessionStorage.removeItem(draftKey(url));

async function load(url) {
  const [mine, address] = [++opening, new URL(url, location)];
  for (const [name, value] of Object.entries(stored("habits") ?? {})) address.searchParams.set(`kept.${name}`, value);
  const slow = setTimeout(() => notice("Opening…"), 400);
  const reply = await ask(address);
  clearTimeout(slow);
  if (mine !== opening) return false;
  notice(reply.ok ? "" : reply.message);
  if (!reply.ok) return false;
  content.innerHTML = reply.html;
  loaded = url;
  asLoaded = Object.fromEntries(controls().map((each) => [nameOf(each), valueOf(each)]));
  if (!dialog.open) dialog.showModal();
  placeBanner();
  dialog.scrollTop = 0;
  content.querySelector("#dialog-title").focus();
  dialog.dispatchEvent(new Event("opened"));
  return true;
}

function restore({ values }) {
  for (const control of controls().filter((each) => nameOf(each) in values)) {
    control[ticks(control) ? "checked" : "value"] = values[nameOf(control)];
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const note = '<p class="restored quiet">This is as you left it. <button type="button" class="small" data-afresh>Start afresh</button></p>';
  (form().querySelector("header") ?? content.querySelector("#dialog-title")).insertAdjacentHTML("afterend", note);
}

async function open(url) {
  const draft = stored(draftKey(url));
  if (!(await load(draft?.loaded ?? url))) return;
  // While the form loaded, its draft may have turned out to have arrived.
  if (draft && !stored(draftKey(url))) return dialog.close();
  opener = url;
  if (draft && form()) {
    form().dataset.draft = url;
    restore(draft);
  }
  refresh();
}

// The odds in an open form follow the table, and nothing else in it is touched.
export function refresh() {
  if (dialog.open && form()?.dataset.preview) preview(form());
}

document.addEventListener("click", ({ target }) => {
  const url = target.closest("[data-open]")?.dataset.open;
  if (target.matches("[data-afresh]")) {
    dropDraft(opener);
    open(opener);
  } else if (url) open(url);
  else if (target === dialog) dialog.close();
});

// Typing starts a draft, and so does sending. A tap or two on a roll that was then closed is not worth bringing back.
for (const type of ["input", "submit"]) {
  content.addEventListener(type, ({ target, inputType }) => {
    if (!form()?.contains(target)) return;
    if (inputType || (type === "submit" && !form().querySelector("[data-result]"))) form().dataset.draft = opener;
    if (form().dataset.draft) keepDraft();
  });
}

dialog.addEventListener("close", () => {
  const closed = form();
  if (dialog.open) return;
  sessionStorage.removeItem(OPEN_DRAFT);
  content.replaceChildren();
  placeBanner();
  if (closed) cancel(closed);
});

dialog.addEventListener("change", async ({ target }) => {
  if (!target.closest("[data-reloads]")) return;
  const [values, { draft }] = [new URLSearchParams(new FormData(form())), form().dataset];
  const [unfolded, { name, value }] = [content.querySelector(".options")?.open, target];
  values.set("_title", form().dataset.title);
  for (const field of form().querySelectorAll(":scope > [data-field]")) values.append("_shown", field.dataset.field);
  if (!(await load(`${form().dataset.form}?${values}`))) return;
  if (draft) {
    form().dataset.draft = draft;
    keepDraft();
  }
  refresh();
  content.querySelector(".options")?.toggleAttribute("open", Boolean(unfolded));
  [...content.querySelectorAll("[data-reloads] [name]")].find((each) => each.name === name && each.value === value)?.focus();
});

dialog.addEventListener("sent", ({ target }) => {
  const values = new FormData(target);
  const names = [...target.querySelectorAll("[data-remembered]")].map((field) => field.dataset.field);
  store("habits", { ...stored("habits"), ...Object.fromEntries(names.map((name) => [name, values.getAll(name).at(-1)])) });
  dropDraft(opener);
  dialog.close();
});

// A request that was given up turns out to have been done, so its form must not invite a second go.
document.addEventListener("arrived", ({ detail: { draft } }) => {
  dropDraft(draft);
  if (draft && draft === opener) dialog.close();
});

if (stored(draftKey(stored(OPEN_DRAFT)))) open(stored(OPEN_DRAFT));
