import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { backUp } from "../../src/cli/store.js";
import { openHome } from "../../src/home/home.js";
import { exportRecords } from "../../src/store/export.js";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, soundAnswers } from "../support/editor.js";
import { bytesUnder, vaultOf } from "../support/vault.js";
import { retryStory } from "../support/world.js";

const NOTE =
  "## Timeout and retry\nAt Globex a timeout made my retry send a duplicate post, and each request had gone through. Nobody noticed for an hour, because the client logged only the failures and the server only the successes. We lost 40 minutes, sent 12 apologies, added an idempotency key, rewrote the queue worker, and finally taught monitoring about unknown outcomes.\n";
const OTHER = "## Sourdough\nThe starter needs feeding twice a day in summer, or it turns sour.\n";

/** A model that repeats the note's telling word in its own sentences, as a real one would. */
const repeating = {
  propose: (call) => ({
    json: {
      ...soundAnswers.propose(call),
      new_value: /Globex/.test(call.user) ? "The Globex case." : "None.",
    },
  }),
  write(call) {
    const { draft } = soundAnswers.write(call);
    return { json: { draft: { ...draft, directions: /Globex/.test(call.user) ? ["Ask Globex."] : [] } } };
  },
};

async function deskWithNotes({ feed = true, files = { "work.md": NOTE, "bread.md": OTHER } } = {}) {
  const desk = await startDesk({
    model: repeating,
    now: new Date().toISOString(),
    settings: { review: { cards: 1 } },
  });
  const vault = vaultOf(files);
  const added = await desk.hear({ type: "follow", address: vault.path });
  await desk.say("/remember focus timeout and retry");
  const card = await desk.card(feed ? retryStory : []);
  expect(JSON.stringify(await desk.records("topic"))).toContain("Globex");

  /** All that the desk holds or would hand out: an export, a new backup, and on SQLite every byte of its home. */
  async function held(): Promise<string> {
    const records = [];
    for await (const record of exportRecords(desk.db())) records.push(record);
    await backUp(openHome(desk.home, desk.env), desk.db(), join(desk.home, "backups", "later.db"));
    return (
      (JSON.stringify(records) + bytesUnder(desk.home)).match(/(?:Globex|Zebedee).{0,80}/gi)?.join("\n") ?? ""
    );
  }
  return { ...desk, vault, added, card, held };
}

const ways = {
  "removing its source": (desk) => desk.say("/remove 1"),
  "deleting its file": (desk) => [desk.vault.remove("work.md"), desk.say("/collect")][1],
  "marking it as private": (desk) =>
    [desk.vault.write({ "work.md": `---\nprivate: true\n---\n${NOTE}` }), desk.say("/collect")][1],
  "listing it in .gitignore": (desk) =>
    [desk.vault.write({ ".gitignore": "work.md\n" }), desk.say("/collect")][1],
  "forgetting it": async (desk) => desk.tap((await desk.say("/forget globex")).at(-1), "✅"),
};

test.each(Object.entries(ways))(
  "%s takes a note back, with the draft that was made of it",
  async (_, takeBack) => {
    const desk = await deskWithNotes();
    const preview = (await desk.tap(desk.card, "✅")).at(-1);
    expect(preview.text).toContain("your notes at hand: Timeout and retry");
    const publishing = preview.buttons[0].data;

    expect(textOf(await takeBack(desk))).toMatch(/#1 drew on what you took back.*card again/);
    expect(await desk.held()).not.toMatch(/Globex/i);
    expect(textOf(await desk.say("/search Globex"))).toContain("Nothing");

    const before = desk.model.calls.length;
    await desk.say("/collect");
    await desk.tap((await desk.say("/topics 1")).at(-1), "✅");
    expect(JSON.stringify(desk.model.calls.slice(before))).not.toContain("Globex");
    expect(materialOf(desk.model.calls[before]).sources).toHaveLength(3);
    // The old preview's button names a text that is gone, and must not send the new one.
    await desk.settle(desk.owner.press(preview, publishing));
    expect(desk.published()).toEqual([]);
    await desk.say("/publish 1");
    expect(desk.published()).toHaveLength(1);
  },
);

test("adding says what was taken and where it goes, and a card with no other source is closed", async () => {
  const desk = await deskWithNotes({
    feed: false,
    files: { "work.md": NOTE, "Private/a.md": "Hush.", "keys.md": "# Passwords\nbank Xk9pq22z" },
  });
  expect(textOf(desk.added)).toMatch(
    /took 1 note and left out 2 as private[\s\S]*“Passwords” in keys.md[\s\S]*model's provider/,
  );
  const removed = await desk.say("/remove 1");
  expect(textOf(removed)).toContain("no other source");
  expect(desk.owner.messages.find(({ id }) => id === desk.card.id)?.text).not.toContain("Globex");
  expect(await desk.held()).not.toContain("Globex");

  await desk.tap(removed[0], "Undo");
  expect(await desk.records("item")).toMatchObject([{ title: "Timeout and retry", status: "raw" }]);
});

test("what is published and what the owner wrote stay, and the rest of the draft goes", async () => {
  const desk = await deskWithNotes();
  await desk.tap(desk.card, "✅");
  await desk.say("/edit 1 folder # Mine\nMy own words on retries.");
  await desk.say("/publish 1");
  await desk.say("/remove 1");
  expect(await desk.records("publication")).toMatchObject([{ state: "success", history: [] }]);
  expect(await desk.records("draft")).toMatchObject([
    { title: "Mine", own_text: "My own words on retries." },
  ]);
  expect(await desk.held()).not.toContain("Globex");
});

test("tidying, renaming and moving a note cost no draft, but a paragraph that is deleted is gone", async () => {
  const aside = "\nRing the plumber Zebedee about the boiler.\n";
  const desk = await deskWithNotes({ files: { "work.md": NOTE + aside, "bread.md": OTHER } });
  await desk.tap(desk.card, "✅");
  const ids = (await desk.records("item")).map(({ id }) => id).sort();

  desk.vault.write({ "work.md": NOTE.replace("each request", "every request") });
  await desk.say("/collect");
  mkdirSync(desk.vault.file("2026"));
  renameSync(desk.vault.file("work.md"), desk.vault.file("2026/retries.md"));
  renameSync(desk.vault.file("bread.md"), desk.vault.file("2026/bread.md"));
  await desk.say("/collect");

  expect((await desk.records("item")).map(({ id }) => id).sort()).toEqual(ids);
  expect(await desk.records("publication")).toMatchObject([{ state: "ready" }]);
  expect(await desk.held()).not.toContain("Zebedee");
  desk.vault.remove("2026/retries.md");
  await desk.say("/collect");
  expect(await desk.held()).not.toContain("Globex");
});

test("a folder that is empty or missing takes nothing back but asks, and a log that is gone keeps its items", async () => {
  const desk = await startDesk({ model: false });
  const vault = vaultOf({
    "work.md": NOTE,
    "app.log": "2026-03-01 09:00:00 ERROR disk full\n",
    "b.md": OTHER,
  });
  await desk.hear({ type: "follow", address: vault.path });
  vault.remove("app.log");
  renameSync(vault.file("b.md"), vault.file(".b.md.icloud"));
  await desk.say("/collect");
  expect(await desk.records("item")).toHaveLength(3);

  vault.remove("work.md");
  const asked = (await desk.say("/collect")).find(({ text }) => text.includes("is empty now"));
  rmSync(vault.path, { recursive: true });
  await desk.say("/collect");
  expect(await desk.records("item")).toHaveLength(3);
  await desk.tap(asked, "Remove it");
  expect(await desk.records("item")).toEqual([]);
});

test("a note from the chat is forgotten with the talk that carried it, and a file can be forgotten whole", async () => {
  const desk = await startDesk();
  const words =
    "Today at Globex the retry bit me again.\nI should write down what the timeout did to all of the invoices.";
  await desk.say(words);
  await desk.tap((await desk.say("/forget globex")).at(-1), "✅");
  expect(bytesUnder(desk.home).match(/.{0,80}Globex/g)).toBeNull();

  const vault = vaultOf({ "monday.md": NOTE + OTHER });
  await desk.hear({ type: "follow", address: vault.file("monday.md") });
  await desk.tap((await desk.say("/forget sourdough")).at(-1), "Forget all of monday.md");
  vault.write({ "monday.md": `${NOTE}More on it.\n${OTHER}## New\nA new section.` });
  await desk.say("/collect");
  expect(await desk.records("item")).toMatchObject([{ title: "New" }]);
});

test("what format 003 stored of private notes is put right at the next reading", async () => {
  const desk = await startDesk({ model: false, postgres: "" });
  await desk.stop();
  for (const name of ["copydesk.db-wal", "copydesk.db-shm"]) rmSync(join(desk.home, name), { force: true });
  copyFileSync("tests/fixtures/notes-003.db", join(desk.home, "copydesk.db"));
  const { files } = JSON.parse(readFileSync("tests/fixtures/notes-003.json", "utf8"));
  const vault = vaultOf(files);
  const stored = new Sqlite(join(desk.home, "copydesk.db"));
  stored.prepare("update sources set record = replace(record, '/tmp/vault', ?)").run(vault.path);
  stored.close();

  await desk.start();
  // This double numbers its updates from 1 again.
  await desk.db().deleteFrom("seen_updates").execute();
  expect(JSON.stringify(await desk.records("item"))).toMatch(/sertraline/);
  await desk.say("/collect");
  const items = await desk.records("item");
  expect(JSON.stringify([items, await desk.records("topic"), await desk.records("assignment")])).not.toMatch(
    /sertraline|hunter2x9|Removed|grateful/,
  );
  expect(items.map(({ title, own }) => [title, own]).sort()).toEqual([
    ["A raise", true],
    ["ERROR disk full", true],
    ["Restore", true],
    ["Why we left", false],
  ]);
});

test("a note that is renamed and corrected at once keeps its draft, and a new file may take its old name", async () => {
  const desk = await deskWithNotes();
  await desk.tap(desk.card, "✅");
  desk.vault.remove("work.md");
  desk.vault.write({
    "moved.md": NOTE.replace("Timeout and retry", "Retries").replace("an hour", "one hour"),
  });
  expect(textOf(await desk.say("/collect"))).not.toContain("erased");
  expect(await desk.records("publication")).toMatchObject([{ state: "ready" }]);

  desk.vault.write({ "work.md": "## Timeout and retry\nA second story, about a kettle.\n" });
  await desk.say("/collect");
  const own = (await desk.records("item")).filter((item) => item.own);
  expect(own.map(({ title }) => title).sort()).toEqual(["Retries", "Sourdough", "Timeout and retry"]);
});

test("a forgotten note stays out, and off the disk, however it is edited and moved", async () => {
  const desk = await deskWithNotes();
  await desk.tap((await desk.say("/forget globex")).at(-1), "✅");
  const edited = NOTE.replace("40 minutes", "50 minutes");
  const forms = [
    { "work.md": edited },
    { "work.md": OTHER.replace("Sourdough", "Bread"), "old/work.md": edited },
    { "old/work.md": edited.replace("## Timeout and retry", "## Globex").replace("12", "13") },
  ];
  for (const files of forms) {
    desk.vault.write(files);
    await desk.say("/collect");
    expect(await desk.held()).toBe("");
  }
});

test("words hidden in a comment take the draft along, and for words that are only deleted the desk asks", async () => {
  for (const instead of ["%% At Globex %% a", "A"]) {
    const desk = await deskWithNotes();
    await desk.tap(desk.card, "✅");
    desk.vault.write({ "work.md": NOTE.replace("At Globex a", instead) });
    const asked = (await desk.say("/collect")).find(({ text }) => text.includes("still has words"));
    expect(asked === undefined).toBe(instead.includes("%%"));
    if (asked) await desk.tap(asked, "Erase");
    expect(await desk.held()).toBe("");
  }
});

test("the owner's own text comes back when a model's rewording of it is erased", async () => {
  const desk = await deskWithNotes();
  await desk.tap(desk.card, "✅");
  await desk.say("/edit 1 folder # Mine\nMy own words on retries.");
  await desk.hear({ type: "revise", topic_id: 1, platforms: ["folder"], instruction: "shorter" });
  await desk.say("/remove 1");
  expect(await desk.records("publication")).toMatchObject([
    { state: "ready", text: { body: "My own words on retries." } },
  ]);
});

test("forgetting a short note leaves an article that has the same word", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/check # Cache night\n\nWe moved the cache the other night, and all went well.");
  await desk.say("/note cache");
  await desk.tap((await desk.say("/forget cache")).at(-1), "✅");
  expect(await desk.db().selectFrom("articles").select("id").execute()).toHaveLength(1);
});

test("a folder of past posts follows the same marks, and takes back what is marked or deleted", async () => {
  const desk = await startDesk({ model: false });
  const post = (title: string, more = "") => `---\ntitle: ${title}\n${more}---\nWords on ${title}.`;
  const names = ["ignored", "Private/hidden", "marked", "deleted", "kept"];
  const vault = vaultOf({
    ".gitignore": "ignored.md\n",
    ...Object.fromEntries(names.map((name) => [`${name}.md`, post(name)])),
  });
  const titles = async () => (await desk.records("item")).map(({ title }) => title).sort();
  await desk.hear({ type: "follow", address: `posts:${vault.path}` });
  expect(await titles()).toEqual(["deleted", "kept", "marked"]);

  vault.write({ "marked.md": post("marked", "private: true\n") });
  vault.remove("deleted.md");
  await desk.say("/collect");
  expect(await titles()).toEqual(["kept"]);
});

test("a note is forgotten by its title, and a log that is moved into Private is taken back", async () => {
  const desk = await startDesk({ model: false, now: new Date().toISOString() });
  const vault = vaultOf({
    "a.md": "# Compost bays\n\n## Building\nThree pallets each.\n\n## Turning\nOnce a month.\n",
    "app.log": "ERROR Globex refused the order\n",
    "web.log": "ERROR Initech refused the invoice\n",
  });
  expect(await desk.hear({ type: "follow", address: vault.path })).toMatchObject([
    { text: expect.stringMatching(/^Following .*\n4 new items.\n.*I took 1 note/) },
  ]);
  await desk.tap((await desk.say("/forget Compost bays"))[0], "Forget all of a.md");

  mkdirSync(vault.file("Private"));
  renameSync(vault.file("app.log"), vault.file("Private/app.log"));
  vault.write({ "app.log": "INFO started again\n" });
  vault.remove("web.log");
  expect(textOf(await desk.say("/collect"))).toContain("private now");
  await desk.say("/collect");
  const titles = (await desk.records("item")).map(({ title }) => title);
  expect(titles.sort()).toEqual(["Initech refused the invoice", "Started again"]);
});
