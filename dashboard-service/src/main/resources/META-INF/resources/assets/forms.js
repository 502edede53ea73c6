// Sends decisions and small forms to the operator API.
import { callApi } from "./http.js";
import { refresh } from "./live.js";

document.addEventListener("click", async ({ target }) => {
  const form = target.closest(".decide");
  if (!form || !target.matches("button") || form.ariaDisabled) return;
  const decision = { verdict: target.value, params_hash: form.dataset.hash, reason: form.querySelector("input").value };
  form.closest(".request")?.focus({ preventScroll: true });
  await callApi(form, "POST", `/api/v1/approvals/${form.dataset.id}/decision`, JSON.stringify(decision));
  refresh();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const { put, post } = form.dataset;
  if (!put && !post) return;
  event.preventDefault();
  const { answer } = await callApi(form, put ? "PUT" : "POST", put ?? post, form.querySelector("input")?.value);
  if (answer && "reloads" in form.dataset) location.reload();
  else refresh();
});

// Keeps empty filters out of the address.
document.querySelector(".filters")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
