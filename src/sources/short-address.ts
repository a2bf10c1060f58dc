import type { SourceSpec } from "../domain/source.js";

/** What the owner typed, with full-width letters and stray spaces put right. */
export function tidied(typed: string): string {
  return typed.normalize("NFKC").trim().replace(/\s+/g, " ");
}

/** What follows one of these names and a colon or a space; "" for the name alone, and undefined for anything else. */
export function afterName(names: string, typed: string): string | undefined {
  const [whole, rest = ""] = new RegExp(`^(?:${names})(?:(?: ?: ?| )(.*))?$`, "i").exec(tidied(typed)) ?? [];
  return whole === undefined ? undefined : rest;
}

/** The words of `search/agent memory`, `search:agent memory` or `搜索 agent memory`. */
export function searchIn(rest: string): string | undefined {
  return /^(?:search|搜索) ?[/: ] ?(\S.*)$/i.exec(rest)?.[1];
}

export function named(kind: string, address: string, title: string): SourceSpec {
  return { kind, address, title, handed_over: false };
}
