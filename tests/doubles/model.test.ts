import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { startModel } from "./model.js";

test("the openai client gets what the script says, with the right key only", async () => {
  const model = await startModel(({ user }) => ({ json: { heard: user } }));
  onTestFinished(() => model.stop());
  const ask = (apiKey = model.key) =>
    new OpenAI({ baseURL: model.url, apiKey, maxRetries: 0 }).chat.completions.create({
      model: "small",
      messages: [
        { role: "system", content: "Be brief." },
        { role: "user", content: "你好" },
      ],
    });

  const { choices, usage } = await ask();
  expect(choices[0]?.message.content).toBe('{"heard":"你好"}');
  expect(usage?.total_tokens).toBeGreaterThan(0);
  expect(model.calls).toMatchObject([{ model: "small", system: "Be brief.", user: "你好" }]);

  model.script = async () => ({ content: "", finish_reason: "length" });
  expect((await ask()).choices[0]?.finish_reason).toBe("length");
  model.script = () => ({ status: 429, body: { error: { code: "insufficient_quota" } } });
  await expect(ask()).rejects.toMatchObject({ status: 429, code: "insufficient_quota" });
  await expect(ask("sk-wrong")).rejects.toMatchObject({ status: 401 });
});

test("the openai client reads its stream, cut at the cap, and it can insist on streaming or ignore it", async () => {
  const model = await startModel(() => "换缓存那一晚。".repeat(20));
  onTestFinished(() => model.stop());
  const { completions } = new OpenAI({ baseURL: model.url, apiKey: model.key, maxRetries: 0 }).chat;
  const request = { model: "small", messages: [{ role: "user" as const, content: "你好" }] };
  model.streams = "only";

  const chunks = [];
  const streamed = { ...request, stream: true as const, stream_options: { include_usage: true } };
  for await (const chunk of await completions.create(streamed)) chunks.push(chunk);
  expect(chunks.length).toBeGreaterThan(5);
  expect(chunks.map(({ choices }) => choices[0]?.delta.content ?? "").join("")).toBe(
    "换缓存那一晚。".repeat(20),
  );
  expect(chunks.at(-1)).toMatchObject({ choices: [], usage: { completion_tokens: 105 } });
  const capped = await completions.stream({ ...request, max_tokens: 3 }).finalChatCompletion();
  expect(capped.choices).toMatchObject([{ finish_reason: "length", message: { content: "换缓存那" } }]);
  await expect(completions.create(request)).rejects.toMatchObject({ status: 400 });

  model.streams = "never";
  const whole = await completions.create(streamed).asResponse();
  expect(await whole.json()).toMatchObject({ object: "chat.completion" });
});
