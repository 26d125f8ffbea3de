// Shows only the settings of the format that is chosen. The server ignores the others anyway.
"use strict";

const format = document.getElementById("id_format");
const size = document.getElementById("id_table_size");
const matchGames = document.getElementById("id_match_games");

function showFormat() {
  for (const part of document.querySelectorAll("[data-formats]")) {
    part.hidden = !part.dataset.formats.split(" ").includes(format.value);
  }
  if (matchGames?.value === "1" && size.value !== "2") {
    matchGames.closest("details").hidden = true;
  }
  for (const field of document.querySelectorAll("[data-labels]")) {
    // A checkbox is inside its label, so only the label's text may be replaced.
    field.labels[0].lastChild.textContent = JSON.parse(field.dataset.labels)[format.value];
  }
}

if (format) {
  showFormat();
  size.addEventListener("change", () => {
    size.dataset.chosen = "yes";
    showFormat();
  });
  format.addEventListener("change", () => {
    if (format.dataset.sizes && !size.dataset.chosen) {
      size.value = JSON.parse(format.dataset.sizes)[format.value];
    }
    document.getElementById("phases")?.closest("details").setAttribute("open", "");
    showFormat();
  });
}
