// One key never decides: it moves to a button, and Enter presses that.
const CONTROLS = { a: ".approve", d: ".deny", r: "input" };

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const row = event.target.closest(".request");
  if (event.key === "Escape") return row?.focus();
  if (event.target.matches("input, textarea, select")) return;
  if (event.key === "Enter" && event.target === row) return row.querySelector(".tool").click();

  const rows = [...document.querySelectorAll(".request")];
  const step = { j: 1, k: -1 }[event.key];
  let next;
  if (step) next = rows[row ? rows.indexOf(row) + step : 0];
  else if (event.key === "/") next = document.querySelector(".filters input");
  else if (event.key in CONTROLS) next = (row ?? document.getElementById("decision"))?.querySelector(CONTROLS[event.key]);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
