// Gives stylesheets figures to draw with: `data-numbers="effort=7"` becomes `--effort: 7`. The page's security policy
// allows no `style` attribute in its HTML.

function setVariables() {
  for (const element of document.querySelectorAll("[data-numbers]:not([style], [data-numbers=''])")) {
    for (const [name, value] of new URLSearchParams(element.dataset.numbers)) {
      element.style.setProperty(`--${name}`, Number(value));
    }
  }
}

// A live update takes an element's `style` away, so its numbers are then read again.
new MutationObserver(setVariables).observe(document.body, { subtree: true, childList: true, attributeFilter: ["style"] });
setVariables();
