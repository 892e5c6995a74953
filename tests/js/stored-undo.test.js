import assert from "node:assert/strict";
import { test } from "node:test";

import { StoredUndo } from "../../static/js/builder/stored-undo.js";
import { UndoHistory } from "../../static/js/builder/undo-history.js";
import { MemoryStorage } from "./memory-storage.js";

const SAVED = { ship: "x-wing", edition: "core", version: 4 };
const PAGE = { ...SAVED, editedVersion: 4 };
const withHull = (hull) => [["hull", hull]];

function historyOf(first, ...later) {
  const history = new UndoHistory(withHull(first));
  for (const hull of later) history.record(withHull(hull));
  return history;
}

function leftWith(history, savedAs = SAVED, account = "") {
  const browser = { sessionStorage: new MemoryStorage() };
  new StoredUndo(browser, account).keep(history, savedAs);
  return browser;
}

function reopened(browser, history, page = PAGE, account = "") {
  new StoredUndo(browser, account).restore(history, page);
  return history;
}

test("undo and redo carry on around the state that the server tidied", () => {
  const before = historyOf("1D", "2d", "3D");
  before.undo();
  const after = reopened(leftWith(before), historyOf("2D"));
  assert.deepEqual(after.steps, { states: ["1D", "2D", "3D"].map(withHull), index: 1 });
});

test("a newer version that changed no field keeps the history", () => {
  const after = reopened(leftWith(historyOf("1D", "2d")), historyOf("2D"), { ...PAGE, version: 6 });
  assert.deepEqual(after.undo(), withHull("1D"));
});

for (const [change, page] of Object.entries({
  "an edit elsewhere": { version: 5, editedVersion: 5 },
  "a restored backup": { version: 2, editedVersion: 2 },
  "other tables": { edition: "house" },
  "another ship": { ship: "y-wing" },
})) {
  test(`the history starts afresh after ${change}`, () => {
    const after = reopened(leftWith(historyOf("1D", "2D")), historyOf("5D"), { ...PAGE, ...page });
    assert.equal(after.canUndo, false);
  });
}

test("unsaved steps come back only with the unsaved edits", () => {
  const browser = leftWith(historyOf("1D", "2D", "3D"), { ...SAVED, version: null });
  assert.deepEqual(reopened(browser, historyOf("1D", "3D")).undo(), withHull("2D"));
  assert.equal(reopened(browser, historyOf("1D"), { ...PAGE, editedVersion: 0 }).canUndo, false);
});

test("another tab's unsent edits are not mixed into this tab's steps", () => {
  const after = reopened(leftWith(historyOf("1D", "2D")), historyOf("2D", "9D"));
  assert.deepEqual(after.undo(), withHull("2D"));
});

test("a guest's steps follow them into an account, but an account's are its own", () => {
  assert.ok(reopened(leftWith(historyOf("1D", "2D")), historyOf("2D"), PAGE, "7").canUndo);
  assert.ok(!reopened(leftWith(historyOf("1D", "2D"), SAVED, "7"), historyOf("2D"), PAGE, "8").canUndo);
});

test("storage holds the nearest steps of the last five ships", () => {
  const hulls = Array.from({ length: 200 }, (_, index) => String(index).padEnd(5000, "x"));
  const browser = { sessionStorage: new MemoryStorage() };
  for (const ship of "abcdef") new StoredUndo(browser, "").keep(historyOf(...hulls), { ...SAVED, ship });
  assert.ok(browser.sessionStorage.getItem("shipyard:undo").length < 501_000);
  assert.deepEqual(reopened(browser, historyOf("last"), { ...PAGE, ship: "b" }).undo(), withHull(hulls[198]));
  assert.equal(reopened(browser, historyOf("last"), { ...PAGE, ship: "a" }).canUndo, false);
});

test("damaged or forbidden storage leaves the builder working", () => {
  const browser = { sessionStorage: new MemoryStorage() };
  for (const text of ["{", "{}", "[null]", JSON.stringify([SAVED])]) {
    browser.sessionStorage.setItem("shipyard:undo", text);
    assert.equal(reopened(browser, historyOf("2D")).canUndo, false);
  }
  new StoredUndo({}, "").keep(historyOf("1D", "2D"), SAVED);
  assert.equal(reopened({}, historyOf("2D")).canUndo, false);
});
