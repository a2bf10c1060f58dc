import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { commandNames } from "../handlers/commands.js";
import { deliverySchema } from "../src/domain/publication.js";
import { translate } from "../src/home/locales.js";
import { packagePath } from "../src/home/package-path.js";

function filesIn(folder: string, ending: string): string[] {
  const names = readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(packagePath(folder, name), "utf8"));
}

/** Each message, with its attributes and the variables that it uses. */
function messagesIn(language: string): Record<string, string[]> {
  const entries = [
    ...filesIn(`locales/${language}`, ".ftl"),
    ...filesIn("src/platforms", `${language}.ftl`),
  ].flatMap((file) => file.split(/^(?=[a-z][\w-]* =)/m).filter((entry) => /^[a-z]/.test(entry)));
  return Object.fromEntries(
    entries.map((entry) => [entry.split(" ")[0], [...new Set(entry.match(/\$\w+|\.\w+(?= =)/g))].sort()]),
  );
}

const source = ["src", "agents", "handlers"].flatMap((folder) => filesIn(folder, ".ts")).join("\n");
const english = messagesIn("en");
const named = (pattern: RegExp) => [...new Set([...source.matchAll(pattern)].map((match) => match[1]))];

test("Chinese and English say the same things with the same values", () => {
  expect(messagesIn("zh")).toEqual(english);
});

test.each(["en", "zh"])(
  "no two messages in %s share a name, since only one of them could be said",
  (language) => {
    const files = [...filesIn(`locales/${language}`, ".ftl"), ...filesIn("src/platforms", `${language}.ftl`)];
    const names = files.flatMap((file) => file.match(/^[a-z][\w-]*(?= =)/gm) ?? []);
    expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
  },
);

test.each(["en", "zh"])("every message in %s can be said, with those that it refers to", (language) => {
  const values = new Proxy(
    {},
    { getOwnPropertyDescriptor: () => ({ value: 2, configurable: true }), get: () => 2 },
  );
  const said = Object.keys(english).map((key) => translate(language, key, values));
  expect(
    said.filter((text) => /\{[a-z][\w.-]*\}/.test(text.replace(/\{(slug|year|month|day)\}/g, ""))),
  ).toEqual([]);
});

test("no line repeats its own name", () => {
  const files = filesIn("locales", ".ftl");
  expect(files.flatMap((file) => file.match(/^([a-z][\w-]*) = \1 =.*/gm) ?? [])).toEqual([]);
});

test("a post's history has words of its own for each result", () => {
  const results = [...deliverySchema.options.map(({ shape }) => shape.result.value), "withdrawn", "by-hand"];
  for (const language of ["en", "zh"])
    expect(new Set(results.map((result) => translate(language, "story-result", { result }))).size).toBe(
      results.length,
    );
});

test("every block has a reason and says what it needs", () => {
  const codes = named(/(?:new (?:Blocked|Refused)\(\s*|code: )"([a-z-]+)"/g);
  expect(codes.length).toBeGreaterThan(40);
  expect(codes.filter((code) => !english[`block-${code}`]?.includes(".needs"))).toEqual([]);
});

test("every command has words", () => {
  expect(commandNames.filter((name) => !(`command-${name}` in english))).toEqual([]);
});

test("every skill follows the SKILL.md format", () => {
  for (const name of readdirSync(packagePath("prompts")).filter((entry) => entry !== "AGENTS.md")) {
    const frontMatter = parse(
      readFileSync(packagePath("prompts", name, "SKILL.md"), "utf8").split(/^---$/m)[1],
    );
    expect(frontMatter).toEqual({ name, description: expect.stringMatching(/^.{20,1024}$/) });
  }
});
