// @ts-check
// A table's page. Its modules find things by id or by `data-` attribute, and hear of news by "table:changed".
import "./controls.js";
import "./retry.js";
import "./table/parts.js";
import "./table/betting.js";
import "./table/pace.js";
import "./table/announce.js";
import "./table/seeds.js";
import "./table/sound.js";

if (document.getElementById("live")) import("./table/live.js");
