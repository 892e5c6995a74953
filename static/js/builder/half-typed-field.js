// Holds back a sheet that says a field can't be read, while that field is still being typed in: "3D+" may become "3D+1".

const PAUSE_MS = 700;

export class HalfTypedField {
  #form;
  #isTyping = false;
  #timer;
  #heldSheet = null;

  // Made after Autosave, whose listener decides first whether a sheet is to be shown at all.
  constructor(form) {
    this.#form = form;
    document.addEventListener("htmx:beforeSwap", ({ detail }) => {
      if (!detail.shouldSwap) return;
      const isHeld = this.#isTyping && Boolean(detail.xhr.getResponseHeader("Shipyard-Unreadable"));
      this.#heldSheet = isHeld ? detail.serverResponse : null;
      detail.shouldSwap = !isHeld;
    });
    form.addEventListener("focusout", () => this.#stopTyping());
  }

  // `typedIn` is the text field that a keystroke changed, or null for any other edit.
  edited(typedIn) {
    clearTimeout(this.#timer);
    this.#heldSheet = null;
    this.#isTyping = Boolean(typedIn);
    if (typedIn) this.#timer = setTimeout(() => this.#stopTyping(), PAUSE_MS);
  }

  #stopTyping() {
    const sheet = this.#heldSheet;
    this.edited(null);
    if (!sheet) return;
    const swap = { swapStyle: this.#form.getAttribute("hx-swap"), settleDelay: 0 };
    htmx.swap("#sheet", sheet, swap, { contextElement: this.#form });
  }
}
