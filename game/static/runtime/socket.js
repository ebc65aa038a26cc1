// The page's one WebSocket: some iPhones connect no second. It notices silence and reconnects.

import { awaitsPage } from "./forms.js";

const PING_EVERY = 2000;
const ANSWER_WITHIN = 2500;
const CONNECT_WITHIN = 5000;
const SIGNED_OUT = 4401;
const NOT_FOUND = 4404;
const TOO_MANY = 4429;

class LiveSocket {
  state = null;
  /** Gives extra keys for the heartbeat. */
  pingKeys = () => null;
  /** Set before the start, it makes the server treat the socket as signed out. */
  onlyWatches = false;
  #socket = null;
  #match = null;
  #frameListeners = [];
  #stateListeners = [];
  #watchdog = 0;
  #retry = 0;
  #failures = 0;
  #stopped = false;

  onFrame(listener) {
    this.#frameListeners.push(listener);
  }

  /** The listener gets "connecting", "open" or "lost". */
  onState(listener) {
    this.#stateListeners.push(listener);
  }

  get match() {
    return this.#match;
  }

  /** From now on, and after every reconnection, the socket is at this match. */
  openMatch(match) {
    this.#match = match;
    if (!this.send({ type: "open", match }) && this.#socket) this.#connect();
  }

  leaveMatch() {
    this.#match = null;
    if (this.#socket) this.#connect();
  }

  start() {
    this.#setState("connecting");
    this.#connect();
    setInterval(() => this.#ping(), PING_EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    addEventListener("pagehide", () => this.close());
  }

  /** Returns false, having sent nothing, unless the socket is open. */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(frame));
    return true;
  }

  close() {
    this.#stopped = true;
    this.#discard();
  }

  #connect() {
    this.#discard();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const path = this.#match ? `matches/${this.#match}` : "site";
    const query = this.onlyWatches ? "?as=spectator" : "";
    this.#socket = new WebSocket(`${scheme}://${location.host}/ws/${path}/${query}`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code);
    this.#expectAnswer(CONNECT_WITHIN);
  }

  #receive(frame) {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    this.#failures = 0;
    this.#setState("open");
    // The timers of a hidden tab may run only once a minute, but it still hears frames.
    if (frame.type === "wake") this.#ping();
    for (const listener of this.#frameListeners) listener(frame);
  }

  #ping() {
    if (this.send({ type: "ping", ...this.pingKeys() })) this.#expectAnswer(ANSWER_WITHIN);
  }

  // A socket that a sleeping phone or lost wifi has killed can look open for minutes.
  #expectAnswer(within) {
    this.#watchdog ||= setTimeout(() => this.#lose(), within);
  }

  #wake() {
    if (this.#stopped) return;
    if (this.state === "open") this.#ping();
    else this.#connect();
  }

  #lose(code) {
    this.#discard();
    this.#setState("lost");
    if (code === SIGNED_OUT || code === NOT_FOUND) {
      // A form may itself have ended the sign-in. Its answer must come first, here or in any tab.
      setTimeout(() => awaitsPage() || location.reload(), 1000);
    } else {
      const pause = code === TOO_MANY ? 10000 : Math.min(250 * this.#failures++, 2000);
      this.#retry = setTimeout(() => this.#connect(), pause * (0.5 + Math.random()));
    }
  }

  #discard() {
    clearTimeout(this.#watchdog);
    clearTimeout(this.#retry);
    this.#watchdog = 0;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #setState(state) {
    if (state === this.state) return;
    this.state = state;
    for (const listener of this.#stateListeners) listener(state);
  }
}

export const socket = new LiveSocket();

socket.onState((state) => {
  for (const mark of document.querySelectorAll(".connection")) {
    mark.dataset.connection = state;
    mark.querySelector(".connection-text").textContent = {
      open: gettext("Connected"),
      connecting: gettext("Connecting…"),
      lost: gettext("Reconnecting…"),
    }[state];
  }
});

// By then every module has run, so none misses a frame.
addEventListener("DOMContentLoaded", () => socket.start());
