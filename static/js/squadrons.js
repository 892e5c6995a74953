// Which vessel of each squadron is open on its card. The server draws only that one.

const openVessels = new Map();

// A tap on the open vessel's own buttons counts too, so that the card never moves on under a thumb.
document.addEventListener("click", ({ target }) => {
  const squadron = target.closest("[data-squadron]")?.dataset.squadron;
  const choice = target.closest("[data-vessel]");
  if (!squadron || !choice) return;
  openVessels.set(squadron, choice.dataset.vessel);
  if (choice.matches("button")) htmx.trigger(document.body, "played");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "live") return;
  const squadrons = [...document.querySelectorAll("[data-squadron]")];
  const open = squadrons.map((card) => openVessels.get(card.dataset.squadron)).filter(Boolean);
  if (open.length) detail.parameters.open = open.join(",");
});
