import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { textOf } from "../support/desk.js";
import { materialOf } from "../support/editor.js";
import { proseOf } from "../support/prose.js";
import { talkingDesk } from "../support/talking-desk.js";
import { backupStory } from "../support/world.js";

const ESSAY = `---
aliases: [leafmould, /old/mould/]
status: &state finished
subtitle: *state
cssclasses: [wide]
mood: glad
author: "[[People/Helen]]"
---
# In praise of leaf mould

I go round with a barrow and ask [[People/Dad|Dad]] for it. ^opening

> [!tip] Mow them first
> They rot sooner.

## How long

You put wet leaves in a cage and ==do [[Rest/nothing#At all]]==. Test it with \`a ==b== c\`, since x == y.

#soil #garden
`;

async function deskWithVault(notes: Record<string, string>) {
  const desk = await talkingDesk();
  const vault = join(desk.home, "vault");
  for (const [name, text] of Object.entries(notes)) {
    mkdirSync(dirname(join(vault, name)), { recursive: true });
    writeFileSync(join(vault, name), text);
  }
  await desk.hear({ type: "follow", address: vault });
  const post = (title: string) => desk.ask(`Publish my note ${title}`, { do: "post-note", terms: [title] });
  return { ...desk, vault, post };
}

test("a note that the owner names is published whole, in their words and without Obsidian's marks", async () => {
  const desk = await deskWithVault({
    "Essays/Mould.md": ESSAY,
    "2026-03-01.md": "Today I finished In praise of leaf mould, and then I sowed the beans.",
  });
  const report = (await desk.post("In praise of leaf mould")).at(-1);
  expect(report.text).toMatch(
    /^✅ Passed: Mould.md\n.*another of your notes.*not be published: status, cssclasses, mood\.$/s,
  );

  const preview = (await desk.tap(report, "✅ Publish")).at(-1);
  expect(desk.published()).toEqual([]);
  await desk.tap(preview, "✅");
  const [post] = desk.published();
  expect(post).toContain(
    "I go round with a barrow and ask Dad for it.\n\n> **Mow them first**\n>\n> They rot sooner.\n\n## How long",
  );
  expect(post).toMatch(/aliases: \[ ?\/old\/mould\/ ?\]\nsubtitle: finished\nauthor: "Helen"/);
  expect(post).not.toMatch(/leafmould|status|cssclasses|mood/);
  expect(post).toMatch(/\*\*do nothing\*\*\. Test it with `a ==b== c`, since x == y\.\s*$/);
});

test("the owner chooses between two notes that fit, and hears of one that is missing or partly private", async () => {
  const desk = await deskWithVault({
    "Beans one.md": "Broad beans go in early.\n\nPrivate: my knee hurts.",
    "Beans two.md": "Runner beans go in late.",
  });
  expect(textOf(await desk.post("Parsnips"))).toContain("Parsnips");

  const refusal = await desk.tap((await desk.post("Beans"))[0], "Beans one");
  expect(textOf(refusal)).toMatch(/^🔒 That note has a passage that is marked as private, from line 3/);
  await desk.tap(refusal[0], "Go on without it");
  expect(desk.callsTo("proofread")[0].user).toContain("Broad beans go in early.");
  expect(JSON.stringify([desk.model.calls, await desk.records("article")])).not.toContain("knee");

  rmSync(join(desk.vault, "Beans two.md"));
  expect(textOf(await desk.tap((await desk.post("Beans"))[0], "Beans two"))).toContain("no longer where");
});

test("a note that only mentions the words is asked about, and one that has since been titled private is refused", async () => {
  const desk = await deskWithVault({
    "2026-03-01.md": "Must write about parsnips.",
    "Peas.md": "Peas like the cold.",
  });
  const [question] = await desk.post("parsnips");
  expect(question.buttons.map(({ text }) => text)).toEqual(["2026-03-01.md", "Never mind"]);

  writeFileSync(join(desk.vault, "Peas.md"), "---\ntitle: Private\n---\nPeas like the cold.");
  expect(textOf(await desk.post("Peas"))).toContain("as private");
  expect(desk.callsTo("proofread")).toEqual([]);
});

test("a clipping in the vault can be added to a topic by its name", async () => {
  const desk = await deskWithVault({
    "Clippings/What cold shock does.md":
      "---\nsource: https://swim.example/shock\n---\nCold shock makes a swimmer gasp in the first minute.",
  });
  await desk.say("/idea Nobody should swim alone");
  await desk.ask("Add my clipping", { do: "add-material", topic: [1], terms: ["cold shock"] });
  expect((await desk.records("topic"))[0].merged_source_ids).toHaveLength(2);
});

test("a note that has had its card still meets later news on its subject", async () => {
  const [{ title, text }] = backupStory;
  const desk = await deskWithVault({
    "2026-03-01.md": `# My restore\n\n${title}. ${text.replace("We", "I")} So I test each restore now.`,
  });
  await desk.say("/idea Mondays are for chores");
  await desk.ask("Add my note", { do: "add-material", topic: [1], terms: ["restore"] });
  await desk.ask("Put it away", { do: "shelve", topic: [1] });
  expect((await desk.records("item")).map(({ status }) => status)).toEqual(["merged", "merged"]);
  await desk.say(
    `/add ${desk.feed("news", backupStory.slice(1).concat({ title: "Nightly backup failed its restore", text: "Our nightly backup ran for two years. When the disk died we tried a restore, and it held no rows." }))}`,
  );
  expect(textOf(await desk.say("/review"))).toMatch(/#2 .*From your own notes.*My restore/s);
});

test("a note that is called by its name joins a topic whole, without one that only mentions it", async () => {
  const desk = await deskWithVault({
    "Cookery book.md":
      "It was printed in 1953.\n\n## The tape\n\nIt took eleven hours.\n\n## After\n\nHer notes are lost.",
    "Paste.md": "Paste comes off again, as I learnt on the cookery book.",
  });
  await desk.say("/idea Tape is a bet.");
  await desk.ask("Add my cookery book note", { do: "add-material", topic: [1], terms: ["cookery book"] });
  await desk.say("/approve 1");
  const { user } = desk.callsTo("write")[0];
  for (const words of ["1953", "eleven hours", "notes are lost"]) expect(user).toContain(words);
  expect(user).not.toContain("Paste comes off");
});

test("a word that is only a part of a file's name does not stand for that file", async () => {
  const desk = await deskWithVault({
    "Blog.md": "## Ideas\n\nOne on the log that I keep.\n\n## Other\n\nRhubarb wants feeding.",
    "Monday.md": "The log was full again.",
  });
  await desk.say("/idea Nobody reads it.");
  const asked = await desk.ask("Add my log note", { do: "add-material", topic: [1], terms: ["log"] });
  expect(textOf(asked)).toContain("Which note do you mean?");
});

test("a note goes only where and when the owner has said", async () => {
  const desk = await talkingDesk({ mastodon: true });
  const vault = join(desk.home, "vault");
  mkdirSync(vault);
  writeFileSync(join(vault, "Mould.md"), ESSAY);
  await desk.hear({ type: "follow", address: vault });
  const wish = { do: "post-note", terms: ["Mould"], platforms: ["folder"], at: "2026-03-04T09:00" };
  await desk.tap((await desk.ask("Publish my note Mould to the folder on Wednesday", wish)).at(-1), "✅");
  expect(await desk.records("publication")).toMatchObject([
    { platform: "folder", planned_at: expect.stringContaining("2026-03-04") },
  ]);
});

test("a note that was saved a moment ago can be published, or added to a topic", async () => {
  const desk = await deskWithVault({ "Beans.md": "# Beans\n\nBroad beans go in early." });
  writeFileSync(join(desk.vault, "Leeks.md"), "# Leeks\n\nLeeks stand all winter, whatever the frost does.");
  expect(textOf(await desk.post("Leeks"))).toContain("Passed: Leeks.md");

  await desk.say("/idea Winter is the best season for a kitchen garden.");
  writeFileSync(join(desk.vault, "Kale.md"), "# Kale\n\nKale is sweeter after the first frost.");
  const said = await desk.ask("add my kale note", { do: "add-material", topic: [1], terms: ["kale"] });
  expect(textOf(said)).toContain("Added: Kale");
});

test("a note that goes out as it stands closes its own card, and says so if it keeps an old date", async () => {
  const desk = await deskWithVault({
    "Leeks.md": `---\ndate: 2026-02-27\n---\n# Leeks\n\n${proseOf(120, "en", 1)}`,
  });
  expect(textOf(await desk.say("/review"))).toContain("#1");
  const report = (await desk.post("Leeks")).at(-1);
  expect(textOf(await desk.tap(report, "✅"))).toContain("It keeps its own earlier date");
  expect(await desk.records("topic")).toMatchObject([
    { id: 1, status: "shelved", replaced_by: 2 },
    { id: 2, status: "drafted" },
  ]);
});

test.each([
  ["磁盘满那条", "磁盘满"],
  ["the second one", ""],
  ["I mean the one on alerts.", "Alerts"],
])("“%s” answers which note is meant, and the plan goes on", async (words, name) => {
  const desk = await deskWithVault({
    "a.md": "# 2026-02-22 磁盘满的那一次事故\n\nThe disk filled, and lsof found the file.",
    "b.md": "# Alerts that nobody reads\n\nI counted the alerts after lsof had found the file.",
  });
  await desk.ask(
    "Write on lsof, with my note",
    { do: "idea", title: "lsof" },
    { do: "add-material", terms: ["lsof"] },
    { do: "write" },
  );
  const said = textOf(await desk.say(words));
  expect(said).toContain("preview of #1");
  const notes = materialOf(desk.callsTo("write")[0]).sources.filter(({ from }) => from.includes("notes"));
  expect(notes).toMatchObject([{ title: expect.stringContaining(name) }]);
  expect(desk.callsTo("router")).toHaveLength(1);
});

test("“just write it” passes over a plan's open question about notes", async () => {
  const desk = await deskWithVault({ "a.md": "# One\n\nI ran lsof.", "b.md": "# Two\n\nI ran lsof again." });
  const wishes = [{ do: "idea", title: "lsof" }, { do: "add-material", terms: ["lsof"] }, { do: "write" }];
  const question = (await desk.ask("Write on lsof, with my note", ...wishes)).at(-1);
  expect(textOf(await desk.ask("Never mind the note, write it", { do: "write", topic: [1] }))).toContain(
    "Draft of #1",
  );
  expect(question.buttons).toEqual([]);
});

test("asked what is unused, the editor gets the notes that no draft rests on, and may name their day", async () => {
  const desk = await talkingDesk({
    model: {
      answer(call) {
        const { source, text } = materialOf(call).sources.find((one) => one.in_no_piece_yet);
        return {
          json: {
            parts: [
              { is: "fact", text: "Your note of 2 March is unused.", cites: [{ source, passage: text }] },
            ],
          },
        };
      },
    },
  });
  await desk.say("/note The tea break made the second half better.");
  const said = textOf(await desk.ask("Anything in my notes I haven't used?", { do: "ask" }));
  expect(said).toContain("Your note of 2 March is unused. [1]");
  expect(said).not.toContain("⚠️");
});

test("two notes that are both named are both added, with no question", async () => {
  const desk = await deskWithVault({
    "Winter losses.md": "Three colonies died.",
    "Varroa counts.md": "Forty mites fell.",
  });
  await desk.say("/idea Jackets save nothing.");
  const terms = ["Winter losses", "Varroa counts"];
  const said = textOf(await desk.ask("Add both notes", { do: "add-material", topic: [1], terms }));
  expect(said.match(/➕ Added/g)).toHaveLength(2);
});

test("a card names the note that it speaks of, and not just the first", async () => {
  const desk = await deskWithVault({
    "Bill.md": "# Hosting bill\n\nThe server costs twelve pounds a month.",
    "Outage.md": "# Outage\n\nThe state of the request was unknown, my first-hand case.",
  });
  const card = await desk.card();
  for (const name of ["Bill", "Outage"])
    await desk.ask(`Add ${name}`, { do: "add-material", topic: [1], terms: [name] });
  expect(desk.owner.messages.findLast(({ text }) => text.startsWith(card.text.slice(0, 9))).text).toMatch(
    /From your own notes.*: Outage/,
  );
});
