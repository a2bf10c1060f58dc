import { isDeepStrictEqual } from "node:util";
import { initialFacts } from "../../domain/facts.js";
import type { Intent } from "../../domain/intent.js";
import type { Home } from "../../home/home.js";
import { readFact, writeFact } from "../../store/facts.js";
import { isDeskRunning, takeStore } from "../store.js";
import type { Setup } from "./setup.js";

/** The Router acts on its agenda when it starts, just as if the owner had typed the command. */
async function putOnAgenda(home: Home, intent: Intent): Promise<void> {
  const { db, close } = await takeStore(home);
  try {
    const facts = await readFact(db, "desk", initialFacts);
    const others = facts.agenda.filter((planned) => !isDeepStrictEqual(planned, intent));
    await writeFact(db, "desk", { ...facts, agenda: [...others, intent] });
  } finally {
    await close();
  }
}

export async function offerNotes({ dialogue, home }: Setup): Promise<void> {
  if (!(await dialogue.confirm(dialogue.say("setup-notes"), false))) return;
  dialogue.tell("setup-notes-what-leaves");
  const path = await dialogue.askFolder("setup-notes-folder");
  if (!path) return;
  try {
    await putOnAgenda(home, { type: "add-source", address: path });
    dialogue.tell("setup-notes-followed", { path });
  } catch (error) {
    const isRunning = isDeskRunning(error);
    if (!isRunning) throw error;
    dialogue.tell("setup-notes-desk-running", { path });
  }
}
