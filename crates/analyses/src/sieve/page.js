// A map of classes before and after the sieve, and what each class gained and lost.
import { addClasses, addKey, addScale, BLACK, colourOf, cssColour, isDark, mix, pixel, WHITE } from "#shell/colours.js";
import { addNote, showChosen } from "#shell/dom.js";
import { cellText, counted, figure, heightScaleTitle, realValue, valueText } from "#shell/numbers.js";
import { openPage } from "#shell/page.js";
import { startPlayer } from "#shell/player.js";
import { Table } from "#shell/table.js";

const [BEFORE, SPECKS, AFTER] = [0, 1, 2];

/** Returns the function from a stored value to its pixel. */
function classInks({ grid, palettes, run }) {
  if (run.classes) {
    const { inks } = addClasses(run.classes);
    return (value) => inks.get(value);
  }
  const [placeOf, inks] = [
    addScale(grid.valueScale, palettes.sequential, heightScaleTitle(grid, "Value")),
    palettes.sequential.map(pixel),
  ];
  return (value) => inks[placeOf(value)];
}

/** Returns the function that fades a pixel, towards white or black, so that `standingOut` shows against it. */
function fader(standingOut) {
  const [known, towards] = [new Map(), isDark(standingOut) ? WHITE : BLACK];
  return (ink) => known.get(ink) ?? known.set(ink, pixel(mix(colourOf(ink), towards, 0.85))).get(ink);
}

function accountColumns({ grid, run }) {
  const area = (heading, areas) => ({
    heading,
    savedHeading: `${heading} (${run.areaUnit.name})`,
    value: (row) => areas[row] / run.areaUnit.size,
    text: (row) => figure(Math.round((1000 * areas[row]) / run.areaUnit.size) / 1000, 5),
  });
  return [
    { heading: "Class", isName: true, value: (row) => realValue(grid, run.values[row]) },
    area("Before", run.before),
    area("Lost", run.lost),
    area("Gained", run.gained),
    area("After", run.after),
  ];
}

function showSieve(data, map) {
  const { grid, palettes, run } = data;
  const after = grid.values;
  const hasChanged = (at) => !Number.isNaN(run.oldValues[at]);
  const before = after.map((value, at) => (hasChanged(at) ? run.oldValues[at] : value));
  const [inkOf, nodata] = [classInks(data), pixel(palettes.nodata)];
  const speck = pixel(palettes.ring);
  addKey("area", cssColour(palettes.ring), "A speck that the sieve fills");
  let step = AFTER;
  const shown = () => (step === AFTER ? after : before);

  map.layers = {
    paint(pixels) {
      const [values, chosen] = [shown(), run.values[table.chosen ?? -1]];
      const faded = fader(step === SPECKS || chosen === undefined ? speck : inkOf(chosen));
      for (let at = 0; at < pixels.length; at++) {
        const isFaded = (step === SPECKS && !hasChanged(at)) || (chosen !== undefined && values[at] !== chosen);
        if (Number.isNaN(values[at])) pixels[at] = nodata;
        else if (isFaded) pixels[at] = faded(inkOf(values[at]));
        else pixels[at] = step === SPECKS ? speck : inkOf(values[at]);
      }
    },
    text: (index) => cellText(grid, shown()[index]),
    describe: (index) => valueText(grid, shown()[index]),
    detail: (index) =>
      hasChanged(index)
        ? `The sieve turns ${valueText(grid, before[index])} into ${valueText(grid, after[index])}`
        : "",
  };
  const table = new Table({
    title: `Area of each class (${run.areaUnit.name})`,
    columns: accountColumns(data),
    count: run.values.length,
    pageRows: 16,
    pick(row) {
      table.choose(table.chosen === row ? null : row);
      showChosen(
        table.chosen === null
          ? ""
          : `Class ${valueText(grid, run.values[row])} alone. Choose it again to see them all.`,
      );
      map.repaint();
    },
  });
  if (run.values.length > 0) addNote("Choose a class to see it alone.");
  startPlayer({
    name: "Before or after",
    first: step,
    last: AFTER,
    show(next) {
      step = next;
      map.repaint();
      const names = { [BEFORE]: "Before the sieve", [SPECKS]: "The specks that it fills", [AFTER]: "After the sieve" };
      return [names[step], `${counted(run.changed, "cell")} changed. Move the slider to compare.`];
    },
  });
}

await openPage("sieve", showSieve);
