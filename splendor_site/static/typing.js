// Preserves unsaved notes and table talk across page loads. Every move loads a new page.
"use strict";

const keptFields = [...document.querySelectorAll("[data-keep]")];
const keyOf = (field) => `typed ${field.form.getAttribute("action")}`;

// A browser may refuse storage. The notes still go along with any form.
function withStorage(job) {
  try {
    job(sessionStorage);
  } catch {}
}

for (const field of keptFields) {
  withStorage((storage) => {
    const kept = JSON.parse(storage.getItem(keyOf(field)));
    // Restore the draft only if the server's text has not changed since it was typed.
    if (kept?.saved === field.defaultValue) field.value = kept.typed;
    else storage.removeItem(keyOf(field));
  });
  field.addEventListener("input", () => withStorage((storage) => {
    storage.setItem(keyOf(field), JSON.stringify({ saved: field.defaultValue, typed: field.value }));
  }));
  field.form.addEventListener("submit", () => withStorage((storage) => storage.removeItem(keyOf(field))));
}

const notesField = document.getElementById("notes");
const notesBefore = document.getElementById("notes-before");
const hasUnsavedNotes = () => notesField && notesField.value !== notesField.defaultValue;
let notesOnTheirWay = null;

document.addEventListener("formdata", (event) => {
  if (!hasUnsavedNotes() || event.target.method !== "post") return;
  notesOnTheirWay = notesField.value;
  if (event.target === notesField.form) return;
  event.formData.set("unsaved_notes", notesField.value);
  event.formData.set("notes_before", notesBefore.value);
}, true);

// Saves the notes when the player leaves without a form: by a link, another tab, or closing the page.
async function saveNotes() {
  if (!hasUnsavedNotes() || notesField.value === notesOnTheirWay) return;
  const typed = notesField.value;
  const body = new URLSearchParams(new FormData(notesField.form));
  body.delete("form_stamp");
  body.set("in_background", "1");
  const response = await fetch(notesField.form.action, { method: "POST", body, keepalive: true }).catch(() => null);
  notesOnTheirWay = null;
  if (response?.status !== 204) return;
  notesField.defaultValue = notesBefore.value = typed;
  notesField.dispatchEvent(new Event("input"));
}

document.addEventListener("click", (event) => {
  if (event.target.closest("a[href]:not([data-tap])")) saveNotes();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) saveNotes();
});
window.addEventListener("pagehide", saveNotes);
