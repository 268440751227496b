// Sending pictures, and fetching PDFs.

import { ask, notice } from "./requests.js";
import { go, make, notebook } from "./views.js";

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
export async function download(url) {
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
