// No news comes when a request grows too old, nor any at all to a phone that got no socket.

import { load } from "../runtime/regions.js";

const LOOK_EVERY = 15000;

setInterval(() => load(location.pathname + location.search), LOOK_EVERY);
