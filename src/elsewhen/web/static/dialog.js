// The dialog that holds an action's form. Habits, such as using real dice, are offered again the next time.

import { ask, notice, preview } from "./forms.js";

const dialog = document.getElementById("dialog");
const content = dialog.querySelector("[data-result]");
const form = () => content.querySelector("form[data-form]");
let opening = 0;

const habits = () => JSON.parse(sessionStorage.getItem("habits")) ?? {};

async function open(url) {
  const [mine, address] = [++opening, new URL(url, location)];
  for (const [name, value] of Object.entries(habits())) address.searchParams.set(`kept.${name}`, value);
  const reply = await ask(address);
  if (mine !== opening) return;
  if (!reply.ok) return notice(reply.message);
  content.innerHTML = reply.html;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  content.querySelector("#dialog-title").focus();
  refresh();
}

// The odds in an open form follow the table, and nothing else in it is touched.
export function refresh() {
  if (dialog.open && form()?.dataset.preview) preview(form());
}

document.addEventListener("click", (event) => {
  const url = event.target.closest("[data-open]")?.dataset.open;
  if (event.detail > 1) return;
  if (url) open(url);
  else if (event.target === dialog) dialog.close();
});

dialog.addEventListener("close", () => {
  const closed = form();
  if (dialog.open) return;
  content.replaceChildren();
  if (closed?.dataset.preview) preview(closed);
});

dialog.addEventListener("change", async ({ target }) => {
  if (!target.closest("[data-reloads]")) return;
  const values = new URLSearchParams(new FormData(form()));
  const [unfolded, { name, value }] = [content.querySelector(".options")?.open, target];
  values.set("_title", form().dataset.title);
  for (const field of form().querySelectorAll(":scope > [data-field]")) values.append("_shown", field.dataset.field);
  await open(`${form().dataset.form}?${values}`);
  content.querySelector(".options")?.toggleAttribute("open", Boolean(unfolded));
  [...content.querySelectorAll("[data-reloads] [name]")].find((each) => each.name === name && each.value === value)?.focus();
});

dialog.addEventListener("sent", ({ target }) => {
  const values = new FormData(target);
  const names = [...target.querySelectorAll("[data-sticks]")].map((field) => field.dataset.field);
  const kept = Object.fromEntries(names.map((name) => [name, values.getAll(name).at(-1)]));
  sessionStorage.setItem("habits", JSON.stringify({ ...habits(), ...kept }));
  dialog.close();
});
