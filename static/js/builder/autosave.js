// Sends the form through htmx after each edit, and keeps trying until the server has it.

import { csrfToken, editBody, editParameters, isWorthSending, readAnswer } from "./edit-request.js";
import { randomId, readFields } from "./fields.js";
import { SaveState } from "./save-state.js";

const RETRY_MS = [1000, 2000, 3000, 5000];
const TRASH_RETRY_MS = 5000;
// A page that began to leave may stay, as it does for a download.
const STILL_HERE_RETRY_MS = 3000;
const ERROR_BY_STATUS = { 400: "rejected", 403: "rejected", 429: "busy" };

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
  #offeredEdition;
  #error = "";
  #failures = 0;
  #timer;
  #latestRequest;
  #lastSentAt = -Infinity;
  #actionAfterSave;
  #isCheckingForUpdates = false;

  // `onStatus` gets "new", "saving", "saved", or the name of a save error.
  constructor(form, unsent, onStatus) {
    this.#form = form;
    this.#state = new SaveState({ ...form.dataset, editUrl: form.getAttribute("hx-post") }, randomId(), unsent);
    this.#offeredEdition = form.dataset.offer;
    this.#onStatus = onStatus;
    showAddress(location.pathname + location.search);
    this.#listenToHtmx(form);
    this.#listenToBrowser();
  }

  #listenToHtmx(form) {
    form.addEventListener("htmx:configRequest", ({ detail }) => {
      for (const [name, text] of readFields(form)) {
        if (!isWorthSending([name, text])) delete detail.parameters[name];
      }
      for (const [name, value] of this.#parameters()) detail.parameters[name] = value;
      // Read each time: signing in from another tab changes it.
      detail.headers["X-CSRFToken"] = csrfToken();
    });
    form.addEventListener("htmx:beforeSend", ({ detail }) => {
      this.#latestRequest = { xhr: detail.xhr, sequence: this.#state.record.sequence };
      // htmx logs an aborted request as an error. Here a newer edit replaced it, so it ends like a late answer.
      detail.xhr.onabort = detail.xhr.onload;
    });
    document.addEventListener("htmx:beforeSwap", ({ detail }) => {
      const { xhr, sequence } = this.#latestRequest ?? {};
      // A sheet is shown only for the form as it stands, and a later keystroke may be waiting to be sent.
      const isCurrent = detail.xhr === xhr && sequence === this.#state.record.sequence;
      detail.shouldSwap = isCurrent && Boolean(answerTo(detail.xhr));
      detail.isError = false;
    });
    form.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (detail.xhr === this.#latestRequest?.xhr) this.#finished(this.#latestRequest);
    });
  }

  #listenToBrowser() {
    addEventListener("online", () => {
      if (this.#error === "offline") this.send();
    });
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.checkForUpdates();
    });
    addEventListener("pagehide", () => this.#sendOnLeaving());
    addEventListener("beforeunload", (event) => {
      if (!this.#hasUnsavedEdits) return;
      if (this.#error) return event.preventDefault();
      // The next page may be rendered before this save lands, so the edits stay stored for it to take over.
      this.#latestRequest = null;
      this.#sendIn(STILL_HERE_RETRY_MS);
    });
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) location.reload();
    });
  }

  get #hasUnsavedEdits() {
    return this.#state.hasUnsavedEdits;
  }

  get tab() {
    return this.#state.record.tab;
  }

  get savedAs() {
    return this.#state.savedAs;
  }

  get address() {
    return `${this.#form.dataset.savedUrl}${this.#state.record.ship}/`;
  }

  // The fields that an earlier visit could not send, if any.
  resume() {
    return this.#state.resume(new URLSearchParams(location.search).get("edits"));
  }

  // Sends at once, or as soon as `minimumGap` ms have passed since the last request.
  edited(minimumGap = 0) {
    this.#state.edited(readFields(this.#form), Date.now());
    const { ship, sequence, newUrl } = this.#state.record;
    if (sequence === 1 && location.pathname === newUrl) {
      const query = new URLSearchParams(location.search);
      query.set("ship", ship);
      showAddress(`${newUrl}?${query}`);
    }
    this.#onStatus(this.#error || "saving");
    this.#sendIn(Math.max(0, this.#lastSentAt + minimumGap - performance.now()));
  }

  send() {
    this.#lastSentAt = performance.now();
    clearTimeout(this.#timer);
    // The request in flight is about to be aborted, which is no failure.
    this.#latestRequest = null;
    htmx.trigger(this.#form, "edit");
  }

  // Asks what has happened elsewhere: to the ship, its approval or its rule tables.
  checkForUpdates() {
    if (this.#error === "trashed") return this.send();
    if (this.#hasUnsavedEdits || !this.#state.isOnServer) return;
    this.#isCheckingForUpdates = true;
    this.send();
  }

  // Runs `action` once the ship is on the server, saving it even if unedited. Returns false while saving fails.
  whenSaved(action) {
    if (this.#error) return false;
    if (!this.#state.isOnServer && !this.#hasUnsavedEdits) this.edited();
    if (this.#hasUnsavedEdits) this.#actionAfterSave = action;
    else action();
    return true;
  }

  // Sends the form for advice, which saves nothing. Gives the answer's text, or null if there is none.
  async requestAdvice(topic, extraFields = []) {
    const fields = readFields(this.#form).filter(isWorthSending);
    const body = new URLSearchParams([...fields, ...this.#parameters(), ...extraFields]);
    const request = { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } };
    try {
      const answer = await fetch(`${this.#form.dataset.adviceUrl}${topic}/`, request);
      return answer.ok ? await answer.text() : null;
    } catch {
      return null;
    }
  }

  continueAsCopy() {
    this.#state.continueAsCopy();
    this.#offeredEdition = "";
    this.#error = "";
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
    const viewParameters = { _offer: this.#offeredEdition, _view: this.view, _save: this.#hasUnsavedEdits ? 1 : 0 };
    return [...editParameters(this.#state.record), ...Object.entries(viewParameters)];
  }

  #finished({ xhr, sequence }) {
    const answer = answerTo(xhr);
    const mayReload = this.#isCheckingForUpdates && !this.#hasUnsavedEdits;
    this.#isCheckingForUpdates = false;
    this.#state.answered(sequence, answer);
    if (xhr.status !== 200 || !answer) this.#actionAfterSave = null;
    if (!answer) {
      this.#error = ERROR_BY_STATUS[xhr.status] ?? "offline";
      if (this.#error === "offline") {
        this.#sendIn(RETRY_MS[this.#failures] ?? RETRY_MS.at(-1));
        this.#failures += 1;
      }
      return this.#onStatus(this.#error);
    }
    if (answer.outcome === "outdated" && mayReload) return location.reload();
    this.#offeredEdition = answer.offer;
    this.#failures = 0;
    this.#error = xhr.status === 200 ? "" : answer.outcome;
    if (answer.outcome === "saved") this.#saved();
    // The ship may be restored. A hidden tab asks when it is next shown.
    if (answer.outcome === "trashed" && !document.hidden) this.#sendIn(TRASH_RETRY_MS);
    this.#onStatus(this.#status());
  }

  #status() {
    if (this.#error) return this.#error;
    if (this.#hasUnsavedEdits) return "saving";
    return this.#state.isOnServer ? "saved" : "new";
  }

  #saved() {
    showAddress(this.address);
    if (this.#hasUnsavedEdits) return;
    this.#actionAfterSave?.();
    this.#actionAfterSave = null;
  }

  #sendOnLeaving() {
    if (!this.#hasUnsavedEdits) return;
    this.#state.keep();
    const { record } = this.#state;
    const body = new URLSearchParams([...editBody(record), ["csrfmiddlewaretoken", csrfToken()]]);
    navigator.sendBeacon(record.editUrl, body);
  }
}
