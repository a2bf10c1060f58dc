import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { noUsage } from "../../src/domain/assignment.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { ask } from "../../src/model/ask.js";
import { jsonIn } from "../../src/model/json-in.js";
import { startModel } from "../doubles/model.js";

async function asking(script, modelSettings = {}, material: object = {}) {
  const model = await startModel(script);
  onTestFinished(model.stop);
  const brief = {
    skill: 'Say a word, as in {"word": "an example that a weak model copies"}.',
    settings: settingsSchema.parse({ model: modelSettings }),
    memory: { user: "", memory: "" },
    format_errors: [],
    usage: noUsage,
    calls_before: 0,
    model: null,
  };
  const workplace = {
    env: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.key, COPYDESK_MODEL: "general" },
    signal: new AbortController().signal,
    usage: { ...noUsage },
    meter: { reserve: async (wanted) => ({ ...wanted, isCapped: false }), settle: async () => {} },
    cache: { remember: (_key, _seconds, make) => make() },
    log: pino({ level: "silent" }),
  };
  const question = { role: "writer", request: "Go.", material, schema: z.object({ word: z.string() }) };
  return { model, answer: () => ask(brief, workplace, question) };
}

const sound = { json: { word: "yes" } };

test("by default a request holds only the model, two messages and the wish for a counted stream", async () => {
  const { model, answer } = await asking(() => sound, { roles: { writer: "strong" } });
  await answer();
  expect(model.calls[0].body).toEqual({
    model: "strong",
    stream: true,
    stream_options: { include_usage: true },
    messages: [expect.objectContaining({ role: "system" }), expect.objectContaining({ role: "user" })],
  });
});

test.each([
  '```json\n{"word": "yes"}\n```',
  '{"note": "it ends with </think> and goes on", "word": "yes"}',
  '<think>Maybe {"word": "no"}</think>{"word": "yes"}',
  'Hmm {"word": "no"}</think>\nHere it is: {"word": "yes"} Enjoy!',
  '<thought>The answer has the shape {"word": [...]}, so one will do.</thought>{"word": "yes"}',
  '<Thinking mode="deep">It opens with {"word": "</Thinking>\n```json\n{"word": "yes"}\n```',
  '[THINK]{"word": "no"}[/THINK]{"word": "yes"}',
  '◁think▷{"word": "no"}◁/think▷{"word": "yes"}',
  '<思考>{"word": "no"}</思考><answer>{"word": "yes"}</answer>',
  '<|channel|>analysis<|message|>{"word": "no"}<|end|><|channel|>final<|message|>{"word": "yes"}',
  '<|channel>thought\nStart with {"word": [<channel|>{"word": "yes"}',
  '**Thinking**\n> Perhaps {"word": "no"}, or {a, b}.\n\n{"word": "yes"}',
  '{"word": "yes"}\n<reflection>Or {"word": "no"}?</reflection>',
  '{"word": "yes"}\n\nI kept to {"word": ...} as asked.</s>',
])("the answer is found in %j", async (content) => {
  expect(await (await asking(() => content)).answer()).toEqual({ word: "yes" });
});

test.each([
  [{ content: '{"word": "yes"}', finish_reason: "length" }, "model-cut-off"],
  [{ content: null }, "model-garbled"],
  [{ content: '<think>{"word": "a first idea"}</think>I cannot say.' }, "model-garbled"],
  [{ content: '<musing>{"word": "a first idea"}</musing>{"word": "a "broken" one"}' }, "model-garbled"],
  [{ content: '{"word": "a "broken" one", "more": [{"word": "an inner one"}]}' }, "model-garbled"],
  [{ json: { word: 5 } }, "model-garbled"],
  [{ json: { word: "..." } }, "model-garbled"],
  [{ json: { word: '{"word": "yes"}' } }, "model-garbled"],
  [{ json: { word: "yes </think> no" } }, "model-garbled"],
  [{ json: { word: "我认为我认为的是的是好的好的，".repeat(6) } }, "model-garbled"],
  [{ json: { word: "an example that a weak model copies" } }, "model-garbled"],
])("%j is sent back twice, then blocks", async (reply, code) => {
  const { model, answer } = await asking(() => reply);
  await expect(answer()).rejects.toMatchObject({ block: { code } });
  expect(model.calls).toHaveLength(3);
});

test("whatever is thought, in whatever tags, the answer after it is the one that is read", () => {
  const bits = fc.constantFrom(
    "{",
    "}",
    '"',
    "[",
    ",",
    "\\",
    "\n",
    "想",
    '{"word":',
    '{"word": "no"}',
    "<b>",
  );
  const thinking = fc.array(bits).map((all) => all.join(""));
  const word = fc.oneof(fc.string(), fc.constantFrom("</think>", '<think>{"', "}"));
  const tag = fc.stringMatching(/^[c-z][a-z_]{2,12}$/);
  fc.assert(
    fc.property(tag, thinking, word, (name, thought, word) => {
      const answer = JSON.stringify({ word, more: [{ word: "inner" }] });
      expect(jsonIn(`<${name}>${thought}</${name}>\n${answer}`, () => true)).toBe(answer);
    }),
    { seed: 7, numRuns: 2000 },
  );
});

const error = (status, fields) => ({ status, body: { error: fields } });

test.each([
  [error(429, { code: "insufficient_quota" }), "model-no-money"],
  [error(402, { message: "Insufficient Balance" }), "model-no-money"],
  [error(400, { code: "Arrearage" }), "model-no-money"],
  [error(403, { code: "AllocationQuota.FreeTierOnly" }), "model-no-money"],
  [error(429, { type: "exceeded_current_quota_error" }), "model-no-money"],
  [error(429, { code: "1113" }), "model-no-money"],
  [error(400, { message: "Your credit balance is too low" }), "model-no-money"],
  [error(429, { code: "1302" }), "model-busy"],
  [error(429, { type: "engine_overloaded_error" }), "model-busy"],
  [{ status: 502, body: "<html>Bad gateway</html>" }, "model-busy"],
  [error(200, { code: 502, message: "Upstream failed" }), "model-busy"],
  [{ content: "", finish_reason: "insufficient_system_resource" }, "model-busy"],
  [error(401, "Unauthorized"), "model-key"],
  [{ status: 400, body: [{ error: { message: "API key not valid" } }] }, "model-key"],
  [error(400, { message: "Content Exists Risk" }), "model-filtered"],
  [error(400, { code: "DataInspectionFailed" }), "model-filtered"],
  [error(400, { code: "1301" }), "model-filtered"],
  [error(403, { message: "Your input was flagged" }), "model-filtered"],
  [{ content: null, refusal: "I can't help with that." }, "model-filtered"],
  [{ content: "", finish_reason: "sensitive" }, "model-filtered"],
  [error(400, { code: "context_length_exceeded" }), "model-too-long"],
  [error(400, { code: "1261" }), "model-too-long"],
  [error(404, { message: "The model does not exist" }), "model-not-found"],
  [error(400, { message: "invalid temperature" }), "model-refused"],
])("%j is %s, after one call", async (reply, code) => {
  const { model, answer } = await asking(() => reply);
  const { block } = await answer().catch((thrown) => thrown);
  expect([block.code, block.transient === true]).toEqual([code, code === "model-busy"]);
  expect(model.calls).toHaveLength(1);
});

test("a refused response_format is dropped and remembered", async () => {
  const refusal = error(400, { message: "'response_format.type' must be 'json_schema' or 'text'" });
  const { model, answer } = await asking(({ body }) => (body.response_format ? refusal : sound), {
    json_mode: true,
  });
  await answer();
  await answer();
  expect(model.calls.map(({ body }) => "response_format" in body)).toEqual([true, false, false]);
});

test("a model that never answers is given up on", async () => {
  const { answer } = await asking(() => new Promise(() => {}), { timeout_seconds: 0.2 });
  await expect(answer()).rejects.toMatchObject({ block: { code: "model-unreachable", transient: true } });
});

test.each([
  "A plain sentence, with 12 words in it or thereabouts, no more. ",
  "今天记录一次缓存故障的排查过程。",
])("a prompt of %j is cut to the context, also when it is sent back", async (sentence) => {
  const material = (share) => ({ text: sentence.repeat(600 * share) });
  const wordy = { json: { word: 5, padding: sentence.repeat(100) } };
  const { model, answer } = await asking(
    (call) => (call.messages.length > 2 ? sound : wordy),
    { context_tokens: 4000 },
    material,
  );
  expect(await answer()).toEqual({ word: "yes" });
  const sizes = model.calls.map(({ messages }) =>
    countTokens(messages.map(({ content }) => content).join("")),
  );
  expect(sizes.map((size) => size > 1000 && size <= 3000)).toEqual([true, true]);
});

test("what cannot be cut to the context blocks without a call", async () => {
  const { model, answer } = await asking(() => sound, { context_tokens: 4000 }, { text: "字".repeat(5000) });
  await expect(answer()).rejects.toMatchObject({ block: { code: "model-context" } });
  expect(model.calls).toEqual([]);
});

const longMaterial = { text: "A plain sentence about a cache that went cold. ".repeat(500) };

test.each([4096, 4000, 2050])("an answer to a prompt that was cut to %i tokens is not used", async (read) => {
  const { model, answer } = await asking(() => sound, {}, longMaterial);
  model.context = read;
  await expect(answer()).rejects.toMatchObject({
    block: { code: "model-prompt-cut", values: { read: String(read), context: "32000" } },
  });
});

test("a count that only looks cut costs one short call, and the answer is used", async () => {
  const thrifty = ({ user }) => ({
    status: 200,
    body: {
      choices: [{ message: { content: '{"word": "yes"}' } }],
      usage: { prompt_tokens: Math.round(user.length / 10), completion_tokens: 5 },
    },
  });
  const { model, answer } = await asking(thrifty, {}, longMaterial);
  expect(await answer()).toEqual({ word: "yes" });
  expect(model.calls.map(({ body }) => body.max_tokens)).toEqual([undefined, 16]);
});
