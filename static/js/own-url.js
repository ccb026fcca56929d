// A page that went by the visitor's own rules names them in its URL, for whoever is sent it.
import { showUrl } from "./url.js";

const query = document.querySelector("[data-own-query]")?.dataset.ownQuery;
if (query && !location.search) showUrl(`${location.pathname}?${query}${location.hash}`);
