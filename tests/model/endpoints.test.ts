import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { noUsage } from "../../src/domain/assignment.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { complete } from "../../src/model/endpoint.js";
import { type Script, startModel } from "../doubles/model.js";
import { event, eventStream } from "../doubles/model-replies.js";
import { json } from "../doubles/server.js";

async function calling(script: Script, { cap, ...settings }: Record<string, unknown> = {}) {
  const model = await startModel(script);
  onTestFinished(model.stop);
  const call = {
    // What an endpoint has refused is remembered, and a later double may get the same port.
    model: crypto.randomUUID(),
    messages: [{ role: "user", content: "Hello" }],
    settings: settingsSchema.parse({ model: settings }).model,
    env: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.key },
    signal: new AbortController().signal,
    usage: { ...noUsage },
    cap,
  };
  return { model, call, reply: () => complete(call) };
}

const ANSWER = '{"word": "缓存"}';
const [START, REST] = [ANSWER.slice(0, 6), ANSWER.slice(6)];
const whole = { content: ANSWER, cutOff: false };

const completion = (message: object) => ({ choices: [{ finish_reason: "stop", message }] });
const chunk = (content: unknown, finish_reason?: string) => ({
  choices: [{ delta: { content }, finish_reason }],
});
const events = (...all: unknown[]) =>
  eventStream(all.map((one) => (one instanceof Error ? one : event(one))));
const thinkingPart = { type: "thinking", thinking: [{ type: "text", text: '{"word": "no"}' }] };
const labelled = (type: string, body: string) => ({ status: 200, headers: { "content-type": type }, body });

async function* leftOpen(...all: unknown[]) {
  yield all.map(event).join("");
  await new Promise(() => {});
}

test.each(["only", "never"] as const)("an endpoint that streams %s is read and counted", async (streams) => {
  const { model, call, reply } = await calling(() => ({
    reasoning_content: "嗯。".repeat(99),
    content: ANSWER,
  }));
  model.streams = streams;
  expect(await reply()).toEqual(whole);
  expect(call.usage.prompt_tokens + call.usage.completion_tokens).toBe(model.billed);
});

test.each(
  Object.entries({
    "a list of parts": json(completion({ content: [thinkingPart, { type: "text", text: ANSWER }] })),
    "streamed parts": events(
      chunk([thinkingPart]),
      chunk([{ type: "text", text: START }]),
      chunk(REST, "stop"),
    ),
    "a part marked as a thought": json(completion({ content: [{ text: "Hm.", thought: true }, ANSWER] })),
    "the reasoning field alone": json(completion({ content: null, reasoning: ANSWER })),
    "content that is already parsed": json(completion({ content: JSON.parse(ANSWER) })),
    "a tool's arguments": json(completion({ tool_calls: [{ function: { arguments: ANSWER } }] })),
    "a text completion": json({ choices: [{ text: ANSWER, finish_reason: "stop" }] }),
    "a relay's own wrapper": json({ success: true, data: completion({ content: ANSWER }) }),
    "Anthropic's own format": json({ type: "message", content: [{ type: "text", text: ANSWER }] }),
    "odd usage": json({ ...completion({ content: ANSWER }), error: null, usage: { prompt_tokens: "many" } }),
    "JSON labelled as a stream": labelled(
      "text/event-stream",
      `\uFEFF\n\n${JSON.stringify(completion({ content: ANSWER }), null, 2)}`,
    ),
    "a stream labelled as JSON": labelled("application/json", event(chunk(ANSWER, "stop"))),
    "a whole reply as one event": events(completion({ content: ANSWER }), "[DONE]"),
    "pings, CRLF and no empty lines": labelled(
      "text/event-stream",
      `: busy\r\nevent: ping\r\ndata: ping\r\n\r\ndata:${JSON.stringify(chunk(START))}\r\ndata: ${JSON.stringify(chunk(REST))}`,
    ),
    "a last chunk that repeats it all": events(chunk(START), chunk(REST), completion({ content: ANSWER })),
    "a first chunk with no choice": events(
      { choices: [], prompt_filter_results: [] },
      chunk(ANSWER),
      "[DONE]",
    ),
    "a connection that breaks after it": events(chunk(START), chunk(REST), new Error("reset")),
    "an error after it": events(chunk(ANSWER), { error: { message: "Billing failed" } }),
    "a connection left open": eventStream(leftOpen(chunk(ANSWER, "stop"), "[DONE]")),
  }),
)("a whole answer is used at the first call: %s", async (_name, sent) => {
  const { model, reply } = await calling(() => sent);
  expect(JSON.parse((await reply()).content)).toEqual(JSON.parse(ANSWER));
  expect(model.calls).toHaveLength(1);
});

const refusal = (status: number, message: string, code?: string | number) =>
  json({ error: { message, code } }, status);
const page = (status: number, title: string) => ({
  status,
  body: `<!DOCTYPE html><html><head><title>${title}</title><script>"insufficient_quota"</script></head></html>`,
});
const spent = { error: { message: "Insufficient credits", code: 402 } };

test.each([
  [
    refusal(403, "user quota is not enough", "insufficient_user_quota"),
    "no-money",
    "403 user quota is not enough",
  ],
  [refusal(401, "该令牌额度已用尽"), "no-money", "401 该令牌额度已用尽"],
  [refusal(403, "用户额度不足, 剩余额度: $-0.01"), "no-money"],
  [json({ code: 30001, message: "Sorry, your account balance is insufficient" }, 403), "no-money"],
  [refusal(403, "Your team has used all available credits"), "no-money"],
  [refusal(500, "余额不足"), "no-money"],
  [json(spent), "no-money", "Insufficient credits"],
  [events(chunk(START), spent), "no-money", "Insufficient credits"],
  [eventStream([event(chunk(START)), JSON.stringify(spent)]), "no-money", "Insufficient credits"],
  [json({ choices: null, base_resp: { status_code: 1008, status_msg: "insufficient balance" } }), "no-money"],
  [{ content: "您的余额不足，请充值后再试。" }, "no-money", "您的余额不足，请充值后再试。"],
  [
    refusal(403, "Country, region, or territory not supported", "unsupported_country_region_territory"),
    "region",
  ],
  [
    json([{ error: { code: 400, message: "User location is not supported for the API use." } }], 400),
    "region",
  ],
  [refusal(403, "Request not allowed"), "region"],
  [refusal(403, "This model is not available in your region."), "region"],
  [refusal(503, "当前分组 default 下对于模型 m 无可用渠道"), "not-found"],
  [refusal(400, "Model Not Exist"), "not-found"],
  [refusal(400, "m is not a valid model ID"), "not-found"],
  [refusal(400, "模型不存在，请检查模型代码。", "1211"), "not-found"],
  [refusal(403, "该令牌无权使用模型：m"), "not-allowed"],
  [refusal(403, "Project p does not have access to model `m`", "model_not_found"), "not-allowed"],
  [refusal(403, "Invalid API key"), "key"],
  [json({ code: 401, msg: "令牌已过期或验证不正确", success: false }), "key", "令牌已过期或验证不正确"],
  [refusal(429, "Rate limit reached for this API key"), "busy"],
  [refusal(500, "This model's maximum context length is 8192 tokens"), "too-long"],
  [events(chunk(START), { error: { code: "data_inspection_failed", message: "No" } }), "filtered"],
  [events(chunk(START), { error: { message: "Upstream hung up" } }), "busy", "Upstream hung up"],
  [json({ error: { code: 502, message: "Upstream failed" } }), "busy", "Upstream failed"],
  [page(524, "A timeout occurred"), "busy", "524 A timeout occurred"],
  [page(403, "Just a moment&hellip;"), "firewall", "403 Just a moment…"],
  [page(200, "New API"), "no-api", "New API"],
  [page(404, "Not Found"), "no-api"],
  [json({ hello: "world" }), "no-api", '{"hello":"world"}'],
  [{ status: 200 }, "empty"],
  [events("ping", { type: "ping" }, "[DONE]"), "empty"],
  [refusal(504, "The upstream took too long"), "busy"],
  [json({ choices: [] }), "empty"],
  [events(chunk(START), new Error("reset")), "broke-off"],
  [events(chunk(`<think>${ANSWER}`)), "broke-off"],
])("a failure is named by its cause: %$", async (sent, cause, detail) => {
  const { model, reply } = await calling(() => sent);
  const { block } = await reply().catch((thrown) => thrown);
  expect(block).toMatchObject({ code: `model-${cause}`, values: detail ? { detail } : {} });
  expect(block.transient === true).toBe(["busy", "empty", "broke-off"].includes(cause));
  expect(model.calls).toHaveLength(1);
});

const limited = (error: object, headers = {}) => ({ status: 429, body: { error }, headers });
const account = `org-${"a1".repeat(12)}`;

test.each([
  [{ content: null, finish_reason: "content_filter: RECITATION" }, { code: "model-filtered" }],
  [limited({ message: "Request too large for this model's tokens per min" }), { code: "model-too-long" }],
  [limited({ message: "Rate limit exceeded: free-models-per-day" }), { code: "model-no-money" }],
  [limited({ details: [{ retryDelay: "41s" }] }), { code: "model-busy", retry_after_seconds: 41 }],
  [
    limited({}, { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }),
    { retry_after_seconds: expect.any(Number) },
  ],
  [limited({ message: `Slow down, ${account}.` }), { values: { detail: "429 Slow down, …." } }],
  [{ status: 502, body: '{"error": "two\nlines"}' }, { code: "model-busy" }],
])("%j is read as %j", async (sent, block) => {
  const { reply } = await calling(() => sent);
  await expect(reply()).rejects.toMatchObject({ block });
});

test.each([
  ["stream_options", json({ detail: [{ loc: ["body", "stream_options"] }] }, 422), { stream: true }],
  ["stream", refusal(400, "Your organization must be verified to stream this model."), { max_tokens: 9000 }],
  [
    "max_tokens",
    refusal(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
    { max_completion_tokens: 9000 },
  ],
  ["max_tokens", refusal(400, "The valid range of max_tokens is [1, 8192]"), { stream: true }],
])("a refused %s is left out from then on", async (field, refused, kept) => {
  const { model, call, reply } = await calling(({ body }) => (field in body ? refused : ANSWER), {
    cap: 9000,
  });
  expect([await reply(), await reply()]).toEqual([whole, whole]);
  expect(model.calls.map(({ body }) => field in body)).toEqual([true, false, false]);
  expect(model.calls[2].body).toMatchObject(kept);
  expect(call.usage.calls).toBe(2);
});

test("a cap that was refused for being low does not lift the next one", async () => {
  const tooLow = refusal(400, "max_tokens must be greater than thinking.budget_tokens");
  const { model, call, reply } = await calling(({ body }) => (body.max_tokens < 1024 ? tooLow : ANSWER));
  for (call.cap of [700, 9000]) await reply();
  expect(model.calls.map(({ body }) => body.max_tokens)).toEqual([700, undefined, 9000]);
});

test("the owner's own cap keeps its name, and the lower cap wins", async () => {
  const { model, call, reply } = await calling(() => ANSWER, { extra_body: { max_completion_tokens: 700 } });
  for (call.cap of [9000, 650]) await reply();
  expect(model.calls.map(({ body }) => body.max_completion_tokens)).toEqual([700, 650]);
});

test("a server that ignores the cap is hung up on", async () => {
  function* endless() {
    for (;;) yield event({ choices: [{ delta: { reasoning_content: "and so on " } }] });
  }
  const { call, reply } = await calling(() => eventStream(endless()), { cap: 500 });
  expect(await reply()).toEqual({ content: "", cutOff: true });
  expect(call.usage.completion_tokens).toBeLessThan(505);
});

test("the time limit is on silence: words that keep coming outlast it, and empty lines do not", async () => {
  async function* slowly(pieces: string[]) {
    for (const piece of pieces) yield await sleep(60, piece);
  }
  const words = () => eventStream(slowly([...ANSWER].map((letter) => event(chunk(letter)))));
  const waiting = () => eventStream(slowly(Array(200).fill(": keep-alive\n\n")));
  const [slow, silent] = await Promise.all(
    [words, waiting].map((one) => calling(one, { timeout_seconds: 0.6 })),
  );
  const [answer, failure] = await Promise.all([slow.reply(), silent.reply().catch((thrown) => thrown)]);
  expect(answer).toEqual(whole);
  expect(failure.block).toMatchObject({ code: "model-unreachable", transient: true });
});

test("the address may be that of the call, and one that is no address is named", async () => {
  const { model, call, reply } = await calling(() => ANSWER);
  call.env.OPENAI_BASE_URL = `${model.url}/chat/completions`;
  expect(await reply()).toEqual(whole);
  call.env.OPENAI_BASE_URL = "localhost/v1";
  await expect(reply()).rejects.toMatchObject({ block: { code: "model-address" } });
});
