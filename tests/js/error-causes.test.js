import assert from "node:assert/strict";
import { test } from "node:test";

import { ErrorCauses } from "../../static/js/builder/error-causes.js";

// Each sheet is the form's changes and how badly the budget is broken.
function markedAfter(...sheets) {
  const causes = new ErrorCauses();
  for (const [changes, severity] of sheets) {
    const errors = severity ? { budget: { message: "Over budget.", severity } } : {};
    causes.update(Object.entries({ hull: "4D", space: "8", name: "", ...changes }), errors);
  }
  return Object.keys(causes.marked({}));
}

test("the field that caused an error stays marked through other edits", () => {
  assert.deepEqual(markedAfter([{}, 0], [{ hull: "5D" }, 1.2], [{ hull: "5D", name: "Moth" }, 1.2]), ["hull"]);
});

test("a field that worsened an error is marked until it is put back", () => {
  assert.deepEqual(markedAfter([{}, 1.1], [{ space: "9" }, 1.2]), ["space"]);
  assert.deepEqual(markedAfter([{}, 1.1], [{ space: "9" }, 1.2], [{}, 1.1]), []);
});

test("an edit to several fields marks none", () => {
  assert.deepEqual(markedAfter([{}, 0], [{ hull: "5D", space: "9" }, 1.2]), []);
});
