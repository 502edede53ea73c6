// On each pushed change the page reads itself afresh and swaps what differs, so a reconnect misses nothing.
// [data-live] marks a region, [data-holds] one that waits while pointed at, and [data-rows] a list of requests.
import { loadPage } from "./http.js";
import { isPointedAt, remember, swap, updateRows } from "./patch.js";

const REFRESH_PAUSE_MS = 250;
const RECONNECT_MS = 1500;
// The server speaks every 10 seconds.
const SILENCE_MS = 25000;
// After buttons move, a click already on its way could land on another request's.
const SETTLE_MS = 700;

const connection = document.getElementById("connection");
let connected = false;
let stale = false;
let refreshing = false;

function showConnection(state, text) {
  connection.dataset.state = state;
  connection.textContent = text;
}

const decisionPlaces = () =>
  new Map([...document.querySelectorAll(".decide")].map((form) => [form.dataset.id, form.getBoundingClientRect().top]));

function guardMovedButtons(before) {
  const after = decisionPlaces();
  for (const form of document.querySelectorAll(".decide")) {
    const id = form.dataset.id;
    const moved = before.has(id)
      ? before.get(id) !== after.get(id)
      : [...before.values()].some((top) => Math.abs(top - after.get(id)) < form.offsetHeight);
    if (!moved) continue;
    form.ariaDisabled = "true";
    setTimeout(() => (form.ariaDisabled = null), SETTLE_MS);
  }
}

async function apply(page) {
  const lists = await Promise.all(
    [...document.querySelectorAll("[data-rows]")].map((list) => updateRows(list, page.getElementById(list.id))),
  );
  const before = decisionPlaces();
  for (const region of document.querySelectorAll("[data-live]")) {
    if (!("holds" in region.dataset && isPointedAt(region))) swap(region, page.getElementById(region.id));
  }
  lists.forEach((commit) => commit());
  document.dispatchEvent(new Event("refreshed"));
  guardMovedButtons(before);
}

export async function refresh() {
  stale = true;
  if (refreshing || document.hidden) return;
  refreshing = true;
  while (stale) {
    stale = false;
    try {
      await apply(await loadPage(location.href));
      if (connected) showConnection("live", "Live");
    } catch {
      if (connected) showConnection("lost", "Out of date");
    }
    await new Promise((resolve) => setTimeout(resolve, REFRESH_PAUSE_MS));
  }
  refreshing = false;
}

let changes;
let timer;

function listen() {
  changes = new EventSource("/changes");
  changes.onerror = reconnect;
  changes.onmessage = () => {
    connected = true;
    clearTimeout(timer);
    timer = setTimeout(reconnect, SILENCE_MS);
    refresh();
  };
}

function hangUp() {
  changes?.close();
  clearTimeout(timer);
  connected = false;
}

// By hand, since a browser gives up for good on an HTTP error. The refresh notices an expired sign-in.
function reconnect() {
  hangUp();
  showConnection("lost", "Connection lost");
  refresh();
  timer = setTimeout(listen, RECONNECT_MS);
}

export function goLive() {
  document.querySelectorAll("[data-live], [data-rows] > *").forEach(remember);
  for (const type of ["pointerleave", "focusout"]) {
    document.addEventListener(type, ({ target }) => target.matches?.("[data-holds], [data-rows]") && refresh(), true);
  }
  // A browser allows six connections to a host, so a tab in the background gives its stream up.
  document.addEventListener("visibilitychange", () => {
    hangUp();
    if (!document.hidden) listen();
  });
  addEventListener("offline", reconnect);
  listen();
}
