// Play, pause, step and the slider.
import { byId, isOff, onKeys, setOff } from "./dom.js";
import { clamp } from "./numbers.js";
import { Slider } from "./slider.js";
import { say } from "./words.js";

/** At the usual speed a run takes about so many milliseconds, but no step takes over the second. */
const [USUAL_TIME, LONGEST_STEP] = [20000, 800];

/** Says what the map shows, and under that some more. */
export function setStatus(status, more = "") {
  byId("status").textContent = byId("slider").ariaValueText = status;
  byId("more").textContent = more;
}

/**
 * Plays the steps from 0 to `last`, starting at `first`. `show(step)` shows one, and returns what `setStatus` takes.
 * Returns `seek(step)`, which has `suspend(words)` to turn the player off and say why, or with null on again.
 */
export function startPlayer({ name, last, first, finestAt, show }) {
  const slider = new Slider(Object.assign(byId("slider"), { ariaLabel: name }), { last, finestAt, moved: seek });
  let request = null;

  function goTo(step) {
    slider.set(clamp(step, 0, last));
    setStatus(...show(slider.step));
  }

  function pause() {
    cancelAnimationFrame(request);
    request = null;
    byId("play").textContent = say("page.play");
  }

  function play() {
    if (slider.step === last) goTo(0);
    let [due, before] = [slider.step, performance.now()];
    const advance = () => {
      const now = performance.now();
      due += ((now - before) * byId("speed").value) / Math.min(LONGEST_STEP, USUAL_TIME / last);
      before = now;
      if (due >= slider.step + 1) goTo(Math.floor(due));
      if (slider.step === last) pause();
      else request = requestAnimationFrame(advance);
    };
    byId("play").textContent = say("page.pause");
    advance();
  }

  function seek(step) {
    if (isOff(byId("play"))) return;
    pause();
    goTo(step);
  }

  seek.suspend = (words) => {
    pause();
    if (words === null) goTo(slider.step);
    else setStatus(words);
    setOff(byId("play"), words !== null || last === 0);
    slider.turnOff(isOff(byId("play")));
    byId("charted").classList.toggle("off", words !== null);
  };

  const toggle = () => (request === null && !isOff(byId("play")) ? play() : pause());
  const [back, forward] = [() => seek(slider.step - 1), () => seek(slider.step + 1)];
  byId("play").addEventListener("click", toggle);
  onKeys({ " ": toggle, ArrowLeft: back, ArrowRight: forward, Home: () => seek(0), End: () => seek(last) });
  // These work on the map too, where the arrows move the cursor.
  onKeys({ ",": back, ".": forward });
  byId("player").hidden = false;
  // With one step there is nothing to play or to chart.
  byId("player").classList.toggle("still", last === 0);
  byId("player-keys").hidden = last === 0;
  goTo(first);
  return seek;
}
