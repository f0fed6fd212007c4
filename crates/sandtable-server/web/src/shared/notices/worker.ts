/** A service worker that only opens the page from a notification. Android shows none without one. */

interface Page {
  focus(): Promise<unknown>;
  postMessage(message: unknown): void;
}

interface Pressed {
  notification: Notification;
  waitUntil(work: Promise<unknown>): void;
}

// TypeScript's own types for a worker cannot be used beside those of a page.
const worker = self as unknown as {
  addEventListener(name: "notificationclick", listener: (event: Pressed) => void): void;
  clients: {
    matchAll(which: { type: "window"; includeUncontrolled: true }): Promise<Page[]>;
    openWindow(address: string): Promise<unknown>;
  };
};

async function show(address: string) {
  const [page] = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  page?.postMessage({ show: address });
  await (page ? page.focus() : worker.clients.openWindow(address));
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

export {};
