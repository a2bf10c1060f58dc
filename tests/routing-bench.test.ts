import { expect, onTestFinished, test } from "vitest";
import { figuresOf, scoreAll } from "../bench/routing/index.js";
import { type Request, readRequests } from "../bench/routing/requests.js";
import { score } from "../bench/routing/score.js";
import { spokenTypes } from "../src/domain/requests/index.js";
import { wishSchema } from "../src/domain/wish.js";
import { settingsSchema } from "../src/home/settings-schema.js";
import { type Answer, startModel } from "./doubles/model.js";
import { materialOf } from "./support/editor.js";

const requests = readRequests();
const requestSaying = (words: string) => requests.find(({ text }) => text === words) as Request;

const sample = requests.filter((_request, at) => at % 7 === 0);

async function scored(answer: (request: Request) => Answer, asked = sample) {
  const model = await startModel((call) => answer(requestSaying(materialOf(call).message)));
  onTestFinished(model.stop);
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.key, COPYDESK_MODEL: "scripted" };
  const results = await scoreAll({ settings: settingsSchema.parse({}), env }, asked);
  const figures = Object.fromEntries(figuresOf(results).map(({ name, value }) => [name, value]));
  return { model, results, figures };
}

test("the requests are half Chinese, a fifth not to be acted on, and cover every action", () => {
  expect(new Set(requests.map(({ text }) => text)).size).toBe(requests.length);
  expect(requests.length).toBeGreaterThanOrEqual(150);
  const chinese = requests.filter(({ text }) => /\p{Script=Han}/u.test(text));
  expect(chinese).toEqual(requests.filter(({ language }) => language === "zh"));
  expect(chinese).toHaveLength(requests.length / 2);
  expect(requests.filter(({ should }) => should !== "act").length).toBeGreaterThanOrEqual(
    requests.length / 5,
  );
  expect(new Set(requests.flatMap(({ wishes }) => wishes.map((wish) => wish.do)))).toEqual(
    new Set(spokenTypes),
  );
});

test("answers from the labels score perfectly, and the Router treats each as labelled", async () => {
  const { model, results, figures } = await scored(({ wishes }) => ({ json: { wishes } }), requests);
  expect(figures).toEqual({ right_intent: 1, asked_when_it_should: 1, acted_when_it_should_not: 0 });
  expect(model.calls).toHaveLength(requests.length);
  for (const { request, asked, acted } of results) {
    expect([asked, acted], request.text).toEqual([request.should === "ask", request.should === "act"]);
  }
});

test("a model that always says write misses every target", async () => {
  const topics = { morning: [21], evening: [31], quiet: [] };
  const { results, figures } = await scored(({ desk }) => ({
    json: { wishes: [{ do: "write", topic: topics[desk] }] },
  }));
  expect(figures.right_intent).toBeLessThan(0.1);
  expect(figuresOf(results).map(({ met }) => met)).toEqual([false, false, false]);
});

test("an unusable answer is wrong, and is no question", async () => {
  const { figures } = await scored(() => "Happy to help!");
  expect(figures).toEqual({ right_intent: 0, asked_when_it_should: 0, acted_when_it_should_not: 0 });
});

test("a refused key ends the run, since it says nothing of the model", async () => {
  const refused = scored(() => ({ status: 401, body: { error: "Unauthorized" } }));
  await expect(refused).rejects.toMatchObject({ block: { code: "model-key" } });
});

test.each([
  [{ platforms: ["Weibo"] }, true],
  [{ topic: [32] }, false],
  [{ topic: [31, 32] }, false],
  [{ platforms: ["weibo", "notion"] }, false],
  [{ at: "2026-05-15T19:15" }, false],
])("a reading that differs by %j is right: %s", (change, right) => {
  const request = requestSaying("sqlite post: weibo tmrw 7:15am");
  expect(score(request, [wishSchema.parse({ ...request.wishes[0], ...change })]).right).toBe(right);
});
