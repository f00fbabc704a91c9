// Every sound is synthesised: a burst of filtered noise for a touch, a fading tone for what rings.

import { setting } from "../settings.js";

/** @type {AudioContext | null} */
let audio = null;

/** Browsers allow sound only once the visitor has touched the page. */
export function wakeSoundOnTouch() {
  const wake = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, true);
  if (navigator.userActivation) wake();
}

/**
 * @param {AudioContext} context
 * @param {number} delay In seconds, as is length.
 * @param {number} length
 * @param {number} volume
 */
function fading(context, delay, length, volume) {
  const start = context.currentTime + delay;
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.002);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  fade.connect(context.destination);
  return fade;
}

/** @typedef {(context: AudioContext, frequency: number, delay: number, length: number, volume: number) => void} Voice */

/** @type {Voice} */
function tone(context, frequency, delay, length, volume) {
  const source = new OscillatorNode(context, { frequency });
  source.connect(fading(context, delay, length, volume));
  source.start(context.currentTime + delay);
  source.stop(context.currentTime + delay + length);
}

/** @type {Voice} */
function noise(context, frequency, delay, length, volume) {
  const buffer = context.createBuffer(
    1,
    Math.ceil(context.sampleRate * length),
    context.sampleRate,
  );
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  source
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency }))
    .connect(fading(context, delay, length, volume));
  source.start(context.currentTime + delay);
}

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  card: (context) => noise(context, 2600, 0, 0.09, 0.25),
  deal(context) {
    for (let card = 0; card < 10; card++)
      noise(context, 2400 + card * 60, card * 0.045, 0.05, 0.18);
  },
  turn: (context) => tone(context, 784, 0.12, 0.3, 0.06),
  arrival(context) {
    for (const [beat, frequency] of [659, 880].entries())
      tone(context, frequency, beat * 0.18, 0.5, 0.12);
  },
  chat: (context) => tone(context, 1175, 0, 0.14, 0.05),
  tick: (context) => tone(context, 1320, 0, 0.05, 0.07),
  hurry(context) {
    for (const delay of [0, 0.2]) tone(context, 988, delay, 0.16, 0.12);
  },
  // Two knuckles: each a click, then the table's low modes. The higher ones carry it on a phone's speaker.
  knock(context) {
    for (const delay of [0, 0.17]) {
      noise(context, 1500, delay, 0.03, 0.5);
      tone(context, 128, delay, 0.16, 0.4);
      tone(context, 290, delay, 0.1, 0.25);
      tone(context, 540, delay, 0.07, 0.2);
      tone(context, 910, delay, 0.04, 0.1);
    }
  },
  win(context) {
    for (const [beat, frequency] of [523, 659, 784, 1047].entries())
      tone(context, frequency, 0.7 + beat * 0.11, 0.6, 0.09);
  },
};

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (audio?.state === "running" && setting("sound")) SOUNDS[name](audio);
}
