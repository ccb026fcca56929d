// A page that went by the visitor's own casino names those rules in its address, for whoever is sent it.
import { showAddress } from "./address.js";

const query = document.querySelector("[data-own-query]")?.dataset.ownQuery;
if (query && !location.search) showAddress(`${location.pathname}?${query}${location.hash}`);
