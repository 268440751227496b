// Text that is not saved yet, kept in this browser for each person at each table.

const prefix = `draft:${document.getElementById("screen").dataset.base}:${document.getElementById("notebook").dataset.reader}:`;

export const drafts = {
  get: (name) => JSON.parse(localStorage.getItem(prefix + name)),
  all: () => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(localStorage.getItem(key))),
  remove: (name) => localStorage.removeItem(prefix + name),

  // Gives whether the browser had room for it.
  keep(name, draft) {
    try {
      localStorage.setItem(prefix + name, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  },
};
