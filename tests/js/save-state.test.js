import assert from "node:assert/strict";
import { test } from "node:test";

import { SaveState } from "../../static/js/builder/save-state.js";
import { UnsentEdits } from "../../static/js/builder/unsent.js";
import { MemoryStorage } from "./memory-storage.js";

const PAGE = { ship: "ship", version: "0", edition: "core" };
const FIELDS = [["hull", "4D"]];
const SAVED = { outcome: "saved", version: "1", spareId: null };
const CONFLICT = { outcome: "conflict", version: null, spareId: "copy" };

function editedTab() {
  const unsent = new UnsentEdits({ localStorage: new MemoryStorage(), sessionStorage: new MemoryStorage() }, "");
  const state = new SaveState(PAGE, "tab", unsent);
  state.edited(FIELDS, 1);
  return { state, unsent };
}

test("an edit stays in the browser until the server has saved it", () => {
  const { state, unsent } = editedTab();
  state.answered(1, null);
  assert.equal(state.isOnServer, false);
  assert.deepEqual(unsent.all()[0].fields, FIELDS);
  state.answered(1, SAVED);
  assert.equal(state.isOnServer, true);
  assert.equal(state.hasUnsavedEdits, false);
  assert.deepEqual(unsent.all(), []);
});

test("the response to an earlier edit leaves a later one unsaved", () => {
  const { state, unsent } = editedTab();
  state.edited([["hull", "5D"]], 2);
  state.answered(1, SAVED);
  assert.equal(state.hasUnsavedEdits, true);
  assert.deepEqual(unsent.all()[0].fields, [["hull", "5D"]]);
});

test("a reloaded page takes over the edits, on the version that they were made on", () => {
  const { unsent } = editedTab();
  const reloaded = new SaveState({ ...PAGE, version: "5" }, "reloaded", unsent);
  assert.deepEqual(reloaded.resume(null), FIELDS);
  reloaded.edited(FIELDS, 2);
  const [record, ...others] = unsent.all();
  assert.equal(record.version, "0");
  assert.deepEqual(record.resumed, [{ tab: "tab", sequence: 1 }]);
  assert.deepEqual(others, []);
});

test("refused edits can continue as a copy", () => {
  const { state, unsent } = editedTab();
  state.answered(1, CONFLICT);
  assert.equal(unsent.of("ship")[0].refused, true);
  state.continueAsCopy();
  assert.deepEqual(unsent.of("ship"), []);
  assert.deepEqual(unsent.of("copy")[0].fields, FIELDS);
  assert.equal(unsent.of("copy")[0].refused, false);
});

test("discarded edits leave nothing to save", () => {
  const { state, unsent } = editedTab();
  state.discard();
  assert.equal(state.hasUnsavedEdits, false);
  assert.deepEqual(unsent.all(), []);
});
