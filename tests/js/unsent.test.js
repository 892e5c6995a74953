import assert from "node:assert/strict";
import { test } from "node:test";

import { UnsentEdits } from "../../static/js/builder/unsent.js";
import { MemoryStorage } from "./memory-storage.js";

const newBrowser = () => ({ localStorage: new MemoryStorage(), sessionStorage: new MemoryStorage() });
const newTabIn = ({ localStorage }) => ({ localStorage, sessionStorage: new MemoryStorage() });
const record = (tab, changes) => ({ ship: "ship", tab, sequence: 1, resumed: [], fields: [], ...changes });
const tabsOf = (unsent) => unsent.all().map(({ tab }) => tab);

test("each tab has its own record, and the newest comes first", () => {
  const unsent = new UnsentEdits(newBrowser(), "");
  unsent.keep(record("first", { editedAt: 1 }));
  unsent.keep(record("second", { editedAt: 2 }));
  assert.deepEqual(tabsOf(unsent), ["second", "first"]);
});

test("a guest's edits show to any account, and an account's only to itself", () => {
  const browser = newBrowser();
  new UnsentEdits(browser, "").keep(record("guest", { editedAt: 1 }));
  new UnsentEdits(browser, "7").keep(record("signed-in", { editedAt: 2 }));
  assert.deepEqual(tabsOf(new UnsentEdits(browser, "7")), ["signed-in", "guest"]);
  assert.deepEqual(tabsOf(new UnsentEdits(browser, "8")), ["guest"]);
});

test("dropping an edit leaves a later one from the same tab", () => {
  const unsent = new UnsentEdits(newBrowser(), "");
  unsent.keep(record("tab", { sequence: 2 }));
  unsent.drop(record("tab", { sequence: 1 }));
  assert.deepEqual(tabsOf(unsent), ["tab"]);
  unsent.drop(record("tab", { sequence: 2 }));
  assert.deepEqual(tabsOf(unsent), []);
});

test("a page resumes the record asked for, else its own, else the newest that was not refused", () => {
  const browser = newBrowser();
  const reloaded = new UnsentEdits(browser, "");
  reloaded.keep(record("own", { editedAt: 1 }));
  new UnsentEdits(newTabIn(browser), "").keep(record("newer", { editedAt: 2 }));
  new UnsentEdits(newTabIn(browser), "").keep(record("refused", { editedAt: 3, refused: true }));
  assert.equal(reloaded.toResume("ship", "refused").tab, "refused");
  assert.equal(reloaded.toResume("ship", null).tab, "own");
  assert.equal(new UnsentEdits(newTabIn(browser), "").toResume("ship", null).tab, "newer");
});

test("when storage is full, the record that was to be taken over stays", () => {
  const browser = newBrowser();
  const unsent = new UnsentEdits(browser, "");
  unsent.keep(record("closed"));
  browser.localStorage.setItem = () => {
    throw new Error("Storage is full");
  };
  unsent.keep(record("open", { resumed: [{ tab: "closed", sequence: 1 }] }));
  assert.deepEqual(tabsOf(unsent), ["closed"]);
});

test("a damaged record is skipped", () => {
  const browser = newBrowser();
  browser.localStorage.setItem("shipyard:unsent:ship:damaged", "{");
  const unsent = new UnsentEdits(browser, "");
  unsent.keep(record("whole"));
  assert.deepEqual(tabsOf(unsent), ["whole"]);
});

test("a record stored by 0.1.0 opens, with its system found from its fields", () => {
  const browser = newBrowser();
  const fields = [["frame", "medium"]];
  const stored = { version: "2", edition: "core", tabs: ["tab"], fields };
  browser.localStorage.setItem("shipyard:unsent:ship", JSON.stringify(stored));
  const found = new UnsentEdits(browser, "").toResume("ship", null);
  assert.deepEqual(found.fields, fields);
  assert.equal(found.editUrl, "/build/exalted/edit/");
  assert.deepEqual(found.resumed, [{ tab: "tab" }]);
});
