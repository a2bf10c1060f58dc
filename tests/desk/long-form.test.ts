import { expect, test } from "vitest";
import { mostTokensIn } from "../../src/model/fit.js";
import { lengthOf } from "../../src/text/length.js";
import { textOf } from "../support/desk.js";
import { materialOf, soundAnswers } from "../support/editor.js";
import { CODE, deskWithIdea, fileIn, TABLE } from "../support/long-piece.js";
import { proseOf } from "../support/prose.js";

test("a long piece goes from interview to outline to a file, and then to every platform", async () => {
  const desk = await deskWithIdea({ notion: true, moltbook: true });
  const wish = "for people who run agents";
  const asked = await desk.ask(`1,600 words, ${wish}`, { do: "write", topic: [1], number: 1600, text: wish });
  expect(asked.at(-1).text).toMatch(
    /1,600 words, and draw on these 2 notes[\s\S]*1\. Why did[\s\S]*2\. What would/,
  );

  const [outline, ...more] = await desk.say("2. Now I would look first.");
  expect(more).toEqual([]);
  expect(outline.text).toMatch(
    /^Outline of #1, 1,600 words[\s\S]*2\. That morning {2}200 words\n.*\nWith 2 of your tables[\s\S]*From · 2026-02-20 Three copies/,
  );
  await desk.stop();
  await desk.start();
  const [draft] = await desk.tap(outline, "✅");
  expect(draft.document.name).toBe("copydesk-1-v1.md");
  expect(fileIn(draft)).toContain(`\n\n${CODE}\n\n`);
  expect(fileIn(draft)).toContain(`\n\n${TABLE}\n\n`);
  expect(Math.abs(lengthOf(fileIn(draft), "en") - 1600)).toBeLessThan(80);

  const sections = desk.callsTo("section");
  expect(sections).toHaveLength(8);
  expect(materialOf(sections[7]).written_so_far).toContain("## What it costs");
  expect(materialOf(sections[7]).sources).toContainEqual(
    expect.objectContaining({
      text: "2. Now I would look first.",
      in_answer_to: expect.stringContaining("2. What would"),
    }),
  );
  expect(desk.callsTo("moltbook")).toEqual([]);

  const previews = await desk.tap(draft, "✅");
  expect(previews.map(({ text }) => text)).toEqual([
    expect.stringMatching(/Folder · Notion\nIts words are those of version 1/),
  ]);
  await desk.tap(previews[0], "✅");
  expect(desk.published()[0]).toContain(
    fileIn(draft)
      .replace(/^.*\n\n/, "")
      .trim(),
  );
  expect(desk.notion.pages[0].properties).toMatchObject({ slug: "unknown-is-a-state", tags: ["retries"] });
  expect([...desk.callsTo("notion"), ...desk.callsTo("folder")]).toEqual([]);
  const told = [
    ...sections,
    ...desk.callsTo("outline"),
    ...desk.callsTo("reading"),
    ...desk.callsTo("moltbook"),
  ];
  expect(told.filter(({ user }) => !user.includes(wish))).toEqual([]);
});

test("the desk proposes a length, the interview can be skipped, and talk changes the outline", async () => {
  const desk = await deskWithIdea();
  const [interview] = await desk.tap(await desk.owner.waitFor(/^#1 /), "Long piece");
  expect(interview.text).toContain("about 1,200 words");
  expect(textOf(await desk.say("/status"))).toContain("my questions wait for you");
  const [first] = await desk.tap(interview, "Skip");
  const stale = structuredClone(first);

  await desk.revise("Put the objection second");
  expect(desk.callsTo("outline")[1].user).toMatch(/Put the objection second[\s\S]*last_outline/);
  expect((await desk.owner.tap(stale, "✅")).text).toContain("out of date");
  const said = await desk.ask("Fine, go on", { do: "accept" });
  expect(said.map(({ document }) => document?.name)).toEqual(["copydesk-1-v1.md"]);
});

test("an owner who skips the outline gets the draft next, and can still be asked questions", async () => {
  const desk = await deskWithIdea();
  const [interview] = (
    await desk.ask("Write it long, skip the outline", { do: "write", topic: [1], key: "no-outline" })
  ).slice(-1);
  const said = await desk.tap(interview, "Skip");
  expect(said.map(({ document }) => document?.name)).toEqual(["copydesk-1-v1.md"]);
});

test("a request during the interview is no answer", async () => {
  const desk = await deskWithIdea();
  await desk.ask("Make it long", { do: "write", topic: [1], key: "long" });
  await desk.ask("what is open?", { do: "topics" });
  expect(desk.callsTo("outline")).toEqual([]);
  await desk.ask("I was in a hurry, that is all", { do: "note" });
  expect(desk.callsTo("outline")[0].user).toContain("I was in a hurry, that is all");
});

test("where the material runs out, the piece is shorter and says what is missing", async () => {
  const section = (call) => ({
    json: { text: proseOf(60, "en", call.user.length), missing: "What happened after the rule." },
  });
  const desk = await deskWithIdea({ model: { section } });
  const draft = await desk.write();
  expect(draft.text).toMatch(/\n5\d\d words, where 1,600 were planned\n⚠️ What happened after the rule\.\n/);
  expect(
    desk
      .callsTo("section")
      .map(({ user }) => /in about (\d+)/.exec(user)[1])
      .at(-1),
  ).toBe("200");
});

test("a section that falls short goes back once, and the next ones make up for it", async () => {
  const section = (call) =>
    /section 1 of/.test(call.user) ? { json: { text: proseOf(40, "en", 0) } } : undefined;
  const desk = await deskWithIdea({ model: { section } });
  expect(lengthOf(fileIn(await desk.write()), "en")).toBeGreaterThan(1570);
  expect(desk.callsTo("section")).toHaveLength(9);
});

test("8,000 characters from many long notes fit a context of 32,000 tokens, and more is refused", async () => {
  const notes = Array.from(
    { length: 24 },
    (_, at) => `## 2026-02-${at + 1} 第 ${at + 1} 天\n\n${proseOf(1800, "zh", 30 + at)}`,
  ).join("\n\n");
  const desk = await deskWithIdea({ notes, weibo: true, settings: { language: "zh" } });
  const draft = await desk.write(12_000);
  expect(textOf(desk.owner.messages)).toContain("最长写 8,000 字");
  expect(Math.abs(lengthOf(fileIn(draft), "zh") - 8000)).toBeLessThan(400);
  await desk.revise("最后一节改一下");
  expect(textOf(await desk.tapYes())).toContain("正文就是第 2 版");
  expect(Math.max(...desk.model.calls.map(({ messages }) => mostTokensIn(messages)))).toBeLessThanOrEqual(
    28_000,
  );
});

test("other authors and earlier posts are linked by code, and only at public addresses", async () => {
  const outline = (call) => {
    const planned = soundAnswers.outline(call);
    planned.sections[0].sources = materialOf(call).sources.map(({ source }) => source);
    return { json: planned };
  };
  const section = (call) => {
    const links = materialOf(call).sources.map(({ source }) => `[that one](source:${source})`);
    const sound = soundAnswers.section(call);
    return { json: { ...sound, text: `See ${links.join(" and ")}.\n\n${sound.text}` } };
  };
  const desk = await deskWithIdea({ model: { outline, section } });
  await desk.follow(
    "old",
    {
      "cron.md": "---\ntitle: On cron\nurl: https://blog.example/cron\n---\nA silent job is worse than none.",
    },
    "posts:",
  );
  await desk.say(
    `/add ${desk.feed("news", [{ title: "Keys", text: "A key lets a server know a repeat.", link: "https://news.example/keys" }])}`,
  );
  const item_ids = (await desk.records("item")).filter(({ own }) => !own).map(({ id }) => id);
  await desk.hear({ type: "add-material", topic_id: 1, item_ids });
  const text = fileIn(await desk.write());
  expect([...new Set(text.match(/(?<=\]\()[^)]*/g))].sort()).toEqual([
    "https://blog.example/cron",
    "https://news.example/keys",
  ]);
});

test("a plan waits at the interview, the outline and the draft", async () => {
  const desk = await deskWithIdea();
  const wishes = [
    { do: "write", topic: [1], key: "long" },
    { do: "publish", topic: [1], at: "2026-03-03T09:00" },
  ];
  await desk.ask("A long one, for tomorrow at nine", ...wishes);
  expect((await desk.owner.waitFor("The plan")).text).not.toContain("⛔");
  await desk.say("1. I was in a hurry.");
  await desk.tapYes();
  await desk.tapYes();
  await desk.tapYes();
  expect(await desk.records("publication")).toMatchObject([
    { state: "queued", due_at: "2026-03-03T01:00:00.000Z" },
  ]);
});

test("a note that is taken back takes the questions, the outline and the file along", async () => {
  const desk = await deskWithIdea();
  await desk.write();
  await desk.follow("notes", { "log.md": "#private\n\nAll of it." });
  await desk.say("/collect");
  expect(
    desk.owner.messages.filter(({ document, text }) => document || /Why did you|That morning/.test(text)),
  ).toEqual([]);
  expect(JSON.stringify([await desk.records("topic"), await desk.records("draft")])).not.toMatch(
    /Why did you|find-post/,
  );
});

test("a note that the interviewer only read takes its questions along, and so do the owner's edits to a model's sentences", async () => {
  const interview = (call) => {
    const { other_notes } = materialOf(call);
    const questions = other_notes.map(({ text }) => `What of this: ${text}`);
    return {
      json: {
        notes: other_notes.filter(({ text }) => text.includes("Globex")).map(({ source }) => source),
        questions,
        length: 1200,
      },
    };
  };
  const section = (call) => ({
    json: { text: `It was awful at Globex. ${soundAnswers.section(call).text}` },
  });
  const desk = await deskWithIdea({ notes: "The time-out was at Globex.", model: { interview, section } });
  await desk.follow("notes", { "other.md": "The lease with Zanzibarco ends soon." });
  await desk.say("/collect");
  const draft = await desk.write();
  await desk.upload("copydesk-1-final.md", fileIn(draft).replace("awful", "dreadful"));
  const stored = async () =>
    JSON.stringify([await desk.records("topic"), await desk.records("item"), await desk.records("draft")]);

  await desk.follow("notes", { "other.md": "#private" });
  await desk.say("/collect");
  expect(await stored()).not.toContain("Zanzibarco");
  expect(await stored()).toContain("dreadful at Globex");
  await desk.follow("notes", { "log.md": "#private" });
  await desk.say("/collect");
  expect(await stored()).not.toContain("Globex");
});

test("a change to the outline and the word to write it, in one message, are both followed", async () => {
  const desk = await deskWithIdea();
  const [interview] = await desk.tap(await desk.owner.waitFor(/^#1 /), "Long piece");
  await desk.tap(interview, "Skip");
  const wishes = [
    { do: "revise", topic: [1] },
    { do: "proceed", topic: [1] },
  ];
  const said = await desk.ask("Put the objection second, and write it", ...wishes);
  expect(desk.callsTo("outline")[1].user).toContain("Put the objection second");
  expect(said.at(-1).document?.name).toBe("copydesk-1-v1.md");
});

test("a summary that fails its check is dropped, and does not stop the piece", async () => {
  const summary = "Time-outs cost us 977 readers.";
  const desk = await deskWithIdea({
    model: {
      reading: () => ({ json: { verdict: "", edits: [], summary, slug: "a-b", category: "Ops", tags: [] } }),
    },
  });
  const draft = await desk.write();
  expect([draft.document?.name, draft.text.includes("⚠️")]).toEqual(["copydesk-1-v1.md", false]);
  expect(textOf(await desk.tapYes())).toMatch(/^summary: (?!.*977)/m);
});
