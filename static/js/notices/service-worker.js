// Shows the site's notices, and opens the table that one is about. It is served at the site's root,
// and has no `fetch` listener: no page is ever answered from a cache.

/** @type {any} The types of a worker cannot be loaded beside those of a page. */
const worker = self;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, url, ...looks } = event.data.json();
  const options = { ...looks, renotify: true, data: { url } };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(follow(new URL(event.notification.data.url, worker.location.origin)));
});

/** @param {URL} address Another tab may hold a match in play, so none is led away. */
async function follow(address) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === address.pathname);
  await (open ? open.focus() : worker.clients.openWindow(address.href));
}
