// Edits that the server has not acknowledged, kept so that they outlive a reload, a crash or a closed tab.
// Each tab has a record of its own for each ship, so that one tab never writes over another's.

const RECORD = "shipyard:unsent:";
const OWN_TAB = "shipyard:tab:";
// 0.1.0 did not store a record's system, but each system's form had a field of its own.
const SYSTEM_BY_FIELD = { ship_class: "d6", size: "modular", frame: "exalted" };

// Storage may be full or forbidden. The open page still holds the edits.
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const keyOf = ({ ship, tab }) => `${RECORD}${ship}:${tab}`;

const keysIn = (storage) => Array.from({ length: storage.length }, (_, index) => storage.key(index));

// 0.1.0 kept one record a ship, and moved it to sessionStorage once the server had refused it.
function fromOldFormat(ship, { version, edition, tabs, fields }, refused) {
  const system = fields.map(([name]) => SYSTEM_BY_FIELD[name]).find(Boolean);
  return {
    ship,
    version,
    edition,
    fields,
    refused,
    tab: `${tabs.at(-1)}-old`,
    sequence: 1,
    resumed: tabs.map((tab) => ({ tab })),
    newUrl: `/build/${system}/`,
    editUrl: `/build/${system}/edit/`,
  };
}

export class UnsentEdits {
  #browser;
  #account;

  // `browser` has `localStorage` and `sessionStorage`, as `window` does. `account` is "" for a guest.
  constructor(browser, account) {
    this.#browser = browser;
    this.#account = account;
  }

  // Newest first. A guest's edits follow them into an account, but an account's are shown to nobody else.
  all() {
    return this.#entries()
      .map(({ record }) => record)
      .filter(({ account }) => !account || account === this.#account)
      .sort((first, second) => (second.editedAt ?? 0) - (first.editedAt ?? 0));
  }

  of(ship) {
    return this.all().filter((record) => record.ship === ship);
  }

  // What a page takes over as it opens: the record asked for, else this tab's from before a reload, else the newest.
  // One that the server refused waits to be asked for, or it would stand in the way of the version that was saved.
  toResume(ship, wantedTab) {
    const records = this.of(ship);
    const ownTab = attempt(() => this.#browser.sessionStorage.getItem(OWN_TAB + ship));
    const ownOldRecord = this.#entries().find((entry) => entry.inSession && entry.record.ship === ship)?.record;
    return (
      records.find(({ tab }) => tab === wantedTab) ??
      records.find(({ tab }) => tab === ownTab) ??
      ownOldRecord ??
      records.find(({ refused }) => !refused)
    );
  }

  // Also drops the records that this one took over, but only once it is safely stored.
  keep(record) {
    attempt(() => {
      this.#browser.localStorage.setItem(keyOf(record), JSON.stringify({ ...record, account: this.#account }));
      this.#remove(record.ship, record.resumed);
      this.#browser.sessionStorage.setItem(OWN_TAB + record.ship, record.tab);
    });
  }

  drop({ ship, tab, sequence, resumed }) {
    this.#remove(ship, [...resumed, { tab, sequence }]);
  }

  // A tab that is still open may have edited since, and then its record stays.
  #remove(ship, edits) {
    for (const { storage, key, record } of this.#entries()) {
      const covers = ({ tab, sequence }) => tab === record.tab && sequence >= record.sequence;
      if (record.ship === ship && edits.some(covers)) storage.removeItem(key);
    }
  }

  #entries() {
    return [
      ...(attempt(() => entriesIn(this.#browser.localStorage, false)) ?? []),
      ...(attempt(() => entriesIn(this.#browser.sessionStorage, true)) ?? []),
    ];
  }
}

function entriesIn(storage, inSession) {
  return keysIn(storage)
    .filter((key) => key.startsWith(RECORD))
    .map((key) => ({ storage, key, inSession, record: attempt(() => readRecord(storage, key, inSession)) }))
    .filter(({ record }) => Array.isArray(record?.fields));
}

function readRecord(storage, key, inSession) {
  const [ship, tab] = key.slice(RECORD.length).split(":");
  const stored = JSON.parse(storage.getItem(key));
  return tab ? stored : fromOldFormat(ship, stored, inSession);
}
