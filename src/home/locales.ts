import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { type Block, needsKey } from "../domain/block.js";
import type { Values } from "../domain/message.js";
import type { Language } from "../domain/settings.js";
import type { Key } from "../domain/words.js";
import { platformNamed } from "../platforms/lists.js";
import { platforms } from "../platforms/registry.js";
import { packagePath } from "./package-path.js";

/** One language's messages. Parsing them all would slow every start, so each is parsed when it is first said. */
type Words = { bundle: FluentBundle; written: Map<string, string> };

const languages: Partial<Record<Language, Words>> = {};

const START_OF_MESSAGE = /^(?=[a-z][\w-]* =)/m;
const OTHER_MESSAGE = /\{ *([a-z][\w-]*)[ .}]/g;

function readWords(language: Language): Words {
  const general = readdirSync(packagePath("locales", language)).filter((name) => name.endsWith(".ftl"));
  const files = [
    ...general.map((name) => packagePath("locales", language, name)),
    ...platforms.map(({ words }) => join(words, `${language}.ftl`)),
  ];
  const entries = files.flatMap((file) => readFileSync(file, "utf8").split(START_OF_MESSAGE));
  return {
    // Isolating marks are invisible, but they would break `#12` and anything that the owner copies.
    bundle: new FluentBundle(language, { useIsolating: false }),
    written: new Map(entries.map((entry) => [entry.slice(0, entry.indexOf(" ")), entry])),
  };
}

/** Parses a message, and those that it refers to. */
function prepare(words: Words, id: string): void {
  const entry = words.written.get(id);
  if (entry === undefined || words.bundle.hasMessage(id)) return;
  words.bundle.addResource(new FluentResource(entry));
  for (const [, other = ""] of entry.matchAll(OTHER_MESSAGE)) prepare(words, other);
}

/** `key.attribute` names an attribute. A missing message is given in English, or else as `{key}`. */
export function translate(language: Language, key: Key, values: Values = {}): string {
  languages[language] ??= readWords(language);
  const words = languages[language];
  const { bundle } = words;
  const [id = "", attribute] = key.split(".");
  prepare(words, id);
  const message = bundle.getMessage(id);
  const pattern = attribute ? message?.attributes[attribute] : message && (message.value ?? "");
  if (pattern !== undefined) return bundle.formatPattern(pattern, values);
  return language === "en" ? `{${key}}` : translate("en", key, values);
}

/** A block in one line, for a log, a terminal's error or a model that is asked to put it right. */
export function explain(language: Language, { code, values }: Block): string {
  const needs = translate(language, "needs", { needs: translate(language, needsKey(code), values) });
  return `${translate(language, `block-${code}`, values)} ${needs}`;
}

/** A platform as the owner calls it. */
export function platformName(language: Language, name: string): string {
  return platformNamed(name)?.names[language] ?? name;
}
