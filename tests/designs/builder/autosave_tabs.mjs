// One browser's tabs, running the builder's own saving modules. Reads a command a line, and answers with a line.

import { createInterface } from "node:readline";

import { editBody, readAnswer } from "../../../static/js/builder/edit-request.js";
import { SaveState } from "../../../static/js/builder/save-state.js";
import { UnsentEdits } from "../../../static/js/builder/unsent.js";
import { MemoryStorage } from "../../js/memory-storage.js";

let localStorage;
let sessions;
let states;
let clock = 0;

const everyRecord = () => new UnsentEdits({ localStorage }, "");

const COMMANDS = {
  reset() {
    localStorage = new MemoryStorage();
    sessions = {};
    states = {};
  },
  load({ slot, page, wantedTab }) {
    sessions[slot] ??= new MemoryStorage();
    const unsent = new UnsentEdits({ localStorage, sessionStorage: sessions[slot] }, "");
    states[slot] = new SaveState(page, `tab${++clock}`, unsent);
    return states[slot].resume(wantedTab);
  },
  close({ slot }) {
    delete sessions[slot];
  },
  edited: ({ slot, fields }) => states[slot].edited(fields, ++clock),
  keep: ({ slot }) => states[slot].keep(),
  request: ({ slot }) => (states[slot].hasUnsavedEdits ? editBody(states[slot].record) : null),
  answered: ({ slot, sequence, headers }) =>
    states[slot].answered(
      sequence,
      readAnswer((name) => headers[name]),
    ),
  fork: ({ slot }) => states[slot].continueAsCopy(),
  discard: ({ slot }) => states[slot].discard(),
  records: () => everyRecord().all(),
  body: ({ record }) => editBody(record),
  drop: ({ record }) => everyRecord().drop(record),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...details } = JSON.parse(line);
  console.log(JSON.stringify(COMMANDS[command](details) ?? null));
}
