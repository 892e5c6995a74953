// htmx says nothing when a request fails, and the total would look saved.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") document.getElementById("unsaved").hidden = Boolean(detail.successful);
});
