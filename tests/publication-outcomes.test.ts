import fc from "fast-check";
import { expect, test } from "vitest";
import { startRouter } from "./support/router.js";

const text = {
  title: "T",
  body: "Body",
  summary: "",
  slug: "t",
  category: "",
  tags: [],
  gist: "",
  by_model: false,
};
const error = { code: "unexpected", values: {} };
const done = (output) => ({ kind: "done", output });
const blocked = (transient) => ({ kind: "blocked", block: { ...error, transient } });
const platforms = ["a", "b", "c"];

/** Whatever a worker could report for this task, the sound results more often than the rest. */
function outcomesFor({ task, id }) {
  const post = { remote_id: `post-${id}`, url: "https://example.com/", verified: ["body"] };
  const proofs = [done({ result: "success", ...post }), done({ result: "mismatch", ...post, error })];
  const sound = {
    check: [done({ rows: [] })],
    proofread: [done({ rows: [] })],
    adapt: [done(text)],
    send: [...proofs, done({ result: "failed", error }), done({ result: "unknown", error })],
    look: [...proofs, done({ result: "absent" })],
    inspect: [done({ post: null, copies: [] }), done({ post: { ...post, is_whole: true }, copies: [] })],
    withdraw: [done({ gone: true })],
  }[task];
  return [...sound, ...sound, ...sound, ...sound, blocked(true), blocked(false), done("garbage")];
}

const topic_id = 1;
const choice = fc.nat(1000);
const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ report: choice, outcome: choice }) },
  { weight: 4, arbitrary: fc.record({ start: choice }) },
  { weight: 2, arbitrary: fc.constant({ request: { type: "publish", topic_id, repeat: true } }) },
  { weight: 2, arbitrary: fc.record({ tap: choice }) },
  {
    weight: 1,
    arbitrary: fc.record({
      request: fc.record({
        type: fc.constantFrom("add-target", "drop-target"),
        topic_id: fc.constant(topic_id),
        platform: fc.constantFrom(...platforms),
      }),
    }),
  },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      { seconds: 700 },
      { restart: true },
      { request: { type: "own-draft", topic_id, text: "New." } },
    ),
  },
);

test("no order of outcomes publishes a topic early, leaves a target without a state, or sends unasked", async () => {
  const reached = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 70, maxLength: 110 }), async (steps) => {
      const desk = await startRouter(platforms);
      const running = [];
      await desk.hear({ type: "own-post", text: "Body" });

      for (const { report, outcome, start, request, tap, seconds, restart } of steps) {
        if (start !== undefined || (report !== undefined && running.length === 0)) {
          running.push(...(await desk.startOne(start ?? report)));
        }
        if (report !== undefined && running.length > 0) {
          const [brief] = running.splice(report % running.length, 1);
          const outcomes = outcomesFor(brief);
          await desk.report(brief, outcomes[outcome % outcomes.length]);
        }
        const choices = tap === undefined ? [] : await desk.choices();
        if (request || choices.length > 0) await desk.hear(request ?? choices[tap % choices.length]);
        if (seconds) await desk.pass(seconds);
        if (restart) {
          running.length = 0;
          await desk.restart();
        }

        const { topic, publications } = await desk.topic(topic_id);
        const wanted = publications.filter(({ state }) => state !== "dropped" && state !== "withdrawn");
        expect(topic.status === "published").toBe(
          wanted.length > 0 && wanted.every(({ state }) => state === "success"),
        );
        expect(publications.map(({ platform }) => platform)).toEqual(
          expect.arrayContaining(topic.distribution_targets),
        );
        expect(topic.distribution_targets).toEqual(
          expect.arrayContaining(wanted.map(({ platform }) => platform)),
        );
        expect(desk.unaskedResends).toEqual([]);
        for (const { state } of publications) reached.add(state);
        reached.add(topic.status);
      }
      await desk.stop();
    }),
    { seed: 12, numRuns: 30 },
  );
  expect([...reached]).toEqual(
    expect.arrayContaining(["published", "sending", "unknown", "failed", "mismatch", "dropped"]),
  );
});
