// Quiet sounds, made on the spot. They are off until the player turns them on.
const toggle = document.getElementById("sound");
let audio;

function tone(hertz, afterMs, seconds, type = "triangle") {
  if (toggle.ariaPressed !== "true") return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + afterMs / 1000;
  const wave = new OscillatorNode(audio, { frequency: hertz, type });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0.06, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + seconds);
}

document.addEventListener("table:card", ({ detail: ms }) => tone(190, ms + 120, 0.06));
document.addEventListener("table:chip", () => tone(2100, 0, 0.04));
document.addEventListener("table:result", ({ detail: ms }) => {
  const notes = document.querySelector(".featured .verdict:is(.win, .blackjack)") ? [523, 784] : [262];
  notes.forEach((hertz, index) => tone(hertz, ms + index * 110, 0.3, "sine"));
});

toggle.addEventListener("click", () => {
  toggle.ariaPressed = toggle.ariaPressed !== "true";
  tone(2100, 0, 0.04);
  document.cookie = `sound=${toggle.ariaPressed}; path=/; max-age=31536000; samesite=lax`;
});
toggle.ariaPressed = document.cookie.includes("sound=true");
