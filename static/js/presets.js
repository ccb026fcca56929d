// A preset fills in the options in place, so that nothing else in the form is lost.
const presets = [...document.querySelectorAll("[data-options]")];
const form = presets[0].closest("form");
const optionsOf = (preset) => Object.entries(JSON.parse(preset.dataset.options));

function markMatching() {
  for (const preset of presets) {
    preset.ariaCurrent = optionsOf(preset).every(([name, value]) => form.elements[name].value === value) || null;
  }
}

for (const preset of presets) {
  preset.addEventListener("click", (event) => {
    event.preventDefault();
    for (const [name, value] of optionsOf(preset)) form.elements[name].value = value;
    form.querySelector("details").open = true;
    markMatching();
    form.dispatchEvent(new Event("change"));
  });
}
form.addEventListener("input", markMatching);
markMatching();
