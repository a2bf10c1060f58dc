import type { SourceSpec } from "../domain/source.js";

/** What the owner typed, with full-width letters and stray spaces put right, and without quotes around it. */
export function tidied(typed: string): string {
  const words = typed.normalize("NFKC").trim().replace(/\s+/g, " ");
  return words.replace(/^["'<“「](.*)["'>”」]$/, "$1").trim();
}

/** What follows one of these names and a colon or a space; "" for the name alone, and undefined for anything else. */
export function afterName(names: string, typed: string): string | undefined {
  const [whole, rest = ""] = new RegExp(`^(?:${names})(?:(?: ?: ?| )(.*))?$`, "i").exec(tidied(typed)) ?? [];
  return whole === undefined ? undefined : rest;
}

/** The path of a pasted address on one of these hosts, without its outer slashes and whatever the browser added. */
export function pathOn(hosts: string, typed: string): string | undefined {
  const address = new RegExp(String.raw`^(?:https?://)?(?:${hosts})(?:/([^?#\s]*))?(?:[?#]\S*)?$`, "i");
  const [whole, path = ""] = address.exec(tidied(typed)) ?? [];
  return whole === undefined ? undefined : path.replace(/\/+$/, "");
}

/** The words of `search/agent memory`, `搜索 agent memory` or plain `agent memory`. A link is nothing to search for. */
export function searchIn(rest: string): string | undefined {
  const words = rest.replace(/^(?:search|搜索)(?: ?[/: ] ?|$)/i, "");
  return /[\p{L}\p{N}]/u.test(words) && !words.includes("://") ? words : undefined;
}

export function named(kind: string, address: string, title: string): SourceSpec {
  return { kind, address, title, handed_over: false };
}
