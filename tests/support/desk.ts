import { onTestFinished } from "vitest";
import { type DeskOptions, runDesk } from "./running-desk.js";

export function textOf(messages: { text: string }[]): string {
  return messages.map(({ text }) => text).join("\n");
}

/** A running desk that ends with the test. */
export async function startDesk(options: DeskOptions = {}) {
  const desk = await runDesk(options);
  onTestFinished(desk.close);
  return desk;
}
