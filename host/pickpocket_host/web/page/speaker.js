// The piezo: square-wave tunes, of which a new one cuts the last one short.

const LOUDNESS = 0.06;

/** @type {AudioContext | undefined} */
let audio;
/** @type {OscillatorNode | undefined} */
let playing;

/** Browsers allow sound only once somebody has pressed something, and making it ready is slow. */
export function wakeSpeaker() {
  if (!("AudioContext" in window) || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {number[]} notes hertz (0 for a rest) and milliseconds in turn */
export function play(notes) {
  if (audio?.state !== "running") return;
  // Or an iPhone's silent switch would mute it, whatever the game's own setting says.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  playing?.stop();
  playing = new OscillatorNode(audio, { type: "square" });
  const volume = new GainNode(audio, { gain: 0 });
  let time = audio.currentTime;
  for (let at = 0; at < notes.length; at += 2) {
    playing.frequency.setValueAtTime(notes[at], time);
    volume.gain.setValueAtTime(notes[at] ? LOUDNESS : 0, time);
    time += notes[at + 1] / 1000;
  }
  playing.connect(volume).connect(audio.destination);
  playing.start();
  playing.stop(time);
}
