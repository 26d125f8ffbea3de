// Counts the ticks on "Who is here?", and ticks all or none.
"use strict";

const attendance = document.getElementById("attendance");
const ticks = [...attendance.querySelectorAll("[name=present]")];

function countTicks() {
  document.getElementById("here").textContent = ticks.filter((tick) => tick.checked).length;
}

for (const button of attendance.querySelectorAll("[data-tick]")) {
  button.addEventListener("click", () => {
    const isAll = button.dataset.tick === "all";
    for (const tick of ticks) tick.checked = isAll;
    attendance.elements.cleared.value = isAll ? "" : "true";
    countTicks();
  });
}
attendance.addEventListener("change", countTicks);
addEventListener("pageshow", countTicks);
