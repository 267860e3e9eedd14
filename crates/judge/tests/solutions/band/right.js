// Moves two pointers over the sorted heights, floods by recursion, and reads /dev/stdin.
const words = require("fs").readFileSync("/dev/stdin").toString().trim().split(/\s+/);
const n = Number(words[0]);
const letters = words.slice(1, n + 1).join("");
const heights = words.slice(n + 1).map(Number);
const sites = letters.replaceAll(".", "").length;
const office = letters.indexOf("P");

function reach(r, c, low, high, seen) {
  const cell = r * n + c;
  if (r < 0 || c < 0 || r >= n || c >= n || seen[cell] || heights[cell] < low || heights[cell] > high) return 0;
  seen[cell] = 1;
  let found = letters[cell] === "." ? 0 : 1;
  for (let y = r - 1; y <= r + 1; y++) for (let x = c - 1; x <= c + 1; x++) found += reach(y, x, low, high, seen);
  return found;
}

const levels = [...new Set(heights)].sort((a, b) => a - b);
let [best, low] = [Infinity, 0];
for (const high of levels) {
  while (low < levels.length && reach(Math.floor(office / n), office % n, levels[low], high, new Uint8Array(n * n)) === sites) {
    best = Math.min(best, high - levels[low++]);
  }
}
console.log(best);
