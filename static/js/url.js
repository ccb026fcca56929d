// After a change in place, a reload, a copied link and the language switch must all show the same page.
export function showUrl(url) {
  history.replaceState(null, "", url);
  document.querySelector("#language [name=next]").value = url;
}
