// Tries the editor's text on recorded calls, and shows what it would change.
import { streamApi } from "./http.js";

const number = (value) => value.toLocaleString("en-US", { maximumFractionDigits: 1 });
const inWords = ({ tier, approvers, rule }) => `${tier}${approvers && ` (${approvers})`} by ${rule}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children);
  return made;
}

function table(headings, rows) {
  const cell = (value, i) => {
    const made = element("td", "", element("div", "", ...[value].flat()));
    made.dataset.label = headings[i];
    return made;
  };
  const head = element("thead", "", element("tr", "", ...headings.map((text) => element("th", "", text))));
  return element("table", "log", head, element("tbody", "", ...rows.map((row) => element("tr", "", ...row.map(cell)))));
}

const examples = (list) =>
  list.map((call) => element("div", "", Object.assign(element("a", "", call.agent), { href: `/actions/${call.action_id}` }), " ", element("code", "params", call.params)));

function loadRows({ today, candidate }) {
  const both = (figure) => [today, candidate].map((load) => number(figure(load)));
  const groups = [...new Set([...today.groups, ...candidate.groups].map(({ group }) => group))].sort();
  return [
    ["Requests a day", ...both((load) => load.per_day)],
    ...groups.map((name) => [`for ${name || "anyone"}`, ...both((load) => load.groups.find(({ group }) => group === name)?.per_day ?? 0)]),
    ["In the busiest hour", ...both((load) => load.busiest_hour)],
  ];
}

function describe(report) {
  const changes = report.changes.map((change) => [
    element("span", `badge ${change.loosened ? "waiting" : "plain"}`, change.loosened ? "Loosened" : "Tightened"),
    [element("code", "", change.tool), `: ${inWords(change.from)} → ${inWords(change.to)}`],
    number(change.calls),
    examples(change.examples),
  ]);
  return [
    element("h2", "", `Of ${number(report.calls)} recorded calls, ${number(report.loosened)} loosened and ${number(report.tightened)} tightened`),
    changes.length > 0 && table(["Change", "Verdict", "Calls", "Examples"], changes),
    report.masked > 0 && element("div", "notice", `${number(report.masked)} cannot be judged, since a value that matters was masked.`, ...examples(report.masked_examples)),
    report.erased > 0 && element("p", "notice", `${number(report.erased)} more were erased.`),
    element("h2", "", "The load on people"),
    table(["Figure", "Today", "This text"], loadRows(report)),
  ].filter(Boolean);
}

const editor = document.querySelector(".editor");

editor?.querySelector(".replay-button").addEventListener("click", async () => {
  const result = editor.querySelector(".replay");
  const bar = Object.assign(element("progress"), { ariaLabel: "Replaying" });
  result.replaceChildren(bar);
  const last = await streamApi(editor, "/api/v1/policy-replays", editor.querySelector("textarea").value, ({ done, total }) => (bar.value = done / (total || 1)));
  result.replaceChildren(...(last?.report ? describe(last.report) : []));
  if (last && !last.report) editor.querySelector(".error").textContent = last.failure ?? "The replay broke off.";
});

// A report is about the text that it was made from.
editor?.addEventListener("input", () => editor.querySelector(".replay").replaceChildren());
