// A button that appears under the finger takes no taps for a moment, so a double tap cannot press it.
"use strict";

const GUARD_MS = 800;
const FINGER_RADIUS = 24;
const SLOWEST_LOAD_MS = 15000;
const SLOWEST_FRAME_MS = 50;
let lastTap = null;
let guardLeft = 0;
let nextFrame;

function isUnderFinger(button) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const { x, y } = lastTap;
  return Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)) <= FINGER_RADIUS;
}

// Runs on every frame, since the page may still scroll or be redrawn.
function markButtons() {
  const isGuarding = guardLeft > 0;
  const markedAt = performance.now();
  for (const button of document.querySelectorAll("button")) {
    button.toggleAttribute("data-under-finger", isGuarding && isUnderFinger(button));
  }
  cancelAnimationFrame(nextFrame);
  if (!isGuarding) return;
  nextFrame = requestAnimationFrame(() => {
    // While a slow phone draws nothing, the player cannot see the button, so that time does not count.
    guardLeft -= Math.min(performance.now() - markedAt, SLOWEST_FRAME_MS);
    markButtons();
  });
}

// Call it when a tap has changed what is on the screen.
function guardLastTap() {
  if (!lastTap || Date.now() - lastTap.at > SLOWEST_LOAD_MS) return;
  guardLeft = GUARD_MS;
  markButtons();
}

// The tap is stored, since it may load another page. A browser may refuse storage.
document.addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest("a, button")) return;
  lastTap = { x: event.clientX, y: event.clientY, at: Date.now() };
  try {
    sessionStorage.setItem("last tap", JSON.stringify(lastTap));
  } catch {}
}, true);

try {
  lastTap = JSON.parse(sessionStorage.getItem("last tap"));
  sessionStorage.removeItem("last tap");
} catch {}
guardLastTap();
