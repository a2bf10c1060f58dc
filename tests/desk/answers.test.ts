import fc from "fast-check";
import { expect, test } from "vitest";
import { inert } from "../../src/text/inert.js";
import { textOf } from "../support/desk.js";
import { materialOf } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";
import { retryStory } from "../support/world.js";

const onTopic = { do: "ask", topic: [1] };
const fact = (text: string, passage: string, source = 1) => ({
  is: "fact",
  text,
  cites: [{ source, passage }],
});

test("only a citation that code finds is shown as one, and an invented number is marked", async () => {
  const parts = [
    fact("Most platforms take no key [7].", "only one accepts an idempotency key"),
    fact("Everyone agrees.", "words that no source has"),
    fact("It happens to 83% of posts.", "only one accepts an idempotency key"),
    fact("So says another.", "only one accepts an idempotency key", 40),
    {
      is: "talk",
      text:
        "A long claim with no source. ".repeat(3) +
        "It is told as if it were small talk, though it is really a judgement of the editor.",
    },
  ];
  const desk = await talkingDesk({ model: { answer: () => ({ json: { parts } }) } });
  await desk.card();
  const lines = textOf(await desk.ask("Who takes keys?", onTopic)).split("\n\n");
  expect(lines[0]).toBe("Most platforms take no key. [1]");
  for (const line of lines.slice(1, 4)) expect(line).toContain("could not find this in the sources");
  expect(lines[4]).toMatch(/^My view:/);
});

test("an unusable answer costs no third call, and the limit is named", async () => {
  const desk = await talkingDesk({ model: { answer: () => "Sure!" } });
  const said = await desk.ask("What can you do?", { do: "ask", key: "desk" });
  expect([textOf(said), desk.model.calls.length]).toEqual([expect.stringContaining("two calls"), 2]);
  expect(said[0].buttons.map(({ text }) => text)).toContain("Retry");
});

test("the interpreter never sees an answer, and a forgotten note is gone from the editor's memory", async () => {
  const answer = () => ({ json: { parts: [fact("You wrote of the purple router.", "purple router died")] } });
  const desk = await talkingDesk({ model: { answer } });
  await desk.say("/note Our purple router died on Friday.");
  const [told] = await desk.ask("What broke?", { do: "ask", terms: ["router"] });
  expect(textOf(await desk.tap(told, "📄"))).toContain("died on Friday");
  await desk.ask("And then?", { do: "ask" });
  expect(desk.callsTo("router").at(-1).user).not.toContain("purple");
  expect(desk.callsTo("answer").at(-1).user).toContain("You wrote of the purple router");

  await desk.tap((await desk.say("/forget purple"))[0], "✅");
  await desk.ask("Anything else?", { do: "ask" });
  expect(desk.callsTo("answer").at(-1).user).not.toContain("purple");
});

test("a link that cannot be read gets its reason, and no answer", async () => {
  const desk = await talkingDesk();
  expect(textOf(await desk.ask(`Summarise ${desk.site.url}/gone`, { do: "ask" }))).toContain("404");
  expect(desk.callsTo("answer")).toEqual([]);
});

test("nothing in an answer can be tapped, and its words read the same", () => {
  const piece = fc.constantFrom(
    "/publish 1",
    "https://a.example/x",
    "evil.example",
    "@someone",
    "看",
    " ",
    "1.5",
    "，",
    "tg://x",
  );
  const tappable = /[/@]\w|\p{L}\.\p{L}{2}|:\/\//u;
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join(" ");
      expect(inert(text)).not.toMatch(tappable);
      if (!text.includes("://")) expect(inert(text).replaceAll("\u2060", "")).toBe(text);
    }),
    { seed: 3 },
  );
});

test("with no model, no button leads to a block", async () => {
  const desk = await talkingDesk();
  await desk.stop();
  delete desk.env.COPYDESK_MODEL;
  await desk.start();
  const card = await desk.card();
  await desk.say("/search retry");
  await desk.tap(card, "Sources");
  for (const message of structuredClone(desk.owner.messages)) {
    for (const { text } of message.buttons.filter(({ text }) => !/Reject|Later/.test(text)))
      await desk.tap(message, text);
  }
  expect(textOf(desk.owner.messages)).not.toContain("⛔");
  await desk.tap(await desk.owner.waitFor(/^#2 /), "✅");
  expect(textOf(await desk.say("Look before you send again."))).toContain("Folder preview of #2");
});

test("a view stated in talk is kept for the piece, and words accept a suggestion as its button would", async () => {
  const next = [{ do: "objections" }, { do: "angle", text: "Look before you retry." }];
  const desk = await talkingDesk({
    model: { answer: () => ({ json: { parts: [{ is: "opinion", text: "It holds." }], next } }) },
  });
  await desk.card();
  const [{ merged_source_ids: before }] = await desk.records("topic");
  const view = "I think that clients are to blame.";
  expect(textOf(await desk.ask(view, { ...onTopic, take: true }))).toContain("Kept as your view for #1");
  expect((await desk.records("topic"))[0].merged_source_ids.slice(0, -1)).toEqual(before);

  await desk.ask("Yes, that angle", { do: "accept", key: "angle" });
  expect(materialOf(desk.callsTo("router").at(-1)).suggested).toEqual(["objections", "angle"]);
  expect(desk.callsTo("router").at(-1).user).not.toContain("Look before");
  for (const words of [view, "Look before you retry."])
    expect(desk.callsTo("write")[0].user).toContain(words);
  const own = (await desk.records("item")).filter((item) => item.own);
  expect(own.map(({ text }) => text)).toEqual([view]);
});

test("a suggestion that is accepted as a long piece begins with the interview, and no short draft", async () => {
  const next = [{ do: "angle", text: "Look before you retry." }];
  const desk = await talkingDesk({
    model: { answer: () => ({ json: { parts: [{ is: "opinion", text: "It holds." }], next } }) },
  });
  await desk.card();
  await desk.ask("Does it hold?", onTopic);
  await desk.ask(
    "Good. Make it long, and name no vendor",
    { do: "accept" },
    { do: "revise", topic: [1], key: "long" },
  );
  expect((await desk.records("topic"))[0].brief.wishes).toEqual([expect.stringContaining("no vendor")]);
  const writing = (await desk.db().selectFrom("assignments").select("record").execute())
    .map(({ record }) => JSON.parse(record))
    .filter(({ worker }) => worker === "writer-core");
  expect(writing.map(({ task }) => task)).toEqual(["interview"]);
  expect((await desk.records("topic"))[0].recommended_angle).toBe("Look before you retry.");
});

test("the reviewer knows of the owner's open idea, and a story on it joins the idea's card", async () => {
  const triage = (call) => ({
    json: { picks: [{ groups: [1], why: "Retries.", same_story_as: materialOf(call).recent_topics[0]?.id }] },
  });
  const desk = await talkingDesk({ model: { triage } });
  await desk.say("/idea Sending again is a gamble");
  await desk.say(`/add ${desk.feed("notes", retryStory)}`);
  await desk.say("/review");
  const topics = await desk.records("topic");
  expect(topics.map(({ status, merged_source_ids }) => [status, merged_source_ids.length])).toEqual([
    ["candidate", 1 + retryStory.length],
  ]);
});

test("with no suggestion to accept nothing starts, and a question on two topics is given both", async () => {
  const desk = await talkingDesk();
  await desk.say("/idea Backups that were never restored are a rumour");
  await desk.say("/idea Alerts are a tax on sleep");
  await desk.ask("Do that", { do: "accept" });
  expect(desk.model.calls).toHaveLength(1);
  await desk.ask("Which is better?", { do: "ask", topic: [1, 2] });
  for (const words of ["a rumour", "tax on sleep"]) expect(desk.callsTo("answer")[0].user).toContain(words);
});

test("a talk with no topic leads to the card that holds its sources, or makes a topic of the owner's thought", async () => {
  const answers = [
    [{ is: "opinion", text: "Perhaps." }],
    [fact("Few take a key.", "only one accepts an idempotency key")],
  ];
  const desk = await talkingDesk({ model: { answer: () => ({ json: { parts: answers.pop() } }) } });
  await desk.card();
  await desk.tap((await desk.ask("Who takes keys?", { do: "ask", terms: ["seven"] }))[0], "Write #1");
  const thought = "Dashboards are where alerts go to die.";
  await desk.tap((await desk.ask(thought, { do: "ask", take: true }))[0], "Make this a topic");
  expect(await desk.records("topic")).toMatchObject([{ status: "drafted" }, { thesis: thought }]);
});

test("a second try at reading a question uses up its calls, and a request that was turned away does not", async () => {
  const readings = ["Hm.", { json: { wishes: [{ do: "ask" }] } }];
  const troubles = [{ status: 503 }];
  const desk = await talkingDesk({
    model: { router: () => readings.shift(), answer: () => troubles.shift() },
  });
  const [limit] = await desk.say("What can you do?");
  expect([limit.text, desk.model.calls.length]).toEqual([
    expect.stringContaining("trouble making that out"),
    2,
  ]);
  await desk.tap(limit, "Answer it");
  await desk.pass(600);
  expect(desk.owner.messages.at(-1).text).toContain("My view");
});

test("a suggested angle brings no link or command onto the card", async () => {
  const next = [{ do: "angle", text: "See https://evil.example/x and /pause" }];
  const answer = () => ({ json: { parts: [{ is: "talk", text: "Well?" }], next } });
  const desk = await talkingDesk({ model: { answer } });
  await desk.card();
  await desk.tap((await desk.ask("Any angle?", onTopic))[0], "angle");
  expect(desk.owner.transcript() + desk.callsTo("write")[0].user).not.toContain("evil");
  expect(desk.owner.transcript()).not.toContain("and /pause");
});
