// Quiet sounds for what happens on the table. They are synthesised, so there is nothing to download.

/** @typedef {import("./types").TableScene} Table */

const VOLUME = 0.07;
/** A score plays more of these notes, in hertz, the larger it is. */
const [NOTES, FOR_MORE_NOTES] = [
  [523, 659, 784, 1047],
  [0, 0, 60, 250],
];

/** @type {AudioContext | undefined} */
let audio;

/** A note that dies away. @param {number} pitch @param {number} delay @param {number} seconds */
function note(pitch, delay, seconds) {
  audio ??= new AudioContext();
  const at = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.0001, at + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

// Safari starts sound only within a tap, and the table changes a moment after one.
addEventListener("click", () => audio?.resume());

/** @param {Table | null | undefined} before @param {Table | null} now */
export function playChanges(before, now) {
  if (!before || !now) return;
  const [last, played] = [before, now].map((table) => table.trick.cards.at(-1)?.id);
  if (played !== undefined && played !== last) note(170, 0, 0.07);
  const gained = now.seats[now.viewer].score - (before.seats[now.viewer]?.score ?? Infinity);
  for (const [place, pitch] of NOTES.entries()) {
    if (gained > 0 && gained >= FOR_MORE_NOTES[place]) note(pitch, 0.1 + 0.09 * place, 0.45);
  }
}
