// Tells someone who is looking elsewhere that the table has news, in the ways that they have asked for on this device.

import { notice } from "./requests.js";

const QUIET = 10_000; // A burst of entries makes one sound.
const switches = [...document.querySelectorAll("#alerts input")];
const wanted = (way) => localStorage.getItem(`alert by ${way}`) === "true";
const { title } = document;
let [entries, waiting, quietUntil, audio] = [0, false, 0];

export const wantsAlerts = () => switches.some(({ name }) => wanted(name));

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio, { gain: 0.2 })];
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.15);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 1);
}

// It quotes nothing from the table, since others may see the screen. Android's browsers refuse to make one.
function notify(body) {
  try {
    new Notification(title, { body, tag: location.pathname, renotify: true }).onclick = () => focus();
    return Notification.permission === "granted";
  } catch {
    return false;
  }
}

// `added` is the number of new entries, and `asked` says whether something new waits for this person.
export function alertTo(added, asked) {
  if (!document.hidden || !(added || asked)) return;
  entries += added;
  waiting ||= asked;
  if (wanted("title")) document.title = `${entries ? `(${entries}) ` : ""}${waiting ? "Waiting for you · " : ""}${title}`;
  if (Date.now() < quietUntil && !asked) return;
  quietUntil = Date.now() + QUIET;
  if (wanted("sound")) chime();
  if (wanted("notification")) notify(waiting ? "Something is waiting for you." : "There is something new in the log.");
}

document.addEventListener("visibilitychange", () => {
  [entries, waiting, quietUntil] = [0, false, 0];
  document.title = title;
});

// A browser lets a page make sounds only if it has prepared for them during a tap.
addEventListener("click", () => wanted("sound") && (audio ??= new AudioContext()));

for (const input of switches) {
  input.checked = wanted(input.name);
  input.addEventListener("change", async () => {
    if (input.checked && input.name === "sound") chime();
    if (input.checked && input.name === "notification") {
      await window.Notification?.requestPermission();
      input.checked = notify("You will be told like this.");
      if (!input.checked) notice("This browser does not allow notifications here. The title and the sound still work.");
    }
    localStorage.setItem(`alert by ${input.name}`, input.checked);
  });
}
