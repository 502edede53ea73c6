// Sends decisions and small forms to the operator API.
import { callApi } from "./http.js";
import { refresh } from "./live.js";

document.addEventListener("click", async ({ target }) => {
  const form = target.closest(".decide");
  if (!form || !target.matches("button") || form.ariaDisabled) return;
  // On the review page, the hash of the parameters that it shows, which an edit may have overtaken.
  const { hash } = (document.getElementById("shown") ?? form).dataset;
  const decision = { verdict: target.value, params_hash: hash, reason: form.querySelector("input").value };
  form.closest(".request")?.focus({ preventScroll: true });
  await callApi(form, "POST", `/api/v1/approvals/${form.dataset.id}/decision`, JSON.stringify(decision));
  refresh();
});

// A field's data-as says how its text is read. A comma inside braces belongs to a path.
const READERS = { list: (text) => text.split(/\n|,(?![^{]*})/), literal: JSON.parse };

function asJson(form, submitter) {
  const fields = [...form.elements].filter((field) => field.name && (!field.matches("button") || field === submitter));
  const read = (field) => (READERS[field.dataset.as] ?? String)(field.value);
  return JSON.stringify(Object.fromEntries(fields.map((field) => [field.name, read(field)])));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const method = ["put", "post", "delete"].find((name) => name in form.dataset);
  if (!method) return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const body = "json" in form.dataset ? asJson(form, event.submitter) : form.querySelector("input")?.value;
  const { answer } = await callApi(form, method.toUpperCase(), form.dataset[method], body);
  if (answer) document.dispatchEvent(new CustomEvent("answered", { detail: answer }));
  if (answer && "reloads" in form.dataset) location.reload();
  else refresh();
});

// Keeps empty filters out of the address.
document.querySelector(".filters")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
