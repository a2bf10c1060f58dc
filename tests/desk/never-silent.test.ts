import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { DAY, HOUR } from "../../src/domain/time.js";
import { json } from "../doubles/server.js";
import { startDesk, textOf } from "../support/desk.js";
import { backupStory } from "../support/world.js";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

function refusal(code: number, description: string) {
  return json({ ok: false, error_code: code, description }, code);
}

/** Makes every such write fail, as a damaged table or a lost connection would, and gives the way to mend it. */
async function breakWrites(desk, writes: string) {
  await sql
    .raw(`create trigger broken before ${writes} begin select raise(abort, 'disk I/O error'); end`)
    .execute(desk.db());
  return () => sql`drop trigger broken`.execute(desk.db());
}

async function countOf(desk, table: string): Promise<number> {
  return (await desk.db().selectFrom(table).selectAll().execute()).length;
}

test("a step that fails at every tick stops no other, and the owner hears of it once", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A first text.");
  const mend = await breakWrites(desk, "update on buttons");
  const [told] = await desk.pass(7 * HOUR);
  expect(told.text).toMatch(/Clearing out old records fails: disk I\/O error/);

  const later = [...(await desk.say("/publish 1")), ...(await desk.pass(60))];
  expect(desk.published()).toHaveLength(1);
  expect(textOf(later)).not.toContain("fails");
  expect(textOf(await desk.say("/status"))).toContain("Clearing out old records fails");

  await mend();
  await desk.pass(60);
  expect(told.text).toContain("works again");
  expect(textOf(await desk.say("/status"))).not.toContain("fails");
});

test("after the clock has been a year ahead, the routines resume the same day", async () => {
  const desk = await startDesk({ now: "2026-03-02T02:10:00Z" });
  await desk.say(`/add ${desk.feed("notes", [])}`);
  await desk.pass(365 * DAY);
  await desk.say("/note Collected while the clock was wrong.");
  desk.setClock("2026-03-02T02:20:00Z");
  await desk.pass(0);

  desk.feed(
    "notes",
    backupStory.map((entry) => ({ ...entry, date: "2026-03-02T03:00:00Z" })),
  );
  const said = textOf(await desk.pass(DAY));
  expect(said).toContain("Daily digest");
  expect(said).toMatch(/#\d+ +On “.*backup/i);
  expect((await desk.records("item")).filter(({ collected_at }) => collected_at > desk.clock())).toEqual([]);
});

test.each([413, 500])(
  "a message that Telegram always fails with %i is given up and named, and the next arrives",
  async (code) => {
    const desk = await startDesk({ model: false });
    await desk.say("/help");
    const match = ({ body }) => String(body.text).includes("POISON");
    desk.telegram.fail({ match, when: "before", times: Infinity, do: refusal(code, "No") });
    expect(textOf(await desk.say("/post POISON"))).toContain("Telegram would not take");
    const [help] = await desk.say("/help");
    expect(help.text).toContain("I read your sources");
    expect(help.text.match(/\/[a-z]+/g)).toHaveLength(3);
    expect(textOf(await desk.tap(help, "All commands"))).toContain("/mute · Pause source N");
  },
);

test("messages that could not be sent for weeks become one, and the newest follow", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/help");
  const blocked = refusal(403, "Forbidden: bot was blocked by the user");
  desk.telegram.fail({
    match: ({ path }) => path.endsWith("/sendMessage"),
    when: "before",
    times: Infinity,
    do: blocked,
  });
  for (let day = 1; day <= 20; day += 1) {
    desk.setClock(`2026-03-${String(2 + day).padStart(2, "0")}T02:10:00Z`);
    await desk.router().hear({ type: "help" }, { by: "typed" });
    await vi.waitUntil(() => !desk.router().isBusy());
  }
  const before = desk.owner.messages.length;
  desk.telegram.clearFaults();
  await desk.settle();
  const [first, ...rest] = desk.owner.messages.slice(before);
  expect(first.text).toMatch(/could not reach you from 3 Mar.* \d\d messages are out of date/);
  expect(rest.length).toBeLessThan(8);
  expect(textOf(rest)).toContain("I read your sources");
});

test("a long paste is kept through a failure of the database, and one that was refused stays refused", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/help");
  const paste = (word: string) => `/post ${`${word} goes on. `.repeat(200)}`;

  await desk.settle(desk.owner.send(paste("Kept")));
  let mend = await breakWrites(desk, "insert on seen_updates");
  await vi.waitUntil(() => desk.logs.some((line) => line.includes("could not take in a long message")));
  await mend();
  await desk.owner.waitFor("Folder preview of #1");

  mend = await breakWrites(desk, "update on facts when new.name = 'telegram-paste'");
  desk.owner.send(paste("Refused"));
  desk.owner.send("and this is its end.");
  await desk.owner.waitFor("nothing was done");
  await mend();
  await sleep(400);
  await desk.say("/topics");
  expect(await desk.records("topic")).toHaveLength(1);
  expect(await desk.records("item")).toEqual([]);
});

test("untapped previews are shelved, and buttons, messages, photos and articles are pruned", async () => {
  const desk = await startDesk({ model: false, settings: { schedule: { retrospective: "never" } } });
  const preview = (await desk.say("/post Never tapped.")).at(-1);
  const about = { reply_to_message: { message_id: preview.id } };
  await desk.settle(desk.owner.sendPhoto(PNG, about));
  await desk.say("/check # An article\n\nWith a few words.");
  await desk.say("/post Scheduled far ahead.");
  await desk.say("/publish 2 2026-12-01 9:00");
  const scheduled = desk.owner.messages.findLast(({ buttons }) => buttons.length > 0);

  expect(textOf(await desk.pass(15 * DAY))).toMatch(/with #1 for 14 days, so I put away/);
  expect((await desk.records("topic")).map(({ status }) => status)).toEqual(["shelved", "drafted"]);
  expect(await countOf(desk, "photos")).toBe(1);

  const sizes = [];
  for (let month = 0; month < 6; month += 1) {
    await desk.pass(31 * DAY);
    await desk.say("/digest");
    sizes.push([await countOf(desk, "buttons"), await countOf(desk, "chat_messages")]);
  }
  expect(sizes[5]).toEqual(sizes[4]);
  expect([await countOf(desk, "photos"), await countOf(desk, "articles")]).toEqual([0, 0]);
  expect((await desk.owner.tap(scheduled, /./)).text).not.toContain("out of date");

  expect(textOf(await desk.say("/also 1 folder"))).toContain("Never tapped.");
  await desk.say("/publish 1");
  expect(desk.published().join()).toContain("Never tapped.");
});

test("a live post whose photo the desk has pruned keeps it through a correction", async () => {
  const desk = await startDesk({ model: false, notion: true });
  const preview = (await desk.say("/post # Hats\nA first text.")).find(({ text }) =>
    text.includes("Previews of"),
  );
  await desk.settle(desk.owner.sendPhoto(PNG, { reply_to_message: { message_id: preview.id } }));
  await desk.say("/publish 1");
  for (let month = 0; month < 2; month += 1) await desk.pass(31 * DAY);
  expect(await desk.db().selectFrom("photos").select("base64").execute()).toEqual([{ base64: "" }]);

  for (const platform of ["folder", "notion"]) await desk.say(`/edit 1 ${platform} # Hats\nA better text.`);
  await desk.say("/publish 1");
  const posts = await desk.records("publication");
  expect(posts).toMatchObject(Array(2).fill({ state: "success", text: { body: "A better text." } }));
  const [, photo] = /!\[.*\]\((.+)\)/.exec(readFileSync(posts[0].url, "utf8"));
  expect(readFileSync(join(dirname(posts[0].url), photo))).toEqual(PNG);
  expect(JSON.stringify(desk.notion.pages)).toContain("photo-");
});

test("a clock that leaps ahead for a moment lets no card or note lapse", async () => {
  const desk = await startDesk();
  await desk.card();
  await desk.say("/note A note on kettles.");
  const now = desk.clock();
  await desk.pass(370 * DAY);
  desk.setClock(now);
  await desk.pass(1);
  expect(await desk.records("topic")).toMatchObject([{ status: "candidate" }]);
  expect(await desk.records("item")).toContainEqual(expect.objectContaining({ own: true, status: "raw" }));
});
