// Going to a place that the reader types: a coordinate, a site, a source or a row of a table.
import { append, byId } from "./dom.js";
import { siteName } from "./marks.js";
import { upTo } from "./numbers.js";
import { cellMeant, coordinatesOf } from "./places.js";
import { sourceNames } from "./sources.js";
import { allTables, searchable } from "./table.js";
import { say } from "./words.js";

const MOST_SUGGESTIONS = 300;

function goToPlace(map, cell) {
  map.visit(...cell);
  map.cursor.chooseAt(cell);
}

/** Each list has a `noun` and `rows`, each of which has a name and can be gone to. */
function namedPlaces(data, map) {
  const { sites } = data;
  const { sources } = data.run;
  const lists = allTables.map((table) => table.places).filter(Boolean);
  const go = (all, first) => (at) => goToPlace(map, [all.rows[at - first], all.cols[at - first]]);
  lists.push({
    noun: "site",
    rows: upTo(sites.names.length),
    nameOf: (site) => siteName(sites, site),
    go: go(sites, 0),
  });
  if (sources)
    lists.push({
      noun: "source",
      rows: upTo(sources.count + 1).subarray(1),
      nameOf: sourceNames(data),
      go: go(sources, 1),
    });
  return lists;
}

/** The function that goes to the first name which `fits(name, noun)`, if there is one. */
function findName(lists, fits) {
  for (const { noun, rows, nameOf, go } of lists) {
    const plainNoun = searchable(noun);
    const row = rows.find((row) => fits(searchable(String(nameOf(row))), plainNoun));
    if (row !== undefined) return () => go(row);
  }
}

export function startGoTo(data, map) {
  const { grid, sites, run } = data;
  const names = new Set([...sites.names, ...(run.sources?.names ?? [])].slice(0, MOST_SUGGESTIONS));
  for (const name of names) if (name) append(byId("names"), "option").value = name;

  const input = byId("go-to");
  function goToTyped() {
    const [text, lists] = [input.value.trim(), namedPlaces(data, map)];
    const [wanted, cell] = [searchable(text), cellMeant(grid, text)];
    if (!wanted) return;
    // A part of a number would be another place.
    const findPart = () =>
      /\p{L}/u.test(wanted) && !/\d$/.test(wanted) && findName(lists, (name) => name.includes(wanted));
    const goToCell = cell && (() => goToPlace(map, cell));
    const go =
      goToCell || findName(lists, (name, noun) => name === wanted || `${noun} ${name}` === wanted) || findPart();
    input.ariaInvalid = String(!go);
    if (go) return go();
    const middle = [grid.rows >> 1, grid.cols >> 1];
    const example = (grid.transform ? coordinatesOf(grid, ...middle) : middle).join(", ");
    map.cursor.pin();
    map.cursor.tell(say("page.not-found", { text, example }));
  }
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && goToTyped());
  input.addEventListener("input", (event) => {
    input.ariaInvalid = null;
    // A suggestion was taken.
    if ((event.inputType ?? "insertReplacementText") === "insertReplacementText" && names.has(input.value)) goToTyped();
  });
}
