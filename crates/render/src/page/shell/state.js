// The view and the choice, kept after the # of the page's address so that a link restores them.

const remembered = new Map();
/** What each part was when the page opened, which the address leaves out. */
let openingState = null;
let stateTimer;

/** `read()` gives a part of the state as numbers or text. `restore(text)` sets it, and may be given anything. */
export const remember = (name, read, restore) => remembered.set(name, { read: () => String(read() ?? ""), restore });

/** The whole number below `count` that a text holds, or else null. */
export const indexIn = (text, count) => (/^\d+$/.test(text) && Number(text) < count ? Number(text) : null);

export function linkToState() {
  const changed = [...remembered].map(([name, { read }]) => [name, read()]);
  const hash = String(new URLSearchParams(changed.filter(([name, text]) => text !== openingState.get(name))));
  const link = location.href.split("#")[0] + (hash && `#${hash.replaceAll("%2C", ",")}`);
  history.replaceState(null, "", link);
  return link;
}

/** Brings the address up to date once the page is at rest, since browsers limit how often it may change. */
export function stateChanged() {
  clearTimeout(stateTimer);
  if (openingState) stateTimer = setTimeout(linkToState, 250);
}

export function restoreState() {
  openingState = new Map([...remembered].map(([name, { read }]) => [name, read()]));
  const wanted = new URLSearchParams(location.hash.slice(1));
  // One part may undo another, as a slider drops a choice and a choice moves the map, so there is a second round.
  for (const [name, { read, restore }] of [...remembered, ...remembered]) {
    const text = wanted.get(name) ?? openingState.get(name);
    if (text !== read()) restore(text);
  }
  addEventListener("hashchange", () => location.reload());
}
