// Play, pause, step and the slider.
import { byId, onKeys } from "./dom.js";
import { clamp } from "./numbers.js";
import { say } from "./words.js";

/** Says what the map shows, and under that some more. */
export function setStatus(status, more = "") {
  byId("status").textContent = byId("slider").ariaValueText = status;
  byId("more").textContent = more;
}

/** Plays the steps from 0 to `last`, starting at `first`. `show(step)` shows one, and returns what `setStatus` takes. */
export function startPlayer({ name, last, first, show }) {
  const slider = Object.assign(byId("slider"), { max: last, ariaLabel: name });
  const stepTime = Math.min(800, Math.max(6000 / last, Math.min(100, 15000 / last)));
  let current = first;
  let request = null;

  function goTo(step) {
    slider.value = current = clamp(step, 0, last);
    setStatus(...show(current));
  }

  function pause() {
    cancelAnimationFrame(request);
    request = null;
    byId("play").textContent = say("page.play");
  }

  function play() {
    if (current === last) goTo(0);
    const [from, since] = [current, performance.now()];
    const advance = () => {
      const due = from + Math.floor((performance.now() - since) / stepTime);
      if (due > current) goTo(due);
      if (current === last) pause();
      else request = requestAnimationFrame(advance);
    };
    byId("play").textContent = say("page.pause");
    advance();
  }

  function seek(step) {
    pause();
    goTo(step);
  }

  const toggle = () => (request === null ? play() : pause());
  const [back, forward] = [() => seek(current - 1), () => seek(current + 1)];
  for (const [id, action] of Object.entries({ play: toggle, back, forward })) {
    byId(id).addEventListener("click", action);
    byId(id).disabled = slider.disabled = last === 0;
  }
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  onKeys({ " ": toggle, ArrowLeft: back, ArrowRight: forward, Home: () => seek(0), End: () => seek(last) });
  // These work on the map too, where the arrows move the cursor.
  onKeys({ ",": back, ".": forward });
  byId("player").hidden = false;
  goTo(first);
  return seek;
}
