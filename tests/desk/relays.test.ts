import { expect, test } from "vitest";
import { json } from "../doubles/server.js";
import { startDesk, textOf } from "../support/desk.js";
import { editor } from "../support/editor.js";

test("answers in a list of parts, after thinking aloud, give the usual card at the first call", async () => {
  const desk = await startDesk();
  const usual = editor();
  desk.model.script = async (call) => {
    const text = `<thought>It has the shape {"picks": [...]}.</thought>${JSON.stringify((await usual(call)).json)}`;
    const content = [
      { type: "thinking", thinking: [{ type: "text", text: "Hm." }] },
      { type: "text", text },
    ];
    return json({ choices: [{ finish_reason: "stop", message: { content } }] });
  };
  expect((await desk.card()).text).not.toContain("Not reviewed");
  expect(desk.model.calls.map(({ messages }) => messages.length)).toEqual([2, 2]);
});

test("the chat and the doctor name a relay's empty balance, a refused region and a small context", async () => {
  const desk = await startDesk();
  await desk.card();
  const error = {
    message: "user quota is not enough",
    type: "new_api_error",
    code: "insufficient_user_quota",
  };
  desk.model.script = () => json({ error }, 403);
  expect(textOf(await desk.say("/approve 1"))).toMatch(/out of credit: 403 user quota.*top-up/s);
  expect(textOf(await desk.say("/doctor"))).toMatch(/out of credit.*top-up/s);

  desk.model.script = () => json({ error: { code: "unsupported_country_region_territory" } }, 403);
  expect(textOf(await desk.say("/doctor"))).toMatch(/does not serve the region.*MODEL_PROXY/s);

  Object.assign(desk.model, { script: () => "OK", context: 4096 });
  expect(textOf(await desk.say("/doctor"))).toMatch(/context of 4096 tokens.*OLLAMA_CONTEXT_LENGTH=32000/s);
});
