import assert from "node:assert/strict";
import { test } from "node:test";

import { KnownTotals } from "../../static/js/builder/known-totals.js";

const ship = (changes) => Object.entries({ hull: "4D", space: "8", "appearance.positions": "", ...changes });

test("a total is known only for the exact ship that was priced", () => {
  const known = new KnownTotals();
  known.add(ship(), { hull: "5D" }, { total: "500" });
  assert.deepEqual(known.get(ship({ hull: "5D", "appearance.positions": "moved" })), { total: "500" });
  assert.equal(known.get(ship({ hull: "5D", space: "9" })), undefined);
  assert.equal(known.get(ship({ hull: "5D", "weapons.new.type": "" })), undefined);
});

test("a sheet that contradicts a known total discards the others", () => {
  const known = new KnownTotals();
  known.add(ship(), { hull: "5D" }, { verdict: "1 problem" });
  known.add(ship(), { hull: "6D" }, { verdict: "1 problem" });
  assert.ok(known.confirm(ship({ hull: "5D" }), { verdict: "1 problem" }));
  assert.ok(known.get(ship({ hull: "6D" })));
  assert.ok(!known.confirm(ship({ hull: "5D" }), { verdict: "Legal · 1 waived" }));
  assert.equal(known.get(ship({ hull: "6D" })), undefined);
});
