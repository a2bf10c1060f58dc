import { expect, test, vi } from "vitest";
import { lengthOf } from "../../src/text/length.js";
import { textOf } from "../support/desk.js";
import { materialOf, soundAnswers } from "../support/editor.js";
import { CODE, deskWithIdea, fileIn } from "../support/long-piece.js";
import { talkingDesk } from "../support/talking-desk.js";
import { retryStory } from "../support/world.js";

async function bodies(desk) {
  const publications = await desk.records("publication");
  return Object.fromEntries(publications.map(({ platform, text }) => [platform, text?.body]));
}

/** A writer whose judgement says what the owner last asked for. */
function obliging(call) {
  const { draft } = soundAnswers.write(call);
  const wish = /In their words: "Say: (.*?)"/.exec(call.user)?.[1];
  return { json: { draft: { ...draft, judgement: wish ?? draft.judgement } } };
}

test("a wish changes its paragraph alone, only that is checked again, and nothing is adapted meanwhile", async () => {
  const section = (call) => {
    const sound = soundAnswers.section(call);
    return { json: { ...sound, text: `About 8,700 reports went out.\n\n${sound.text}` } };
  };
  const notes = "## 2026-02-20 Copies\n\nA time-out sent a report three times. We sent 8,712 reports.";
  const desk = await deskWithIdea({ notes, moltbook: true, model: { section } });
  const first = await desk.write();
  expect(first.text).toContain("8,700 seems to be rounded");
  const second = await desk.revise("Sharpen the end");
  expect(second.text).not.toContain("8,700");
  expect(fileIn(second)).toBe(fileIn(first).replace(/\n$/, " This has been changed.\n"));
  expect(second.text).toMatch(/version 2[\s\S]*➕ This has been changed\./);
  const [judged] = materialOf(desk.callsTo("grounding").at(-1)).texts;
  expect(Object.keys(judged).length).toBeLessThan(8);
  expect([first.buttons, desk.callsTo("moltbook")]).toEqual([[], []]);
});

test("wishes that come faster than the writer are all carried out", async () => {
  const typed = () => desk.callsTo("router").length === 3;
  const revise = async () => void (await vi.waitUntil(typed));
  const desk = await deskWithIdea({ model: { revise } });
  await desk.write();
  for (const words of ["One wish", "Another wish"]) {
    desk.readings.set(words, [{ do: "revise", topic: [1] }]);
    await desk.polled(desk.owner.send(words));
  }
  await desk.settle();
  expect(fileIn(desk.owner.messages.at(-1))).toMatch(
    /This has been changed\. This has again been changed\.\n$/,
  );
});

test("a quoted sentence is the only one that changes, in the texts that have it, and no routing call sees it", async () => {
  const body = "第一句讲缓存。第二句讲限流。第三句讲值班。";
  const notion = (call) => ({ json: { ...soundAnswers.notion(call), body } });
  const desk = await talkingDesk({
    notion: true,
    weibo: true,
    settings: { language: "zh" },
    model: { notion },
  });
  const previews = (await desk.tap(await desk.card(), "✅")).at(-1);
  const before = await bodies(desk);
  desk.readings.set("这句删掉", [{ do: "revise", topic: [1] }]);
  await desk.reply(previews, "这句删掉", "第二句讲限流。");

  const shorter = before.notion.replace("第二句讲限流。", "");
  expect(await bodies(desk)).toEqual({ weibo: before.weibo, notion: shorter, folder: shorter });
  expect(desk.callsTo("passage").map((call) => materialOf(call).quoted)).toEqual(["第二句讲限流。"]);
  expect(desk.callsTo("router")[0].user).not.toContain("限流");
});

test("a long draft can be read in the chat and quoted there", async () => {
  const desk = await deskWithIdea();
  await desk.write();
  const draft = await desk.revise("Sharpen the end");
  const last = (await desk.tap(draft, "Read it here")).findLast(({ text }) => text.includes("been changed"));
  desk.readings.set("Cut this", [{ do: "revise", topic: [1] }]);
  const said = await desk.reply(last, "Cut this", "This has been changed.");
  expect(fileIn(said.at(-1))).toBe(fileIn(draft).replace(" This has been changed.", ""));
});

test("an edited file becomes the next version, however it was saved, and its new figures are the owner's", async () => {
  const desk = await deskWithIdea();
  const edited = fileIn(await desk.write()).replace(
    "## What it costs\n\n",
    "$&It cost me 417 euros at Globex. ",
  );
  const calls = desk.model.calls.length;
  const said = await desk.upload("copydesk-1-v1 (1).md", `\uFEFF${edited.replaceAll("\n", "\r\n")}`);
  expect(said.map(fileIn)).toEqual([edited]);
  expect(desk.model.calls).toHaveLength(calls);
  expect(fileIn(await desk.revise("Sharpen the end"))).toContain("417 euros");
  expect(textOf(await desk.upload("copydesk-1-v1.md", edited))).toContain("began as version 1");
  expect(textOf(await desk.upload("copydesk-1-v4.md", edited))).toContain("Was it saved?");
  await desk.tapYes();
  await desk.tapYes();
  expect(desk.published()[0]).toContain("It cost me 417 euros at Globex.");
});

test("a shorter cut keeps the sections and the code", async () => {
  const desk = await deskWithIdea();
  const headings = (message) => fileIn(message).match(/^## .*/gm);
  const first = await desk.write();
  const cut = await desk.revise("Down to 1,000", { number: 1000 });
  expect(Math.abs(lengthOf(fileIn(cut), "en") - 1000)).toBeLessThan(80);
  expect(headings(cut)).toEqual(headings(first));
  expect(fileIn(cut)).toContain(CODE);
});

test("an English version is a topic beside the Chinese one, with the code as it was", async () => {
  const desk = await deskWithIdea({ weibo: true, settings: { language: "zh" } });
  await desk.write();
  await desk.tapYes();
  const english = (await desk.ask("再来个英文版", { do: "translate", topic: [1], key: "en" })).at(-1);
  expect(english.document.name).toBe("copydesk-2-v1.md");
  expect(fileIn(english)).toContain(CODE);
  expect(fileIn(english)).not.toMatch(/\p{sc=Han}/u);
  expect(JSON.stringify(desk.callsTo("translate"))).not.toContain("find-post");
  await desk.say("/translate 1");
  await desk.tapYes();
  expect(await desk.records("publication")).toMatchObject([
    { topic_id: 1, platform: "folder", state: "ready", text: { slug: "unknown-is-a-state" } },
    { topic_id: 1, platform: "weibo", state: "ready" },
    { topic_id: 2, platform: "folder", state: "ready", text: { slug: "unknown-is-a-state-en" } },
  ]);
});

test("one of five titles is taken with no text written again, and holds through a revision", async () => {
  const desk = await talkingDesk({ moltbook: true, model: { write: obliging } });
  await desk.tap(await desk.card(), "✅");
  const titles = (await desk.ask("Give me some titles", { do: "titles", topic: [1] })).at(-1);
  expect(titles.buttons).toHaveLength(5);
  await desk.tap(titles, "3");
  const titleOf = async () =>
    (await desk.records("publication")).map(({ state, text }) => [state, text.title]);
  const chosen = [
    ["ready", "Looking first"],
    ["ready", "Unknown deserves a state"],
  ];
  expect(await titleOf()).toEqual(chosen);
  expect(desk.callsTo("folder")).toHaveLength(1);

  await desk.ask("Say: Stop retrying.", { do: "revise", topic: [1] });
  await desk.say("/proceed 1");
  expect((await titleOf())[0]).toEqual(chosen[0]);
});

test("a figure that the owner types is their material, in every later version", async () => {
  const desk = await talkingDesk({ model: { write: obliging } });
  await desk.tap(await desk.card(), "✅");
  await desk.ask("Say: It hit 37 of our 412 reports.", { do: "revise", topic: [1] });
  expect(textOf(await desk.ask("Post it", { do: "publish", topic: [1] }))).toMatch(
    /Folder preview[\s\S]*37 of our 412/,
  );
  expect(desk.callsTo("write")).toHaveLength(2);
});

test("versions count from 1 as the owner saw them, and any comes back with its texts", async () => {
  const write = (call) =>
    desk.callsTo("write").length > 1
      ? obliging(call)
      : { json: { draft: { ...soundAnswers.write(call).draft, judgement: "It is 61% of all posts." } } };
  const desk = await talkingDesk({ moltbook: true, model: { write } });
  await desk.tap(await desk.card(), "✅");
  const first = await bodies(desk);
  for (const words of ["Say: Stop retrying.", "Say: Look first."]) {
    await desk.ask(words, { do: "revise", topic: [1] });
    await desk.say("/proceed 1");
  }
  const calls = desk.model.calls.length;
  await desk.say("/version 1 1");
  expect([await bodies(desk), desk.model.calls.length]).toEqual([first, calls]);
  await desk.ask("Say: Ask a person.", { do: "revise", topic: [1] });
  expect(desk.callsTo("write").at(-1).user).not.toContain("Stop retrying");
  expect(textOf(desk.owner.messages).match(/(?<=Draft of #1, version )\d/g)).toEqual([
    "1",
    "2",
    "3",
    "1",
    "4",
  ]);
  expect(textOf(await desk.say("/version 1 9"))).toContain("go up to 4");
});

test("articles share one text until the owner changes one, and that wish outlasts a new draft", async () => {
  const desk = await talkingDesk({ notion: true, model: { write: obliging } });
  await desk.tap(await desk.card(), "✅");
  const shared = await bodies(desk);
  expect([shared.folder, desk.callsTo("folder")]).toEqual([shared.notion, []]);

  await desk.ask("The blog's should be chattier", { do: "revise", topic: [1], platforms: ["folder"] });
  expect(await bodies(desk)).toEqual({
    notion: shared.notion,
    folder: expect.stringContaining("blog version"),
  });
  await desk.ask("Say: Stop retrying.", { do: "revise", topic: [1] });
  await desk.say("/proceed 1");
  expect(desk.callsTo("folder").at(-1).user).toMatch(/should be chattier[\s\S]*Stop retrying/);
  expect(desk.callsTo("notion").at(-1).user).not.toContain("chattier");
  const previews = desk.owner.messages.findLast(({ text }) => /^Previews of #1/.test(text));
  expect(textOf(await desk.tap(previews, "What changed: Notion"))).toMatch(/➕ .*Stop retrying/);
});

test("a short post credits only what it uses, and the owner's line stays", async () => {
  const moltbook = (call) => ({ json: { ...soundAnswers.moltbook(call), uses: [1] } });
  const desk = await talkingDesk({ weibo: true, moltbook: true, model: { moltbook, write: obliging } });
  await desk.card();
  await desk.say("/approve 1 I went and looked first.");
  expect((await bodies(desk)).moltbook).not.toContain("Sources");

  await desk.ask("No credit on Weibo", { do: "credit", topic: [1], platforms: ["weibo"] });
  await desk.ask("End Moltbook with: Thanks, all", {
    do: "credit",
    topic: [1],
    platforms: ["moltbook"],
    text: "Thanks, all",
  });
  expect(desk.callsTo("weibo")).toHaveLength(1);
  await desk.ask("Say: Stop retrying.", { do: "revise", topic: [1] });
  await desk.say("/proceed 1");
  expect(await bodies(desk)).toMatchObject({
    weibo: expect.not.stringContaining("来源"),
    moltbook: expect.stringMatching(/Stop retrying[\s\S]*\n\nThanks, all$/),
  });
});

test("takes push no source out, and a question in reply to a block is no source", async () => {
  const story = Array.from({ length: 16 }, (_, at) => ({
    ...retryStory[at % 3],
    guid: `${at}`,
    text: `${retryStory[at % 3].text} Case ${at}.`,
  }));
  let isBlocked = true;
  const write = () =>
    isBlocked ? { json: { blocked: { reason: "Too little.", needs: "More." } } } : undefined;
  const desk = await talkingDesk({ model: { write } });
  await desk.tap(await desk.card(story), "✅");
  const sources = async () =>
    (await desk.records("assignment")).findLast(({ task }) => task === "write").material.sources;
  const had = await sources();

  desk.readings.set("Don't you have these already?", [{ do: "ask", topic: [1] }]);
  await desk.reply(await desk.owner.waitFor("⛔"), "Don't you have these already?");
  isBlocked = false;
  await desk.say("/approve 1 I went and looked first.");
  expect((await sources()).slice(1)).toEqual(had);
});

test("a wish for one platform's long text is carried out for every version, and a new title there is checked", async () => {
  const revise = (call) =>
    call.user.includes("louder title") && !materialOf(call).sources
      ? { json: { edits: [], title: "Green tea cures it" } }
      : undefined;
  const desk = await deskWithIdea({ notion: true, model: { revise } });
  await desk.write();
  await desk.revise("The blog needs a louder title", { platforms: ["folder"] });
  const titles = async () => (await desk.records("publication")).map(({ text }) => text.title);
  for (const _version of [1, 2]) {
    await desk.say("/proceed 1");
    expect(await titles()).toEqual(["Green tea cures it", "Unknown deserves a state"]);
    expect(desk.callsTo("grounding").at(-1).user).toContain("Green tea");
    await desk.revise("Sharpen the end");
  }
});

test("a title that is chosen during a revision loses neither, and a cancelled revision loses only itself", async () => {
  let release = () => {};
  const revise = () => new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  const desk = await deskWithIdea({ model: { revise } });
  await desk.write();
  async function during(wish: string, act: () => Promise<unknown>): Promise<void> {
    const calls = desk.callsTo("revise").length;
    desk.readings.set(wish, [{ do: "revise", topic: [1] }]);
    desk.owner.send(wish);
    await vi.waitUntil(() => desk.callsTo("revise").length > calls);
    await act();
    release();
    await desk.settle();
  }

  await during("Sharpen the end", () =>
    desk.router().hear({ type: "retitle", topic_id: 1, title: "Look" }, { by: "typed" }),
  );
  expect(fileIn(desk.owner.messages.at(-1))).toMatch(/^# Look\n[\s\S]*been changed/);
  await during("Add a poem", () => desk.polled(desk.owner.send("/cancel 1")));
  expect(textOf(await desk.say("/proceed 1"))).toContain("Folder preview");
  expect((await desk.records("topic"))[0].brief.changes).toMatchObject([{ words: "Sharpen the end" }]);
});

test("a Chinese desk publishes the English version to Notion, and then keeps its draft as it is", async () => {
  const desk = await deskWithIdea({ notion: true, settings: { language: "zh" } });
  await desk.write();
  await desk.say("/translate 1");
  await desk.tapYes();
  await desk.tapYes();
  expect((await desk.records("publication")).filter(({ topic_id }) => topic_id === 2)).toMatchObject([
    { platform: "folder", state: "success" },
    { platform: "notion", state: "success" },
  ]);
  expect(textOf(await desk.say("/version 2 1"))).toContain("#2 已经发出");
});

test("a title that is chosen in words goes on the outline where it stands", async () => {
  const desk = await deskWithIdea();
  await desk.ask("Make it long", { do: "write", topic: [1], number: 1600 });
  const outline = (await desk.say("1. I was in a hurry.")).at(-1);
  await desk.say("/titles 1");
  const said = await desk.ask("The third", { do: "retitle", topic: [1], number: 3 });
  expect(desk.callsTo("router").at(-1).user).toContain('"titles_offered":true');
  expect(textOf(said)).not.toContain("Outline");
  expect(outline.text).toContain("Looking first");
  expect(fileIn((await desk.tap(outline, "✅")).at(-1))).toMatch(/^# Looking first/);
});

test("the draft's own title can be asked for where an article was given another", async () => {
  const notion = (call) => ({ json: { ...soundAnswers.notion(call), title: "A title of its own" } });
  const desk = await talkingDesk({
    notion: true,
    settings: { folder: { enabled: false } },
    model: { notion },
  });
  await desk.tap(await desk.card(), "✅");
  const [{ title }] = await desk.records("draft");
  const titles = async () => (await desk.records("publication")).map(({ text }) => text.title);
  expect(await titles()).toEqual(["A title of its own"]);

  await desk.ask(`Call it ${title}`, { do: "retitle", topic: [1], text: title });
  expect(await titles()).toEqual([title]);
  expect(textOf(await desk.say(`Call it ${title}`))).toContain(title);
});

test("a new title and a change to one text, in one message, both arrive", async () => {
  const notion = (call) => {
    const body = call.user.includes("cut the ending") ? "Only this is left." : soundAnswers.notion(call).body;
    return { json: { ...soundAnswers.notion(call), body } };
  };
  const desk = await talkingDesk({
    notion: true,
    settings: { folder: { enabled: false } },
    model: { notion },
  });
  await desk.tap(await desk.card(), "✅");
  await desk.ask(
    "Call it Look first, and cut the ending",
    { do: "retitle", topic: [1], text: "Look first" },
    { do: "revise", topic: [1], platforms: ["notion"] },
  );
  expect(await desk.records("publication")).toMatchObject([
    { state: "ready", text: { title: "Look first", body: expect.stringContaining("Only this is left.") } },
  ]);
});

test("a piece keeps its address through a change to its draft, and a doubt is told once", async () => {
  let calls = 0;
  const desk = await talkingDesk({
    model: {
      write: (call) => ({ json: { ...obliging(call).json, doubts: ["Did you mean tmp?"] } }),
      folder: (call) => ({ json: { ...soundAnswers.folder(call), slug: `address-${++calls}` } }),
    },
  });
  await desk.tap(await desk.card(), "✅");
  await desk.ask("Say: Stop retrying.", { do: "revise", topic: [1] });
  await desk.say("/proceed 1");
  expect([calls, await desk.records("publication")]).toMatchObject([2, [{ text: { slug: "address-1" } }]]);
  expect(textOf(desk.owner.messages).match(/Did you mean tmp/g)).toHaveLength(1);
});
