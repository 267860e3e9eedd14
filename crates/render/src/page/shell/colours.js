// Colours as pixels, and the legend that explains them.
import { append, byId } from "./dom.js";
import { figure, significant } from "./numbers.js";
import { remember } from "./state.js";

export const WHITE = [255, 255, 255];
export const BLACK = [0, 0, 0];

export const cssColour = (rgb) => `rgb(${rgb.join(" ")})`;
export const mix = (from, to, share) => from.map((part, at) => Math.round(part + (to[at] - part) * share));
export const pixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;
export const colourOf = (word) => [word & 255, (word >> 8) & 255, (word >> 16) & 255];
export const isDark = (word) => 0.3 * (word & 255) + 0.59 * ((word >> 8) & 255) + 0.11 * ((word >> 16) & 255) < 135;

/** The colour of each swatch in the legend, or its list of colours. */
export const swatchColours = new Map();

function addSwatch(parent, shape, colours, text = "") {
  const swatch = Object.assign(append(parent, "i", text), { className: shape });
  swatch.style.background = Array.isArray(colours) ? stripes(colours) : colours;
  swatchColours.set(swatch, colours);
  return swatch;
}

/**
 * Adds a line to the legend. A `shape` is a class in page.css, and a `colour` is CSS or a list of colours.
 * With `toggle`, the line is a check box.
 */
export function addKey(shape, colour, text, toggle, checked = true) {
  const label = append(append(byId("legend"), "li"), "label");
  if (toggle) {
    const box = Object.assign(append(label, "input"), { type: "checkbox", checked });
    box.addEventListener("change", () => toggle(box.checked));
    remember(
      `box${byId("legend").querySelectorAll("input").length}`,
      () => Number(box.checked),
      (text) => toggle((box.checked = text === "1")),
    );
  }
  addSwatch(label, shape, colour);
  append(label, "span", text);
  return label.parentElement;
}

/** A background of equal stripes, to stand for all of `colours`. */
function stripes(colours) {
  const stops = colours.map((rgb, at) => `${cssColour(rgb)} 0 ${((at + 1) * 100) / colours.length}%`);
  return `linear-gradient(to right, ${stops.join()})`;
}

/** Adds to the legend a bar of `colours` between two texts. An uneven scale has its `middle` value on it. */
export function addBar(colours, before, after, middle) {
  const line = append(byId("legend"), "li");
  append(line, "span", before);
  addSwatch(line, "scale", colours, middle ?? "").style.color = isDark(pixel(colours[128])) ? "#fff" : "#111";
  append(line, "span", after);
  return line;
}

/** Adds a key for each class, unless they are very many. Returns those keys, and each value's pixel. */
export function addClasses(classes) {
  const keys =
    classes.length > 24
      ? [
          addKey(
            "scale",
            classes.map(({ colour }) => colour),
            `${classes.length} classes`,
          ),
        ]
      : classes.map(({ colour, name }) => addKey("area", cssColour(colour), name));
  return { keys, inks: new Map(classes.map(({ value, colour }) => [value, pixel(colour)])) };
}

/** Adds a scale from scale.rs to the legend, and returns the function from a value to its place among the `colours`. */
export function addScale({ ends, labels, middle, warp }, colours, title) {
  addBar(colours, `${title} ${labels[0]}`, labels[1], middle);
  const warped = warp === "even" ? (value) => value / 2 : Math[warp];
  const [first, last] = ends.map((end) => warped(end));
  if (first === last) return () => 128;
  return (value) => Math.round(Math.max(0, Math.min(1, (warped(value) - first) / (last - first))) * 255) | 0;
}

/** Adds a bar whose colours go by the root of a value, as `strength` in ranking.rs ranks it. */
export function addRootedBar(colours, title, greatest, greatestText) {
  return addBar(colours, `${title} 0`, greatestText, figure(significant(greatest / 4, 2)));
}
