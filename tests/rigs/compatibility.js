// Lists what the pages use that the oldest browsers lack, by MDN's compatibility data.
//
//     node tests/rigs/compatibility.js FOLDER
//
// It prints a JSON list of { file, line, feature, needs }, for the scripts, stylesheets and
// templates in that folder. A value typed `any` is not followed, and partial support counts as support.

import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";

import * as css from "css-tree";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari: 15, safari_ios: 15, chrome: 88, firefox: 89 };
const folder = resolve(process.argv[2]);
const files = (ending) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
const found = [];

/** The browsers whose oldest version lacks a feature, each with the version that brought it. */
function lacking(entry) {
  return Object.entries(entry?.__compat ? OLDEST : {}).flatMap(([browser, oldest]) => {
    const ways = [entry.__compat.support[browser]].flat().filter((way) => !way.prefix && !way.flags && !way.alternative_name);
    const since = Math.min(...ways.map((way) => parseFloat(String(way.version_added).replace("≤", "")) || Infinity));
    return since > oldest ? [`${browser} ${since === Infinity ? "never" : since}`] : [];
  });
}

function report(file, line, feature, needs) {
  if (needs.length) found.push({ file: basename(file), line, feature, needs });
}

// Scripts. TypeScript says what each name belongs to, so `list.at` is told from `box.at`.

const { builtins, classes, regular_expressions: regexes } = data.javascript;
const entryOf = (name) => data.api[name] ?? builtins[name.replace(/^Readonly|Constructor$/, "")];

function checkScripts() {
  const paths = { "/static/*": [join(folder, "tracetable/views/web/*")] };
  const options = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, types: [], paths };
  const program = ts.createProgram(files(".js"), options);
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) => symbol?.declarations?.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()));

  /** The names of a type and of all that it inherits from, nearest first. */
  function lineage(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
    const plain = checker.getApparentType(type.target ?? type);
    return [plain.symbol?.name ?? [], (plain.getBaseTypes() ?? []).flatMap(lineage)].flat();
  }

  function member(owners, name) {
    const keys = [name, `${name}_static`, `${name.replace(/^on/, "")}_event`];
    const entries = owners.flatMap((owner) => keys.map((key) => [`${owner}.${key}`, entryOf(owner)?.[key]]));
    return entries.filter(([, entry]) => entry).slice(0, 1);
  }

  const global = (name) => [[name, entryOf(name)], ...member(["Window"], name)];
  const ownersOf = (node) => [node.getText(), ...lineage(checker.getTypeAtLocation(node))];

  /** Each feature that a node uses, as [name, entry]. */
  function featuresOf(node) {
    if (ts.isClassStaticBlockDeclaration(node)) return [["static {}", classes.static.initialization_blocks]];
    if (ts.isRegularExpressionLiteral(node) || (ts.isNewExpression(node) && node.expression.getText() === "RegExp")) {
      return /\(\?<[=!]/.test(node.getText()) ? [["lookbehind", regexes.lookbehind_assertion]] : [];
    }
    if (ts.isCallExpression(node) && !node.questionDotToken && node.expression.getText().endsWith("addEventListener")) {
      const target = node.expression.expression;
      return member(target ? ownersOf(target) : ["Window"], `on${node.arguments[0].text}`);
    }
    if (!ts.isIdentifier(node) || !isBuiltIn(checker.getSymbolAtLocation(node))) return [];
    const { parent } = node;
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) return global(node.text);
    if (ts.isCallExpression(parent.parent) && parent.parent.questionDotToken) return []; // it.method?.()
    const owners = ownersOf(parent.expression);
    return owners.includes("Window") ? global(node.text) : member(owners, node.text);
  }

  for (const file of program.getRootFileNames()) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      for (const [feature, entry] of featuresOf(node)) report(file, line, feature, lacking(entry));
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
}

// Stylesheets. A declaration may be new if its block also has one that the oldest browsers know.

const { properties, selectors, types, "at-rules": atRules } = data.css;
const UNITS = [
  [/^[dls]v(h|w|i|b|min|max)$/, types.length.viewport_percentage_units_dynamic],
  [/^cq/, types.length.container_query_length_units],
];

function featuresOfDeclaration({ property, value }) {
  const entry = properties[property];
  const features = [[property, entry]];
  css.walk(value, ({ type, name, unit }) => {
    if (type === "Identifier") features.push([`${property}: ${name}`, entry?.[name]]);
    if (type === "Function") features.push([`${name}()`, types[name] ?? types.color[name] ?? types.gradient[name] ?? entry?.[name]]);
    if (type === "Dimension") features.push([unit, UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? types.length[unit]]);
    if (type === "Dimension" && property === "text-decoration") features.push(["text-decoration with a thickness", entry.includes_thickness]);
  });
  return features;
}

function hasFallback(declaration, block) {
  const isKnown = (other) => featuresOfDeclaration(other).every(([, entry]) => !lacking(entry).length);
  return block.children.some(
    (other) => other.property === `-webkit-${declaration.property}` || (other.property === declaration.property && isKnown(other)),
  );
}

function checkStylesheet(file) {
  const onParseError = (error) => report(file, error.line, error.message, ["a browser that can parse it"]);
  css.walk(css.parse(readFileSync(file, "utf8"), { positions: true, onParseError }), function (node) {
    const check = (feature, entry) => report(file, node.loc.start.line, feature, lacking(entry));
    if (this.atrule?.name === "supports" && this.atrulePrelude) return; // it only asks
    if (node.type === "Atrule") check(`@${node.name}`, atRules[node.name]);
    if (node.type === "FeatureRange") check("a media range", atRules.media.range_syntax);
    if (/^Pseudo/.test(node.type)) check(`:${node.name}`, selectors[node.name]);
    if (["Rule", "Atrule"].includes(node.type) && this.rule) check("nesting", selectors.nesting);
    if (node.type === "Declaration" && !this.atrulePrelude && !hasFallback(node, this.block)) {
      for (const [feature, entry] of featuresOfDeclaration(node)) check(feature, entry);
    }
  });
}

// Templates: elements and their attributes.

function checkTemplate(file) {
  const text = readFileSync(file, "utf8");
  for (const { 1: tag, 2: rest, index } of text.matchAll(/<([a-z]\w*)([^<>]*)/g)) {
    const line = text.slice(0, index).split("\n").length;
    const element = data.html.elements[tag];
    report(file, line, `<${tag}>`, lacking(element));
    for (const name of rest.replace(/\{[{%].*?[%}]\}/gs, " ").replace(/"[^"]*"/g, "").match(/[a-z-]+/g) ?? []) {
      report(file, line, `[${name}]`, lacking(element?.[name] ?? data.html.global_attributes[name]));
    }
  }
}

checkScripts();
files(".css").forEach(checkStylesheet);
[...files(".html"), ...files(".svg")].forEach(checkTemplate);
console.log(JSON.stringify(found));
