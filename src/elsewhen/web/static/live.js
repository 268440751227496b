// The stream of changes. It shows at once when it drops, and comes back by itself from the last entry that it has.
//
// Some proxies hold a stream back until it ends, or cut it. The page then polls: it asks for streams that end as soon
// as they have brought something.

const SILENCE = 12000;
const GREETING = 1000; // The server begins with a sign of life. If that takes longer, something is holding it back.
const LONG_POLL = 20_000;
const POLLING = 300_000; // How long to poll before a stream is tried again.
const status = document.getElementById("connection");
let source, timer, live;
let pollUntil = 0;

function show(now) {
  document.documentElement.dataset.live = live = now;
  status.textContent = live ? "" : "Connection lost. Trying again…";
}

// `address` gives the stream's address as things stand, and `receive` takes each change. `staysHidden` says whether
// changes are wanted while nobody is looking. This returns a way to restart.
export function listen(address, receive, staysHidden) {
  function expect(milliseconds, then) {
    clearTimeout(timer);
    timer = setTimeout(then, milliseconds);
  }

  function lost() {
    source.close();
    show(false);
    pollUntil = 0;
    expect(500 + 500 * Math.random(), connect);
  }

  function fallBack() {
    pollUntil = Date.now() + POLLING;
    open("short");
  }

  // A stream cannot say why it was refused. If the seat is gone, the page itself will.
  async function refused() {
    lost();
    const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if ([403, 404].includes(page?.status)) location.reload();
  }

  // If a stream fails a poll is tried, and if that fails too the server is away.
  function open(poll) {
    source?.close();
    source = new EventSource(poll ? `${address()}&poll=${poll}` : address());
    const failed = poll ? lost : fallBack;
    const wait = (otherwise) => expect(poll ? SILENCE + (poll === "long" ? LONG_POLL : 0) : otherwise, failed);
    wait(GREETING);
    source.onerror = () => (poll && source.readyState === EventSource.CLOSED ? refused() : failed());
    source.onmessage = (event) => {
      wait(SILENCE);
      receive(JSON.parse(event.data));
    };
    source.addEventListener("alive", () => {
      show(true);
      wait(SILENCE);
    });
    source.addEventListener("again", connect);
    source.addEventListener("reload", () => {
      source.close();
      clearTimeout(timer);
      location.reload();
    });
  }

  function connect() {
    open(Date.now() < pollUntil && (live ? "long" : "short"));
  }

  // A browser allows six connections to one server, so a page that nobody is looking at gives its own up.
  function follow() {
    if (!document.hidden || staysHidden()) return connect();
    clearTimeout(timer);
    source?.close();
  }

  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
  addEventListener("offline", lost);
  connect();
  return connect;
}
