// The stream of changes. It shows at once when it drops, and comes back by itself from the last entry that it has.

const SILENCE = 12000;
const status = document.getElementById("connection");
let source, timer;

function show(live) {
  document.documentElement.dataset.live = live;
  status.textContent = live ? "" : "Connection lost. Trying again…";
}

// `address` gives the stream's address as things stand, and `receive` takes each change. This returns a way to restart.
export function listen(address, receive) {
  function expect(milliseconds, then) {
    clearTimeout(timer);
    timer = setTimeout(then, milliseconds);
  }

  function alive() {
    show(true);
    expect(SILENCE, lost);
  }

  function lost() {
    source.close();
    show(false);
    expect(500 + 500 * Math.random(), connect);
  }

  // A stream cannot say why it was refused. If the seat is gone, the page itself will.
  async function refused() {
    lost();
    const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if ([403, 404].includes(page?.status)) location.reload();
  }

  function connect() {
    source?.close();
    source = new EventSource(address());
    expect(SILENCE, lost);
    source.onopen = alive;
    source.onerror = () => (source.readyState === EventSource.CLOSED ? refused() : lost());
    source.onmessage = (event) => receive(JSON.parse(event.data));
    source.addEventListener("alive", alive);
    source.addEventListener("reload", () => {
      source.close();
      location.reload();
    });
  }

  // A browser allows six connections to one server, so a page that nobody is looking at gives its own up.
  function follow() {
    if (!document.hidden) return connect();
    clearTimeout(timer);
    source?.close();
  }

  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
  addEventListener("offline", lost);
  connect();
  return connect;
}
