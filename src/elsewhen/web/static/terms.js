// Finding a game's terms in the page's text. They are underlined as highlights, which changes nothing in the document:
// live updates go on as before, and there are no more tab stops.

// A tap here belongs to the control. The label of a text box only focuses it, so that is free to explain itself.
const CONTROLS = "a, button, summary, select, textarea, input, label:has(input), .switch > label, .member:has(a), [contenteditable]";
const NOT_PROSE = "script, style, svg, option, textarea, h1, #lesson-title, .unseen, [role=img]";
// A term is underlined once in each of these, where it first shows. It can be tapped wherever it is.
const PASSAGES = "dialog, .question, .latest, .guide-card, .pane, .passage, main";
const REACH = 9; // Pixels, since a finger is larger than a word.

let [names, pattern] = [{}, null];

// `terms` has the term for each spelling.
export function learn(terms) {
  const longestFirst = Object.keys(terms).filter(Boolean).sort((a, b) => b.length - a.length);
  const choices = longestFirst.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  [names, pattern] = [terms, choices && new RegExp(`(^|[^\\p{L}\\p{N}])(${choices})(e?s)?(?![\\p{L}\\p{N}])`, "gu")];
  underline();
}

// Safari has `checkVisibility` only from 17.4.
const shown = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;

function* occurrences(within, skipped) {
  const enter = (node) => (node.nodeType === Node.TEXT_NODE || (!node.matches(skipped) && !node.hidden) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_REJECT);
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, enter);
  while (pattern && walker.nextNode()) {
    const node = walker.currentNode;
    for (const { 0: whole, 1: before, 2: word, index } of node.data?.matchAll(pattern) ?? []) {
      if (shown(node.parentElement)) yield { term: names[word], node, start: index + before.length, end: index + whole.length };
    }
  }
}

function boxes({ node, start, end }) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()];
}

export function underline() {
  if (!CSS.highlights) return;
  const [seen, marks] = [new Map(), new Highlight()];
  for (const { term, node, start, end } of occurrences(document.body, `${CONTROLS}, ${NOT_PROSE}`)) {
    const passage = node.parentElement.closest(PASSAGES);
    if (!seen.has(passage)) seen.set(passage, new Set([passage?.querySelector("[data-meaning]")?.dataset.meaning]));
    if (seen.get(passage).has(term)) continue;
    seen.get(passage).add(term);
    marks.add(new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: end }));
  }
  CSS.highlights.set("term", marks);
}

// The term nearest to a pointer, unless the pointer is on a control.
export function termAt({ target, clientX: x, clientY: y }, reach = REACH) {
  const hasText = [...target.childNodes].some((node) => node.data?.trim());
  if (!hasText || target.closest(`${CONTROLS}, ${NOT_PROSE}`)) return;
  const away = (box) => Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
  const near = [...occurrences(target, `${CONTROLS}, ${NOT_PROSE}`)].map((each) => ({ ...each, gap: Math.min(...boxes(each).map(away)) }));
  return near.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0]?.term;
}

// The terms in some elements, those on buttons too. The ones in sight come first.
export function termsIn(...elements) {
  const found = elements.flatMap((each) => [...occurrences(each, NOT_PROSE)]);
  const inSight = (each) => boxes(each).some(({ top, bottom }) => bottom > 0 && top < innerHeight);
  return [...new Set([...found.filter(inSight), ...found].map(({ term }) => term))];
}
