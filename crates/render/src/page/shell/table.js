// A table that shows a few of its rows at a time, and can be sorted, searched and saved.
import { append, byId, isOff, setOff } from "./dom.js";
import { figure, significant, upTo } from "./numbers.js";
import { saveCsv } from "./saving.js";
import { indexIn, remember, stateChanged } from "./state.js";
import { say } from "./words.js";

export const allTables = [];

/** A text without its case, its accents and the marks between its words. */
export const searchable = (text) =>
  /^\d+$/.test(text)
    ? text
    : text
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .toLowerCase()
        .replace(/[\s,;()#]+|(?<=\S)[-–](?=\S)/g, " ")
        .trim();

/**
 * A row is a number from 0. A column has a `heading`, a `value(row)` to sort by and to save, and perhaps its own
 * `text(row)`. One that `isName` is searched. `ordered` says in words how the rows come until the reader sorts them.
 * `moreSaved` are columns for which only a saved table has room.
 * `pick(row)` is called when the reader chooses a row. A page's second table has a `name`, which ends the ids of its parts.
 */
export class Table {
  /** The row that stands out. */
  chosen = null;
  #first = 0;
  #sorting = null;
  #parts = {};
  #found = [];
  /** While a row is picked, the table must not turn under the hand. */
  #isHeld = false;

  constructor({
    name,
    title,
    ordered,
    columns,
    moreSaved = [],
    count,
    order,
    pageRows = 8,
    isFaint = () => false,
    pick,
  }) {
    Object.assign(this, { ordered, columns, moreSaved, pageRows, isFaint, pick });
    const section = byId("table").content.cloneNode(true);
    for (const part of section.querySelectorAll("[id]")) {
      this.#parts[part.id] = part;
      if (name) part.id += `-${name}`;
    }
    byId("tables").append(section);
    allTables.push(this);
    this.#addHeadings();
    this.#addTurns();
    const searched = columns.filter((column) => column.isName).map((column) => column.heading);
    this.#parts.search.placeholder = say("page.table.find");
    this.#parts.search.title = searched.join(", ");
    this.#parts.search.ariaLabel = say("page.table.find-in", { title });
    this.#parts.search.addEventListener("input", () => this.#search());
    this.#parts.csv.addEventListener("click", () => this.#save());
    this.fill(title, order ?? upTo(count));
    this.#rememberAs(name ? `-${name}` : "");
  }

  /** Its rows as places that can be gone to by name, unless they are pairs. */
  get places() {
    const [first, second] = this.columns;
    if (!first.isName || second.isName) return null;
    const go = (row) => {
      this.chosen = null;
      this.pick(row);
    };
    return { noun: first.heading, rows: this.order, nameOf: (row) => textOf(first, row), go };
  }

  /** Replaces the rows. */
  fill(title, order) {
    this.#parts.listing.hidden = order.length === 0;
    this.#parts.search.hidden = this.#parts.pager.hidden = order.length <= this.pageRows;
    if (this.#parts.search.hidden) this.#parts.search.value = "";
    Object.assign(this, { title, order, chosen: null });
    this.#sort();
  }

  /** Brings a row into sight, after those that come before it, unless a search hides it. */
  turnTo(row) {
    const place = this.#found.indexOf(row);
    const isShown = place >= this.#first && place < this.#first + this.pageRows;
    if (place >= 0 && !isShown && !this.#isHeld) this.#first = Math.max(0, place + 1 - this.pageRows);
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
    // A short last page would pull the buttons from under the hand.
    const { holder } = this.#parts;
    holder.style.minHeight = this.#first > 0 ? `${holder.offsetHeight}px` : "";
    // The lines stay in place, so that one of them can keep the focus.
    while (body.rows.length > shown.length) body.deleteRow(-1);
    while (body.rows.length < shown.length) this.#addLine();
    shown.forEach((row, at) => {
      const line = body.rows[at];
      const holders = [line.querySelector("button"), ...[...line.cells].slice(1)];
      this.columns.forEach((column, place) => (holders[place].textContent = textOf(column, row)));
      // A place such as (102, 1111) is not broken in two.
      for (const cell of line.cells) cell.classList.toggle("short", /^\([\d, ]+\)$/.test(cell.textContent));
      line.classList.toggle("faint", this.isFaint(row));
      line.ariaCurrent = row === this.chosen ? "true" : null;
    });
    const [end, count] = [this.#first + shown.length, this.#found.length];
    const span = { first: figure(this.#first + 1), last: figure(end), count: figure(count) };
    showing.textContent = say(count ? "page.table.showing" : "page.table.none", span);
    for (const back of [earlier, earliest]) setOff(back, this.#first === 0);
    for (const on of [later, latest]) setOff(on, end === count);
    stateChanged();
  }

  #isOnTheLeft = (column) => this.columns.slice(0, this.columns.indexOf(column) + 1).every(({ isName }) => isName);

  #addLine() {
    const line = this.#parts.rows.insertRow();
    for (const column of this.columns) line.insertCell().classList.toggle("name", this.#isOnTheLeft(column));
    append(line.cells[0], "button");
    line.addEventListener("click", (event) => {
      // The second click of two would undo a choice that toggles.
      if (event.detail > 1) return;
      this.#isHeld = true;
      this.pick(this.#found[this.#first + line.sectionRowIndex]);
      this.#isHeld = false;
    });
  }

  #addHeadings() {
    for (const column of this.columns) {
      const heading = append(this.#parts.headings, "th");
      heading.classList.toggle("name", this.#isOnTheLeft(column));
      append(heading, "button", column.heading).addEventListener("click", () => {
        const usual = column.isName ? 1 : -1;
        this.#sortBy(column, this.#sorting?.column === column ? -this.#sorting.direction : usual);
      });
    }
  }

  #sortBy(column, direction) {
    this.#sorting = { column, direction };
    this.#sort();
  }

  #rememberAs(ending) {
    const { search } = this.#parts;
    remember(
      `sort${ending}`,
      () => this.#sorting && (this.columns.indexOf(this.#sorting.column) + 1) * this.#sorting.direction,
      (text) => this.columns[Math.abs(text) - 1] && this.#sortBy(this.columns[Math.abs(text) - 1], Math.sign(text)),
    );
    remember(
      `find${ending}`,
      () => search.value,
      (text) => {
        search.value = search.hidden ? "" : text;
        this.#search();
      },
    );
    remember(
      `row${ending}`,
      () => this.chosen,
      (text) => this.order.includes(indexIn(text, Infinity)) && this.pick(Number(text)),
    );
  }

  /** All the rows that are found, in their order. */
  #save() {
    const columns = [...this.columns, ...this.moreSaved];
    const lines = Array.from(this.#found, (row) => columns.map((column) => fieldOf(column, row)));
    saveCsv(this.title, [columns.map((column) => column.savedHeading ?? column.heading), ...lines]);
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
        if (isOff(this.#parts[part])) return;
        this.#first = turn();
        this.refresh();
      });
    }
  }

  #sort() {
    let title = [this.title, this.ordered].filter(Boolean).join(", ");
    if (this.#sorting) {
      const { column, direction } = this.#sorting;
      const values = [];
      for (const row of this.order) values[row] = column.value(row);
      this.order = this.order.toSorted((one, other) => direction * compare(values[one], values[other]));
      const way = direction > 0 ? "ascending" : "descending";
      this.columns.forEach((other, at) => (this.#parts.headings.cells[at].ariaSort = other === column ? way : null));
      title = say(direction > 0 ? "page.table.ascending" : "page.table.descending", {
        title: this.title,
        column: column.heading,
      });
    }
    this.#parts["table-title"].textContent = this.#parts.rows.parentElement.ariaLabel = title;
    this.#search();
  }

  /** A name, or a pair of names, that is the very text searched for comes before those that only hold it. */
  #search() {
    const wanted = searchable(this.#parts.search.value);
    const columns = this.columns.filter((column) => column.isName);
    this.#found = this.order;
    if (wanted) {
      const [exact, holding] = [[], []];
      for (const row of this.order) {
        const names = columns.map((column) => searchable(textOf(column, row)));
        const forms = [...names, names.join(" "), names.toReversed().join(" ")];
        if (forms.includes(wanted)) exact.push(row);
        else if (forms.some((form) => form.includes(wanted))) holding.push(row);
      }
      this.#found = exact.concat(holding);
    }
    this.#first = 0;
    this.refresh();
  }
}

/** A page holds most measures in single precision, whose further digits mean nothing. */
function fieldOf(column, row) {
  const value = column.isName ? textOf(column, row) : column.value(row);
  if (column.isName) return /^-?\d+(\.\d+)?$/.test(value) && String(Number(value)) === value ? Number(value) : value;
  return typeof value !== "number" || column.isExact || !Number.isFinite(value) || Number.isInteger(value)
    ? value
    : significant(value, 7);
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
