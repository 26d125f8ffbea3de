// Subscribes this browser to push notifications, and submits the subscription in the form.
"use strict";

const pushForm = document.getElementById("push");

function showState(state) {
  for (const each of document.querySelectorAll("[data-push]")) {
    each.hidden = !each.dataset.push.split(" ").includes(state);
  }
}

function siteKey() {
  const text = atob(pushForm.dataset.siteKey.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

// A subscription made with another key, such as an earlier site's at this address, does not work.
function isOurs(subscription) {
  return String(new Uint8Array(subscription.options.applicationServerKey)) === String(siteKey());
}

async function rowOf(subscription) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
  const digest = [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return document.querySelector(`[data-device="${digest}"]`);
}

async function findState() {
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) return "unable";
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.getSubscription();
  const row = subscription && isOurs(subscription) && (await rowOf(subscription));
  if (!row) return "off";
  row.querySelector(".tag").hidden = false;
  return "on";
}

async function turnOn() {
  // This comes first, since Safari asks for permission only while it is handling the tap.
  if ((await Notification.requestPermission()) !== "granted") return showState("blocked");
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && !isOurs(old)) await old.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey() });
  const { endpoint, keys } = made.toJSON();
  pushForm.elements.endpoint.value = endpoint;
  pushForm.elements.p256dh.value = keys.p256dh;
  pushForm.elements.auth.value = keys.auth;
  pushForm.submit();
}

pushForm.querySelector("button").addEventListener("click", () => turnOn().catch(() => showState("failed")));
findState().then(showState, () => showState("unable"));
