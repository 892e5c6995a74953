// The sheet beside the form: the last change, the save status, the tabs and the phone's drawer.

const STATUS = { new: "Saves as you edit", saving: "Saving…", saved: "Saved" };
// These come with no sheet, so the figures are those of an earlier edit.
const ERRORS_WITHOUT_SHEET = ["offline", "rejected", "busy"];
const ANNOUNCE_MS = 600;
// In characters, as in templates/sheet/panel.html.
const LONG_TOTAL = 13;

const byId = (id) => document.getElementById(id);

export const readState = () => JSON.parse(byId("state").textContent);

export class Panel {
  #element = document.querySelector(".panel");
  #phone = matchMedia("(max-width: 899px)");
  #unit;
  #total;
  #totalBeforeStep;
  #change = 0n;
  #earlierChange = 0n;
  #error = "";
  #announcing;

  constructor(unit, onView) {
    this.#unit = unit;
    this.#total = BigInt(readState().total);
    this.#totalBeforeStep = this.#total;
    // A new sheet must not close the workings that the user opened.
    Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

    document.addEventListener("click", ({ target }) => {
      if (target.closest("#verdict")) this.#onVerdict();
      else if (!target.closest(".panel")) this.toggleDrawer(false);
      if (target.dataset.view) onView(target.dataset.view);
    });
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.toggleDrawer(false);
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || !event.target.dataset.view) return;
      const tabs = [...event.target.parentElement.children];
      const tab = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
      tab.focus();
      tab.click();
    });
    this.toggleDrawer(false);
  }

  // The change shown is that of a whole step, not of its last keystroke.
  beginStep() {
    this.#totalBeforeStep = this.#total;
    this.#earlierChange = this.#change;
  }

  // Shows an edit's result before its sheet arrives. With no `summary` at hand, marks the old total as pending.
  showAhead(summary) {
    byId("summary").ariaBusy = summary ? null : "true";
    if (!summary) return;
    const { total, unit, verdict, legal, budget } = summary;
    byId("summary").classList.remove("stale");
    byId("total").textContent = total;
    byId("total").classList.toggle("long", total.length > LONG_TOTAL);
    this.#element.querySelector(".total-line .unit").textContent = unit;
    byId("verdict").textContent = verdict;
    byId("verdict").className = legal ? "legal" : "illegal";
    this.#showBudget(budget);
    this.#showChange(BigInt(total.replace("−", "-").replaceAll(",", "")));
  }

  #showBudget(budget) {
    const line = this.#element.querySelector(".budget-line");
    // An edit to the budget itself changes the whole line, which waits for the sheet.
    if (!budget || line.firstElementChild.textContent !== `Budget ${budget.amount}`) return;
    line.lastElementChild.textContent = budget.left;
    line.lastElementChild.classList.toggle("over", budget.over);
  }

  show(state) {
    this.#showChange(BigInt(state.total));
    this.toggleDrawer(this.#element.classList.contains("open"));
    clearTimeout(this.#announcing);
    this.#announcing = setTimeout(() => this.#announce(), ANNOUNCE_MS);
  }

  #showChange(total) {
    this.#total = total;
    // A step that leaves the total as it was keeps showing the change before it.
    this.#change = this.#total - this.#totalBeforeStep || this.#earlierChange;
    if (this.#change) {
      const isUp = this.#change > 0n;
      const amount = isUp ? this.#change : -this.#change;
      byId("change").className = isUp ? "up" : "down";
      byId("change").textContent = `${isUp ? "▲" : "▼"} ${amount.toLocaleString("en-US")}`;
    }
  }

  showStatus(status) {
    const error = status in STATUS ? "" : status;
    byId("save-status").textContent = STATUS[status] ?? "Not saved";
    byId("save-status").classList.toggle("unsaved", Boolean(error));
    this.#element.classList.toggle("offline", ERRORS_WITHOUT_SHEET.includes(error));
    if (error === this.#error) return;
    this.#error = error;
    byId("save-error").replaceChildren(error ? byId(`save-error-${error}`).content.cloneNode(true) : "");
  }

  toggleDrawer(open) {
    this.#element.classList.toggle("open", open);
    byId("verdict").ariaExpanded = this.#phone.matches ? String(open) : null;
  }

  #onVerdict() {
    if (this.#phone.matches) this.toggleDrawer(!this.#element.classList.contains("open"));
    else this.#element.querySelector(".problems a")?.click();
  }

  #announce() {
    const message = `Total ${byId("total").textContent} ${this.#unit}. ${byId("verdict").textContent}.`;
    if (byId("announcer").textContent !== message) byId("announcer").textContent = message;
  }
}
