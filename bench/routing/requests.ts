import { readFileSync } from "node:fs";
import type { RoutingContext } from "../../src/domain/jobs.js";
import type { Language } from "../../src/domain/settings.js";
import type { Exchange, Wish } from "../../src/domain/wish.js";
import type { DeskName } from "./desks.js";

/** One line of `requests.jsonl`. */
export type Request = {
  language: Language;
  desk: DeskName;
  text: string;
  replying_to?: RoutingContext["replying_to"];
  exchanges?: Exchange[];
  /** How many links and forwards came just before. */
  at_hand?: number;
  /** `decline` is for a greeting, and for what the desk does not do. */
  should: "act" | "ask" | "decline";
  wishes: Partial<Wish>[];
};

export function readRequests(): Request[] {
  const lines = readFileSync(new URL("requests.jsonl", import.meta.url), "utf8");
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function linksIn({ text }: Request): string[] {
  return text.match(/https?:\/\/\S+/g) ?? [];
}
