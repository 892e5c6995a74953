// The request that saves a record of unsent edits, and its answer. designs/sheets/edit_request.py reads the request.

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

// The server takes a missing field for a blank one. A row's are always sent, since they say that the row is there.
export const isWorthSending = ([name, text]) => text || name.split(".").length > 2;

// A record from 0.1.0 names its tabs, but not how far each had got.
const resumedEdit = ({ tab, sequence }) => (sequence ? `${tab}:${sequence}` : tab);

export function editParameters(record) {
  return Object.entries({
    _ship: record.ship,
    _campaign: record.campaign ?? "",
    _version: record.version,
    _edition: record.edition,
    _stock: record.stock ?? "",
    _tab: record.tab,
    _sequence: record.sequence,
    _resumes: record.resumed.map(resumedEdit).join(" "),
  });
}

export const editBody = (record) => [...record.fields.filter(isWorthSending), ...editParameters(record)];

// A proxy or a hotel's sign-in page can answer 200 too, so the outcome has a header of its own. Null without it.
export function readAnswer(header) {
  const outcome = header("Shipyard-Outcome");
  if (!outcome) return null;
  return {
    outcome,
    version: header("Shipyard-Version"),
    offer: header("Shipyard-Offer") ?? "",
    spareId: header("Shipyard-Spare-Id"),
  };
}
