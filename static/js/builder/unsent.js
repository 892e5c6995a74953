// Edits that the server has not acknowledged, kept so that they outlive a reload or a crash.

const keyOf = (ship) => `shipyard:unsent:${ship}`;

// Storage may be full or forbidden. The open page still holds the edits.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export const findUnsent = (ship) => attempt(() => JSON.parse(localStorage.getItem(keyOf(ship))));

export const keepUnsent = (ship, record) => attempt(() => localStorage.setItem(keyOf(ship), JSON.stringify(record)));

export function dropUnsent(ship, tab) {
  if (findUnsent(ship)?.tabs.at(-1) === tab) attempt(() => localStorage.removeItem(keyOf(ship)));
}
