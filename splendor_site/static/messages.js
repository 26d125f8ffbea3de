// Keeps the answer to a form where the reader is looking.
"use strict";

// site.css pins a message to the screen when the page opens at an anchor. The next tap or key releases it.
function releaseMessages() {
  for (const message of document.querySelectorAll("[data-message]")) delete message.dataset.message;
}

document.addEventListener("pointerup", releaseMessages);
document.addEventListener("touchend", releaseMessages);
document.addEventListener("keydown", releaseMessages);

// A refused form comes back at the top of its page, and its error may be further down.
const firstError = document.querySelector("form .errorlist, form [role=alert]");
if (firstError?.getBoundingClientRect().bottom > innerHeight) firstError.scrollIntoView({ block: "center" });
