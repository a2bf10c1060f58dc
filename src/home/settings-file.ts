import { CronExpressionParser } from "cron-parser";
import { distance } from "fastest-levenshtein";
import { type Document, isMap, isNode, type LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { Blocked } from "../domain/block.js";
import { type Environment, type Language, type Settings, settingsSchema } from "../domain/settings.js";
import { readYaml, YamlFault } from "../text/yaml.js";

export function machineLanguage(env: Environment): Language {
  return /^zh/i.test(env.LC_ALL || env.LC_MESSAGES || env.LANG || "") ? "zh" : "en";
}

function isCron(expression: string): boolean {
  try {
    CronExpressionParser.parse(expression).next();
    return true;
  } catch {
    return false;
  }
}

const checkedSettings = settingsSchema.refine(({ schedule }) => isCron(schedule.collect), {
  path: ["schedule", "collect"],
  error: 'write a cron expression, such as "0 * * * *"',
});

/** The path of every setting, and of every section. */
function settingPaths(schema: z.core.JSONSchema._JSONSchema): string[][] {
  if (typeof schema === "boolean") return [];
  const choices = (typeof schema.propertyNames === "object" && schema.propertyNames.enum) || [];
  return [
    ...choices.map((name) => [String(name)]),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => [
      [name],
      ...settingPaths(inner).map((path) => [name, ...path]),
    ]),
  ];
}

/** A key from another section must be this many letters closer than one from its own. */
const ELSEWHERE = 1.5;

/** Variables that people look for a place for in this file. */
const VARIABLE = /(token|api_key|proxy|base_url)$/;

function unknownKey(path: string[], line: string): Blocked {
  const key = path.join(".");
  const section = path.slice(0, -1).join(".");
  const name = path.at(-1) ?? "";
  const settings = settingPaths(z.toJSONSchema(settingsSchema, { io: "input" })).map((known) => {
    const penalty = known.slice(0, -1).join(".") === section ? 0 : ELSEWHERE;
    const isSpeltRight = known.at(-1) === name || known.join(".") === key;
    const letters = isSpeltRight ? 0 : distance(name, known.at(-1) ?? "");
    return { key: known.join("."), letters, cost: letters + penalty };
  });
  const least = Math.min(...settings.map(({ cost }) => cost));
  const closest = settings.filter(({ cost }) => cost === least);
  const nearest = closest.map((setting) => setting.key).join(", ");
  if (closest[0]?.letters === 0) return new Blocked("setting-misplaced", { line, key, nearest });
  if (least > 2 && VARIABLE.test(name)) return new Blocked("setting-is-variable", { line, key });
  return new Blocked("setting-unknown", { line, key, nearest });
}

/** Where the key itself stands, since a section's value starts a line later. A missing key is told by its section. */
function offsetOf(document: Document, path: string[]): number {
  if (path.length === 0) return 0;
  const section = document.getIn(path.slice(0, -1), true);
  const pair = isMap(section) ? section.items.find(({ key }) => String(key) === path.at(-1)) : undefined;
  const node = pair?.key ?? document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

function mistake(document: Document, lines: LineCounter, issues: z.core.$ZodIssue[]): Blocked {
  // A misspelt key also shows as a missing one, which would not say what to change.
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
  const issue = unknown ?? (issues[0] as z.core.$ZodIssue);
  const path = [...issue.path, ...(unknown?.keys.slice(0, 1) ?? [])].map(String);
  const line = String(lines.linePos(offsetOf(document, path)).line);
  if (unknown) return unknownKey(path, line);
  return new Blocked("setting-wrong", { line, key: path.join("."), detail: issue.message });
}

/** Keys as people type them: in any case, with a full-width colon or no space after it. Values likewise. */
function tidy(text: string): string {
  return text
    .replace(/\r(?!\n)/g, "\n")
    .replace(
      /^[ \u3000]*\w+[ \t]*[:：][ \t\u3000]*/gm,
      (key) =>
        `${key
          .replace(/\s*[:：]\s*$/, "")
          .replaceAll("\u3000", "  ")
          .toLowerCase()}: `,
    )
    .replace(
      /^( *(?:review|digest|collect|quiet_hours|cards|language|enabled): )([^#\r\n]*)/gm,
      (_line, key: string, value: string) =>
        key + value.normalize("NFKC").toLowerCase().replace(/[“”]/g, '"'),
    )
    .replace(
      /^( *(?:private_words|categories|tags): )([[［【][^#\r\n]*)/gm,
      (_line, key: string, list: string) => key + tidyList(list),
    )
    .replace(/^( *(?:\w+:|-) )[“‘]([^“”‘’'\r\n]*)[”’](?=[ \t]*(?:#|$))/gm, "$1'$2'");
}

/** To YAML, `[甲，乙]` is one word, and neither of the two would be kept private. */
function tidyList(list: string): string {
  return list
    .replace(/^[［【](.*)[］】]/, "[$1]")
    .replace(/(?<=[[,，、]\s*)“([^“”"]*)”(?=\s*[,，、\]])/g, '"$1"')
    .replace(/"[^"]*"|'[^']*'|([，、])/g, (quoted, comma?: string) => (comma ? ", " : quoted));
}

function documentOf(text: string): ReturnType<typeof readYaml> {
  // A legacy encoding does no harm in a comment.
  if (/^[^#\n]*\uFFFD/m.test(text)) throw new Blocked("not-utf8", { name: "copydesk.yaml" });
  try {
    return readYaml(tidy(text));
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    throw new Blocked("settings-syntax", { line: String(error.line), detail: error.message });
  }
}

/** Reads `copydesk.yaml`, and throws `Blocked` with the line of a mistake. */
export function parseSettings(text: string, language: Language): Settings {
  const { document, lines } = documentOf(text);
  // A key with nothing after it, such as a section whose lines are all comments, is as good as absent.
  const written: unknown = document.toJS({
    reviver: (key, value) => (value === null && !nullableKeys.includes(String(key)) ? undefined : value),
  });
  const parsed = checkedSettings.safeParse(
    typeof written === "object" || !written ? { language, ...(written as object) } : written,
  );
  if (parsed.success) return parsed.data;
  throw mistake(document, lines, parsed.error.issues);
}

/** Under `notion.fields`, null says that the database has no such property. */
const nullableKeys = ["type", "summary", "date", "category", "tags"];

/** The same file with one setting changed, and its comments kept. Null takes the setting out. */
export function withSetting(text: string, key: string, value: unknown, language: Language): string {
  parseSettings(text, language);
  const document = parseDocument(tidy(text));
  const path = key.split(".");
  // A section with nothing under it cannot take a key.
  if (path.length > 1 && document.has(path[0]) && !isMap(document.get(path[0]))) document.delete(path[0]);
  if (value !== null) document.setIn(path, value);
  else if (document.hasIn(path)) document.deleteIn(path);
  const changed = String(document);
  parseSettings(changed, language);
  return changed;
}
