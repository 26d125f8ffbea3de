// Shows the projector's next slide every few seconds, with the latest tables and standings.
"use strict";

const SLIDE_MS = 12000;

async function showNextSlide() {
  const slide = document.getElementById("slide");
  try {
    const answer = await fetch(slide.dataset.next, { signal: AbortSignal.timeout(SLIDE_MS) });
    // The link has been replaced, so its code must not stay on the wall.
    if (answer.status === 404) return location.reload();
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    slide.replaceWith(page.getElementById("slide") ?? slide);
  } catch {
    // The room's network is down. The last slide stays until it is back.
  }
  setTimeout(showNextSlide, SLIDE_MS);
}

setTimeout(showNextSlide, SLIDE_MS);
