import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { afterAll, expect, test, vi } from "vitest";
import { backUpDesk, restoreDesk } from "../src/cli/backup.js";
import { openDesk } from "../src/cli/desk.js";
import { DAY } from "../src/domain/time.js";
import { openHome } from "../src/home/home.js";
import { createLog } from "../src/home/log.js";
import { packagePath } from "../src/home/package-path.js";
import { readAssignmentsOf, writeAssignment } from "../src/store/assignments.js";
import { connect, formatOf, migrate, tablesIn } from "../src/store/database.js";
import { openJournal } from "../src/store/journal.js";
import { migrations } from "../src/store/migrations/index.js";
import { readPublications, writePublication } from "../src/store/publications.js";
import { startDesk, textOf } from "./support/desk.js";
import { backupStory } from "./support/world.js";

vi.spyOn(console, "log").mockImplementation(() => {});
vi.spyOn(console, "error").mockImplementation(() => {});
afterAll(() => void vi.restoreAllMocks());

const onPostgres = Boolean(process.env.ON_POSTGRES);
const homeOf = (desk) => openHome(desk.home, desk.env);
const fixtures = readdirSync(packagePath("tests/fixtures")).filter((name) => name.startsWith("format-"));

function openSecondDesk(home) {
  return openDesk({ home, log: createLog(home.env, "silent") });
}

async function backUp(desk): Promise<string> {
  const file = join(desk.home, "copy.db");
  await backUpDesk(homeOf(desk), file);
  return file;
}

/** Makes the desk's PostgreSQL database what the fixture's release would have left there. */
async function loadIntoPostgres(desk, fixture: string) {
  const [from, to] = [await connect(fixture), await connect(homeOf(desk).store())];
  for (const table of await tablesIn(to)) await sql`drop table ${sql.table(table)} cascade`.execute(to);
  await migrate(to, await formatOf(from));
  for (const table of (await tablesIn(from)).filter(
    (name) => !/^(kysely_|sqlite_|search_index)/.test(name),
  )) {
    const rows = await from.selectFrom(table).selectAll().execute();
    if (rows.length > 0) await to.insertInto(table).values(rows).execute();
    if (
      !["publish_records", "spending", "incidents", "outbox", "search_entries"].includes(table) ||
      rows.length === 0
    )
      continue;
    await sql`select setval(pg_get_serial_sequence(${table}, 'id'), ${rows.at(-1).id})`.execute(to);
  }
  await Promise.all([from.destroy(), to.destroy()]);
}

async function openFixture(name: string, options) {
  const desk = await startDesk(options);
  await desk.say("/help");
  await desk.stop();
  const fixture = join(mkdtempSync(join(desk.home, "fixture-")), name);
  copyFileSync(packagePath("tests/fixtures", name), fixture);
  if (onPostgres) await loadIntoPostgres(desk, fixture);
  else copyFileSync(fixture, join(desk.home, "copydesk.db"));
  await desk.start();
  // This double numbers its updates from 1 again.
  await desk.db().deleteFrom("seen_updates").execute();

  return desk;
}

test("the newest format has a fixture", () => {
  expect(fixtures).toContain(`format-${Object.keys(migrations).at(-1)?.slice(0, 3)}.db`);
});

test.each(fixtures)("%s opens whole, and its work goes on", async (name) => {
  const desk = await openFixture(name, { notion: true, settings: { folder: { enabled: false } } });
  expect(await desk.records("item")).toHaveLength(6);
  expect((await desk.records("topic")).map(({ status }) => status)).toEqual([
    "published",
    "candidate",
    "drafted",
  ]);
  expect(textOf(await desk.say("/why 1"))).toMatch(/Notion.*verified/);
  expect(textOf(await desk.say("/approve 2"))).toContain("Draft of #2");
  if (!onPostgres && name === fixtures[0]) {
    const [backup] = readdirSync(join(desk.home, "backups"));
    const before = await connect(join(desk.home, "backups", backup), { readonly: true });
    expect(await formatOf(before).finally(() => before.destroy())).toEqual(["001-desk"]);
  }
});

test("a format 003 desk opens in the middle of its work and carries on, and its old buttons work", async () => {
  const desk = await openFixture("in-flight-003.db", { notion: true });
  const { buttons } = JSON.parse(readFileSync(packagePath("tests/fixtures/in-flight-003.json"), "utf8"));
  async function press(name: string): Promise<string> {
    const before = desk.owner.messages.length;
    await desk.settle(desk.owner.press(desk.owner.messages[0], buttons[name]));
    return textOf(desk.owner.messages.slice(before));
  }
  const states = async (id: number) =>
    (await desk.records("topic")).find((topic) => topic.id === id).publish_state;

  await desk.owner.waitFor(/^#6 /);
  expect(textOf(await desk.say("The edit that was asked for."))).toMatch(/Folder preview of #4.*asked for/s);
  await press("confirm the digest");
  expect(homeOf(desk).settings().schedule.digest).toBe("22:00");
  expect(await press("which topic: #3")).toContain("Publish #3 to Folder now");
  await press("publish #3 to Notion");
  await press("skip #4 on Notion");
  expect(await press("write #5")).toContain("Draft of #5");
  expect(await press("take #2 down")).toContain("Take #2 “Unknown” down from Folder?");
  await press("never mind");
  expect([await states(3), await states(4)]).toEqual([
    { folder: "ready", notion: "success" },
    { folder: "ready", notion: "dropped" },
  ]);

  desk.setClock("2026-03-03T01:00:00Z");
  await desk.pass(1);
  await desk.owner.waitFor(({ buttons }) => buttons.some(({ text }) => text.includes("may post twice")));
  expect([await states(1), await states(2)]).toEqual([
    { folder: "success", notion: "success" },
    { folder: "success", notion: "unknown" },
  ]);
  expect(desk.notion.pages.map(({ properties }) => properties.title)).toEqual(["Ready", "Scheduled"]);
});

test("format 003's Never mind closes the Edit that was open", async () => {
  const desk = await openFixture("in-flight-003.db", { notion: true });
  const { buttons } = JSON.parse(readFileSync(packagePath("tests/fixtures/in-flight-003.json"), "utf8"));
  await desk.settle(desk.owner.press(await desk.owner.waitFor(/^#6 /), buttons["never mind"]));
  expect(textOf(await desk.say("This is only a thought."))).not.toContain("preview of #4");
});

test("a second desk is refused, and so is a newer database, untouched", async () => {
  const desk = await startDesk();
  await expect(openSecondDesk(homeOf(desk))).rejects.toMatchObject({ block: { code: "home-in-use" } });
  if (onPostgres) {
    const elsewhere = openHome(join(desk.home, "other"), homeOf(desk).env());
    await expect(openSecondDesk(elsewhere)).rejects.toMatchObject({ block: { code: "database-in-use" } });
  }

  await sql`insert into kysely_migration values ('999-future', '2099')`.execute(desk.db());
  await desk.stop();
  const bytes = () => onPostgres || readFileSync(join(desk.home, "copydesk.db")).toString("base64");
  const before = bytes();
  await expect(openSecondDesk(homeOf(desk))).rejects.toMatchObject({ block: { code: "database-newer" } });
  expect(bytes()).toBe(before);
});

test("a restored desk is paused, its buttons are void, and nothing unfinished goes out twice or unasked", async () => {
  const desk = await startDesk({ model: false, notion: true });
  await desk.say("/post # Sent after the backup\n\nA time-out is not a failure.");
  await desk.say("/post # Never approved\n\nA backup is a rumour.");
  const [oldButton] = (await desk.db().selectFrom("buttons").selectAll().execute()).filter(({ request }) =>
    request.includes("publish"),
  );
  const file = await backUp(desk);
  await desk.say("/publish 1");
  await desk.stop();

  await restoreDesk(homeOf(desk), file);
  expect(readdirSync(join(desk.home, "backups"))).toEqual([expect.stringMatching(/^before-restore/)]);
  await desk.start();
  await desk.owner.waitFor(/restored from a backup.*may have: 4\./s);
  const states = async () => (await desk.records("publication")).map(({ state }) => state);
  expect(await states()).toEqual(["unknown", "unknown", "unknown", "unknown"]);

  await desk.say("/resume");
  expect(await desk.db().selectFrom("buttons").select("id").where("id", "=", oldButton.id).execute()).toEqual(
    [],
  );
  expect(textOf(await desk.say("/topics 2"))).toMatch(/restored from a backup/);
  expect(await states()).toEqual(["success", "success", "unknown", "unknown"]);
  expect([desk.published().length, desk.notion.pages.length]).toEqual([1, 1]);
});

test("a file that is no backup changes nothing", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post Still here.");
  const cut = join(desk.home, "cut.db");
  writeFileSync(cut, readFileSync(await backUp(desk)).subarray(0, 20_000));
  await desk.stop();
  for (const file of [cut, join(desk.home, "USER.md"), join(desk.home, "missing.db")]) {
    await expect(restoreDesk(homeOf(desk), file)).rejects.toMatchObject({ block: { code: "not-a-backup" } });
  }
  await desk.start();
  expect(await desk.records("topic")).toHaveLength(1);
});

test.skipIf(onPostgres)("a damaged database is set aside by a restore", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post Still here.");
  const file = await backUp(desk);
  await desk.stop();
  writeFileSync(join(desk.home, "copydesk.db"), "Not a database any more. ".repeat(100));
  await expect(desk.start()).rejects.toMatchObject({ block: { code: "database-unreadable" } });
  await restoreDesk(homeOf(desk), file);
  await desk.start();
  expect(await desk.records("topic")).toHaveLength(1);
  expect(readdirSync(join(desk.home, "backups"))).toEqual([expect.stringMatching(/^damaged/)]);
});

test("after a restore nothing goes out by rule, since the same story may have gone out already", async () => {
  const desk = await startDesk({ settings: { approval: { topics: "auto", platforms: { folder: "auto" } } } });
  await desk.say(`/add ${desk.feed("notes", backupStory)}`);
  const file = await backUp(desk);
  await desk.stop();
  await restoreDesk(homeOf(desk), file);
  await desk.start();
  await desk.say("/resume");
  await desk.say("/review");
  expect(await desk.records("topic")).toMatchObject([{ status: "candidate" }]);
  expect(textOf(await desk.say("/approve 1 I restore mine every Friday."))).toContain(
    "⚠️ The desk was restored",
  );
  expect(desk.published()).toEqual([]);
});

test.runIf(onPostgres)("backup and restore move a desk to PostgreSQL and retire its file", async () => {
  const desk = await startDesk({ model: false });
  await desk.stop();
  const withUrl = readFileSync(join(desk.home, ".env"));
  writeFileSync(join(desk.home, ".env"), "");
  await desk.start();
  await desk.say("/post Written on SQLite.");
  await desk.say("/publish 1");
  await desk.stop();

  writeFileSync(join(desk.home, ".env"), withUrl);
  await expect(desk.start()).rejects.toMatchObject({ block: { code: "database-not-moved" } });
  await restoreDesk(homeOf(desk), await backUp(desk));
  await desk.start();
  await desk.say("/resume");
  await desk.say("/post Written on PostgreSQL.");
  await desk.say("/publish 2");
  expect((await desk.records("publish_record")).map(({ topic_id }) => topic_id)).toEqual([1, 2]);
  await desk.stop();

  writeFileSync(join(desk.home, ".env"), "");
  await expect(desk.start()).rejects.toMatchObject({ block: { code: "database-retired" } });
  expect(existsSync(join(desk.home, "copydesk.db"))).toBe(true);
});

test("old items are pruned and stay out, but not the sources of a draft", async () => {
  const desk = await startDesk({
    model: false,
    settings: { review: { cards: 1 }, schedule: { retrospective: "never" } },
  });
  await desk.card();
  await desk.say("/draft 1 A time-out is not a failure.");
  const odd = { title: "Null\u0000 and 100% _wild_", text: "Never reviewed." };
  await desk.say("/pause");
  await desk.say(`/add ${desk.feed("more", backupStory)}`);
  await desk.say(`/note ${odd.title}`);
  expect(textOf(await desk.say("/search 100%"))).toContain("[1] Null");

  await desk.pass(4 * DAY);
  await desk.pass(31 * DAY);
  desk.feed("more", [...backupStory, { title: "Fresh", text: "Just in." }]);
  await desk.say("/collect");
  const titles = (await desk.records("item")).map(({ title }) => title);
  expect(titles.filter((title) => /backup/i.test(title))).toEqual([]);
  expect(titles).toHaveLength(5);
  expect((await desk.records("assignment")).filter(({ task }) => task === "triage")).toEqual([]);
});

test.skipIf(onPostgres)(
  "on a full disk the desk says so, holds on to a message, and stores it once there is room",
  async () => {
    const desk = await startDesk({ model: false });
    await desk.say("/help");
    await sql`pragma max_page_count = 1`.execute(desk.db());
    const text = "A long thought. ".repeat(200);
    desk.owner.send(`/post ${text}`);
    await desk.owner.waitFor(/disk is full/);

    await sql`pragma max_page_count = 1000000`.execute(desk.db());
    await desk.owner.waitFor(/Folder preview of #1/);
    expect(await desk.records("draft")).toMatchObject([{ own_text: text.trim() }]);
  },
);

test("a sender that thaws after its post was finished cannot undo what was noted", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/publish 1");
  const send = (await desk.records("assignment")).find(({ task }) => task === "send");
  const [done] = await readPublications(desk.db(), [1]);

  // Back to the moment at which it began, and then on to the end without it.
  await writePublication(desk.db(), { ...done, state: "queued" });
  await writeAssignment(desk.db(), { ...send, state: "running" });
  const journal = openJournal(desk.db(), send, desk.clock, () => {});
  expect(await journal.begin("creates")).toBe(true);
  await writeAssignment(desk.db(), send);
  await writePublication(desk.db(), done);

  await expect(journal.note({ challenge: "open" })).rejects.toThrow("finished");
  await expect(journal.note({ remote_id: "a second post" })).rejects.toThrow("made this post");
  expect(await readPublications(desk.db(), [1])).toEqual([
    { ...done, copies: [{ remote_id: "a second post", url: null, is: "unnamed" }] },
  ]);
  expect(textOf(await desk.pass(0))).toContain("second copy of #1");
});

test("a sender that froze while it waited for leave to post does not use it once it was given up", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/publish 1");
  await desk.stop();
  const db = await connect(homeOf(desk).store());
  const [send] = (await readAssignmentsOf(db, 1)).filter(({ task }) => task === "send");
  await writePublication(db, { ...(await readPublications(db, [1]))[0], state: "queued" });
  await writeAssignment(db, { ...send, state: "running" });

  // The commit has gone through; then a minute passes, in which the attempt is given up.
  const frozen = new Proxy(db, {
    get: (_, name) =>
      name === "transaction"
        ? () => ({ execute: (work) => db.transaction().execute(work).finally(thaw) })
        : db[name].bind(db),
  });
  async function thaw() {
    await writeAssignment(db, { ...send, state: "timed_out" });
    vi.spyOn(Date, "now").mockReturnValueOnce(Date.now() + 60_000);
  }
  expect(await openJournal(frozen, send, desk.clock, () => {}).begin("creates")).toBe(false);
  expect(await readPublications(db, [1])).toMatchObject([{ state: "sending" }]);
  await db.destroy();
});
