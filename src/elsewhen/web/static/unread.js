// Whispers are marked as unread until they have been on the screen in the log. This device remembers which have.

const [log, button, count] = ["log", "unread", "unread-count"].map((id) => document.getElementById(id));
const store = `read ${document.getElementById("screen").dataset.base}`;
const read = () => JSON.parse(localStorage.getItem(store)) ?? [];
const unread = new Set(button.dataset.whispers.split(" ").filter((id) => id && !read().includes(id)).reverse());
const MOST_REMEMBERED = 500;

function show() {
  const words = unread.size === 1 ? "unread whisper" : "unread whispers";
  button.hidden = count.hidden = !unread.size;
  button.textContent = `Go to ${unread.size} ${words}`;
  count.replaceChildren(unread.size, Object.assign(document.createElement("span"), { className: "unseen", textContent: ` ${words}` }));
}

export function markRead(id) {
  if (!unread.delete(id)) return;
  localStorage.setItem(store, JSON.stringify([...read(), id].slice(-MOST_REMEMBERED)));
  show();
}

const onScreen = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((each) => each.isIntersecting)) {
    onScreen.unobserve(target);
    target.classList.add("missed");
    markRead(target.dataset.entry);
  }
});

// Call it when entries have been put in the log, with the one that is new, if any.
export function watchWhispers(fresh) {
  if (fresh?.matches("[data-whisper]") && !read().includes(fresh.dataset.entry)) unread.add(fresh.dataset.entry);
  for (const entry of log.querySelectorAll("[data-whisper]")) if (unread.has(entry.dataset.entry)) onScreen.observe(entry);
  show();
}

// `loadEarlier` adds older entries to the log, and says whether there were any.
export function offerUnread(loadEarlier) {
  watchWhispers();
  button.addEventListener("click", async () => {
    const [id] = unread;
    const find = () => log.querySelector(`[data-entry="${CSS.escape(id)}"]`);
    while (!find() && (await loadEarlier()));
    find()?.scrollIntoView({ block: "center" });
  });
}
