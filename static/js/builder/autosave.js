// Sends the form through htmx after each edit, and keeps trying until the server has it.

import { randomId, readFields } from "./fields.js";
import { dropUnsent, findUnsent, keepUnsent } from "./unsent.js";

const RETRY_MS = [1000, 2000, 3000, 5000];
const MOST_RESUMED = 20;
const REFUSALS = { 400: "rejected", 403: "rejected", 429: "busy" };

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

// The server takes a missing field for a blank one. A row's are always sent, since they say that the row is there.
const isWorthSending = ([name, text]) => text || name.split(".").length > 2;

export class Autosave {
  view = "";
  #form;
  #page;
  #onStatus;
  #tab = randomId();
  #resumed = [];
  #sequence = 0;
  #acknowledged = 0;
  #trouble = "";
  #failures = 0;
  #timer;
  #newest;
  // Comes with a refusal, as the id for a copy.
  #spareId;
  #whenSaved;
  #catchingUp = false;

  // `onStatus` gets "saving", "saved", or the name of a trouble.
  constructor(form, onStatus) {
    this.#form = form;
    this.#page = { ...form.dataset };
    this.#onStatus = onStatus;
    form.addEventListener("htmx:configRequest", ({ detail }) => {
      for (const field of readFields(form)) if (!isWorthSending(field)) delete detail.parameters[field[0]];
      for (const [name, value] of this.#parameters()) detail.parameters[name] = value;
      // Read each time: signing in from another tab changes it.
      detail.headers["X-CSRFToken"] = csrfToken();
    });
    form.addEventListener("htmx:beforeSend", ({ detail }) => {
      this.#newest = { xhr: detail.xhr, sequence: this.#sequence };
    });
    document.addEventListener("htmx:beforeSwap", ({ detail }) => {
      detail.shouldSwap = detail.xhr === this.#newest?.xhr && this.#isAnswer(detail.xhr);
      detail.isError = false;
    });
    form.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (detail.xhr === this.#newest?.xhr) this.#finished(this.#newest);
    });
    addEventListener("online", () => this.#trouble === "offline" && this.send());
    document.addEventListener("visibilitychange", () => document.hidden || this.catchUp());
    addEventListener("pagehide", () => this.#sendOnLeaving());
    addEventListener("beforeunload", (event) => this.#unsaved && this.#trouble && event.preventDefault());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  get #unsaved() {
    return this.#acknowledged < this.#sequence;
  }

  get #stored() {
    return Boolean(this.#acknowledged || Number(this.#page.version));
  }

  // The fields that an earlier visit could not send, if any. This tab then answers for them.
  resume() {
    const unsent = findUnsent(this.#page.ship);
    if (!unsent) return null;
    this.#resumed = unsent.tabs.slice(-MOST_RESUMED);
    Object.assign(this.#page, { version: unsent.version, edition: unsent.edition });
    return unsent.fields;
  }

  edited(delay = 0) {
    this.#sequence += 1;
    this.#keep();
    if (this.#sequence === 1 && location.pathname === this.#page.newUrl) {
      const address = new URL(location);
      address.searchParams.set("ship", this.#page.ship);
      history.replaceState(null, "", address);
    }
    this.#onStatus(this.#trouble || "saving");
    this.#sendIn(delay);
  }

  send() {
    clearTimeout(this.#timer);
    // The request in flight is about to be aborted, which is no failure.
    this.#newest = null;
    htmx.trigger(this.#form, "edit");
  }

  // Asks what has happened elsewhere: to the ship, its approval or its rule tables.
  catchUp() {
    if (this.#unsaved || !this.#stored) return;
    this.#catchingUp = true;
    this.send();
  }

  // For what needs the ship on the server, even if nothing has been edited yet. False if it can't get there now.
  whenSaved(action) {
    if (this.#trouble) return false;
    if (!this.#stored && !this.#unsaved) this.edited();
    if (this.#unsaved) this.#whenSaved = action;
    else action();
    return true;
  }

  // Sends the form for advice, which saves nothing. Gives the answer's text, or null if there is none.
  async ask(topic, more = []) {
    const body = new URLSearchParams([...readFields(this.#form).filter(isWorthSending), ...this.#parameters(), ...more]);
    const request = { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } };
    try {
      const answer = await fetch(`${this.#page.adviceUrl}${topic}/`, request);
      return answer.ok ? await answer.text() : null;
    } catch {
      return null;
    }
  }

  // Carries on as a new ship, and leaves the old one to the other writer.
  fork() {
    dropUnsent(this.#page.ship, this.#tabs);
    Object.assign(this.#page, { ship: this.#spareId, version: "0", offer: "" });
    this.#trouble = "";
    this.#spareId = null;
    history.replaceState(null, "", `${this.#page.newUrl}?ship=${this.#page.ship}`);
  }

  discard() {
    dropUnsent(this.#page.ship, this.#tabs);
    this.#acknowledged = this.#sequence;
    location.assign(this.address);
  }

  get address() {
    return `${this.#page.savedUrl}${this.#page.ship}/`;
  }

  get #tabs() {
    return [...this.#resumed, this.#tab];
  }

  #keep() {
    const { ship, version, edition } = this.#page;
    const record = { version, edition, tabs: this.#tabs, fields: readFields(this.#form) };
    keepUnsent(ship, record, { thisTabOnly: Boolean(this.#spareId) });
  }

  #sendIn(delay) {
    clearTimeout(this.#timer);
    if (delay) this.#timer = setTimeout(() => this.send(), delay);
    else this.send();
  }

  #parameters() {
    const { ship, campaign, version, edition, offer, stock } = this.#page;
    return Object.entries({
      _ship: ship,
      _campaign: campaign,
      _version: version,
      _edition: edition,
      _offer: offer,
      _stock: stock,
      _view: this.view,
      _tab: this.#tab,
      _resumes: this.#resumed.join(" "),
      _sequence: this.#sequence,
      _save: this.#unsaved ? 1 : 0,
    });
  }

  // A proxy or a hotel's sign-in page can answer 200 too, so the outcome has a header of its own.
  #isAnswer(xhr) {
    return Boolean(xhr.getResponseHeader("Shipyard-Outcome"));
  }

  #finished({ xhr, sequence }) {
    const mayReload = this.#catchingUp && !this.#unsaved;
    this.#catchingUp = false;
    if (xhr.status !== 200 || !this.#isAnswer(xhr)) this.#whenSaved = null;
    if (!this.#isAnswer(xhr)) {
      this.#trouble = REFUSALS[xhr.status] ?? "offline";
      if (this.#trouble === "offline") this.#sendIn(RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
      return this.#onStatus(this.#trouble);
    }
    const outcome = xhr.getResponseHeader("Shipyard-Outcome");
    if (outcome === "outdated" && mayReload) return location.reload();
    this.#page.offer = xhr.getResponseHeader("Shipyard-Offer") ?? "";
    this.#failures = 0;
    this.#trouble = xhr.status === 200 ? "" : outcome;
    this.#spareId = xhr.getResponseHeader("Shipyard-Spare-Id");
    if (outcome === "saved") this.#saved(sequence);
    if (this.#spareId) this.#keep();
    this.#onStatus(this.#trouble || (this.#unsaved ? "saving" : this.#stored ? "saved" : "new"));
  }

  #saved(sequence) {
    this.#acknowledged = sequence;
    if (location.pathname !== this.address) history.replaceState(null, "", this.address);
    if (this.#unsaved) return;
    dropUnsent(this.#page.ship, this.#tabs);
    this.#whenSaved?.();
    this.#whenSaved = null;
  }

  #sendOnLeaving() {
    if (!this.#unsaved) return;
    const fields = [...readFields(this.#form), ...this.#parameters(), ["csrfmiddlewaretoken", csrfToken()]];
    navigator.sendBeacon(this.#form.getAttribute("hx-post"), new URLSearchParams(fields));
  }
}
