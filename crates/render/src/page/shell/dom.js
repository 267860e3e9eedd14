// The few things that every part does to the document.

export const byId = (id) => document.getElementById(id);

/** Appends a new element. Its text is never read as markup. */
export function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

export const addNote = (text) => append(byId("notes"), "li", text);

/** Where an event is, from the top left of an element. */
export function pointOn(element, { clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Turns a control off or on. Unlike one that is disabled, it keeps the focus. */
export const setOff = (control, isTurnedOff) => (control.ariaDisabled = isTurnedOff ? "true" : null);
export const isOff = (control) => control.ariaDisabled === "true";

/** Says what is chosen. */
export const showChosen = (words) => (byId("chosen").textContent = words);

/** A colour of the light or dark theme, whichever is in use. */
export const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** Clears a canvas and gives it the screen's resolution. Returns its pen, and its size in CSS pixels. */
export function freshCanvas(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = pen.lineCap = "round";
  return { pen, width, height };
}

export const font = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;

/** Returns a function that asks for `draw` before the next frame, as a change of size or theme also does. */
export function keepDrawn(canvas, draw) {
  let request;
  const redraw = () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  };
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  return redraw;
}

/** The controls that need a key for themselves. */
function controlsFor(name) {
  if (name === " ") return "button, select, [type=checkbox], [type=search]";
  if (name.startsWith("Arrow")) return "#map, select, [type=range], [type=search]";
  return /^(Home|End|Page|ShiftArrow)/.test(name) ? "select, [type=range], [type=search]" : "[type=search]";
}

/** Calls the action named after a key, unless the browser's own shortcut is meant. */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const name = event.shiftKey && event.key.startsWith("Arrow") ? `Shift${event.key}` : event.key;
    const isForControl = event.target.matches(controlsFor(name));
    if (!Object.hasOwn(actions, name) || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[name]();
  });
}
