// Brings a region up to date in place, so that focus, typing and what is unfolded all stay as they are.

const kindOf = (node) => `${node.nodeName}/${node.getAttribute?.("data-key") ?? ""}`;

const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

export const morph = (region, html) => children(region, parsed(html));
export const morphElement = (element, html) => update(element, parsed(html).firstElementChild);

function children(old, fresh) {
  const kept = (node) => !node.matches?.(".refusal");
  let ahead = [...old.childNodes].filter(kept);
  for (const node of [...fresh.childNodes]) {
    // Text is matched only where it stands, or it would drag the elements after it out of line.
    const at = (node instanceof Element ? ahead : ahead.slice(0, 1)).findIndex((each) => kindOf(each) === kindOf(node));
    if (at < 0) {
      old.insertBefore(node, ahead[0] ?? null);
      continue;
    }
    for (const gone of ahead.slice(0, at)) gone.remove();
    update(ahead[at], node);
    ahead = ahead.slice(at + 1);
  }
  for (const gone of ahead) gone.remove();
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element)) return void (old.nodeValue = fresh.nodeValue);
  // A panel folds or unfolds by itself only when its game changes its mind about it.
  const theirs = ["aria-busy", old.getAttribute("data-folded") === fresh.getAttribute("data-folded") && "open"];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (theirs.includes(name) || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  children(old, fresh);
}
