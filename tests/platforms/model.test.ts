import { expect, onTestFinished, test } from "vitest";
import { noUsage } from "../../src/domain/assignment.js";
import { settingsSchema } from "../../src/domain/settings.js";
import { complete } from "../../src/model/endpoint.js";
import { startModel } from "../doubles/model.js";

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
])("%j is read as %j", async (reply, block) => {
  const model = await startModel(() => reply);
  onTestFinished(model.stop);
  const call = {
    model: "scripted",
    messages: [{ role: "user", content: "Hello" }],
    settings: settingsSchema.parse({}).model,
    env: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.key },
    signal: new AbortController().signal,
    usage: { ...noUsage },
  };
  await expect(complete(call)).rejects.toMatchObject({ block });
});
