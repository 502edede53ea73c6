// The demo's toasts, its dismissible Slack message and its check of a webhook URL.
const TOAST_MS = 4000;
const WEBHOOK = /^https:\/\/hooks\.slack(-gov)?\.com\/services\/T\w+\/B\w+\/\w+$/;

const news = () => [...document.querySelectorAll("[data-toast]")];
const toasted = new Set(news().map((item) => item.dataset.toast));
const dismissed = new Set();

function hideDismissed() {
  dismissed.forEach((id) => document.getElementById(id)?.remove());
}

document.addEventListener("refreshed", () => {
  hideDismissed();
  for (const item of news().filter((item) => !toasted.has(item.dataset.toast))) {
    toasted.add(item.dataset.toast);
    const toast = document.createElement("p");
    toast.textContent = item.textContent;
    document.getElementById("toasts").append(toast);
    setTimeout(() => toast.remove(), TOAST_MS);
  }
});

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.dismisses) return;
  dismissed.add(target.dataset.dismisses);
  hideDismissed();
});

document.getElementById("webhook")?.addEventListener("input", ({ target }) => {
  const verdict = WEBHOOK.test(target.value.trim()) ? "That has the right shape." : "That is not a Slack webhook URL.";
  document.getElementById("webhook-verdict").textContent = target.value ? verdict : "";
});
