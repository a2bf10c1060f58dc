// Compiling the large libraries is a quarter of a start, so the build keeps what V8 made of them. Node 20 can use
// that only for a script, and not for a module. This file becomes part of the command.
import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

export function fileOf(name) {
  return `${name.replace(/\W/g, "")}.cjs`;
}

/** Compiled code fits only the Node that made it. Any other compiles the library as usual. */
export function cacheOf(file) {
  return `${file}.${process.version}-${process.platform}-${process.arch}`;
}

export function scriptOf(file) {
  const source = `(function (module, exports, require, __dirname) {${readFileSync(file, "utf8")}\n})`;
  const cachedData = existsSync(cacheOf(file)) ? readFileSync(cacheOf(file)) : undefined;
  return new Script(source, { filename: file, cachedData });
}

const modules = new Map();

export function loadLibrary(name) {
  if (isBuiltin(name)) return createRequire(import.meta.url)(name);
  if (!modules.has(name)) {
    const file = fileURLToPath(new URL(`../libraries/${fileOf(name)}`, import.meta.url));
    const module = { exports: {} };
    modules.set(name, module);
    scriptOf(file).runInThisContext()(module, module.exports, loadLibrary, dirname(file));
  }
  return modules.get(name).exports;
}
