// Keeps the keyboard's focus useful: a new question takes it, and afterwards it goes back to where it came from.

const dialog = document.getElementById("dialog");
const given = new WeakSet();
let origin, last;

// Safari has `checkVisibility` only from 17.4.
const shown = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;

document.addEventListener("focusin", ({ target }) => {
  last = target;
  if (!target.closest(".dock, dialog")) origin = target;
});

// Call it after the page has changed. While the dialog is open nothing else can be focused, so it waits for that.
export function settleFocus() {
  if (dialog.open) return;
  const question = [...document.querySelectorAll(".question[tabindex]")].find((each) => !given.has(each));
  if (question) given.add(question);
  const active = document.activeElement;
  const typing = active.matches("input, textarea, select, [contenteditable]") && shown(active);
  if (question && !typing) return question.focus({ preventScroll: true });
  if (!last || shown(last) || (active !== document.body && shown(active))) return;
  // Going back to a text box would bring up a phone's keyboard.
  const back = origin && shown(origin) && !origin.matches("input, textarea");
  (back ? origin : document.querySelector(".pane[data-shown]")).focus({ preventScroll: true });
}

dialog.addEventListener("close", settleFocus);
