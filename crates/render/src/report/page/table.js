// A table that shows a few of its rows at a time.
import { append, byId } from "./dom.js";
import { grouped } from "./numbers.js";

const PAGE_ROWS = 8;

/**
 * `cells(row)` gives a row's texts, and `pick(row)` is called when the reader chooses it.
 * Returns the function that shows the rows again.
 */
export function startTable({ title, headings, count, cells, isFaint, pick }) {
  let first = 0;

  function refresh() {
    const end = Math.min(count, first + PAGE_ROWS);
    const body = byId("rows");
    // The rows stay in place, so that one of them can keep the focus.
    while (body.rows.length > end - first) body.deleteRow(-1);
    while (body.rows.length < end - first) {
      const line = body.insertRow();
      append(line.insertCell(), "button");
      headings.slice(1).forEach(() => line.insertCell());
      line.addEventListener("click", () => pick(first + line.sectionRowIndex));
    }
    [...body.rows].forEach((line, at) => {
      const holders = [line.querySelector("button"), ...[...line.cells].slice(1)];
      cells(first + at).forEach((text, column) => (holders[column].textContent = text));
      line.classList.toggle("faint", isFaint(first + at));
    });
    byId("showing").textContent = `${grouped(first + 1)} to ${grouped(end)} of ${grouped(count)}`;
    byId("earlier").disabled = byId("earliest").disabled = first === 0;
    byId("later").disabled = byId("latest").disabled = end === count;
  }

  const turns = {
    earliest: () => 0,
    earlier: () => first - PAGE_ROWS,
    later: () => first + PAGE_ROWS,
    latest: () => count - 1 - ((count - 1) % PAGE_ROWS),
  };
  for (const [id, turn] of Object.entries(turns)) {
    byId(id).addEventListener("click", () => {
      first = turn();
      refresh();
    });
  }
  byId("table-title").textContent = title;
  for (const heading of headings) append(byId("headings"), "th", heading);
  byId("listing").hidden = count === 0;
  byId("pager").hidden = count <= PAGE_ROWS;
  return refresh;
}
