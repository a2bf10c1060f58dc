import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { backUpDesk, restoreDesk } from "../../src/cli/backup.js";
import { openHome } from "../../src/home/home.js";
import { startDesk, textOf } from "../support/desk.js";
import { talkingDesk } from "../support/talking-desk.js";

const ENTRIES = [
  { title: "Memories that expire", text: "An agent forgets what it does not use." },
  { title: "長期記憶的代價", text: "貓不需要資料庫。" },
  {
    title: "Trust in PostgreSQL 18.2",
    text: "Written in C++, we aim high with two PRs on GPT-5 🚀 인공지능을.",
  },
];

test("/search finds two characters, one, a word's beginning and the other language, and reads no word as an operator", async () => {
  const desk = await startDesk({ model: false });
  await desk.say(`/add ${desk.feed("notes", ENTRIES)}`);
  const expected = {
    记忆: [0, 1],
    memory: [0, 1],
    猫: [1],
    长期记忆: [1],
    postgres: [2],
    "18.2": [2],
    "c++": [2],
    PR: [2],
    "gpt-5": [2],
    "gpt-4": [],
    "🚀": [2],
    지능: [2],
    rust: [],
    AI: [],
    忆长: [],
    '"trust" OR NEAR(a*) \' & !:': [],
    "***": [],
  };
  for (const [term, wanted] of Object.entries(expected)) {
    const said = textOf(await desk.say(`/search ${term}`));
    expect([term, ENTRIES.flatMap(({ title }, at) => (said.includes(title) ? [at] : []))]).toEqual([
      term,
      wanted,
    ]);
    expect(said).toContain(`“${term}”`);
  }

  const many = Array.from({ length: 10 }, (_, at) => ({ title: `Compost ${at}` }));
  await desk.say(`/add ${desk.feed("garden", many)}`);
  const [first] = await desk.say("/search compost");
  const [second] = await desk.tap(first, "Show more");
  expect(
    textOf([first, second])
      .match(/Compost \d/g)
      ?.sort(),
  ).toEqual(many.map(({ title }) => title));
  expect(textOf(second.buttons)).not.toContain("Show more");
});

test("a term is learnt from the model's pair, and from a note until that is forgotten", async () => {
  const desk = await talkingDesk();
  await desk.say(`/add ${desk.feed("notes", [...ENTRIES, { title: "A shorter prompt" }])}`);
  const finds = async (term: string, title: string) =>
    textOf(await desk.say(`/search ${term}`)).includes(title);
  expect(await finds("智能体", "Memories")).toBe(false);
  await desk.ask("找找智能体", { do: "search", terms: ["智能体", "agent"] });
  expect(await finds("智能体", "Memories")).toBe(true);
  await desk.say("/forget 智能体");
  expect(await finds("智能体", "Memories")).toBe(false);

  await desk.say("/note 今天改了提示词（prompt）。");
  expect(await finds("提示词", "A shorter prompt")).toBe(true);
  await desk.tap((await desk.say("/forget 今天改了"))[0], "✅");
  expect(await finds("提示词", "A shorter prompt")).toBe(false);
});

test("the index is made anew for a restored desk, and keeps no word of a forgotten note", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/note The zeppelinhangar leaks.");
  await desk.say("/post 记忆不该过期。");
  const [home, file] = [openHome(desk.home, desk.env), join(desk.home, "copy.db")];
  await backUpDesk(home, file);
  await desk.stop();
  await restoreDesk(home, file);
  await desk.start();
  expect(textOf(await desk.say("/search memory"))).toContain("#1 记忆不该过期");

  await desk.tap((await desk.say("/forget leaks"))[0], "✅");
  expect(
    await desk.db().selectFrom("search_entries").selectAll().where("words", "like", "%zeppelin%").execute(),
  ).toEqual([]);
  await desk.stop();
  if (!process.env.ON_POSTGRES) expect(readFileSync(home.database).includes("eppelinhangar")).toBe(false);
});
