// Narrows a list of players to the names that contain what is typed.
"use strict";

const finder = document.getElementById("find");

function withoutAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function narrow() {
  const rows = [...document.querySelectorAll("[data-name]")];
  const typed = withoutAccents(finder.value);
  for (const row of rows) {
    row.hidden = typed ? !withoutAccents(row.dataset.name).includes(typed) : "onlyIfSearched" in row.dataset;
  }
  document.getElementById("nobody-found").hidden = rows.some((row) => !row.hidden);
}

finder.addEventListener("input", narrow);
for (const part of document.querySelectorAll("[data-needs-script]")) part.hidden = false;
