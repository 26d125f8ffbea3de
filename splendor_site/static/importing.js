// Refreshes an import's preview after each choice, and keeps the scroll position.
"use strict";

const importForm = document.getElementById("import");
let latestChoice = 0;

function showPreview(fresh) {
  const focused = document.activeElement?.id;
  const scrolled = document.getElementById("columns")?.scrollLeft ?? 0;
  for (const details of importForm.querySelectorAll("details[open]")) {
    fresh.querySelector(`#${details.id}`)?.setAttribute("open", "");
  }
  // New questions above a menu would push it away from under the finger.
  const top = () => document.getElementById(focused)?.getBoundingClientRect().top ?? 0;
  const before = top();
  importForm.replaceChildren(...fresh.children);
  document.getElementById("columns")?.scrollTo({ left: scrolled });
  if (document.getElementById(focused)) scrollBy(0, top() - before);
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.getElementById("import-status").textContent = document.getElementById("outcome").textContent;
  guardLastTap();
}

importForm.addEventListener("change", async (event) => {
  if (!event.target.matches("select, [type=radio]")) return;
  const choice = ++latestChoice;
  importForm.ariaBusy = "true";
  const response = await fetch(importForm.action, { method: "POST", body: new FormData(importForm) }).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (choice !== latestChoice) return;
  importForm.ariaBusy = null;
  const fresh = page && page.getElementById("import");
  if (fresh) showPreview(fresh);
  else importForm.requestSubmit();
});
