// The editor: keeping the draft, saving it, previewing it, and taking in pictures and calls.

import { completeLinks } from "./completion.js";
import { drafts } from "./drafts.js";
import { upload } from "./files.js";
import { morph } from "./morph.js";
import { ask, pause } from "./requests.js";
import { insert, insertBlock, offerTools } from "./typing.js";
import { go } from "./views.js";

const SIDE_BY_SIDE = 720;
const dialog = document.getElementById("dialog");

export function start(form) {
  const { text, title, base } = form.elements;
  const part = (name) => form.querySelector(`[data-${name}]`);
  const { notebook, page } = form.dataset;
  const [address, name] = [location.hash, page || location.hash];
  const draft = drafts.get(name);
  const request = draft?.request ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  let saved = { text: text.value, title: title.value, base: base.value };
  let [previews, kept] = [0, true];

  const changed = () => text.value !== saved.text || title.value !== saved.title;
  const complain = (message) => (part("mistake").textContent = message);

  function keep() {
    if (changed()) kept = drafts.keep(name, { page, address, request, title: title.value, text: text.value, base: base.value });
    else drafts.remove(name);
    const where = kept ? "Draft kept on this device." : "This browser has no room for a draft. Save it soon.";
    part("status").textContent = changed() ? where : page ? "Saved." : "";
    part("discards").hidden = !changed();
    part("discards").textContent = "Discard changes";
    onbeforeunload = changed() && !kept ? () => form.isConnected || undefined : null;
  }

  function tooLong() {
    const [length, most] = [text.value.length > form.dataset.most ? [...text.value].length : 0, Number(form.dataset.most)];
    return length > most && { message: `This has ${length.toLocaleString("en")} characters, and a page holds ${most.toLocaleString("en")}; split it.` };
  }

  async function save(closing) {
    if (form.matches("[aria-busy]")) return;
    const [sent, body] = [text.value, new FormData(form)];
    body.set("_id", request);
    form.setAttribute("aria-busy", "true");
    const reply = tooLong() || (await ask(form.getAttribute("action"), { method: "POST", body }));
    form.removeAttribute("aria-busy");
    complain(reply.ok ? "" : reply.away ? `${reply.message} Your draft is kept; save again in a moment.` : reply.message);
    part("crossed").hidden = !reply.other;
    part("crossed").innerHTML = reply.other ?? "";
    // After a crossed edit both versions are in sight, so the next save may replace the other one.
    if (reply.revision) base.value = reply.revision;
    if (reply.field === "title") title.focus();
    if (!reply.ok) return;
    saved = { text: sent, title: title.value, base: base.value };
    keep();
    if (!page) {
      drafts.remove(name);
      const id = reply.open.split("/").at(-1);
      const further = { page: id, address: `${reply.open}/edit`, title: title.value, text: text.value, base: base.value };
      if (changed()) drafts.keep(id, further);
      if (form.isConnected) location.replace(closing && !changed() ? reply.open : further.address);
    } else if (closing && !changed() && form.isConnected) go(reply.open);
  }

  async function preview(delay) {
    const mine = ++previews;
    await pause(delay);
    if (mine !== previews || !form.matches("[data-previewing]") || !form.isConnected) return;
    const reply = tooLong() || (await ask(`${notebook}/preview`, { method: "POST", body: new FormData(form) }));
    if (mine !== previews) return;
    if (reply.ok) morph(part("shows"), reply.html);
    else part("shows").textContent = reply.message;
    scrollAlong();
  }

  function scrollAlong() {
    const [shows, room] = [part("shows"), text.scrollHeight - text.clientHeight];
    if (room > 0) shows.scrollTop = (text.scrollTop / room) * (shows.scrollHeight - shows.clientHeight);
  }

  function setPreview(on) {
    form.toggleAttribute("data-previewing", on);
    part("previews").setAttribute("aria-pressed", on);
    preview(0);
  }

  async function addPictures(files) {
    complain("");
    for (const file of files) {
      part("status").textContent = `Sending ${file.name}…`;
      const reply = await upload(`${notebook}/pictures`, file);
      if (!form.isConnected) return;
      text.selectionStart = text.selectionEnd;
      if (reply.ok) insertBlock(text, reply.markdown);
      else complain(reply.message);
    }
    keep();
  }

  form.addEventListener("input", ({ target }) => {
    keep();
    preview(target.name === "as" ? 0 : 300 + text.value.length / 100);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(true);
  });
  form.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    if (command && ["s", "Enter"].includes(event.key)) save(event.key === "Enter");
    else if (event.target === title && event.key === "Enter") text.focus();
    else return;
    event.preventDefault();
  });
  part("previews").addEventListener("click", () => setPreview(!form.matches("[data-previewing]")));
  part("discards").addEventListener("click", ({ target, detail }) => {
    if (detail > 1) return;
    if (!target.textContent.startsWith("Yes")) return void (target.textContent = "Yes, discard them");
    [text.value, title.value, base.value] = [saved.text, saved.title, saved.base];
    keep();
    form.querySelector("footer a").click();
  });
  text.addEventListener("scroll", scrollAlong);

  form.querySelector("[type=file]").addEventListener("change", async ({ target }) => {
    await addPictures([...target.files]);
    target.value = "";
  });
  form.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  for (const kind of ["paste", "drop"]) {
    form.addEventListener(kind, (event) => {
      const { files, types } = event.clipboardData ?? event.dataTransfer;
      // A word processor copies a picture of the text along with the text.
      if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
      event.preventDefault();
      addPictures([...files]);
    });
  }
  part("call")?.addEventListener("click", () => insertCall(text, notebook));
  completeLinks(text, form.querySelector(".completions"), notebook);
  offerTools(text, form.querySelector(".tools"));

  if (draft && (draft.text !== saved.text || !page)) [text.value, base.value] = [draft.text, draft.base];
  if (draft && !page) title.value = draft.title;
  keep();
  form.inert = false;
  setPreview(form.offsetWidth >= SIDE_BY_SIDE);
  const first = page || /[^/]$/.test(title.value) ? text : title;
  first.setSelectionRange(first.value.length, first.value.length);
  first.focus();
}

// The usual form of a call is in the dialog. Until that closes, it makes a button for the text instead of calling.
function insertCall(text, notebook) {
  const until = new AbortController();
  const listen = (kind, listener) => dialog.addEventListener(kind, listener, { signal: until.signal });
  listen("opened", () => {
    const form = dialog.querySelector("form[data-form]");
    if (!(form?.elements.call && text.offsetParent)) return until.abort();
    form.setAttribute("action", `${notebook}/calls/${form.dataset.form.split("/").at(-1)}`);
    form.querySelector("footer .primary").firstChild.textContent = "Put it in the page";
  });
  listen("sent", ({ detail }) => insert(text, detail.markdown));
  listen("close", () => until.abort());
}
