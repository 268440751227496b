// Bringing a sheet: pasted text outlasts a reload, and someone who sent a sheet to the GM learns what became of it.

import { ask, pause } from "./requests.js";

const pasted = document.getElementById("text");
const key = `sheet:${pasted.form.action}`;
pasted.value ||= sessionStorage.getItem(key) ?? "";
pasted.addEventListener("input", () => sessionStorage.setItem(key, pasted.value));
document.addEventListener("leaving", ({ target }) => target.action.endsWith("/characters") && sessionStorage.removeItem(key));

const url = document.querySelector("[data-waiting]")?.dataset.waiting;
while (url) {
  await pause(700);
  const { go } = await ask(url);
  if (go && !document.querySelector("form[aria-busy]")) {
    location.assign(go);
    break;
  }
}
