// A WebSocket that notices silence, reconnects by itself and reports its true state.

const PING_EVERY = 2000;
const ANSWER_WITHIN = 2500;
const CONNECT_WITHIN = 5000;
const SIGNED_OUT = 4401;
const NOT_FOUND = 4404;
const TOO_MANY = 4429;

export class LiveSocket {
  #socket = null;
  #options;
  #path;
  #watchdog = 0;
  #retry = 0;
  #failures = 0;
  #stopped = false;

  /**
   * options.onFrame(frame) gets every frame; options.onState(state) gets "connecting", "open"
   * or "lost"; options.ping() may give extra keys for the heartbeat.
   */
  constructor(path, options) {
    this.#path = path;
    this.#options = options;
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
    this.#socket = new WebSocket(`${scheme}://${location.host}${this.#path}`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code);
    this.#expectAnswer(CONNECT_WITHIN);
  }

  #receive(frame) {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    this.#failures = 0;
    this.#setState("open");
    this.#options.onFrame(frame);
  }

  #ping() {
    if (this.send({ type: "ping", ...this.#options.ping?.() })) this.#expectAnswer(ANSWER_WITHIN);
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
    if (code === SIGNED_OUT) {
      // After a pause, so that a form that is itself signing out can finish first.
      setTimeout(() => location.reload(), 1000);
    } else if (code !== NOT_FOUND) {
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
    this.#options.onState?.(state);
  }
}

/** Show a socket's state in a `.connection` element. */
export function showConnection(mark, state) {
  if (!mark) return;
  mark.dataset.connection = state;
  mark.querySelector(".connection-text").textContent = {
    open: gettext("Connected"),
    connecting: gettext("Connecting…"),
    lost: gettext("Reconnecting…"),
  }[state];
}
