// The page's messages, in its language. They come from the catalogue in crates/messages.
import { append, byId } from "./dom.js";

const messages = JSON.parse(byId("words").content.textContent);

/** A message with its arguments filled in: `{count}` is one, and `{count|one|many}` the word that goes with it. */
export const say = (key, values = {}) =>
  messages[key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    const value = String(values[name]);
    return (value === "1" ? one : many) ?? value;
  });

/** The name of a unit of length. Contest text has only steps and cells. */
export function unitName(unit) {
  if (unit === "steps") return say("page.unit.steps");
  return unit === "cells" ? say("page.unit.cells") : unit;
}

/** Fills in the words of the markup, where an element gives the key of its text or of its label. */
export function sayMarkup() {
  for (const root of [document, byId("table").content]) {
    for (const element of root.querySelectorAll("[data-label]")) {
      element.ariaLabel = say(element.dataset.label);
      if (element.matches("button, select")) element.title = element.ariaLabel;
    }
    for (const element of root.querySelectorAll("[data-hint]")) element.placeholder = say(element.dataset.hint);
    for (const element of root.querySelectorAll("[data-text]")) {
      // Every second part was in square brackets, and is a key of the keyboard.
      for (const [at, part] of say(element.dataset.text).split(/[[\]]/).entries()) {
        if (at % 2) append(element, "kbd", part);
        else element.append(part);
      }
    }
  }
}
