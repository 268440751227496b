// Someone who has asked to be let in goes on as soon as the GM has decided.

import { ask, pause } from "./forms.js";

for (let reply = { waiting: true }; reply.waiting || reply.away; reply = await ask("seat")) await pause(700);
location.assign(`./${location.search}`);
