// The review page's other ways to say yes: with changed parameters, or with a standing grant.
import { callApi } from "./http.js";
import { refresh } from "./live.js";

const shown = document.getElementById("shown");
const requestUrl = `/api/v1/approvals/${shown?.dataset.id}`;

function approval() {
  const reason = document.querySelector(".decide input")?.value;
  return JSON.stringify({ verdict: "approve", params_hash: shown.dataset.hash, reason });
}

document.getElementById("edit")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  // Spliced in as typed, since JavaScript would round long numbers.
  const params = form.params.value.trim();
  if (!params.startsWith("{")) return (form.querySelector(".error").textContent = "The parameters must be a JSON object.");
  const { answer } = await callApi(form, "POST", `${requestUrl}/decision`, `${approval().slice(0, -1)},"params":${params}}`);
  if (answer) location.reload();
});

const grant = document.getElementById("grant");
let draft;
let approved = false;

grant?.closest("details").addEventListener("toggle", async () => {
  if (draft) return;
  draft = (await callApi(grant, "GET", `${requestUrl}/grant-draft`)).answer;
  grant.condition.value = draft?.condition ?? "";
  grant.condition.rows = grant.condition.value.split("\n").length + 1;
  grant.querySelector("button").disabled = !draft;
});

grant?.addEventListener("submit", async (event) => {
  event.preventDefault();
  // The approval goes first: a request that someone has just denied or edited must not leave a grant behind.
  approved ||= Boolean((await callApi(grant, "POST", `${requestUrl}/decision`, approval())).answer);
  if (!approved) return;
  grant.closest("details").dataset.unfinished = "";
  const terms = { condition: grant.condition.value, minutes: Number(grant.minutes.value), max_uses: Number(grant.uses.value) || undefined };
  const { answer } = await callApi(grant, "POST", "/api/v1/grants", JSON.stringify({ ...draft, ...terms }));
  if (answer) return location.assign("/grants");
  grant.querySelector(".error").prepend("The call is approved, but no grant was issued. ");
  refresh();
});

// The parameters on this page never change by themselves, so a click is always for what was read.
document.addEventListener("refreshed", () => {
  if (shown) document.getElementById("outdated").hidden = (document.querySelector(".decide")?.dataset.hash ?? shown.dataset.hash) === shown.dataset.hash;
});
