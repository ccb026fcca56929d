// @ts-check
// What only a table with several viewers needs.
import "../copy.js";
import "./clock.js";
import "./standings.js";
import "./stream.js";
