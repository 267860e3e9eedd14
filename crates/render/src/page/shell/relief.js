// Heights as shaded relief, on which each cell's state lays a colour.
import { addKey, addScale, BLACK, cssColour, mix, pixel, WHITE } from "./colours.js";
import { heightScaleTitle } from "./numbers.js";
import { say } from "./words.js";

export const BARE = { colour: WHITE, share: 0, shadow: 1 };
/** A colour over the ground, of which `share` shows. */
export const washed = (colour, share) => ({ colour, share, shadow: 1 });
/** Water, through which the ground's shape shows faintly. */
export const watered = (colour) => ({ colour, share: 1, shadow: 0.2 });

/**
 * Returns the function that paints the map from each cell's state, which is a place in `washes`.
 * With `drawsSea`, a flat sea at height 0 is water in state 0. With `hasScale`, the legend gives the heights.
 */
export function reliefPainter({ grid, palettes, run }, washes, { drawsSea, hasScale = true }) {
  const { values } = grid;
  const { shade, sea } = run.relief;
  const placeOf = hasScale
    ? addScale(grid.valueScale, palettes.heights, heightScaleTitle(grid, say("page.height")))
    : () => 0;
  const shades = run.relief.shades + 1;
  // Shadows would only confuse a grid that is read cell by cell.
  const isFlat = Math.max(grid.rows, grid.cols) <= 50;
  const inks = new Int32Array(washes.length * 256 * shades);
  const inkAt = (at) => {
    const { colour, share, shadow } = washes[Math.floor(at / shades / 256)];
    const ground = mix(palettes.heights[Math.floor(at / shades) % 256], colour, share);
    const light = isFlat ? 0 : shadow * ((at % shades) / (shades - 1) - 0.5);
    return pixel(light < 0 ? mix(ground, BLACK, -light * 0.95) : mix(ground, WHITE, light * 0.7));
  };
  const looks = Uint16Array.from(values, (value, at) => placeOf(value) * shades + shade[at]);
  const [nodata, water] = [palettes.nodata, palettes.calmWater].map(pixel);
  const seaLevel = drawsSea && sea !== null ? sea : NaN;
  if (!Number.isNaN(seaLevel)) addKey("area", cssColour(palettes.calmWater), "Height 0");
  return (pixels, states) => {
    for (let at = 0; at < pixels.length; at++) {
      const ink = states[at] * 256 * shades + looks[at];
      if (Number.isNaN(values[at])) pixels[at] = nodata;
      else if (states[at] === 0 && values[at] === seaLevel) pixels[at] = water;
      else pixels[at] = inks[ink] ||= inkAt(ink);
    }
  };
}
