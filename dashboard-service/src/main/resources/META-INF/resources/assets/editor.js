// The policy editor: line numbers, errors at their line, publishing, and trying a call.
import { callApi } from "./http.js";

const CHECK_AFTER_MS = 400;
const TRIALS = "/api/v1/policy-trials";
const editor = document.querySelector(".editor");
const text = editor?.querySelector("textarea");

function numberLines(faulty) {
  const numbers = text.value.split("\n").map((_, i) => {
    const number = document.createElement(i + 1 === faulty ? "mark" : "span");
    number.textContent = i + 1;
    return number;
  });
  editor.querySelector(".gutter").replaceChildren(...numbers);
  text.rows = numbers.length + 1;
}

async function check() {
  const { problem } = await callApi(editor, "POST", TRIALS, JSON.stringify({ policy: text.value, tool: "check", params: {} }));
  numberLines(problem?.line);
}

async function publish(event) {
  event.preventDefault();
  clearTimeout(pendingCheck);
  const name = editor.dataset.name || (/(?:^|[{,])\s*"?name"?\s*:\s*["']?([\w.-]+)/im.exec(text.value)?.[1] ?? "unnamed");
  const url = `/api/v1/policies/${name}?replaces=${editor.dataset.version}`;
  const { answer, problem } = await callApi(editor, "PUT", url, text.value);
  if (!answer) return numberLines(problem.line);
  text.defaultValue = text.value;
  location.assign(`/policies/${name}`);
}

async function tryCall(event) {
  event.preventDefault();
  const form = event.target;
  const { tool, params, agent, context } = Object.fromEntries(new FormData(form));
  const head = JSON.stringify({ policy: text.value, tool, agent: agent || undefined });
  // Spliced in as typed, since JavaScript would round long numbers.
  const body = `${head.slice(0, -1)},"context":${context || "null"},"params":${params}}`;
  const { answer } = await callApi(form, "POST", TRIALS, body);
  const notes = [answer?.message, ...(answer?.warnings ?? [])].filter(Boolean).join(" ");
  form.querySelector("output").textContent = answer ? `${answer.tier}, by ${answer.rule}. ${notes}` : "";
}

let pendingCheck;
if (editor) {
  numberLines();
  editor.addEventListener("submit", publish);
  text.addEventListener("input", () => {
    numberLines();
    clearTimeout(pendingCheck);
    pendingCheck = setTimeout(check, CHECK_AFTER_MS);
  });
  document.querySelector(".trial")?.addEventListener("submit", tryCall);
  addEventListener("beforeunload", (event) => text.value !== text.defaultValue && event.preventDefault());
}
