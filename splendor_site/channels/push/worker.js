// Shows pushes. It keeps no page: a stored board would be out of date, and has secrets.
"use strict";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function show({ title, body, url, game, waiting }) {
  await self.registration.showNotification(title, {
    body,
    data: { url },
    tag: `game-${game}`,
    renotify: true,
    icon: "/static/app/icon-192.png",
    badge: "/static/app/mark.png",
  });
  if (waiting !== null) await navigator.setAppBadge?.(waiting).catch(() => {});
}

async function visit(url) {
  const windows = await clients.matchAll({ type: "window" });
  const open = windows.find((each) => each.url.split(/[?#]/)[0] === url);
  await (open ? open.focus() : clients.openWindow(url));
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data.url));
});
