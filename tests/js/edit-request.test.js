import assert from "node:assert/strict";
import { test } from "node:test";

import { editBody, readAnswer } from "../../static/js/builder/edit-request.js";

const record = { ship: "ship", version: "3", edition: "core", tab: "tab", sequence: 2, resumed: [], fields: [] };

const bodyOf = (changes) => Object.fromEntries(editBody({ ...record, ...changes }));

test("a blank field is sent only if it belongs to a row", () => {
  const body = bodyOf({
    fields: [
      ["hull", "4D"],
      ["crew.seated", ""],
      ["weapons.guns.type", ""],
    ],
  });
  assert.equal(body.hull, "4D");
  assert.equal("crew.seated" in body, false);
  assert.equal(body["weapons.guns.type"], "");
});

test("an edit names its ship, version, tab and place in the sequence", () => {
  assert.deepEqual(bodyOf({}), {
    _ship: "ship",
    _campaign: "",
    _version: "3",
    _edition: "core",
    _stock: "",
    _tab: "tab",
    _sequence: 2,
    _resumes: "",
  });
});

test("a resumed tab is sent with its sequence number, if it has one", () => {
  assert.equal(bodyOf({ resumed: [{ tab: "old" }, { tab: "new", sequence: 7 }] })._resumes, "old new:7");
});

test("a response without the outcome header is not from Shipyard", () => {
  assert.equal(
    readAnswer(() => null),
    null,
  );
});

test("a response's headers are read", () => {
  const headers = new Headers({ "Shipyard-Outcome": "conflict", "Shipyard-Spare-Id": "copy" });
  const answer = readAnswer((name) => headers.get(name));
  assert.deepEqual(answer, { outcome: "conflict", version: null, offer: "", spareId: "copy" });
});
