import { startDesk } from "./desk.js";
import { materialOf, type Skill, skillOf } from "./editor.js";

/** A desk whose model reads each message as the test says. */
export async function talkingDesk({ model = {}, ...options } = {}) {
  const readings = new Map<string, object[]>();
  const router = (call) => ({ json: { wishes: readings.get(materialOf(call).message) } });
  const desk = await startDesk({ ...options, model: { router, ...model } });
  return {
    ...desk,
    readings,
    ask(text: string, ...wishes: object[]) {
      readings.set(text, wishes);
      return desk.say(text);
    },
    callsTo: (skill: Skill) => desk.model.calls.filter((call) => skillOf(call) === skill),
  };
}
