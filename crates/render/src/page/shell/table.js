// A table that shows a few of its rows at a time, and can be sorted and searched.
import { append, byId } from "./dom.js";
import { figure, upTo } from "./numbers.js";
import { say } from "./words.js";

/**
 * A row is a number from 0. A column has a `heading`, a `value(row)` to sort by and perhaps its own `text(row)`.
 * One that `isName` is searched. `pick(row)` is called when the reader chooses a row.
 * A page's second table has a `name`, which ends the ids of its parts.
 */
export class Table {
  /** The row that stands out. */
  chosen = null;
  #first = 0;
  #sorting = null;
  #parts = {};
  #found = [];

  constructor({ name, title, columns, count, order, pageRows = 8, isFaint = () => false, pick }) {
    Object.assign(this, { columns, pageRows, isFaint, pick });
    const section = byId("table").content.cloneNode(true);
    for (const part of section.querySelectorAll("[id]")) {
      this.#parts[part.id] = part;
      if (name) part.id += `-${name}`;
    }
    byId("tables").append(section);
    this.#addHeadings();
    this.#addTurns();
    const searched = columns.filter((column) => column.isName).map((column) => column.heading);
    this.#parts.search.placeholder = say("page.table.find", { columns: searched.join(", ") });
    this.#parts.search.ariaLabel = say("page.table.find-in", { title });
    this.#parts.search.addEventListener("input", () => this.#search());
    this.fill(title, order ?? upTo(count));
  }

  /** Replaces the rows. They come in `order` until the reader sorts them. */
  fill(title, order) {
    this.#parts["table-title"].textContent = this.#parts.rows.parentElement.ariaLabel = title;
    this.#parts.listing.hidden = order.length === 0;
    this.#parts.search.hidden = this.#parts.pager.hidden = order.length <= this.pageRows;
    if (this.#parts.search.hidden) this.#parts.search.value = "";
    this.order = order;
    this.chosen = null;
    this.#sort();
  }

  /** Brings a row into sight, after those that come before it, unless a search hides it. */
  turnTo(row) {
    const place = this.#found.indexOf(row);
    const isShown = place >= this.#first && place < this.#first + this.pageRows;
    if (place >= 0 && !isShown) this.#first = Math.max(0, place + 1 - this.pageRows);
    this.refresh();
  }

  /** Makes a row stand out, or with null none. */
  choose(row) {
    this.chosen = row;
    if (row !== null && !this.#found.includes(row)) {
      this.#parts.search.value = "";
      this.#search();
    }
    this.turnTo(row);
  }

  refresh() {
    const { rows: body, showing, earlier, earliest, later, latest } = this.#parts;
    const shown = this.#found.slice(this.#first, this.#first + this.pageRows);
    // The lines stay in place, so that one of them can keep the focus.
    while (body.rows.length > shown.length) body.deleteRow(-1);
    while (body.rows.length < shown.length) this.#addLine();
    shown.forEach((row, at) => {
      const line = body.rows[at];
      const holders = [line.querySelector("button"), ...[...line.cells].slice(1)];
      this.columns.forEach((column, place) => (holders[place].textContent = textOf(column, row)));
      line.classList.toggle("faint", this.isFaint(row));
      line.ariaCurrent = row === this.chosen ? "true" : null;
    });
    const [end, count] = [this.#first + shown.length, this.#found.length];
    const span = { first: figure(this.#first + 1), last: figure(end), count: figure(count) };
    showing.textContent = say(count ? "page.table.showing" : "page.table.none", span);
    earlier.disabled = earliest.disabled = this.#first === 0;
    later.disabled = latest.disabled = end === count;
  }

  #addLine() {
    const line = this.#parts.rows.insertRow();
    for (const column of this.columns) line.insertCell().classList.toggle("name", Boolean(column.isName));
    append(line.cells[0], "button");
    line.addEventListener("click", () => this.pick(this.#found[this.#first + line.sectionRowIndex]));
  }

  #addHeadings() {
    for (const column of this.columns) {
      const heading = append(this.#parts.headings, "th");
      heading.classList.toggle("name", Boolean(column.isName));
      append(heading, "button", column.heading).addEventListener("click", () => {
        const usual = column.isName ? 1 : -1;
        this.#sorting = { column, direction: this.#sorting?.column === column ? -this.#sorting.direction : usual };
        for (const other of this.#parts.headings.cells) other.ariaSort = null;
        heading.ariaSort = this.#sorting.direction > 0 ? "ascending" : "descending";
        this.#sort();
      });
    }
  }

  #addTurns() {
    const turns = {
      earliest: () => 0,
      earlier: () => Math.max(0, this.#first - this.pageRows),
      later: () => this.#first + this.pageRows,
      latest: () => this.#found.length - this.pageRows,
    };
    for (const [part, turn] of Object.entries(turns)) {
      this.#parts[part].addEventListener("click", () => {
        this.#first = turn();
        this.refresh();
      });
    }
  }

  #sort() {
    if (this.#sorting) {
      const { column, direction } = this.#sorting;
      const values = [];
      for (const row of this.order) values[row] = column.value(row);
      this.order = this.order.toSorted((one, other) => direction * compare(values[one], values[other]));
    }
    this.#search();
  }

  /** A name that is the very text searched for comes before those that only hold it. */
  #search() {
    const wanted = this.#parts.search.value.trim().toLowerCase();
    const columns = this.columns.filter((column) => column.isName);
    const namesOf = (row) => columns.map((column) => textOf(column, row).toLowerCase());
    this.#found = this.order;
    if (wanted) {
      const holding = [...this.order].filter((row) => namesOf(row).some((name) => name.includes(wanted)));
      const isExact = (row) => namesOf(row).includes(wanted);
      this.#found = [...holding.filter(isExact), ...holding.filter((row) => !isExact(row))];
    }
    this.#first = 0;
    this.refresh();
  }
}

/** A name is written as it is, even if it is a number. */
function textOf(column, row) {
  if (column.text) return column.text(row);
  const value = column.value(row);
  if (Number.isNaN(value)) return "";
  return column.isName || typeof value === "string" ? String(value) : figure(value);
}

const collator = new Intl.Collator("en", { numeric: true });

/** A gap counts as less than any number. */
function compare(one, other) {
  if (typeof one === "string" || typeof other === "string") return collator.compare(one, other);
  return Number.isNaN(one) || Number.isNaN(other) ? Number.isNaN(other) - Number.isNaN(one) : one - other;
}
