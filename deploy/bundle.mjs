// Node takes longer to find and link hundreds of small modules than to run them, so the command is joined into a few
// files. What the code imports lazily stays lazy. What runs in threads is joined too, apart from it.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, isAbsolute, join, normalize, resolve } from "node:path";
import { build } from "rolldown";

/** Plain JavaScript that every start needs. Nothing is minified, since node-fetch knows a signal by the name of its class. */
const JOINED = [
  "@fluent/bundle",
  "@grammyjs/auto-retry",
  "commander",
  "cron-parser",
  "dotenv",
  "fastest-levenshtein",
  "grammy",
  "ipaddr.js",
  "kysely",
  "luxon",
  "p-limit",
  "pino",
  "smol-toml",
  "yaml",
  "zod",
];

const LIGHTER = {
  // These two come in two builds. The ES one loses what is not used, and is then there only once.
  luxon: resolve("node_modules/luxon/build/es6/luxon.mjs"),
  yaml: resolve("node_modules/yaml/browser/index.js"),
  // grammY's node-fetch carries these two, for a Node that has no `URL` and for replies that are not UTF-8.
  "whatwg-url": "node:url",
  encoding: false,
};

/** Each becomes one file, with whatever it imports that no earlier one has taken. So `group` never loads the desk. */
const LAYERS = [
  "src/cli/program",
  "src/text/grouping/group",
  "src/home/home",
  "src/cli/desk",
  "handlers/telegram/bot",
];

/** A thread starts from nothing, and these parsers are hundreds of files. */
const JOINED_IN_THREADS = [...JOINED, "diff", "unified", "remark-cjk-friendly", "remark-frontmatter", "remark-gfm", "remark-math", "remark-parse"];

function licenceOf(folder) {
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `# ${name}\n\n${file ? readFileSync(join(folder, file), "utf8") : license}`;
}

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

async function bundle(input, dir, joined, output = {}) {
  const apart = Object.keys(dependencies).filter((name) => !joined.includes(name));
  rmSync(dir, { recursive: true, force: true });
  const { output: chunks } = await build({
    input,
    platform: "node",
    resolve: { alias: LIGHTER },
    external: (id) => apart.some((name) => id === name || id.startsWith(`${name}/`)),
    output: { dir, comments: false, ...output },
  });
  const ids = chunks.flatMap(({ moduleIds = [] }) => moduleIds).filter((id) => isAbsolute(id));
  const libraries = new Set(ids.flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []));
  writeFileSync(join(dir, "LICENSES.txt"), [...libraries].sort().map(licenceOf).join("\n"));
  return chunks;
}

const groups = LAYERS.map((layer) => ({
  name: basename(layer),
  test: (id) => normalize(id).endsWith(normalize(`dist/${layer}.js`)),
}));
const command = await bundle("dist/src/main.js", "dist/bin", JOINED, { codeSplitting: { groups } });

const inThreads = command.flatMap(({ code }) => Array.from(code.matchAll(/\binThread\("([\w/-]+)"\)/g), ([, file]) => file));
const entries = ["src/threads/thread", ...inThreads].map((file) => [file, `dist/${file}.js`]);
await bundle(Object.fromEntries(entries), "dist/threads", JOINED_IN_THREADS);
