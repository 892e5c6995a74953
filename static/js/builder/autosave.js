// Sends the form through htmx after each edit, and keeps trying until the server has it.

import { csrfToken, editBody, editParameters, isWorthSending, readAnswer } from "./edit-request.js";
import { randomId, readFields } from "./fields.js";
import { SaveState } from "./save-state.js";

const RETRY_MS = [1000, 2000, 3000, 5000];
const REFUSALS = { 400: "rejected", 403: "rejected", 429: "busy" };

const answerTo = (xhr) => readAnswer((name) => xhr.getResponseHeader(name));

// "Sign in" must come back to the ship, whose address is not the one that the page was served at.
function showAddress(address) {
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  const signIn = document.querySelector('.site-header a[href*="?next="]');
  if (signIn) signIn.search = new URLSearchParams({ next: address });
}

export class Autosave {
  view = "";
  #form;
  #state;
  #onStatus;
  #offer;
  #trouble = "";
  #failures = 0;
  #timer;
  #newest;
  #whenSaved;
  #catchingUp = false;

  // `onStatus` gets "new", "saving", "saved", or the name of a trouble.
  constructor(form, unsent, onStatus) {
    this.#form = form;
    this.#state = new SaveState({ ...form.dataset, editUrl: form.getAttribute("hx-post") }, randomId(), unsent);
    this.#offer = form.dataset.offer;
    this.#onStatus = onStatus;
    showAddress(location.pathname + location.search);
    form.addEventListener("htmx:configRequest", ({ detail }) => {
      for (const field of readFields(form)) if (!isWorthSending(field)) delete detail.parameters[field[0]];
      for (const [name, value] of this.#parameters()) detail.parameters[name] = value;
      // Read each time: signing in from another tab changes it.
      detail.headers["X-CSRFToken"] = csrfToken();
    });
    form.addEventListener("htmx:beforeSend", ({ detail }) => {
      this.#newest = { xhr: detail.xhr, sequence: this.#state.record.sequence };
      // htmx logs an aborted request as an error. Here a newer edit replaced it, so it ends like a late answer.
      detail.xhr.onabort = detail.xhr.onload;
    });
    document.addEventListener("htmx:beforeSwap", ({ detail }) => {
      detail.shouldSwap = detail.xhr === this.#newest?.xhr && Boolean(answerTo(detail.xhr));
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
    return this.#state.hasUnsavedEdits;
  }

  get tab() {
    return this.#state.record.tab;
  }

  get address() {
    return `${this.#form.dataset.savedUrl}${this.#state.record.ship}/`;
  }

  // The fields that an earlier visit could not send, if any.
  resume() {
    return this.#state.resume(new URLSearchParams(location.search).get("edits"));
  }

  edited(delay = 0) {
    this.#state.edited(readFields(this.#form), Date.now());
    const { ship, sequence, newUrl } = this.#state.record;
    if (sequence === 1 && location.pathname === newUrl) {
      const query = new URLSearchParams(location.search);
      query.set("ship", ship);
      showAddress(`${newUrl}?${query}`);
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
    if (this.#unsaved || !this.#state.isOnServer) return;
    this.#catchingUp = true;
    this.send();
  }

  // For what needs the ship on the server, even if nothing has been edited yet. False if it can't get there now.
  whenSaved(action) {
    if (this.#trouble) return false;
    if (!this.#state.isOnServer && !this.#unsaved) this.edited();
    if (this.#unsaved) this.#whenSaved = action;
    else action();
    return true;
  }

  // Sends the form for advice, which saves nothing. Gives the answer's text, or null if there is none.
  async ask(topic, more = []) {
    const fields = readFields(this.#form).filter(isWorthSending);
    const body = new URLSearchParams([...fields, ...this.#parameters(), ...more]);
    const request = { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } };
    try {
      const answer = await fetch(`${this.#form.dataset.adviceUrl}${topic}/`, request);
      return answer.ok ? await answer.text() : null;
    } catch {
      return null;
    }
  }

  fork() {
    this.#state.fork();
    this.#offer = "";
    this.#trouble = "";
    const { newUrl, ship } = this.#state.record;
    showAddress(`${newUrl}?ship=${ship}`);
  }

  discard() {
    this.#state.discard();
    location.assign(this.address);
  }

  #sendIn(delay) {
    clearTimeout(this.#timer);
    if (delay) this.#timer = setTimeout(() => this.send(), delay);
    else this.send();
  }

  #parameters() {
    const ofThisView = { _offer: this.#offer, _view: this.view, _save: this.#unsaved ? 1 : 0 };
    return [...editParameters(this.#state.record), ...Object.entries(ofThisView)];
  }

  #finished({ xhr, sequence }) {
    const answer = answerTo(xhr);
    const mayReload = this.#catchingUp && !this.#unsaved;
    this.#catchingUp = false;
    this.#state.answered(sequence, answer);
    if (xhr.status !== 200 || !answer) this.#whenSaved = null;
    if (!answer) {
      this.#trouble = REFUSALS[xhr.status] ?? "offline";
      if (this.#trouble === "offline") this.#sendIn(RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
      return this.#onStatus(this.#trouble);
    }
    if (answer.outcome === "outdated" && mayReload) return location.reload();
    this.#offer = answer.offer;
    this.#failures = 0;
    this.#trouble = xhr.status === 200 ? "" : answer.outcome;
    if (answer.outcome === "saved") this.#saved();
    this.#onStatus(this.#trouble || (this.#unsaved ? "saving" : this.#state.isOnServer ? "saved" : "new"));
  }

  #saved() {
    showAddress(this.address);
    if (this.#unsaved) return;
    this.#whenSaved?.();
    this.#whenSaved = null;
  }

  #sendOnLeaving() {
    if (!this.#unsaved) return;
    this.#state.keep();
    const { record } = this.#state;
    const body = new URLSearchParams([...editBody(record), ["csrfmiddlewaretoken", csrfToken()]]);
    navigator.sendBeacon(record.editUrl, body);
  }
}
