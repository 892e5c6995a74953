// A page that reloads for news holds off while someone is in the middle of something on it.

const isBusy = () =>
  document.hidden ||
  document.querySelector("[popover]:popover-open") ||
  [...document.querySelectorAll("input:not([type=hidden])")].some((input) => input.value !== input.defaultValue);

document.addEventListener("htmx:beforeRequest", (event) => {
  if ("news" in event.target.dataset && isBusy()) event.preventDefault();
});
