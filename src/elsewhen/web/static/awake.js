// Keeps the display on. Browsers offer a wake lock only over HTTPS or on the server's own computer. Elsewhere, a
// video that is playing has the same effect, so an empty one plays behind the page.

function emptyVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 9 });
  const video = Object.assign(document.createElement("video"), { className: "awake", muted: true, playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream();
  setInterval(() => canvas.getContext("2d").fillRect(0, 0, 16, 9), 1000);
  return document.body.appendChild(video);
}

export function keepAwake() {
  const video = navigator.wakeLock ? null : emptyVideo();
  // A hidden page loses its lock, and a device that is saving power may refuse one.
  const hold = () => document.hidden || (video ? video.play() : navigator.wakeLock.request("screen")).catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}
