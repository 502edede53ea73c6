// Shows a key's token once, and freezes agents.
import { callApi } from "./http.js";
import { refresh } from "./live.js";

document.addEventListener("answered", ({ detail: answer }) => {
  const panel = document.getElementById("new-token");
  if (!panel || !answer.token) return;
  panel.querySelector("pre").textContent = answer.token;
  panel.hidden = false;
  panel.focus();
});

document.getElementById("freeze")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const agent = event.submitter.value || form.agent.value.trim();
  if (!agent) return (form.querySelector(".error").textContent = "Name the agent, or freeze all.");
  const { answer } = await callApi(form, "PUT", `/api/v1/freezes/${encodeURIComponent(agent)}`, JSON.stringify({ reason: form.reason.value }));
  if (answer) form.reset();
  refresh();
});
