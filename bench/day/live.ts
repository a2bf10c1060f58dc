import { homePath, openHome } from "../../src/home/home.js";
import { modelFor } from "../../src/model/choice.js";
import { sharedData } from "../data.js";
import { atLeast, type Benchmark } from "../report.js";
import { openDay } from "./desk.js";

/** A whole day with the owner's own model and USER.md, in a temporary home. It publishes nothing. */
export const live: Benchmark = async () => {
  const home = openHome(homePath(undefined, process.env), process.env);
  const { language, model } = home.settings();
  if (!modelFor("writer", home.settings(), home.env())) {
    console.error("No model is configured. Set COPYDESK_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY.");
    process.exit(2);
  }
  const day = await openDay({
    env: { ...home.env(), DATABASE_URL: "" },
    user: home.memory().user,
    settings: { language, model },
  });
  await day.work([sharedData("moltbook", "posts-2026-06-21.jsonl")]).finally(day.close);
  console.log(`${day.said.join("\n\n")}\n`);

  const questions = day.logged.filter((line) => "valid" in line);
  if (questions.length === 0) {
    console.error("The model gave no answer, so nothing was scored.");
    process.exit(2);
  }
  const valid = questions.filter((line) => line.valid);
  return [
    atLeast("valid_at_first_try", valid.filter(({ tries }) => tries === 1).length / questions.length, 0.8),
    atLeast("valid_after_sending_back", valid.length / questions.length, 0.95),
  ];
};
