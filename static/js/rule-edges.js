// Keeps a rules form's edge up with its options, and fills in the figures that the server did not know yet.
const PAUSE_MS = 400;

function follow(block) {
  const line = block.querySelector(".edge-line");
  const fields = [...block.querySelectorAll("[name]")];
  const details = block.closest("details");
  const query = () => String(new URLSearchParams(fields.map((field) => [field.name, field.value])));
  let shown = "incomplete" in block.dataset ? null : query();
  let isAsking = false;
  let timer;

  function show({ edge, choices }) {
    line.textContent = edge;
    for (const field of fields) {
      for (const option of field.options ?? []) {
        const text = choices[field.name][option.value];
        // A list that is open closes on some phones when it is written to.
        if (option.text !== text) option.text = text;
      }
    }
  }

  // One question at a time, so that a quick hand holds one of the server's solvers at most.
  async function refresh() {
    if (isAsking) return;
    isAsking = true;
    while (shown !== query()) {
      line.ariaBusy = true;
      shown = query();
      const answer = await fetch(`${block.dataset.edges}?${shown}`).catch(() => null);
      if (answer?.ok) show(await answer.json());
      else line.textContent = "";
    }
    line.ariaBusy = null;
    isAsking = false;
  }

  function refreshSoon() {
    if (shown !== query()) line.ariaBusy = true;
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  }

  block.closest("form").addEventListener("change", ({ target }) => {
    if (block.contains(target) || target.contains(block)) refreshSoon();
  });
  details?.addEventListener("toggle", refresh);
  if (details?.open ?? true) refresh();
}

for (const block of document.querySelectorAll("[data-edges]")) follow(block);
