// Adds and removes the effects and limits on a part's form, which are two Django formsets.

function addRule(button) {
  const section = button.closest("[data-formset]");
  const list = section.querySelector(".rule-list");
  const index = list.children.length;
  list.insertAdjacentHTML("beforeend", section.querySelector("template").innerHTML.replaceAll("__prefix__", index));
  section.querySelector("[name$='-TOTAL_FORMS']").value = index + 1;

  const rule = list.lastElementChild;
  const amount = rule.querySelector("[name$='-amount']");
  amount.value = button.dataset.amount ?? "";
  if (button.dataset.pick) rule.querySelector(`[id$='-${button.dataset.pick}']`).click();
  else amount.focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-rule]")) addRule(target);
});

// The saved sentence no longer says what the blanks do.
document.addEventListener("input", ({ target }) => {
  target.closest(".rule-blanks")?.closest(".rule-form").classList.add("is-edited");
});

// After a reload, Firefox restores the count of rules, but not the rules that the script had added.
for (const section of document.querySelectorAll("[data-formset]")) {
  section.querySelector("[name$='-TOTAL_FORMS']").value = section.querySelector(".rule-list").children.length;
}

// On a long form, the marked rule would be off the screen.
document.querySelector(".rule-error")?.scrollIntoView({ block: "center" });
