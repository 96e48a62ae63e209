// @ts-check
"use strict";

const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
const button = /** @type {HTMLButtonElement} */ (document.getElementById("play"));
const caption = /** @type {HTMLOutputElement} */ (document.getElementById("caption"));
const stills = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".frame"));
/** @type {number} */
let timer = 0;

/** @param {number} place @returns {void} */
function show(place) {
  slider.valueAsNumber = place;
  stills.forEach((still, i) => { still.hidden = i !== place; });
  caption.textContent = stills[place].dataset.caption ?? "";
}

/** @returns {void} */
function pause() {
  clearInterval(timer);
  timer = 0;
  button.textContent = "Play";
}

/** @returns {void} */
function play() {
  const last = stills.length - 1;
  if (slider.valueAsNumber === last) show(0);
  button.textContent = "Pause";
  timer = window.setInterval(() => {
    show(Math.min(slider.valueAsNumber + 1, last));
    if (slider.valueAsNumber === last) pause();
  }, 400);
}

slider.addEventListener("input", () => { pause(); show(slider.valueAsNumber); });
button.addEventListener("click", () => (timer ? pause() : play()));
slider.max = String(stills.length - 1);
show(stills.length - 1);
