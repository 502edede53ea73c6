// Swaps parts of the page without losing what the operator is typing, reading or about to click.
import { loadPage } from "./http.js";

const ENDED_STAYS_MS = 6000;
const served = new WeakMap();
const endedAt = new WeakMap();

export const remember = (element) => served.set(element, element.outerHTML);

export const isPointedAt = (element) => matchMedia("(hover: hover)").matches && element.matches(":hover");

export function swap(shown, fresh) {
  if (!fresh || served.get(shown) === fresh.outerHTML) return shown;
  remember(fresh);
  const focused = shown.contains(document.activeElement) && document.activeElement;
  for (const typed of shown.querySelectorAll("input[id]")) fresh.querySelector(`#${typed.id}`)?.replaceWith(typed);
  const opened = [...shown.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  for (const summary of fresh.querySelectorAll("summary")) summary.parentNode.open ||= opened.includes(summary.textContent);
  shown.replaceWith(fresh);
  if (focused) (focused.isConnected ? focused : fresh).focus({ preventScroll: true });
  return fresh;
}

// Finds out how each row that left the list ended, and returns the function that then updates the list.
export async function updateRows(list, freshList) {
  const current = new Map([...freshList.children].map((row) => [row.id, row]));
  const left = [...list.children].filter((row) => !current.has(row.id) && !endedAt.has(row));
  const endings = await Promise.all(left.map(async (row) => (await loadPage(row.dataset.rowUrl)).body.firstElementChild));

  return () => {
    const held = isPointedAt(list);
    left.forEach((row, i) => {
      // One that is still pending was only pushed onto the next page.
      if (endings[i].dataset.status === "pending") return held || row.contains(document.activeElement) || row.remove();
      const height = row.getBoundingClientRect().height;
      const ended = swap(row, endings[i]);
      ended.style.minHeight = `${height}px`;
      endedAt.set(ended, Date.now());
    });
    let previous = null;
    for (const [id, fresh] of current) {
      let row = document.getElementById(id);
      if (row) row = swap(row, fresh);
      else remember((row = fresh));
      // Under the pointer, new rows join at the end; they take their places once it has left.
      const behind = previous && list.contains(row) && row.compareDocumentPosition(previous) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (held) list.contains(row) || list.append(row);
      else if (!list.contains(row) || behind) place(list, row, previous);
      previous = row;
    }
    if (held) return;
    for (const row of [...list.children]) {
      if (Date.now() - endedAt.get(row) > ENDED_STAYS_MS && !row.contains(document.activeElement)) row.remove();
    }
  };
}

function place(list, row, previous) {
  let next = previous ? previous.nextElementSibling : list.firstElementChild;
  while (next && endedAt.has(next)) next = next.nextElementSibling;
  const focused = row.contains(document.activeElement) && document.activeElement;
  list.insertBefore(row, next);
  if (focused) focused.focus({ preventScroll: true });
}
