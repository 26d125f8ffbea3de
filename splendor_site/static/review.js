// Polls until the review is ready, and then reloads the page.
"use strict";

const LOOK_MS = 3000;

async function isWaiting() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return response.status >= 500 || page.getElementById("waiting") !== null;
}

async function look() {
  if (document.hidden || (await isWaiting().catch(() => true))) setTimeout(look, LOOK_MS);
  else location.reload();
}

setTimeout(look, LOOK_MS);
