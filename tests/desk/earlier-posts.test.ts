import { expect, test } from "vitest";
import { textOf } from "../support/desk.js";
import { materialOf, soundAnswers } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";

const TITLE = "Weighing hives with a luggage scale";

/** A publisher that uses the last of its points, which is the earlier post if there is one. */
const linking = (call) => ({
  json: { ...soundAnswers.mastodon(call), uses: [materialOf(call).points.length] },
});

async function deskWithPost() {
  const desk = await talkingDesk({
    notion: true,
    mastodon: true,
    settings: { folder: { enabled: false }, notion: { blog_url: "https://blog.example/{slug}" } },
    model: { mastodon: linking },
  });
  const text = `# ${TITLE}\n\nLift each side of the floor, and add the two readings.`;
  await desk.hear({ type: "own-post", text, platforms: ["notion"] });
  await desk.say("/publish 1");
  const [{ url }] = await desk.records("publication");
  const postsGiven = () => materialOf(desk.callsTo("write").at(-1)).sources.filter(({ use }) => use);
  return { ...desk, url, postsGiven };
}

test.each(["Link to my luggage scale post at the end.", "Mention #1.", "提一下上次那篇。"])(
  "told “%s”, the writer gets that post, and a short post ends with its address",
  async (wish) => {
    const desk = await deskWithPost();
    const said = await desk.ask(
      `Honey costs more than it seems. ${wish}`,
      { do: "idea", title: "Honey" },
      { do: "write", platforms: ["mastodon"] },
    );
    expect(desk.postsGiven()).toMatchObject([{ from: "the owner's earlier post", title: TITLE }]);
    expect(desk.url).toMatch(/^https:\/\/blog\.example\//);
    expect(textOf(said)).toContain(desk.url);
    expect((await desk.records("publication")).at(-1).state).toBe("ready");
  },
);

test("a piece gets no earlier post until the owner refers to one, and then one text alone can link it", async () => {
  const desk = await deskWithPost();
  await desk.say("/idea Honey costs more than it seems.");
  const first = await desk.ask("Write it", { do: "write", topic: [2], platforms: ["mastodon"] });
  expect([desk.postsGiven(), textOf(first).includes(desk.url)]).toEqual([[], false]);
  const said = await desk.ask("Link my post on the scale", {
    do: "revise",
    topic: [2],
    platforms: ["mastodon"],
  });
  expect(textOf(said)).toContain(desk.url);
});

test("a published piece can be added to a topic by its title", async () => {
  const desk = await deskWithPost();
  await desk.say("/idea Honey costs more than it seems.");
  const said = await desk.ask("Add the scale one", {
    do: "add-material",
    topic: [2],
    terms: ["luggage scale"],
  });
  expect(textOf(said)).toContain(`Added: ${TITLE}`);
  await desk.say("/approve 2");
  expect(desk.postsGiven()).toMatchObject([{ title: TITLE }]);
});

test("a post for followers is given to no writer", async () => {
  const desk = await talkingDesk({ mastodon: true });
  await desk.say("/set mastodon.visibility private");
  await desk.hear({
    type: "own-post",
    text: "For friends: I am leaving Acme in May.",
    platforms: ["mastodon"],
  });
  await desk.say("/publish 1");
  expect(await desk.records("publication")).toMatchObject([{ state: "success" }]);
  await desk.say("/idea Honey costs more than it seems, as my last post said.");
  await desk.say("/approve 2");
  expect(desk.callsTo("write")[0].user).not.toContain("Acme");
});

test("a part of a word in its title does not name a post", async () => {
  const desk = await deskWithPost();
  await desk.say("/idea Honey costs more than it seems.");
  const said = await desk.ask("Add my note on age", { do: "add-material", topic: [2], terms: ["age"] });
  expect(textOf(said)).toContain("I have no note");
});

test("a piece that cites a post still passes its check once that post has been corrected", async () => {
  const desk = await deskWithPost();
  await desk.say("/idea Honey costs more than it seems, as my last post said.");
  await desk.say("/approve 2");
  const [cited] = (await desk.records("draft"))
    .at(-1)
    .points.filter(({ source_id }) => source_id === "piece:1");
  await desk.hear({ type: "edit", topic_id: 1, platform: "notion", text: `# ${TITLE}\n\nWeigh both ends.` });
  await desk.say("/publish 1");
  expect(cited.passage).toContain("Lift each side");
  await desk.hear({
    type: "revise",
    topic_id: 2,
    platforms: [],
    instruction: "Plainer",
    quote: { words: "only two outcomes", is_of_draft: true },
  });
  const { points, check } = (await desk.records("draft")).at(-1);
  expect(points).toContainEqual(expect.objectContaining({ passage: cited.passage }));
  expect(check.rows.filter(({ status }) => status === "fail")).toEqual([]);
});

test("a post for followers gets no public follow-up", async () => {
  const desk = await talkingDesk({ mastodon: true });
  await desk.say("/set mastodon.visibility private");
  await desk.hear({ type: "own-post", text: "It took 23 days.", platforms: ["mastodon"] });
  await desk.say("/publish 1");
  await desk.say("/set mastodon.visibility public");
  expect(textOf(await desk.ask("It was 32 days", { do: "revise", topic: [1] }))).toContain(
    "Not everybody can see #1",
  );
  expect(await desk.records("topic")).toHaveLength(1);
});

test("asked what is out of date, the editor gets the posts and what has come in since", async () => {
  const desk = await deskWithPost();
  await desk.say("/note The scale reads two kilos high in frost.");
  await desk.ask("Is anything I published out of date?", { do: "ask" });
  expect(desk.callsTo("answer")[0].user).toMatch(/Lift each side[\s\S]*two kilos high/);
});

test("calling off a text that only waits for its tap offers to put it away", async () => {
  const desk = await talkingDesk();
  await desk.say("/post A correction that I no longer want.");
  await desk.tap((await desk.ask("Don't send that one", { do: "cancel", topic: [1] })).at(-1), "✅");
  expect(await desk.records("topic")).toMatchObject([{ status: "shelved" }]);
});
