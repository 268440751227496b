// The toolbar, and lists and quotes that go on at the next line.

const MARGIN = /^((?: *>)* *)(?:(?:([-*+])|(\d+)([.)])) +(\[.\] +)?)?/;

const lineStart = (text, at) => (at ? text.value.lastIndexOf("\n", at - 1) + 1 : 0);
const quotesAt = (text, at = text.selectionStart) => text.value.slice(lineStart(text, at)).match(/^(?: *> ?)*/)[0];
const selected = (text) => text.value.slice(text.selectionStart, text.selectionEnd);

// This goes through the browser's own editing where it can, so that undo works.
export function insert(text, words, from = text.selectionStart, to = text.selectionEnd) {
  text.focus();
  text.setSelectionRange(from, to);
  if (document.activeElement === text && document.execCommand(words ? "insertText" : "delete", false, words)) return;
  text.setRangeText(words, from, to, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

// A block stands between blank lines. In a quote those are quoted too, or the rest of a secret would fall out of it.
export function insertBlock(text, block) {
  const [quotes, start] = [quotesAt(text), lineStart(text, text.selectionStart)];
  const [before, after] = [text.value.slice(0, text.selectionStart), text.value.slice(text.selectionEnd)];
  if (quotes) {
    const alone = before.length <= start + quotes.length;
    const quoted = `\n\n${block}\n\n`.replaceAll("\n", `\n${quotes}`);
    return alone ? insert(text, quoted.slice(1), start) : insert(text, quoted);
  }
  const above = "\n".repeat(before ? 2 - before.slice(-2).match(/\n*$/)[0].length : 0);
  insert(text, above + block + "\n".repeat(2 - after.slice(0, 2).match(/^\n*/)[0].length));
}

function wrap(text, { around, before = around, sample = "" }) {
  const [, space, words, trail] = selected(text).match(/^(\s*)(.*?)(\s*)$/s);
  const start = text.selectionStart + space.length + before.length;
  insert(text, space + before + (words || sample) + around + trail);
  text.setSelectionRange(start, start + (words || sample).length);
}

function selectLines(text) {
  const end = text.value.indexOf("\n", Math.max(text.selectionStart, text.selectionEnd - 1));
  text.setSelectionRange(lineStart(text, text.selectionStart), end < 0 ? text.value.length : end);
}

function markLines(text, { lines: mark }) {
  selectLines(text);
  const lines = selected(text).split("\n").map((line) => line.match(/^((?:> ?)*)(.*)/).slice(1));
  const marked = lines.every(([, words]) => words.startsWith(mark));
  insert(text, lines.map(([quotes, words]) => quotes + (marked ? words.slice(mark.length) : mark + words)).join("\n"));
}

// Whole lines go into a callout. With nothing selected it gets a sample, ready to be typed over.
function callout(text, { block, lines: mark, sample }) {
  const fresh = !selected(text);
  selectLines(text);
  if (fresh) text.selectionStart = text.selectionEnd;
  const lines = fresh ? sample.split("\n") : selected(text).split("\n").map((line) => line.replace(quotesAt(text), ""));
  const body = lines.map((line) => mark + (mark.includes("-") ? line.replace(/^[-*+] /, "") : line)).join("\n");
  insertBlock(text, `${block}\n${body}`);
  const first = text.value.lastIndexOf(lines[0], text.selectionStart - lines[0].length);
  if (fresh) text.setSelectionRange(first, first + lines[0].length);
}

function continueLine(text, event) {
  const start = lineStart(text, text.selectionStart);
  const line = text.value.slice(start, text.selectionStart);
  const [margin, quotes, bullet, number, dot, task] = line.match(MARGIN);
  if (!margin.trim() || selected(text)) return;
  event.preventDefault();
  // Enter on an empty line ends the list or the quote. The blank line keeps what follows out of it.
  const empty = line === margin && (text.value[text.selectionStart] ?? "\n") === "\n";
  const quoteGoesOn = quotes.trim() && text.selectionStart < text.value.length && quotesAt(text, text.selectionStart + 1);
  if (empty) return insert(text, quoteGoesOn ? `${quotes}\n${quotes}` : "\n", start);
  const marker = bullet ? `${bullet} ` : number ? `${Number(number) + 1}${dot} ` : "";
  insert(text, `\n${quotes}${marker}${task ? "[ ] " : ""}`);
}

export function offerTools(text, tools) {
  // The text keeps the focus, so a phone's keyboard stays up.
  tools.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  tools.addEventListener("click", ({ target }) => {
    const tool = target.closest("button")?.dataset ?? {};
    if (tool.block) callout(text, tool);
    else if (tool.lines) markLines(text, tool);
    else if (tool.around) wrap(text, tool);
    else if ("link" in tool) insert(text, selected(text) ? `[[${selected(text)}]]` : "[[");
  });
  // Several paragraphs that are pasted into a secret all stay in it.
  text.addEventListener("paste", (event) => {
    const [pasted, quotes] = [event.clipboardData.getData("text/plain"), quotesAt(text)];
    if (!quotes || !pasted.includes("\n")) return;
    event.preventDefault();
    insert(text, pasted.replace(/\r?\n/g, `\n${quotes}`));
  });
  text.addEventListener("keydown", (event) => {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
    const tool = command && [...tools.children].find((each) => each.dataset.keys === event.key);
    if (tool) {
      event.preventDefault();
      tool.click();
    } else if (event.key === "Enter" && !(command || event.shiftKey || event.isComposing || event.defaultPrevented)) {
      continueLine(text, event);
    }
  });
}
