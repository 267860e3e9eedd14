// A slider that a finger can scroll past, with a button for a step each way.
import { isOff, pointOn, setOff } from "./dom.js";
import { clamp } from "./numbers.js";
import { indexIn, remember } from "./state.js";

/** How far a finger may move and still be taken for a tap, in pixels. */
const TAP = 10;
const THUMB_RADIUS = 8;
/** With more steps than this, a track gives more room to those near the one that matters. */
const MANY_STEPS = 150;
const STEP_KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** Calls `drag(x)` for a click, a tap or a sideways drag. A finger that moves up or down only scrolls the page. */
export function onDrag(element, drag) {
  let press = null;
  const follow = (event) => drag(pointOn(element, event)[0]);
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    press = { x: event.clientX, y: event.clientY, isDrag: event.pointerType !== "touch", isTap: true };
    if (press.isDrag) follow(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (!press) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y].map(Math.abs);
    press.isDrag ||= press.isTap && across > TAP && across > down;
    press.isTap &&= Math.max(across, down) <= TAP;
    if (press.isDrag) follow(event);
  });
  element.addEventListener("pointerup", (event) => {
    if (press?.isTap) follow(event);
    press = null;
  });
  element.addEventListener("pointercancel", () => (press = null));
}

/** Its input stands in a `.track`, which takes the pointer for it, between the two buttons. */
export class Slider {
  step = 0;

  /** It has the steps from 0 to `last`, and calls `moved(step)` when the reader moves it. */
  constructor(input, { last, finestAt, moved }) {
    Object.assign(this, { input, last });
    const isWarped = finestAt !== undefined && last > MANY_STEPS;
    const [warp, unwarp] = isWarped
      ? [(step) => Math.asinh((step - finestAt) / 3), (place) => 3 * Math.sinh(place) + finestAt]
      : [Number, Number];
    const [start, length] = [warp(0), warp(last) - warp(0)];
    this.positionOf = (step) => (last * (warp(step) - start)) / length || 0;
    Object.assign(input, { max: last, step: isWarped ? "any" : 1 });

    const moveTo = (wanted) => {
      if (isOff(input)) return this.set(this.step);
      this.set(clamp(Math.round(wanted), 0, last));
      moved(this.step);
    };
    const moveToShare = (share) => moveTo(unwarp(start + length * clamp(share, 0, 1)));
    const track = input.parentElement;
    onDrag(track, (x) => moveToShare((x - THUMB_RADIUS) / (track.clientWidth - 2 * THUMB_RADIUS)));
    track.addEventListener("click", () => input.focus({ preventScroll: true }));
    input.addEventListener("input", () => moveToShare(input.valueAsNumber / last || 0));
    input.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(STEP_KEYS, event.key) || event.altKey || event.metaKey) return;
      event.preventDefault();
      moveTo(this.step + STEP_KEYS[event.key]);
    });
    this.buttons = [track.previousElementSibling, track.nextElementSibling];
    this.buttons.forEach((button, side) => button.addEventListener("click", () => moveTo(this.step + 2 * side - 1)));
    remember(
      input.id,
      () => this.step,
      (text) => moveTo(indexIn(text, last + 1) ?? this.step),
    );
  }

  set(step) {
    this.step = step;
    this.input.value = this.positionOf(step);
  }

  turnOff(isTurnedOff) {
    for (const part of [this.input, ...this.buttons]) setOff(part, isTurnedOff);
  }
}
