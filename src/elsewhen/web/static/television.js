// A television goes on to the shared screen as soon as a GM has typed its code.

import { pause } from "./requests.js";

let reply;
while (!reply?.redirected) {
  await pause(1500);
  reply = await fetch("/tv", { method: "HEAD" }).catch(() => null);
}
location.replace(reply.url);
