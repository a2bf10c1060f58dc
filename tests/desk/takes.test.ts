import { expect, test } from "vitest";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, skillOf, soundAnswers } from "../support/editor.js";
import { retryStory } from "../support/world.js";

const auto = { approval: { topics: "auto", platforms: { folder: "auto", notion: "auto" } } };
const callsTo = (desk, skill) => desk.model.calls.filter((call) => skillOf(call) === skill);

test("a take leaves the numbers of a card's sources as they were", async () => {
  const desk = await startDesk();
  const card = await desk.card();
  const [{ merged_source_ids: before }] = await desk.records("topic");
  await desk.reply(card, "I went and looked first.");
  expect((await desk.records("topic"))[0].merged_source_ids.slice(0, -1)).toEqual(before);
});

test("the card asks its question, and the answer is used, shown as evidence and not credited to a stranger", async () => {
  const desk = await startDesk({ moltbook: true });
  const card = await desk.card();
  expect(card.text).toContain("What did you do after your last time-out?");
  await desk.reply(card, "I went and looked before I sent anything again.");

  const preview = await desk.owner.waitFor("Previews of #1");
  expect(preview.text).toMatch(
    /Sources\n\n- .*notes[\s\S]*✓ \d+ sentences checked against the sources · .*wording.* · your view is in it/,
  );
  expect(preview.text).toContain("\nSources: notes\n");
  expect(textOf(await desk.tap(preview, "Passages"))).toContain("I went and looked before I sent anything");
  expect(materialOf(callsTo(desk, "write")[0]).sources[0]).toMatchObject({
    own: true,
    in_answer_to: "What did you do after your last time-out?",
  });
});

test("a desk that waits for a take writes nothing until it has one", async () => {
  const desk = await startDesk({ settings: { review: { wait_for_take: true }, ...auto } });
  const card = await desk.card();
  expect(card.text).toMatch(/Reply, and I will write it\.$/);
  const [question] = await desk.tap(card, "✅");
  expect([question.text, callsTo(desk, "write")]).toEqual([expect.stringContaining("What did you do"), []]);
  expect(textOf(await desk.say("I asked a person."))).toContain("your view is in it");
});

test("a piece on one outside source is called a repost, until the owner adds to it", async () => {
  const desk = await startDesk();
  const block = (await desk.tap(await desk.card(retryStory.slice(0, 1)), "✅")).at(-1);
  expect([block.text, callsTo(desk, "write").length]).toEqual([expect.stringMatching(/repost/i), 1]);
  expect(textOf(await desk.reply(block, "I think waiting is cheaper than apologising."))).toContain(
    "Folder preview",
  );
});

test("a refusal typed after the question is not taken for the owner's view", async () => {
  const router = () => ({ json: { wishes: [{ do: "reject", topic: [1] }] } });
  const desk = await startDesk({ model: { router }, settings: { review: { wait_for_take: true }, ...auto } });
  await desk.tap(await desk.card(), "✅");
  await desk.say("Cancel that, don't write this one");
  expect([callsTo(desk, "write"), desk.published()]).toEqual([[], []]);
});

test("a take that the judgement states counts as used, though no point cites it", async () => {
  function write(call) {
    const answer = soundAnswers.write(call);
    const points = answer.draft.points.filter(({ source }) => source !== 1);
    return { json: { ...answer, draft: { ...answer.draft, points } } };
  }
  const desk = await startDesk({ model: { write } });
  const said = await desk.reply(
    await desk.card(),
    "I think duplicates come from code with only two outcomes.",
  );
  expect(textOf(said)).toContain("your view is in it");
});
