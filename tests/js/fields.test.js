import assert from "node:assert/strict";
import { test } from "node:test";

import { choiceChanges, readFields, readServedFields } from "../../static/js/builder/fields.js";

const formWith = (...controls) => ({ querySelectorAll: () => controls });

function weaponType(typedDamage) {
  const damage = { name: "weapons.a.damage", value: typedDamage };
  return {
    name: "weapons.a.type",
    form: { elements: { [damage.name]: damage } },
    options: [
      { value: "laser", dataset: { starts: "damage=4D" } },
      { value: "torpedo", dataset: { starts: "damage=9D" } },
    ],
  };
}

test("an option's starting value fills a blank field, or replaces the last option's", () => {
  for (const damage of ["", "4D"]) {
    const changes = choiceChanges(weaponType(damage), "torpedo", "laser");
    assert.deepEqual(changes, { "weapons.a.type": "torpedo", "weapons.a.damage": "9D" });
  }
});

test("an option's starting value never replaces what the user typed", () => {
  assert.deepEqual(choiceChanges(weaponType("6D"), "torpedo", "laser"), { "weapons.a.type": "torpedo" });
});

test("what was typed before the script ran is told apart from what was served", () => {
  const form = formWith(
    { name: "hull", type: "text", value: "5D", defaultValue: "4D" },
    { name: "atmospheric", type: "checkbox", checked: false, defaultChecked: true },
    { name: "size", value: "huge", options: [{ value: "tiny" }, { value: "huge" }] },
  );
  assert.deepEqual(Object.fromEntries(readFields(form)), { hull: "5D", atmospheric: "", size: "huge" });
  assert.deepEqual(Object.fromEntries(readServedFields(form)), { hull: "4D", atmospheric: "on", size: "tiny" });
});
