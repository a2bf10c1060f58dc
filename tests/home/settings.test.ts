import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { z } from "zod";
import { workers } from "../../src/cli/workers.js";
import { after, DAY } from "../../src/domain/time.js";
import { explain } from "../../src/home/locales.js";
import { parseSettings } from "../../src/home/settings-file.js";
import { laneNames, settingsSchema } from "../../src/home/settings-schema.js";
import { startDesk } from "../support/desk.js";

const read = (text: string) => parseSettings(text, "en");

/** Every setting of the schema that holds one of these types, so that a new one is tested too. */
function settingsOf(types: string[], schema = z.toJSONSchema(settingsSchema, { io: "input" }), path = []) {
  const { type, minimum, maximum } = schema.items ?? schema;
  if (types.includes(type))
    return [{ path, minimum, maximum, fewest: schema.items && (schema.minItems ?? 1) }];
  const named = schema.propertyNames?.enum?.slice(0, 1).map((name) => [name, schema.additionalProperties]);
  const inner = named ?? Object.entries(schema.properties ?? {});
  return inner.flatMap(([name, one]) => settingsOf(types, one, [...path, name]));
}

const numbers = settingsOf(["number", "integer"]);

function put(settings, { path, fewest }, value) {
  const section = path
    .slice(0, -1)
    .reduce((outer, name) => Object.assign(outer, { [name]: outer[name] ?? {} })[name], settings);
  section[path.at(-1)] = fewest ? Array(fewest).fill(value) : value;
  return settings;
}

/** A budget in money is refused without a price. */
const fileWith = (setting, value) =>
  stringify(put({ model: { price: { prompt: 1, completion: 1 } } }, setting, value));

const fullWidth = (text: string) =>
  text.replace(/[!-~]/g, (one) => String.fromCharCode(one.charCodeAt(0) + 0xfee0));

test("every number and switch reads the same in quotes and at full width", () => {
  const cases = [
    ...numbers.map((setting) => [setting, setting.maximum]),
    ...settingsOf(["boolean"]).flatMap((setting) => [true, false].map((value) => [setting, value])),
  ];
  expect(cases.length).toBeGreaterThan(40);
  for (const [setting, value] of cases) {
    for (const typed of [`${value}`, fullWidth(`${value}`), `“${value}”`]) {
      expect(read(fileWith(setting, typed))).toEqual(read(fileWith(setting, value)));
    }
  }
});

test.each([
  ["ｗｏｒｋｅｒｓ：\n　Publisher-Weibo：“０”", { workers: { "publisher-weibo": 0 } }],
  [
    "weibo: {enabled: Yes, headless: 否, visibility: Only-Me}",
    { weibo: { enabled: true, headless: false, visibility: "only-me" } },
  ],
  ["approval:\n  topics: ＡＵＴＯ", { approval: { topics: "auto" } }],
  [
    "model:\n  daily_tokens: 200,000\n  context_tokens: 32_768",
    { model: { daily_tokens: 200_000, context_tokens: 32_768 } },
  ],
  [
    "waits:\n  retry_seconds: 5, 60\n  look_seconds: 【１，２】\n  late_look_seconds: 9",
    { waits: { retry_seconds: [5, 60], look_seconds: [1, 2], late_look_seconds: [9] } },
  ],
  ["private_words:\n  - 2024\n  -\n  - 老王", { private_words: ["2024", "老王"] }],
  [
    "Model:\n  Extra_Body:\n    topK: 3\n  Name: Large",
    { model: { extra_body: { topK: 3 }, name: "Large" } },
  ],
])("%j is read", (text, settings) => {
  expect(read(text)).toMatchObject(settings);
});

test("the names under workers are the desk's own", () => {
  expect([...laneNames].sort()).toEqual([...Object.keys(workers), "adapting"].sort());
});

test("any number is refused by name, or is safe in a date and a timer", () => {
  const now = "2026-03-02T02:10:00.000Z";
  const timers = /(timeout|answer|request|paste|deadline|absent)_seconds/;
  const value = fc.oneof(
    fc.double(),
    fc.nat(),
    fc.nat(12).map((digits) => 10 ** digits - 1),
  );
  const isSafeOrRefused = fc.property(fc.constantFrom(...numbers), value, (setting, number) => {
    const key = setting.path.join(".");
    try {
      read(fileWith(setting, number));
    } catch (error) {
      expect(error.block.values.key).toBe(key);
      return;
    }
    expect(Math.abs(number)).toBeLessThanOrEqual(Number.MAX_SAFE_INTEGER);
    // The desk waits for up to four times a setting.
    const seconds = 4 * number * (key.endsWith("_days") ? DAY : key.endsWith("_seconds") ? 1 : 0);
    for (const sign of [1, -1]) expect(after(now, sign * seconds)).toMatch(/^\d{4}-/);
    if (timers.test(key)) expect(seconds * 1000).toBeLessThan(2 ** 31);
  });
  const examples = numbers.flatMap((setting) =>
    [setting.maximum, 999_999_999_999].map((most) => [setting, most]),
  );
  fc.assert(isSafeOrRefused, { seed: 14, numRuns: 300, examples });
  expect(numbers.filter(({ minimum, maximum }) => !(minimum >= 0 && maximum <= 10 ** 12))).toEqual([]);
});

test.each([
  ["language: en\nkeep_days: 999999999", /Line 2 .*too large.*“keep_days”.* 100000 or less/],
  ["waits:\n  retry_seconds:\n    - 5\n    - 1e30", /Line 4 .*“waits.retry_seconds”.* 31536000 or less/],
  ["review:\n  cards: 0", /Line 2 .*too small.* 1 or more/],
  ["keep_days: .inf", /Line 1 .*from 1 to 100000/],
])("%j is told what to change", (text, advice) => {
  expect(() => read(text)).toThrow(expect.toSatisfy(({ block }) => advice.test(explain("en", block))));
});

test("with every number at its most, a desk drafts, publishes and prunes", async () => {
  // These two would be waited for in earnest.
  const unfelt = numbers.filter(({ path }) => !/^(paste|request)_seconds$/.test(path.at(-1)));
  const desk = await startDesk({ settings: unfelt.reduce((all, one) => put(all, one, one.maximum), {}) });
  await desk.card();
  await desk.say("/approve 1 A time-out is not a failure.");
  await desk.pass(DAY / 2);
  await desk.say("/publish 1");
  expect(desk.published()).toHaveLength(1);
  expect(desk.logs.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
});
