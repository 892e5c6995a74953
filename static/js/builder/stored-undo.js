// Undo and redo from before a reload. They wait in sessionStorage, so they belong to one tab and close with it.

import { sameFields } from "./fields.js";
import { attempt } from "./unsent.js";

const KEY = "shipyard:undo";
const MAX_SHIPS = 5;
// For each ship. With five, that is a tenth of what browsers allow.
const MAX_CHARACTERS = 100_000;

// Steps differ in a field or two, so each field is stored once and a state is a list of their numbers.
function pack({ states, index }) {
  const numbers = new Map();
  function numberOf(field) {
    const key = JSON.stringify(field);
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key);
  }
  const numbered = states.map((fields) => fields.map(numberOf));
  return { fields: [...numbers.keys()].map((key) => JSON.parse(key)), states: numbered, index };
}

function unpack({ fields, states, index }) {
  return { states: states.map((numbers) => numbers.map((number) => fields[number])), index };
}

// The steps nearest the present that fit. Null if there is nothing to undo or redo.
function packWithinLimit({ states, index }) {
  for (let reach = states.length - 1; reach > 0; reach = Math.floor(reach * 0.7)) {
    const first = Math.max(0, index - reach);
    const packed = pack({ states: states.slice(first, index + reach + 1), index: index - first });
    if (JSON.stringify(packed).length <= MAX_CHARACTERS) return packed;
  }
  return null;
}

export class StoredUndo {
  #browser;
  #account;

  // `browser` has `sessionStorage`, as `window` does. `account` is "" for a guest.
  constructor(browser, account) {
    this.#browser = browser;
    this.#account = account;
  }

  // `version` is the one that holds the history's present state, or null while that is unsaved.
  keep(undoHistory, { ship, edition, version }) {
    const steps = packWithinLimit(undoHistory.steps);
    const others = this.#records().filter((record) => record.ship !== ship);
    const records = steps ? [{ ship, edition, version, account: this.#account, steps }, ...others] : others;
    attempt(() => this.#browser.sessionStorage.setItem(KEY, JSON.stringify(records.slice(0, MAX_SHIPS))));
  }

  // A step is a whole state of the form, so it would wipe out anything that was changed elsewhere since.
  // Then, or under other tables, the history starts afresh. `editedVersion` is the last that changed a field.
  restore(undoHistory, { ship, edition, version, editedVersion }) {
    const record = this.#records().find((found) => found.ship === ship && found.edition === edition);
    if (!record || (record.account && record.account !== this.#account)) return;
    const steps = attempt(() => unpack(record.steps));
    if (!steps?.states[steps.index]) return;
    // The server tidies what was typed, so a saved state is known by its version and not by its text.
    const isStillSaved = record.version !== null && editedVersion <= record.version && record.version <= version;
    const isOnShow = sameFields(steps.states[steps.index], undoHistory.current);
    if (isOnShow || (isStillSaved && !undoHistory.canUndo)) undoHistory.continueFrom(steps);
  }

  #records() {
    return attempt(() => JSON.parse(this.#browser.sessionStorage.getItem(KEY)).filter((record) => record.ship)) ?? [];
  }
}

// Stores the history as the page is left, and not with each edit, which it would slow.
export function keepUndoAcrossReloads(form, undoHistory, autosave) {
  const undoButton = document.getElementById("undo");
  const stored = new StoredUndo(window, document.getElementById("unsent").dataset.account);
  const { ship, edition, version } = form.dataset;
  const editedVersion = Number(undoButton.dataset.editedVersion);
  stored.restore(undoHistory, { ship, edition, version: Number(version), editedVersion });
  const keep = () => stored.keep(undoHistory, autosave.savedAs);
  addEventListener("pagehide", keep);
  // A phone may discard a hidden tab with no further event.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) keep();
  });
}
