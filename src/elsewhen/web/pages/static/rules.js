// Searching the rules. The server says which passages match and by which words; those stay, with the words marked.

import { ask } from "./requests.js";

const search = document.getElementById("search");
const status = document.getElementById("found");
const passages = [...document.querySelectorAll(".passage")];
let asking;

function* places(passage, words) {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      if (!words.includes(word.toLowerCase())) continue;
      yield new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + word.length });
    }
  }
}

search.addEventListener("input", async () => {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const reply = await ask(`${search.dataset.url}?${new URLSearchParams({ q: search.value })}`, { signal });
  if (signal.aborted) return;
  const found = reply.ok ? passages.filter(({ id }) => id in reply.found) : passages;
  for (const passage of passages) {
    passage.hidden = !found.includes(passage);
    document.querySelector(`.contents [href="#${CSS.escape(passage.id)}"]`).parentElement.hidden = passage.hidden;
  }
  const count = found.length ? `${found.length} of ${passages.length} passages` : "No passage has all of those words.";
  status.textContent = search.value.trim() ? (reply.message ?? count) : "";
  CSS.highlights?.set("found", new Highlight(...found.flatMap((each) => [...places(each, reply.found?.[each.id] ?? [])])));
});
