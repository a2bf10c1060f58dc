import fc from "fast-check";
import { expect, test } from "vitest";
import { inTheirTurn } from "../../src/domain/plan.js";
import { textOf } from "../support/desk.js";
import { talkingDesk } from "../support/talking-desk.js";

const on1 = (...names: string[]) => names.map((name) => ({ do: name, topic: [1] }));
const planOf = (desk) => desk.owner.messages.findLast(({ text }) => text.startsWith("The plan")).text;

/** Research waits for the owner's word on the search services, which holds a plan still. */
async function deskWithCard() {
  const desk = await talkingDesk({ search: ["searxng"] });
  await desk.card();
  return desk;
}

test("whatever is said in whatever order, gathering comes before writing, and publishing last", () => {
  const kinds = fc.constantFrom("research", "add-material", "ask", "write", "revise", "check", "publish");
  fc.assert(
    fc.property(fc.array(kinds, { maxLength: 8 }), (said) => {
      const order = inTheirTurn(said.map((type) => ({ topic_id: 1, requests: [{ type }] })));
      const taken = order.map(({ requests }) => requests[0].type);
      expect(taken.toSorted()).toEqual(said.toSorted());
      for (const [first, then] of [
        ["research", "write"],
        ["write", "check"],
        ["check", "publish"],
      ]) {
        if (taken.includes(then)) expect(taken.lastIndexOf(first)).toBeLessThan(taken.indexOf(then));
      }
    }),
    { seed: 1 },
  );
});

test("a question between two steps holds nothing up, and words added on the way all reach the writer", async () => {
  const desk = await deskWithCard();
  const text = "Somebody tried keys for a year, and here is the whole account of how that went in the end.";
  desk.search.serve({ path: "/keys", title: "On keys", text }, "searxng");
  const write = { do: "write", topic: [1], take: true };
  const asked = await desk.ask("Write that clients lie", write, ...on1("ask", "research"));
  await desk.ask("And I saw it in Oslo", write);
  await desk.tap(asked.at(-1), "✅");
  for (const words of ["clients lie", "in Oslo"]) expect(desk.callsTo("write")[0].user).toContain(words);
  expect(planOf(desk).match(/✅/g)).toHaveLength(3);
});

test("a step that the owner declines is not done, and the plan goes on only when they say so", async () => {
  const desk = await deskWithCard();
  await desk.tap((await desk.ask("Go", ...on1("research", "write"))).at(-1), "Never mind");
  expect([planOf(desk).includes("✅"), desk.callsTo("write")]).toEqual([false, []]);
  await desk.ask("Just write it", ...on1("write"));
  expect(await desk.records("topic")).toMatchObject([{ status: "drafted" }]);
});

test("rejecting a topic ends its plan, and a new plan can bring it back", async () => {
  const desk = await deskWithCard();
  const asked = await desk.ask("Go", ...on1("research", "write", "publish"));
  await desk.say("/reject 1");
  expect([asked.at(-1).buttons, desk.callsTo("write")]).toEqual([[], []]);
  expect(await desk.records("topic")).toMatchObject([{ status: "rejected" }]);
  await desk.ask("Write and check it after all", ...on1("write", "check"));
  expect(await desk.records("topic")).toMatchObject([{ status: "drafted" }]);
});

test("a text that is scheduled moves to a plan's new time only on a tap", async () => {
  const desk = await deskWithCard();
  await desk.say("/approve 1");
  await desk.say("/publish 1 tomorrow 9:00");
  const timeDue = async () => (await desk.records("publication"))[0].due_at;
  const before = await timeDue();
  const publish = { do: "publish", topic: [1], at: "2026-03-05T10:00" };
  const asked = await desk.ask("Check it, and send it on Thursday", ...on1("check"), publish);
  expect([await timeDue(), textOf(asked).includes("Confirmed")]).toEqual([before, false]);
  await desk.tap(asked.at(-1), "✅");
  expect(await timeDue()).toMatch(/^2026-03-05/);
  expect(planOf(desk)).toMatch(/✅ Publish.*5 Mar/);
});

test("a plan stays one message through a failed step and its correction, and shows the time that came with writing", async () => {
  const desk = await deskWithCard();
  await desk.say("/note The Oslo outage was a retry storm.");
  const note = (term: string) => ({ do: "add-material", topic: [1], terms: [term] });
  const said = await desk.ask("Go", note("Bergen"), { do: "write", topic: [1], at: "2026-03-05T10:00" });
  expect(said.at(-1).text).toMatch(/did not work out.*Bergen/s);
  await desk.ask("I meant Oslo", note("Oslo"));
  expect(desk.owner.messages.filter(({ text }) => text.startsWith("The plan"))).toHaveLength(1);
  expect(planOf(desk)).toMatch(/👀 Publish.*5 Mar/);
});

test("words narrow the question on search services, and the status brings back what waits", async () => {
  const desk = await deskWithCard();
  await desk.ask("Go", ...on1("research", "write"));
  await desk.ask("Yes, but not arXiv", { do: "allow-search", key: "off", terms: ["arXiv"] });
  const status = await desk.say("/status");
  expect(textOf(status)).toMatch(/The plan.*would go to SearXNG · Hacker News/s);
  expect(desk.search.requests).toEqual([]);
  const told = await desk.tap(status.at(-1), "✅");
  expect(textOf(told) + planOf(desk)).toMatch(/Looked in: (?!.*arXiv).*SearXNG/);
});

test("a day, a title and platforms that are said with a new idea are that idea's", async () => {
  const desk = await talkingDesk({ mastodon: true });
  await desk.card();
  const said = await desk.ask(
    "On Wednesday, a piece on idle alerts, called Delete them, for Mastodon",
    { do: "idea", title: "Idle alerts", key: "keep" },
    { do: "targets", platforms: ["mastodon"] },
    { do: "retitle", text: "Delete them" },
    { do: "reschedule", day: "2026-03-04" },
  );
  expect(textOf(said)).not.toContain("Which topic");
  expect(planOf(desk).match(/✅/g)).toHaveLength(4);
  expect(textOf(await desk.say("/calendar"))).toMatch(/Wed.*#2 Delete them/s);
  expect(await desk.records("topic")).toMatchObject([{ id: 1 }, { distribution_targets: ["mastodon"] }]);
});

test("the button of a text that has its time says that it schedules", async () => {
  const desk = await deskWithCard();
  await desk.say("/move 1 tomorrow 9:00");
  const preview = (await desk.say("/approve 1")).at(-1);
  await desk.tap(preview, "✅ Schedule");
  expect(await desk.records("publication")).toMatchObject([{ state: "queued" }]);
});

test("two ideas in one message each keep their own day", async () => {
  const desk = await talkingDesk();
  await desk.ask(
    "Idle alerts on Wednesday, and old backups on Friday",
    { do: "idea", title: "Idle alerts" },
    { do: "reschedule", day: "2026-03-04" },
    { do: "idea", title: "Old backups" },
    { do: "reschedule", day: "2026-03-06" },
  );
  expect(textOf(await desk.say("/calendar"))).toMatch(/Wed.*#1 Idle alerts.*Fri.*#2 Old backups/s);
});
