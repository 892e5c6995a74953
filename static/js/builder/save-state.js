// What one tab knows about saving its ship. It touches neither the page nor the network.

const MAX_RESUMED = 20;

export class SaveState {
  #unsent;
  #record;
  #acknowledged = 0;
  // The id for a copy, which the server sends when it refuses an edit.
  #spareId = null;

  // `page` is what the server sent with the form, and `tab` an id that no other page load has.
  constructor(page, tab, unsent) {
    const { ship, campaign, version, edition, stock, newUrl, editUrl } = page;
    this.#record = { ship, campaign, version, edition, stock, newUrl, editUrl, tab, sequence: 0, resumed: [] };
    this.#unsent = unsent;
  }

  get record() {
    return { ...this.#record, refused: Boolean(this.#spareId) };
  }

  get hasUnsavedEdits() {
    return this.#acknowledged < this.#record.sequence;
  }

  get isOnServer() {
    return Number(this.#record.version) > 0;
  }

  // Where the form's present state is stored. It has no version while edits are unsaved.
  get savedAs() {
    const { ship, edition, version } = this.#record;
    return { ship, edition, version: this.hasUnsavedEdits ? null : Number(version) };
  }

  // The fields that another page load could not send, if any. This tab takes them over at its first edit.
  resume(wantedTab) {
    const found = this.#unsent.toResume(this.#record.ship, wantedTab);
    if (!found) return null;
    const { version, edition, tab, sequence } = found;
    const resumed = [...found.resumed, { tab, sequence }].slice(-MAX_RESUMED);
    Object.assign(this.#record, { version, edition, resumed, stock: found.stock ?? this.#record.stock });
    return found.fields;
  }

  edited(fields, editedAt) {
    Object.assign(this.#record, { fields, editedAt, sequence: this.#record.sequence + 1 });
    this.keep();
  }

  // Called again after each response, since another tab may have taken the record over and removed it.
  keep() {
    if (this.hasUnsavedEdits) this.#unsent.keep(this.record);
  }

  // `sequence` is that of the edit which was sent. `answer` is null if the server could not be reached.
  answered(sequence, answer) {
    if (answer) this.#spareId = answer.spareId;
    if (answer?.outcome === "saved") {
      this.#acknowledged = sequence;
      this.#unsent.drop({ ...this.#record, sequence });
      Object.assign(this.#record, { version: answer.version, resumed: [] });
    }
    this.keep();
  }

  // Carries on as a new ship, and leaves the old one to the other writer.
  continueAsCopy() {
    const original = this.record;
    Object.assign(this.#record, { ship: this.#spareId, version: "0", resumed: [] });
    this.#spareId = null;
    this.keep();
    this.#unsent.drop(original);
  }

  discard() {
    this.#unsent.drop(this.#record);
    this.#acknowledged = this.#record.sequence;
  }
}
