// Writes the names of all messages as types, so that code cannot name a line, a button or a block that has no words.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "src/domain/words.d.ts";

function filesIn(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
}

/** A message's name, and `name.attribute` for each of its attributes. */
function keysIn(entry) {
  const [name] = entry.split(" ");
  return [name, ...Array.from(entry.matchAll(/^ +(\.\w+) =/gm), ([, attribute]) => name + attribute)];
}

const keys = [...filesIn("locales/en", ".ftl"), ...filesIn("src/platforms", "en.ftl")]
  .flatMap((file) => file.split(/^(?=[a-z][\w-]* =)/m))
  .filter((entry) => /^[a-z]/.test(entry))
  .flatMap(keysIn);

const union = (names) => names.map((name) => `\n  | "${name}"`).join("");
const after = (prefix) =>
  keys.filter((key) => key.startsWith(prefix) && !key.includes(".")).map((key) => key.slice(prefix.length));

const types = `// Made by deploy/words.mjs from the English messages.

/** A line that can be said. */
export type Key =${union(keys)};

/** What a button can say. */
export type Label =${union(after("button-"))};

/** A reason why work stopped, or a finding. */
export type BlockCode =${union(after("block-"))};
`;
if (!existsSync(TARGET) || readFileSync(TARGET, "utf8") !== types) writeFileSync(TARGET, types);
