// The clipboard API exists only on HTTPS and localhost, so a LAN address copies the selection instead.
document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copied) return;
  const field = target.parentNode.querySelector("input, textarea");
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  if (!isCopied && !document.execCommand("copy")) return;
  target.dataset.label ??= target.textContent;
  target.textContent = target.dataset.copied;
  setTimeout(() => (target.textContent = target.dataset.label), 2000);
});
