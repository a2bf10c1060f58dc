// Node takes longer to find and link hundreds of small modules than to run them, so the command is joined into a few
// files. What the code imports lazily stays lazy. What runs in threads is joined too, apart from it.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, isAbsolute, join, normalize, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { build } from "rolldown";
import { cacheOf, fileOf, scriptOf } from "./compiled-library.mjs";

/** The large libraries that every start needs. Each becomes one file, which is compiled here. */
const COMPILED = ["@fluent/bundle", "commander", "cron-parser", "grammy", "kysely", "luxon", "pino", "yaml", "zod"];

/** The small ones are joined with our own code. Every other library is loaded from where npm put it. */
const JOINED = ["@grammyjs/auto-retry", "dotenv", "encoding-sniffer", "fastest-levenshtein", "ipaddr.js", "p-limit", "smol-toml"];

const LIGHTER = {
  // These two come in two builds. The ES one loses what is not used, and is then there only once.
  luxon: resolve("node_modules/luxon/build/es6/luxon.mjs"),
  yaml: resolve("node_modules/yaml/browser/index.js"),
  // grammY's node-fetch carries these two, for a Node that has no `URL` and for replies that are not UTF-8.
  "whatwg-url": "node:url",
  encoding: false,
};

/**
 * Each layer becomes one file, with whatever it imports that no earlier layer has taken. That keeps `group` from
 * loading the desk.
 */
const LAYERS = [
  "src/cli/program",
  "src/cli/group",
  "src/home/home",
  "src/cli/desk",
  "handlers/telegram/bot",
];

/**
 * The libraries that are joined with the threads' code. Each thread loads its modules anew, and these parsers are
 * hundreds of files.
 */
const JOINED_IN_THREADS = [...COMPILED, ...JOINED, "diff", "unified", "remark-cjk-friendly", "remark-frontmatter", "remark-gfm", "remark-math", "remark-parse"];

function licenceOf(folder) {
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `# ${name}\n\n${file ? readFileSync(join(folder, file), "utf8") : license}`;
}

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** Nothing is minified, since node-fetch knows a signal by the name of its class. */
async function bundle(input, joined, output, plugins = []) {
  const apart = Object.keys(dependencies).filter((name) => !joined.includes(name));
  const { output: chunks } = await build({
    input,
    plugins,
    platform: "node",
    resolve: { alias: LIGHTER },
    checks: { mixedExports: false },
    external: (id) => apart.some((name) => id === name || id.startsWith(`${name}/`)),
    output: { comments: false, ...output },
  });
  return chunks;
}

function writeLicences(dir, chunks) {
  const ids = chunks.flatMap(({ moduleIds = [] }) => moduleIds).filter((id) => isAbsolute(id));
  const libraries = new Set(ids.flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []));
  writeFileSync(join(dir, "LICENSES.txt"), [...libraries].sort().map(licenceOf).join("\n"));
}

async function compile(name) {
  const file = join("dist/libraries", fileOf(name));
  const chunks = await bundle(name, [name], { file, format: "cjs", exports: "auto", strict: true });
  // Left to itself, V8 compiles a function only when it is first called.
  setFlagsFromString("--no-lazy");
  const script = scriptOf(file);
  setFlagsFromString("--lazy");
  writeFileSync(cacheOf(file), script.createCachedData());
  return chunks;
}

const fromCompiled = {
  name: "compiled-libraries",
  resolveId: (id) => (COMPILED.includes(id) ? `\0${id}` : null),
  load(id) {
    if (!COMPILED.includes(id.slice(1))) return null;
    const loader = JSON.stringify(resolve("deploy/compiled-library.mjs"));
    return `module.exports = require(${loader}).loadLibrary("${id.slice(1)}");`;
  },
};

/** A library's tables of Chinese and Japanese encodings are seldom used. V8 skips a string far sooner than an object. */
const jsonAsText = {
  name: "json-as-text",
  load(id) {
    if (!id.endsWith(".json")) return null;
    const text = JSON.stringify(JSON.parse(readFileSync(id, "utf8")));
    return { code: `module.exports = JSON.parse(${JSON.stringify(text)});`, moduleType: "js" };
  },
};

for (const dir of ["bin", "libraries", "threads"]) rmSync(join("dist", dir), { recursive: true, force: true });
writeLicences("dist/libraries", (await Promise.all(COMPILED.map(compile))).flat());

const groups = LAYERS.map((layer) => ({
  name: basename(layer),
  test: (id) => normalize(id).endsWith(normalize(`dist/${layer}.js`)),
}));
const output = { dir: "dist/bin", codeSplitting: { groups } };
const command = await bundle("dist/src/main.js", [...COMPILED, ...JOINED], output, [fromCompiled, jsonAsText]);
writeLicences("dist/bin", command);

const inThreads = command.flatMap(({ code }) => Array.from(code.matchAll(/\binThread\("([\w/-]+)"\)/g), ([, file]) => file));
const entries = ["src/threads/thread", ...inThreads].map((file) => [file, `dist/${file}.js`]);
writeLicences("dist/threads", await bundle(Object.fromEntries(entries), JOINED_IN_THREADS, { dir: "dist/threads" }));

// A PDF that does not embed its Chinese font is read with these tables. They are all that we need of a 41 MB package.
cpSync("node_modules/pdfjs-dist/cmaps", "dist/cmaps", { recursive: true });
