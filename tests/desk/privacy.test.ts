import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkGrounding } from "../../src/checks/grounding/index.js";
import { interestsOf } from "../../src/text/shortlist/interests.js";
import { startDesk, textOf } from "../support/desk.js";
import { bytesUnder, vaultOf } from "../support/vault.js";

const token = (prefix: string) => `${prefix}${"Zx9kkLm22q".repeat(4).slice(0, 36)}`;

test("a secret is neither stored nor sent to the model, whichever way it comes", async () => {
  const desk = await startDesk();
  await desk.card();
  for (const line of [
    "/post The db password: hunter2x9",
    `/post My token is ${token("ghp_")}`,
    "/draft 1 密码是 hunter2x9",
  ]) {
    expect(textOf(await desk.say(line))).toContain("looks like a key");
  }
  expect(textOf(await desk.say("I changed it, the db password: hunter2x9 now works"))).toContain(
    "held a password",
  );
  for (const line of [
    `/note published with ${token("npm_")}`,
    "/approve 1 our password is hunter2x9",
    "/remember style my password: hunter2x9",
    "/check # Title\n\nThe password: hunter2x9 works.",
    `${"A long paste. ".repeat(200)} password: hunter2x9`,
  ]) {
    await desk.say(line);
  }
  await desk.settle(desk.owner.sendDocument("a.md", "# Title\n\nmysql -u root -phunter2x9 shop\n"));
  await desk.say("/review");
  await desk.say("/publish 2");
  expect(desk.published()).toEqual([]);
  expect(bytesUnder(desk.home) + JSON.stringify(desk.model.calls) + desk.logs.join("")).not.toMatch(
    /hunter2x9|Zx9kkLm22/,
  );
});

test("what is marked as private in a message or an article is not stored, and an order to the desk still gets through", async () => {
  const desk = await startDesk();
  expect(textOf(await desk.say("/note 私事：周四去做 HUSH 检查"))).toMatch(
    /marked as private[\s\S]*kept nothing/,
  );
  await desk.say("The restore failed today.\n\n## Private\nHUSH");
  expect(textOf(await desk.say("/post # Year\n\nIt went well.\n\n## 私事，别写进文章\nHUSH"))).toContain(
    "Line 5 marks",
  );
  await desk.settle(desk.owner.sendDocument("a.md", "---\nprivate: true\n---\nHUSH\n"));
  expect(await desk.records("item")).toMatchObject([{ text: "The restore failed today." }]);
  expect(bytesUnder(desk.home) + JSON.stringify(desk.model.calls)).not.toContain("HUSH");

  for (const order of ["不要发", "Don't post: the date is wrong"]) {
    await desk.say(order);
    expect(desk.model.calls.at(-1)?.user).toContain(order);
  }
});

test("a single note is the owner's: its password is hidden, and no post credits its title or its file", async () => {
  const desk = await startDesk();
  const vault = vaultOf({
    "quitting.md":
      "# Asking for a raise\n\nI will ask in January and leave in March, whatever he says, since the offer from the other firm is already signed and the notice period is short. Before that week I should copy my own notes off the laptop, hand over the pager rota, finish the migration, and thank three colleagues. The VPN password: hunter2x9 ends then.\n",
  });
  await desk.hear({ type: "follow", address: vault.file("quitting.md") });
  await desk.say("/remember focus a raise");
  await desk.say("/review");
  await desk.say("/approve 1");
  await desk.say("/publish 1");
  expect(desk.published()).toHaveLength(1);
  expect(desk.published()[0]).not.toMatch(/quitting|raise|Sources/);
  expect(JSON.stringify(desk.model.calls)).not.toMatch(/hunter2x9|quitting\.md/);
});

test.each([
  ["phone 07700 900123", "Ring +44 7700-900123."],
  ["手机 138 0013 8000", "电话是１３８００１３８０００。"],
  ["call me on (415) 555-0132", "It is 415.555.0132."],
  ["身份证 11010519491231002X", "号码 11010519491231002X"],
  ["paid with 5500 0000 0000 0004", "5500-0000-0000-0004 paid."],
  ["mail Sam.Doe@mail.example", "Write to sam.doe@mail.example."],
  ["we moved to 14 Elm Road in May", "A flat at 14 Elm Road."],
  ["住在朝阳区建国路 88 号", "地址是建国路88号。"],
])("%j in a note fails a model's text that copies it", async (note, text) => {
  const source = {
    id: "a",
    source: "",
    url: null,
    title: "",
    text: note,
    author: null,
    teaser: false,
    own: true,
  };
  const material = { text, points: [], owner_notes: "", by_owner: false, past_posts: [], private_words: [] };
  const faultsWith = async (own: boolean) =>
    (await checkGrounding({ ...material, sources: [{ ...source, own }] }, {})).filter(
      ({ finding }) => finding.code === "personal-detail-in-text",
    );
  expect(await faultsWith(true)).toMatchObject([{ status: "fail" }]);
  expect(await faultsWith(false)).toEqual([]);
});

test("dates, times and counts from a note are no personal details", async () => {
  const text =
    "On 2026-03-01 09:15:00, job 1772356500000 copied 12,345,678 rows in 1500 ms from git@code.example.";
  const source = { id: "a", source: "", url: null, title: "", text, author: null, teaser: false, own: true };
  const rows = await checkGrounding(
    {
      text,
      points: [],
      sources: [source],
      owner_notes: "",
      by_owner: false,
      past_posts: [],
      private_words: [],
    },
    {},
  );
  expect(rows.filter(({ status }) => status === "fail")).toEqual([]);
});

test("a search and a note's link stay on the machine until a tap, and a webhook is never opened", async () => {
  const desk = await startDesk({ moltbook: true });
  desk.site.serve("/page", "<title>A page</title><p>Words enough to be the text of a page.</p>");
  const kept = await desk.say(`/note my divorce notes are at ${desk.site.url}/page`);
  await desk.say("/search divorce");
  for (const path of ["/hooks/deploy", "/reset-password?code=abcdefghijklmnopqrs"]) {
    expect(textOf(await desk.say(`${desk.site.url}${path}`))).toContain("did not open");
  }
  expect([...desk.site.requests, ...desk.moltbook.requests]).toEqual([]);
  expect(textOf(await desk.tap(kept.at(-1), "Read its link"))).toContain("A page");
});

test("the desk's own Moltbook post comes back as the owner's, not as a voice", async () => {
  const desk = await startDesk({ moltbook: true });
  await desk.say("/post # A timeout is not a failure\n\nLook before you retry, since the post may be there.");
  await desk.say("/publish 1 moltbook");
  await desk.say("/add moltbook:new");
  expect(await desk.records("item")).toMatchObject([{ own: true, posted: true, status: "expired" }]);
});

test("a piece on the example sources goes to the folder only", async () => {
  const router = () => ({ json: { wishes: [{ do: "write", topic: [2], platforms: ["notion"] }] } });
  const desk = await startDesk({ notion: true, moltbook: true, model: { router } });
  await desk.tap((await desk.say("/help")).at(-1), "Try the example");
  const card = await desk.owner.waitFor(/^#1 /);
  expect(card.buttons.map(({ text }) => text).join()).not.toMatch(/Notion|Moltbook/);
  await desk.tap(card, "✅");
  expect(textOf(await desk.say("/also 1 notion"))).toContain("made-up");
  expect(textOf(await desk.say("write the second for Notion"))).toContain("made-up");
  await desk.say("/publish 1");
  expect(await desk.records("publication")).toMatchObject([{ platform: "folder", state: "success" }]);
});

test("a rule reaches the prompt however long the memory is, and the owner hears what does not", async () => {
  const desk = await startDesk();
  const story = Array.from(
    { length: 400 },
    (_, at) => `In year ${at} of my work I looked after servers for a shop that sold hats.`,
  );
  writeFileSync(
    join(desk.home, "USER.md"),
    `## About me\n${story.join("\n")}\n\n## Verboten\n- local model\n`,
  );
  expect(textOf(await desk.say("/remember style Never mention my daughter"))).toMatch(
    /longer than a prompt has room for/,
  );
  await desk.tap(await desk.card(), "✅");
  expect(desk.model.calls.filter(({ user }) => !user.includes("Never mention my daughter"))).toEqual([]);
  expect(textOf(await desk.say("/memory"))).toMatch(
    /Verboten\n· local model\n⚠️ I cannot tell[\s\S]*Style\n· Never mention[\s\S]*No model sees/,
  );
});

test.each([
  ["## Banned", ["local model"]],
  ["## 禁止", ["local model"]],
  ["## Meh", []],
  ["# About me\n## Meh", []],
  ["**Later, maybe**", []],
])("a subject under %j does not attract", (heading, avoid) => {
  const user = `${heading}\n- local model\n\n## Focus\n- backup restore\n`;
  expect(interestsOf({ user, memory: "" })).toEqual({ focus: ["backup restore"], background: [], avoid });
});

test("a text sent in answer to Edit is an article: nothing is cut from it, and its secret stops it", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post # T\nSome plain words.");
  await desk.say("/edit 1 folder");
  const line = "Private: a member that only its class can see.";
  await desk.say(`# T\n${line}`);
  expect(await desk.records("publication")).toMatchObject([{ state: "ready", text: { body: line } }]);
  await desk.say("/edit 1 folder");
  await desk.say("# T\nThe db password: hunter2x9 was rotated.");
  await desk.say("/publish 1");
  expect(desk.published()).toEqual([]);
});

test("what is private in USER.md, a reason or a rule reaches no model, but a rule not to mention something does", async () => {
  const desk = await startDesk();
  writeFileSync(
    join(desk.home, "USER.md"),
    "## Never mention\n- my daughter\n\n## 私密\n- HUSH one\n\n## Me\n%% HUSH two %%\n",
  );
  expect(textOf(await desk.say("/remember style HUSH three #private"))).toContain("No model sees them");
  await desk.card();
  await desk.say("/reject 1 HUSH four #private");
  await desk.say("老王要去 HUSH 了，这个别写进文章。");
  expect(JSON.stringify(desk.model.calls)).toContain("my daughter");
  expect(JSON.stringify([desk.model.calls, await desk.records("topic")])).not.toContain("HUSH");
});
