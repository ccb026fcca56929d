// Checks the given style sheets and scripts against the oldest browsers that the deployment page promises.
const { readFileSync } = require("node:fs");
const { api, css, javascript } = require("@mdn/browser-compat-data");
const csstree = require("css-tree");
const ts = require("typescript");

const PROMISE = /Players need Safari (\S+) \(iOS (\S+)\), Chrome or Edge (\d+), or Firefox (\d+)/;
const [, safari, ios, chrome, firefox] = readFileSync("docs/operating/deployment.md", "utf8").match(PROMISE);
const OLDEST = { safari, safari_ios: ios, chrome, edge: chrome, firefox };
// Touches that a page reads as well without.
const OPTIONAL = "accent-color cursor overscroll-behavior @page resize scrollbar-width text-wrap".split(" ");

const isAfter = (one, other) => one.replace("≤", "").localeCompare(other, "en", { numeric: true }) > 0;

function has(version, support, prefixes) {
  const { version_added: added, version_removed: removed, prefix, flags, alternative_name: alias } = support;
  const needed = prefix ?? alias;
  if (!added || flags || (needed && !prefixes.some((each) => needed.startsWith(each)))) return false;
  return !isAfter(added, version) && (!removed || isAfter(removed, version));
}

function check(place, name, feature, prefixes = []) {
  if (!feature?.__compat || OPTIONAL.includes(name)) return;
  const lacking = Object.entries(OLDEST).filter(
    ([browser, version]) => ![feature.__compat.support[browser]].flat().some((s) => has(version, s, prefixes)),
  );
  if (!lacking.length) return;
  console.log(`${place}: ${name} is not in ${lacking.map((each) => each.join(" ")).join(", ")}`);
  process.exitCode = 1;
}

const cssFunction = (name) => css.types[name] ?? Object.values(css.types).find((type) => type[name])?.[name];

// One that follows another for the same property, or has a prefixed twin, has a fallback.
function checkDeclaration(place, node, block) {
  const { property } = node;
  const siblings = block.children.toArray();
  const twins = siblings.filter((other) => other.property?.endsWith(`-${property}`));
  const prefixes = twins.map((twin) => twin.property.slice(0, -property.length));
  if (property.startsWith("-webkit-") || OPTIONAL.includes(property)) return;
  if (siblings.find((other) => other.property === property) !== node) return;
  const feature = css.properties[property];
  check(place, property, feature, prefixes);
  csstree.walk(node.value, ({ type, name, unit, value }) => {
    // MDN gives a prefix for the property, and not again for its values.
    if (type === "Identifier" && !twins.length) check(place, `${property}: ${name}`, feature?.[name], prefixes);
    if (type === "Function") check(place, `${name}()`, cssFunction(name));
    if (type === "Dimension") check(place, unit, css.types.length[unit]);
    if (type === "Operator" && value.trim() === "/") check(place, "alternative text", feature?.alt_text);
  });
}

function checkStyles(file) {
  const sheet = csstree.parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  csstree.walk(sheet, function (node) {
    const { type, name } = node;
    const place = `${file}:${node.loc?.start.line}`;
    if (type === "Atrule" && name === "supports") return this.skip;
    if (type === "Atrule") check(place, `@${name}`, css["at-rules"][name]);
    if (type === "FeatureRange") check(place, "a range", css["at-rules"].media.range_syntax);
    if (type === "Rule" && this.rule) check(place, "nesting", css.selectors.nesting);
    if (type.startsWith("Pseudo") && !name.startsWith("-")) check(place, `:${name}`, css.selectors[name]);
    if (type === "Declaration" && this.block) checkDeclaration(place, node, this.block);
  });
}

// TypeScript says whose member a name is. A feature before `?.` may be missing, and its members too.
function checkScripts(files) {
  const program = ts.createProgram(files, { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  function featureOf(node) {
    const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return null;
    const owner = (declaration.parent.name ?? declaration.parent.parent?.name)?.text?.replace("Constructor", "");
    const { text } = node;
    if (!owner) return api[text] ?? api.Window[text] ?? javascript.builtins[text];
    const members = api[owner] ?? javascript.builtins[owner] ?? { ...api.Element, ...api.Navigator };
    return members[text] ?? members[`${text}_static`];
  }
  function isGuarded(node) {
    const { parent } = node;
    const before = parent.questionDotToken && parent.expression.name;
    return (parent.name === node && parent.parent?.questionDotToken) || (before && featureOf(before));
  }
  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      const place = `${file}:${source.getLineAndCharacterOfPosition(node.end).line + 1}`;
      if (ts.isIdentifier(node) && !isGuarded(node)) check(place, node.text, featureOf(node));
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
}

const named = (ending) => process.argv.slice(2).filter((file) => file.endsWith(ending));
named(".css").forEach(checkStyles);
checkScripts(named(".js"));
