import { expect, test } from "vitest";
import { DAY } from "../../src/domain/time.js";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";
import { ferry } from "../support/two-languages.js";
import { retryStory } from "../support/world.js";

const OTHERS = [
  { ...ferry.english, link: "https://courier.example/ferry" },
  {
    title: "Sourdough rises better in a cold kitchen",
    text: "Bakers who keep the dough overnight get a sourer loaf.",
  },
  {
    title: "A comet returns after ninety years",
    text: "It can be seen at dawn with the naked eye until Friday.",
  },
];
const settings = { review: { cards: 1 } };
const triage = (call) => {
  const { group } = materialOf(call).groups.find(({ items }) => items === 3) ?? { group: 1 };
  return { json: { picks: [{ groups: [group], why: "They disagree." }] } };
};

async function briefed(model = {}, more = {}) {
  const desk = await talkingDesk({ settings, model: { triage, ...model }, ...more });
  desk.site.serve("/ferry", `<article><p>${ferry.english.text} The captain resigned.</p></article>`);
  await desk.card([...retryStory, ...OTHERS]);
  return { ...desk, briefing: desk.owner.messages.at(-1) };
}

test("with the cards comes one briefing from one call, and a line that is not grounded gives way to its title", async () => {
  function briefing(call) {
    const sourceOn = (word: string) =>
      materialOf(call)
        .stories.flatMap(({ sources }) => sources)
        .find(({ title }) => title.includes(word)).source;
    const lines = [
      {
        text: "A strike stopped forty ferries.",
        source: sourceOn("Ferry"),
        passage: "cancelled forty crossings",
      },
      {
        text: "Cold dough is 83% better.",
        source: sourceOn("Sourdough"),
        passage: "keep the dough overnight",
      },
    ];
    return { json: { lines } };
  }
  const desk = await briefed({ briefing });
  expect(desk.briefing.text).toMatch(
    /1\. A strike stopped forty ferries\. · notes\n2\. Sourdough rises.*\n\nI left out 1 other item\./,
  );
  expect(desk.briefing.entities).toContainEqual(
    expect.objectContaining({ url: "https://courier.example/ferry" }),
  );
  await desk.hear({ type: "review", again: true });
  expect(desk.callsTo("briefing")).toHaveLength(1);
  expect(textOf(await desk.say("/briefing"))).toBe(desk.briefing.text);
});

test("a line can be asked about or made a topic, by a tap or in words that show the interpreter none of it", async () => {
  const briefing = (call) => ({
    json: {
      lines: materialOf(call)
        .stories.flatMap(({ sources: [{ source, title }] }) =>
          /comet|Sourdough/.test(title) ? [{ text: title, source, passage: title }] : [],
        )
        .sort((a, b) => a.text.localeCompare(b.text)),
    },
  });
  const desk = await briefed({ briefing });
  await desk.tap(desk.briefing, "💬1");
  expect(materialOf(desk.callsTo("answer")[0]).sources.map(({ title }) => title)).toEqual([OTHERS[2].title]);

  desk.readings.set("Write about the second", [{ do: "briefing-line", terms: ["sourdough"], key: "topic" }]);
  expect(textOf(await desk.reply(desk.briefing, "Write about the second"))).toMatch(/#2 .*Sourdough/);
  expect(desk.callsTo("router")[0].user).not.toMatch(/comet|Sourdough/);
  await desk.tap(desk.briefing, "➕2");
  expect(await desk.records("topic")).toHaveLength(2);
});

test("a model that fails costs no second call, and with none the briefing lists titles", async () => {
  const failing = await briefed(
    { briefing: () => "Sure!" },
    { settings: { ...settings, model: { fallback: "other" } } },
  );
  expect([failing.briefing.text, failing.callsTo("briefing").length]).toEqual([
    expect.stringContaining("A comet"),
    1,
  ]);

  const desk = await startDesk({ model: false, settings });
  await desk.card([...retryStory, ...OTHERS]);
  const briefing = desk.owner.messages.at(-1);
  expect(briefing.buttons.map(({ text }) => text)).toEqual(["➕1", "➕2", "➕3"]);
  expect(textOf(await desk.tap(briefing, "➕1"))).toMatch(/^#2 /m);
  await desk.say("/reject 2");
  await desk.tap(briefing, "➕1");
  await desk.reply(briefing, "What does the second mean?");
  expect([(await desk.records("topic")).length, (await desk.records("item")).length]).toEqual([2, 6]);
});

test("the next day's briefing has only what is new, and it can be switched off", async () => {
  const desk = await startDesk({ model: false, settings });
  await desk.card([...retryStory, ...OTHERS]);
  const chess = ["Chess final ends in a draw", "Tax reform passes", "Glacier survey finds thinning"].map(
    (title) => ({ title }),
  );
  desk.feed("notes", chess);
  const next = textOf((await desk.pass(DAY)).filter(({ text }) => text.startsWith("📰")));
  expect(next).toMatch(/Chess|Tax|Glacier/);
  expect(next).not.toMatch(/Ferry|Sourdough|comet/);

  await desk.say("/set review.briefing false");
  desk.feed(
    "notes",
    ["Bridge shut", "Opera reopens", "Bees swarm early"].map((title) => ({ title })),
  );
  const said = textOf(await desk.pass(DAY));
  expect([said.includes("#3"), said.includes("📰")]).toEqual([true, false]);
});

test("a story with more voices each day is rising", async () => {
  const desk = await startDesk({ model: false, settings });
  const angles = [
    "begins",
    "spreads north",
    "hits tourists",
    "empties shops",
    "goes to court",
    "angers mayor",
  ];
  for (const [at, hours] of [60, 30, 30, 5, 4, 3].entries()) {
    const date = new Date(Date.parse(desk.clock()) - hours * 3_600_000);
    await desk.say(`/add ${desk.feed(`site${at}`, [{ title: `Harbour ferry strike ${angles[at]}`, date }])}`);
  }
  expect(textOf(await desk.say("/review"))).toMatch(/Rising\n1\. #1 Harbour ferry strike.*1 → 2 → 3/);
});
