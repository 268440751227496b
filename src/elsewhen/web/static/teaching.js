// Explanations of terms and the welcome. They open in a dialog of their own, so a half-filled form under it is untouched.

import { ask, notice } from "./requests.js";
import { learn, termAt, termsIn, underline } from "./terms.js";

const { content: root, dataset: viewer } = document.querySelector("meta[name=teaching]");
const WELCOMED = `welcomed:${location.pathname}`;
const [MOST_LISTED, MOST_RELATED] = [24, 6];
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
let lesson, asking, underlining;
// The character whose numbers are given. With none, the server takes the viewer's own.
let who = "";

function present(kind, ...children) {
  if (!lesson) {
    lesson = document.body.appendChild(make("dialog", { id: "lesson" }));
    lesson.setAttribute("aria-labelledby", "lesson-title");
  }
  const close = make("button", { type: "button", className: "close", onclick: () => lesson.close() }, "×");
  close.setAttribute("aria-label", "Close");
  lesson.replaceChildren(close, make("div", { className: `lesson ${kind}` }, ...children));
  if (!lesson.open) lesson.showModal();
  lesson.querySelector("#lesson-title").focus();
}

async function fetchLesson(kind, path) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const reply = await ask(`${root}/${path}`, { signal });
  if (signal.aborted) return false;
  if (reply.ok) present(kind, make("template", { innerHTML: reply.html }).content);
  else notice(reply.message);
  return reply.ok;
}

function termButtons(terms, label) {
  const buttons = terms.map((term) => make("button", { type: "button", className: "small", onclick: () => explain(term) }, term));
  const group = make("div", { className: "row term-list" }, ...buttons);
  group.setAttribute("role", "group");
  group.setAttribute("aria-label", label);
  return group;
}

async function explain(word) {
  if (!(await fetchLesson("term", `terms/explanation?${new URLSearchParams({ word, who })}`))) return;
  const meaning = lesson.querySelector("[data-meaning]");
  const others = termsIn(meaning).filter((term) => term !== meaning.dataset.meaning);
  const related = termButtons(others.slice(0, MOST_RELATED), "See also");
  related.prepend(make("span", { className: "quiet" }, "See also"));
  if (others.length) meaning.after(related);
}

function noteWhose(place) {
  if (lesson?.contains(place)) return;
  const named = place.closest("dialog")?.querySelector("select[name=who], [name=who]:checked, [name=who][type=hidden]");
  who = named?.value ?? place.closest(".pane")?.querySelector("[data-whose]")?.dataset.whose ?? "";
}

// For a keyboard, a screen reader, and the terms on buttons: all that is on the screen, as a list.
function listTerms(focused) {
  const form = document.querySelector("dialog[open]:not(#lesson)");
  const places = form ? [form] : [".dock", "main"].flatMap((each) => document.querySelector(each) ?? []);
  noteWhose(form ?? document.querySelector(".pane[data-shown]") ?? document.body);
  const terms = termsIn(...(focused ? [focused] : []), ...places).slice(0, MOST_LISTED);
  const help = terms.length ? "You can also tap these words where you read them." : "There are none here.";
  const title = make("h2", { id: "lesson-title", tabIndex: -1 }, "The game's words here");
  const again = make("button", { type: "button", onclick: showWelcome }, "Who you are, and a guided roll");
  const ending = "plays" in viewer && !form ? [again] : [];
  present("terms", title, make("p", { className: "quiet" }, help), termButtons(terms, "Terms"), ...ending);
}

async function showWelcome() {
  who = "";
  if (await fetchLesson("welcome", "welcome")) localStorage.setItem(WELCOMED, "yes");
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-guide]")) import("./guide.js").then(({ start }) => start(root));
  if (target === lesson || target.closest("[data-dismiss]")) return lesson.close();
  if (target.closest("[data-terms]")) return listTerms();
  const term = !event.defaultPrevented && getSelection().isCollapsed && termAt(event);
  if (!term) return;
  event.preventDefault();
  noteWhose(target);
  explain(term);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "?" || target.matches("input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]")) return;
  if (!lesson?.open) listTerms(target);
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse") document.documentElement.classList.toggle("on-term", Boolean(termAt(event, 0)));
});

new MutationObserver(() => {
  underlining ??= setTimeout(() => {
    underlining = null;
    underline();
  }, 60);
}).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["open", "hidden", "data-shown"] });

if ("welcomes" in viewer && !localStorage.getItem(WELCOMED)) showWelcome();
ask(`${root}/terms`).then((reply) => reply.ok && learn(reply.terms));
