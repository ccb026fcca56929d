// @ts-check
// A tournament's table on a television.
import "./table/parts.js";
import "./table/pace.js";
import "./table/clock.js";
import "./table/standings.js";
