// Searching the rules: passages that hold every word stay, with the words marked.

const search = document.getElementById("search");
const passages = [...document.querySelectorAll(".passage")];
const plain = (text) => text.toLowerCase().replaceAll("’", "'");

function* places(passage, words) {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = plain(node.data);
    for (const word of words) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
        yield new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length });
      }
    }
  }
}

function sift() {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const found = passages.filter((passage) => words.every((word) => plain(passage.textContent).includes(word)));
  for (const passage of passages) {
    passage.hidden = !found.includes(passage);
    document.querySelector(`.contents [href="#${CSS.escape(passage.id)}"]`).parentElement.hidden = passage.hidden;
  }
  const count = found.length ? `${found.length} of ${passages.length} passages` : "No passage has all of those words.";
  document.getElementById("found").textContent = words.length ? count : "";
  CSS.highlights?.set("found", new Highlight(...found.flatMap((passage) => [...places(passage, words)])));
}

search.addEventListener("input", sift);
