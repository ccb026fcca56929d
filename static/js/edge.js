// Fills in each edge that the server did not know yet, one at a time. On a failure the link stays as it is.
for (const link of document.querySelectorAll("[data-edge]")) {
  const answer = await fetch(link.dataset.edge).catch(() => null);
  if (answer?.ok) link.textContent = await answer.text();
}
