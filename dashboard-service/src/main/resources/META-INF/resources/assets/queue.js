// Keeps the page's requests current, and sends decisions to the operator API.
const list = document.getElementById("requests");
const connection = document.getElementById("connection");
const serverAhead = Number(list.dataset.now) - Date.now();
const ENDED_STAYS_MS = 8000;
const REFRESH_PAUSE_MS = 200;
// After cards move, a click already on its way would land on another request.
const SETTLE_MS = 700;
let movedAt = 0;

const cards = (root = list) => [...root.querySelectorAll(".card")];

function showConnection(state, text) {
  connection.dataset.state = state;
  connection.textContent = text;
}

async function loadPage(url) {
  const response = await fetch(url);
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function update(card, fresh) {
  if (card.dataset.status === fresh.dataset.status && card.dataset.votes === fresh.dataset.votes) return;
  // The same height keeps the cards below from moving.
  fresh.style.minHeight = `${card.offsetHeight}px`;
  fresh.dataset.changedAt = Date.now();
  card.replaceWith(fresh);
}

async function reload(card) {
  update(card, cards(await loadPage(`/approvals/${card.dataset.id}`))[0]);
}

// New requests join at the end, and ended ones stay a while, so that nothing jumps under the pointer.
async function refresh() {
  const page = await loadPage(location.href);
  const current = new Map(cards(page).map((card) => [card.id, card]));
  const gone = cards().filter((card) => card.dataset.status === "pending" && !current.has(card.id));
  for (const [id, fresh] of current) {
    const shown = document.getElementById(id);
    if (shown) update(shown, fresh);
    else list.append(fresh);
  }
  document.getElementById("more")?.replaceWith(page.getElementById("more"));
  tick();
  await Promise.all(gone.map(reload));
}

let stale = false;
let refreshing = false;
async function onChange() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    stale = false;
    await refresh().then(
      () => showConnection("live", "Live"),
      () => showConnection("lost", "Out of date"),
    );
    await new Promise((resolve) => setTimeout(resolve, REFRESH_PAUSE_MS));
  }
  refreshing = false;
}

function listen() {
  const changes = new EventSource("/changes");
  changes.onmessage = onChange;
  changes.onerror = () => {
    // A browser gives up for good on an HTTP error, so reconnect by hand.
    changes.close();
    showConnection("lost", "Connection lost");
    loadPage(location.href).catch(() => {});
    setTimeout(listen, 2000);
  };
}

function timeLeft(seconds) {
  const two = (n) => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${two(seconds % 60)}` : `${Math.floor(minutes / 60)} h ${two(minutes % 60)} min`;
}

function tick() {
  for (const clock of list.querySelectorAll(".clock")) {
    const seconds = Math.max(0, Math.floor((Date.parse(clock.dateTime) - Date.now() - serverAhead) / 1000));
    clock.textContent = `Denied in ${timeLeft(seconds)}`;
    clock.classList.toggle("soon", seconds < 60);
  }
  if (!("clearsEnded" in list.dataset) || (matchMedia("(hover: hover)").matches && list.matches(":hover"))) return;
  for (const card of cards()) {
    if (card.dataset.status !== "pending" && Date.now() - card.dataset.changedAt > ENDED_STAYS_MS) {
      card.remove();
      movedAt = Date.now();
    }
  }
}

async function decide(card, verdict) {
  const buttons = card.querySelectorAll(".decide button");
  const error = card.querySelector(".error");
  buttons.forEach((button) => (button.disabled = true));
  try {
    const response = await fetch(`/api/v1/approvals/${card.dataset.id}/decision`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ verdict, params_hash: card.dataset.hash, reason: card.querySelector("input").value }),
    });
    error.textContent = response.ok ? "" : (await response.json()).detail;
    await reload(card);
  } catch {
    error.textContent ||= "No answer came, so this decision may not have been recorded.";
  }
  buttons.forEach((button) => (button.disabled = false));
}

async function showSlackMessage(card) {
  const preview = card.querySelector(".slack");
  try {
    const body = await (await fetch(`/api/v1/approvals/${card.dataset.id}/slack-message`)).json();
    preview.textContent = body.message ? JSON.stringify(body.message, null, 2) : body.detail;
  } catch {
    preview.textContent = "The message could not be loaded.";
  }
}

list.addEventListener("click", ({ target }) => {
  const card = target.closest(".card");
  if (target.matches(".decide button") && Date.now() - movedAt > SETTLE_MS) decide(card, target.value);
  if (target.matches("summary")) showSlackMessage(card);
});
setInterval(tick, 1000);
tick();
listen();
