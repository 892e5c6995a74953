// Edits that the server has not acknowledged, kept so that they outlive a reload or a crash.

const SHELVES = ["sessionStorage", "localStorage"];

const keyOf = (ship) => `shipyard:unsent:${ship}`;

// Storage may be full or forbidden. The open page still holds the edits.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const findOn = (shelf, ship) => attempt(() => JSON.parse(window[shelf].getItem(keyOf(ship))));

export const findUnsent = (ship) => SHELVES.map((shelf) => findOn(shelf, ship)).find(Boolean);

// Edits that lost to another writer stay with their own tab, or the winner would be offered them too.
export function keepUnsent(ship, record, { thisTabOnly }) {
  dropUnsent(ship, record.tabs);
  attempt(() => window[SHELVES[thisTabOnly ? 0 : 1]].setItem(keyOf(ship), JSON.stringify(record)));
}

export function dropUnsent(ship, tabs) {
  for (const shelf of SHELVES) {
    if (tabs.includes(findOn(shelf, ship)?.tabs.at(-1))) window[shelf].removeItem(keyOf(ship));
  }
}
