import { CronExpressionParser } from "cron-parser";
import { type Document, isMap, isNode, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { Blocked } from "../domain/block.js";
import { type Environment, type Language, type Settings, settingsSchema } from "../domain/settings.js";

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

function mistake(document: Document, lines: LineCounter, issue: z.core.$ZodIssue): Blocked {
  const path = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const node = document.getIn(path, true);
  const line = String(lines.linePos((isNode(node) && node.range?.[0]) || 0).line);
  const key = path.join(".");
  if (issue.code === "unrecognized_keys") return new Blocked("setting-unknown", { line, key });
  return new Blocked("setting-wrong", { line, key, detail: issue.message });
}

/** Keys as people type them: in any case, with a full-width colon or no space after it. Times and codes likewise. */
function tidy(text: string): string {
  return text
    .replace(
      /^[ \u3000]*\w+[ \t]*[:：][ \t\u3000]*/gm,
      (key) =>
        `${key
          .replace(/\s*[:：]\s*$/, "")
          .replaceAll("\u3000", "  ")
          .toLowerCase()}: `,
    )
    .replace(
      /^( *(?:review|digest|cards|language|enabled): )([^#\r\n]*)/gm,
      (_line, key: string, value: string) =>
        key + value.normalize("NFKC").toLowerCase().replace(/[“”]/g, '"'),
    );
}

/** Reads `copydesk.yaml`, and throws `Blocked` with the line of its first mistake. */
export function parseSettings(text: string, language: Language): Settings {
  const lineCounter = new LineCounter();
  const document = parseDocument(tidy(text), { lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    throw new Blocked("settings-syntax", {
      line: String(lineCounter.linePos(error.pos[0]).line),
      detail: error.message,
    });
  }

  // A key with nothing after it, such as a section whose lines are all comments, is as good as absent.
  const written: unknown = document.toJS({
    reviver: (key, value) => (value === null && !nullableKeys.includes(String(key)) ? undefined : value),
  });
  const parsed = checkedSettings.safeParse(
    typeof written === "object" || !written ? { language, ...(written as object) } : written,
  );
  if (parsed.success) return parsed.data;
  throw mistake(document, lineCounter, parsed.error.issues[0] as z.core.$ZodIssue);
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
