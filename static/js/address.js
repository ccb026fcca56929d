// After a change in place, a reload, a copied link and the language switch must all show the same page.
export function showAddress(address) {
  history.replaceState(null, "", address);
  document.querySelector("#menu [name=next]").value = address;
}

// A link's attribute holds what else it has to say.
export function keepRulesInMenu(query) {
  for (const link of document.querySelectorAll("#menu [data-keeps-rules]")) {
    link.search = query + link.dataset.keepsRules;
  }
}
