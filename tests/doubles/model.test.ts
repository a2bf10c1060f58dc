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
