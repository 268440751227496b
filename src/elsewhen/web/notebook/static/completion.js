// The list of pages that opens at the caret after `[[`.

import { ask, pause } from "./requests.js";
import { insert } from "./typing.js";

const BEGUN = /(!?)\[\[([^[\]|#\n]{0,100})$/;

// A textarea does not say where its caret is, so a hidden copy of it is measured.
function caret(text) {
  const copy = Object.assign(document.createElement("div"), { className: "text-copy", textContent: text.value.slice(0, text.selectionStart) });
  const mark = copy.appendChild(Object.assign(document.createElement("span"), { textContent: "\u200b" }));
  copy.style.width = `${text.clientWidth}px`;
  text.after(copy);
  const top = text.offsetTop + mark.offsetTop - text.scrollTop;
  const found = { left: mark.offsetLeft, top, bottom: top + mark.offsetHeight };
  copy.remove();
  return found;
}

export function completeLinks(text, list, notebook) {
  const begun = () => text.value.slice(Math.max(0, text.selectionStart - 104), text.selectionStart).match(BEGUN);
  const chosen = () => list.querySelector("[aria-selected=true]");
  let asking = 0;

  function close() {
    asking++;
    list.hidden = true;
    text.removeAttribute("aria-activedescendant");
  }

  function choose(option) {
    chosen()?.removeAttribute("aria-selected");
    option.setAttribute("aria-selected", "true");
    text.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function take({ dataset: { markdown } }) {
    const [typed, embeds] = begun() ?? ["", ""];
    const closed = text.value.startsWith("]]", text.selectionEnd) ? 2 : 0;
    insert(text, markdown.startsWith("!") ? markdown : embeds + markdown, text.selectionStart - typed.length, text.selectionEnd + closed);
  }

  function place() {
    const [{ left, top, bottom }, { clientWidth, clientHeight }] = [caret(text), list.parentElement];
    const below = clientHeight - bottom >= Math.min(top, 200);
    list.style.maxHeight = `${Math.min(240, below ? clientHeight - bottom : top) - 8}px`;
    list.style.left = `${Math.max(0, Math.min(left, clientWidth - list.offsetWidth))}px`;
    list.style.top = `${below ? bottom + 4 : top - list.offsetHeight - 4}px`;
  }

  text.addEventListener("input", async () => {
    const typed = begun()?.[2];
    if (typed === undefined) return close();
    const mine = ++asking;
    // Until the new list comes, Enter must not take something from the old one.
    chosen()?.removeAttribute("aria-selected");
    await pause(80);
    const reply = mine === asking && (await ask(`${notebook}/completions?${new URLSearchParams({ q: typed })}`));
    if (mine !== asking) return;
    list.innerHTML = reply.html ?? "";
    if (!list.children.length) return close();
    list.hidden = false;
    place();
    choose(list.firstElementChild);
  });

  text.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    if (event.key === "ArrowDown") choose(chosen()?.nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp") choose(chosen()?.previousElementSibling ?? list.lastElementChild);
    else if (["Enter", "Tab"].includes(event.key)) chosen() && take(chosen());
    else if (event.key === "Escape") close();
    else return void (/^(Arrow|Home|End|Page)/.test(event.key) && close());
    event.preventDefault();
  });

  for (const kind of ["blur", "click"]) text.addEventListener(kind, close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.closest("li") && take(target.closest("li")));
}
