import { expect, test } from "vitest";
import { render } from "../../handlers/render/index.js";
import { Wording } from "../../handlers/render/wording.js";
import { textOf } from "../support/desk.js";
import { materialOf } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";

const ARTICLE =
  "# The backlog\n\nThe worker restarted four times.\n\nThe queue held 18,000 messages.\n\nNobody was paged.";
const WISH = "It was 16,000 messages, not 18,000";

function revise(call) {
  const edits = Object.entries(materialOf(call).paragraphs)
    .filter(([, text]) => text.includes("18,000"))
    .map(([at, text]) => ({ from: Number(at), to: Number(at), text: text.replace("18,000", "16,000") }));
  return { json: { edits } };
}

async function publishedDesk(model = {}) {
  const mastodon = () => ({
    json: { body: "A correction: the queue held 16,000 messages, not 18,000.", uses: [] },
  });
  const desk = await talkingDesk({ mastodon: true, speech: true, model: { revise, mastodon, ...model } });
  await desk.say(`/post ${ARTICLE}`);
  await desk.say("/publish 1");
  const [before] = desk.published();
  return { ...desk, before, progress: await desk.owner.waitFor("2 of 2 published") };
}

test("a wish about a published piece corrects its article in place, and offers a follow-up for its short post", async () => {
  const desk = await publishedDesk();
  await desk.ask(WISH, { do: "revise", topic: [1] });
  expect(desk.published()).toEqual([desk.before]);
  const correction = await desk.owner.waitFor("Correction to #1");
  expect(correction.text).toContain("➖ The queue held 18,000 messages.\n➕ The queue held 16,000 messages.");
  await desk.tap(correction, "✅");
  expect(desk.published()).toEqual([desk.before.replaceAll("18,000", "16,000")]);

  const preview = (await desk.tap(await desk.owner.waitFor("cannot be changed"), "Follow up")).at(-1);
  await desk.ask(WISH, { do: "revise", topic: [1], platforms: ["mastodon"] });
  expect([desk.mastodon.statuses.length, (await desk.records("topic")).length]).toEqual([1, 2]);
  expect(preview.text).toContain("A correction");
  await desk.say("/publish 2");
  const [original] = await desk
    .records("publication")
    .then((all) => all.filter(({ platform }) => platform === "mastodon"));
  expect(desk.mastodon.statuses.map(({ text }) => text)).toContain(
    `A correction: the queue held 16,000 messages, not 18,000.\n\n${original.url}`,
  );
});

test("a wish in reply to Correct, typed or spoken, never becomes the article", async () => {
  const desk = await publishedDesk();
  desk.readings.set(WISH, [{ do: "revise", topic: [1], platforms: ["folder"] }]);
  for (const answer of [
    (asked) => desk.reply(asked, WISH),
    (asked) => desk.speak(WISH, desk.owner.replyingTo(asked)),
  ]) {
    const asked = (await desk.say("/edit 1 folder")).at(-1);
    const preview = (await answer(asked)).at(-1);
    expect(preview.text).toMatch(/restarted four times[\s\S]*16,000 messages[\s\S]*Nobody was paged/);
    await desk.tap(preview, "Keep it as published");
  }
  expect(desk.published()).toEqual([desk.before]);
});

test("a correction that drops most of its post says so", async () => {
  const desk = await publishedDesk();
  expect(textOf(await desk.say("/edit 1 folder Just take out the last sentence."))).toContain(
    "replaces the whole post",
  );
});

test("a follow-up whose model fails never falls back on the old post", async () => {
  const desk = await publishedDesk({ mastodon: () => "Not JSON" });
  const block = (await desk.ask(WISH, { do: "revise", topic: [1], platforms: ["mastodon"] })).at(-1);
  const preview = (await desk.tap(block, "Use the draft as it is")).at(-1);
  expect(preview.text).toContain(WISH);
  expect(preview.text).not.toContain("Nobody was paged");
});

test("a correction that was turned down is not asked of the model again", async () => {
  const desk = await publishedDesk();
  const wish = { do: "revise", topic: [1], platforms: ["folder"] };
  await desk.tap((await desk.ask(WISH, wish)).at(-1), "Keep it as published");
  await desk.ask("Fix the typo in the first line", wish);
  expect(desk.callsTo("revise").at(-1).user).not.toContain(WISH);
});

test("a correction that waits is not planned as a new post", async () => {
  const desk = await publishedDesk();
  await desk.ask(WISH, { do: "revise", topic: [1], platforms: ["folder"] });
  await desk.say("/idea Look before you resend");
  const plan = textOf(await desk.say("/plan mon"));
  expect(plan).toContain("#2 Look before you resend");
  expect(plan).not.toContain("#1");
});

test("the articles of a piece are corrected by one message and one tap, and one that is left out is offered", async () => {
  const desk = await talkingDesk({ notion: true, model: { revise } });
  await desk.say(`/post ${ARTICLE}`);
  await desk.say("/publish 1");
  const one = (await desk.ask(WISH, { do: "revise", topic: [1], platforms: ["folder"] })).at(-1);
  expect(one.buttons.map(({ text }) => text)).toContain("Correct Notion too");
  await desk.tap(one, "Keep it as published");

  const [, both, ...more] = await desk.ask(`Sorry: ${WISH}`, { do: "revise", topic: [1] });
  expect([both.text.match(/➕/g).length, more]).toEqual([1, []]);
  await desk.tap(both, "✅ Correct Folder, Notion");
  const posts = await desk.records("publication");
  expect(posts.map(({ state, text }) => [state, text.body.includes("16,000")])).toEqual([
    ["success", true],
    ["success", true],
  ]);
});

test("a correction names a field that it empties", async () => {
  const desk = await talkingDesk({ notion: true });
  await desk.say(`/post ---\ntags: [queues]\n---\n${ARTICLE}`);
  await desk.say("/publish 1");
  const [{ text, ...publication }] = (await desk.records("publication")).filter(
    ({ platform }) => platform === "notion",
  );
  const emptied = { ...publication, state: "ready", live: text, text: { ...text, tags: [] } };
  const message = { kind: "preview", publication: emptied, long_form: true, evidence: null, warnings: [] };
  const { spans } = await render(message, new Wording({ language: "en", timezone: "UTC" }, desk.clock()));
  expect(spans.map((span) => span.text).join("")).toContain("tags: removed");
});

test("a draft in WeChat's box is named beside a correction, and a wish about it gets a true answer", async () => {
  const desk = await talkingDesk({ wechat: true, now: new Date().toISOString(), model: { revise } });
  await desk.say(`/post ${ARTICLE}`);
  await desk.say("/publish 1");
  const said = await desk.ask(WISH, { do: "revise", topic: [1] });
  expect(said.at(-1).text).toContain("Your text on WeChat says: “The queue held 18,000 messages.”");
  expect(textOf(await desk.say("/digest"))).toContain("first make your correction there too");
  const answer = await desk.ask("On WeChat too", { do: "revise", topic: [1], platforms: ["wechat"] });
  expect(textOf(answer)).toContain("Only you can change #1 on WeChat");
});

test("no follow-up is offered for a short post that lacks the wrong figure", async () => {
  const desk = await talkingDesk({ mastodon: true, model: { revise } });
  await desk.say(`/post ${ARTICLE}`);
  await desk.say("/edit 1 mastodon The worker restarted four times, and nobody was paged.");
  await desk.say("/publish 1");
  const correction = (await desk.ask(WISH, { do: "revise", topic: [1] })).at(-1);
  expect(correction.text).toContain("➕ The queue held 16,000");
  expect(correction.buttons.map(({ text }) => text).join()).not.toContain("Follow up");
});

test("when a short draft is changed, its publisher is given the text that the owner has read", async () => {
  const desk = await talkingDesk();
  await desk.tap(await desk.card(), "✅");
  const [{ text }] = await desk.records("publication");
  await desk.ask("Leave out the last point", { do: "revise", topic: [1] });
  await desk.say("/proceed 1");
  const adapting = desk.model.calls.filter(({ user }) => user.includes("Adapt this core draft"));
  expect(adapting.map((call) => materialOf(call).last_texts?.folder)).toEqual([
    undefined,
    expect.stringContaining(text.body.split("\n")[0]),
  ]);
});

test("a later piece that draws on the same note is given the correction", async () => {
  const desk = await talkingDesk({ model: { revise } });
  await desk.say("/note The queue held 18,000 messages when the worker died.");
  for (const id of [1, 2]) {
    await desk.say(id === 1 ? "/idea Backlogs hide" : "/idea Alerts come late");
    await desk.ask(`Add my note to ${id}`, { do: "add-material", topic: [id], terms: ["worker died"] });
    await desk.say(`/approve ${id}`);
    if (id === 2) break;
    await desk.say("/publish 1");
    await desk.ask(WISH, { do: "revise", topic: [1] });
  }
  const second = desk.callsTo("write").find(({ user }) => user.includes("Alerts come late"));
  expect(materialOf(second).sources.map(({ text }) => text)).toContain(WISH);
});

test("a word inside the owner's own box is corrected, and the box stays", async () => {
  const desk = await talkingDesk({ model: { revise } });
  await desk.say(
    "/post # The backlog\n\nNobody was paged.\n\n> **Mind the queue**\n>\n> It held 18,000 messages by the morning.",
  );
  await desk.say("/publish 1");
  await desk.tap((await desk.ask(WISH, { do: "revise", topic: [1] })).at(-1), "✅");
  expect(desk.published()[0]).toContain("> It held 16,000 messages by the morning.");
});
