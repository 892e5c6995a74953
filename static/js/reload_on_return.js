// For a page that says only what may have changed while the user was in another tab.

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) location.reload();
});
