// The panel's Odds tab. Fetched once an edit has its sheet, so that it never delays the total.

const PAUSE_MS = 40;
const TYPING_PAUSE_MS = 250;
const RETRY_MS = 3000;

const byId = (id) => document.getElementById(id);

// A proxy's error page can answer 200 too.
function readUpdate(answer) {
  try {
    return JSON.parse(answer);
  } catch {
    return null;
  }
}

function readSettings(key) {
  try {
    const entries = Object.entries(JSON.parse(localStorage.getItem(key)));
    return Object.fromEntries(entries.filter(([, text]) => typeof text === "string"));
  } catch {
    // Nothing is stored yet, or the browser blocks storage.
    return {};
  }
}

function storeSettings(key, settings) {
  try {
    localStorage.setItem(key, JSON.stringify(settings));
  } catch {
    // They last as long as the page.
  }
}

export class OddsTab {
  #requestAdvice;
  #settings;
  // The figures on show, and those from before the last edit. Only the server reads them.
  #figures = {};
  #before = {};
  #timer;
  #latestRequest = null;

  constructor(form, requestAdvice) {
    // One for each system.
    const storageKey = `shipyard-odds:${form.dataset.adviceUrl}`;
    this.#requestAdvice = requestAdvice;
    this.#settings = readSettings(storageKey);
    // Or each new sheet would empty the tab.
    Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => old.id !== "odds" || fresh.id !== "odds";

    document.addEventListener("input", ({ target }) => {
      if (target.form?.id !== "odds-form") return;
      this.#settings = Object.fromEntries(new FormData(target.form));
      storeSettings(storageKey, this.#settings);
      this.#figures = {};
      this.#before = {};
      this.refresh(target.options ? 0 : TYPING_PAUSE_MS);
    });
    document.addEventListener("submit", (event) => {
      if (event.target.id === "odds-form") event.preventDefault();
    });
  }

  // The change shown is that of a whole step, not of its last keystroke.
  beginStep() {
    if (!byId("odds")) this.#figures = {};
    this.#before = this.#figures;
  }

  // An answer on its way is for an earlier ship or fight.
  clear() {
    clearTimeout(this.#timer);
    this.#latestRequest = null;
    byId("odds-results")?.setAttribute("aria-busy", "true");
  }

  refresh(delay = PAUSE_MS) {
    this.clear();
    this.#timer = setTimeout(() => this.#fetch(), delay);
  }

  async #fetch() {
    if (!byId("odds")) return;
    const fields = { _settings: JSON.stringify(this.#settings), _before: JSON.stringify(this.#before) };
    if (!byId("odds-form").length) fields._with_form = "1";
    const request = this.#requestAdvice("odds", Object.entries(fields));
    this.#latestRequest = request;
    const update = readUpdate(await request);
    if (request !== this.#latestRequest || !byId("odds")) return;
    byId("odds-failure").hidden = Boolean(update);
    if (update) this.#show(update);
    else this.refresh(RETRY_MS);
  }

  #show({ form, errors, results, figures, isStale }) {
    if (form) byId("odds-form").innerHTML = form;
    this.#showErrors(errors);
    // While a field is half typed, the last odds stay on show, dimmed.
    if (isStale && byId("odds-outcome")) return;
    Idiomorph.morph(byId("odds-results"), results, { morphStyle: "innerHTML" });
    byId("odds-results").ariaBusy = null;
    this.#figures = figures;
  }

  #showErrors(errors) {
    for (const note of byId("odds-form").querySelectorAll("[data-error-of]")) {
      const message = errors[note.dataset.errorOf];
      const control = byId(`odds-${note.dataset.errorOf}`);
      note.textContent = message ? `${message} Until then, the default counts.` : "";
      control.classList.toggle("is-invalid", Boolean(message));
      control.ariaInvalid = message ? "true" : null;
      if (message) byId("odds-settings").open = true;
    }
  }
}
