// Node takes longer to find and link hundreds of small modules than to run them, so the command is joined into a few
// files. What the code imports lazily stays lazy. The parsing and grouping threads run the files that tsc wrote.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import { build } from "rolldown";

const OUT = "dist/bin";

/** Plain JavaScript that every start needs. Every other library is loaded from where npm put it. */
const JOINED = [
  "commander",
  "cron-parser",
  "dotenv",
  "fastest-levenshtein",
  "ipaddr.js",
  "kysely",
  "luxon",
  "node-cron",
  "smol-toml",
  "yaml",
  "zod",
];

/** Each becomes one file, with whatever it imports that no earlier one has taken. So `group` never loads the desk. */
const LAYERS = [
  "src/cli/program",
  "src/text/grouping/group",
  "src/home/home",
  "src/cli/desk",
  "handlers/telegram/bot",
];

function licenceOf(name) {
  const folder = join("node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `# ${name}\n\n${readFileSync(join(folder, file), "utf8")}`;
}

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const apart = Object.keys(dependencies).filter((name) => !JOINED.includes(name));
const groups = LAYERS.map((layer) => ({
  name: basename(layer),
  test: (id) => normalize(id).endsWith(normalize(`dist/${layer}.js`)),
}));

rmSync(OUT, { recursive: true, force: true });
await build({
  input: "dist/src/main.js",
  platform: "node",
  external: (id) => apart.some((name) => id === name || id.startsWith(`${name}/`)),
  output: { dir: OUT, comments: false, codeSplitting: { groups } },
});
writeFileSync(join(OUT, "LICENSES.txt"), JOINED.map(licenceOf).join("\n"));
