// Keeps the part of a page that is marked `data-watched` up to date, by fetching the page again.

import { morph } from "./morph.js";
import { ask, pause } from "./requests.js";

const AWAY = '<p class="card" role="alert">Elsewhen does not answer. It may have been stopped.</p>';
const watched = (within) => within.querySelector("[data-watched]");
let last = watched(document)?.innerHTML;

while (last) {
  await pause(1500);
  const reply = document.hidden ? {} : await ask(location.href);
  const now = reply.away ? AWAY : reply.html && watched(new DOMParser().parseFromString(reply.html, "text/html")).innerHTML;
  if (now && now !== last) morph(watched(document), (last = now));
}
