import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, skillOf, soundAnswers } from "../support/editor.js";
import { runProgram } from "../support/program.js";

const auto = { approval: { topics: "auto", platforms: { folder: "auto", moltbook: "auto" } } };

const adding = (skill: string, words: string) => (call) => {
  const text = soundAnswers[skill](call);
  return { json: { ...text, body: `${text.body}\n\n${words}` } };
};

/** A checker that finds the sentences which hold these words. */
const finding = (words: string, is: string) => (call) => ({
  json: {
    faults: Object.entries(Object.assign({}, ...materialOf(call).texts))
      .filter(([, sentence]) => sentence.includes(words))
      .map(([sentence]) => ({ sentence: Number(sentence), is, reason: "No source says so." })),
  },
});

test("a topic's texts are checked in one call, and arrive in one message with each post set apart", async () => {
  const desk = await startDesk({ notion: true, moltbook: true, weibo: true });
  const [, previews, ...more] = await desk.tap(await desk.card(), "✅");
  const checks = desk.model.calls.filter((call) => skillOf(call) === "grounding");
  expect([more, checks.map((call) => materialOf(call).texts.length)]).toEqual([[], [1, 3]]);
  const posts = previews.entities
    .filter(({ type }) => type.endsWith("blockquote"))
    .map(({ offset, length }) => previews.text.slice(offset, offset + length));
  expect(posts).toHaveLength(3);
  expect(posts.join()).not.toMatch(/slug:|checked against|In short/);
});

test("a claim that an adaptation adds fails that text alone, and never goes out by rule", async () => {
  const model = {
    folder: adding("folder", "Green tea cures diabetes."),
    grounding: finding("Green tea", "unsupported"),
  };
  const desk = await startDesk({ moltbook: true, model, settings: auto });
  await desk.card();
  expect([desk.published(), desk.moltbook.ownPosts.length]).toEqual([[], 1]);
  const preview = (await desk.tap(await desk.owner.waitFor("⛔ The Folder"), "Go on anyway")).at(-1);
  expect(preview.text).toMatch(/1 of \d+ sentences not borne out[\s\S]*⚠️.*Green tea/);
});

test("a view that the owner never voiced is the desk's suggestion, and waits for them", async () => {
  const model = {
    folder: adding("folder", "I would never retry at all."),
    grounding: finding("never retry", "view"),
  };
  const desk = await startDesk({ model, settings: auto });
  await desk.card();
  expect(desk.published()).toEqual([]);
  expect((await desk.owner.waitFor("Folder preview")).text).toContain(
    "My suggestion, since you have not said this",
  );
});

test("a text that the model could not check says so, and waits too", async () => {
  const grounding = (call) => (call.user.includes("This is a core draft") ? undefined : "not JSON");
  const desk = await startDesk({ model: { grounding }, settings: auto });
  await desk.card();
  expect(desk.published()).toEqual([]);
  expect(textOf(desk.owner.messages)).toMatch(/Checked without a model[\s\S]*No model checked/);
});

test("check --against names each finding's rule and line, and asks the model unless it is offline", async () => {
  const desk = await startDesk({ model: { grounding: finding("cures", "unsupported") } });
  const [file, notes] = ["post.md", "notes.txt"].map((name) => join(desk.home, name));
  writeFileSync(notes, "The ferry carried 12,000 people.");
  desk.site.serve(
    "/fares",
    `<title>Fares</title><article><p>${"Fares rose by 30% that winter, the operator said. ".repeat(12)}</p></article>`,
  );
  const lines = [
    "---",
    "title: The ferry",
    "date: 2026-01-05",
    "---",
    "It carried 12,000 people, and fares went up 30%.",
    "",
    "It sank 41 times, says Maria Keller.",
    "",
    "Sea air cures gout.",
  ];
  writeFileSync(file, `\uFEFF${lines.join("\r\n")}`);
  const against = [notes, `${desk.site.url}/fares`];
  const failed = (json: string) =>
    JSON.parse(json)
      .rows.filter(({ rule, status }) => rule && status === "fail")
      .map(({ rule, line }) => `${rule} ${line}`);

  const check = (...more: string[]) =>
    runProgram(["check", file, "--json", "--home", desk.home, ...more], { env: desk.env });
  const offline = await check("--offline", "--against", ...against);
  expect([offline.code, failed(offline.stdout), desk.model.calls]).toEqual([
    1,
    ["number 7", "name 7", "name 7"],
    [],
  ]);
  expect(failed((await check("--against", ...against)).stdout)).toContain("claim 9");
  expect((await check("--against", "missing.md")).stderr).toContain("missing.md");
});

test("a draft that only restates its sources does not pass by coming back unchanged", async () => {
  const grounding = () => ({ json: { faults: [], only_restates: "It is its first source, reworded." } });
  const desk = await startDesk({ model: { grounding }, settings: auto });
  await desk.card();
  expect([desk.owner.messages.at(-1).text, desk.published()]).toEqual([
    expect.stringContaining("only restates"),
    [],
  ]);
});
