import assert from "node:assert/strict";
import { test } from "node:test";

import { UndoHistory } from "../../static/js/builder/undo-history.js";

const withHull = (hull, name = "Red Five") => [
  ["name", name],
  ["hull", hull],
];

function historyOf(first, ...later) {
  const history = new UndoHistory(withHull(first));
  for (const hull of later) history.record(withHull(hull));
  return history;
}

test("undo and redo walk the states and stop at each end", () => {
  const history = historyOf("1D", "2D");
  assert.equal(history.redo(), null);
  assert.deepEqual(history.undo(), withHull("1D"));
  assert.equal(history.undo(), null);
  assert.deepEqual(history.redo(), withHull("2D"));
});

test("an edit after an undo drops what could be redone", () => {
  const history = historyOf("1D", "2D", "3D");
  history.undo();
  history.record(withHull("9D"));
  assert.equal(history.canRedo, false);
  assert.deepEqual(history.undo(), withHull("2D"));
});

test("a run of keystrokes is undone in one step", () => {
  const history = historyOf("1D", "4");
  history.record(withHull("4D"), true);
  assert.deepEqual(history.undo(), withHull("1D"));
  assert.deepEqual(history.redo(), withHull("4D"));
});

test("a keystroke never overwrites the state that the page opened with", () => {
  const history = historyOf("1D");
  history.record(withHull("4"), true);
  assert.deepEqual(history.undo(), withHull("1D"));
});

test("only the newest 200 states are kept", () => {
  const history = historyOf(...Array.from({ length: 250 }, (_, index) => String(index)));
  while (history.canUndo) history.undo();
  assert.deepEqual(history.current, withHull("50"));
});

test("undo keeps the name that a copy was given", () => {
  const history = historyOf("1D", "2D");
  history.setInEveryState("name", "Red Five (copy)");
  assert.deepEqual(history.undo(), withHull("1D", "Red Five (copy)"));
});
