// Keeps a planned refit's bill in step with the saved ship. One request runs at a time, and the last edit wins.

const bill = document.querySelector(".live-bill");
let isLoading = false;
let isOutdated = false;

async function refresh() {
  isOutdated = true;
  if (isLoading) return;
  isLoading = true;
  bill.ariaBusy = "true";
  try {
    while (isOutdated) {
      isOutdated = false;
      const response = await fetch(bill.dataset.url);
      if (!response.ok || response.redirected) return;
      Idiomorph.morph(bill, await response.text(), { morphStyle: "innerHTML" });
    }
    bill.ariaBusy = null;
  } catch {
    // The bill stays dimmed until the next edit is saved.
  } finally {
    isLoading = false;
  }
}

document.getElementById("ship").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 200) refresh();
});
