import type { Assignment } from "../../src/domain/assignment.js";
import type { Facts } from "../../src/domain/facts.js";
import type { CollectedItem } from "../../src/domain/item.js";
import { formats, type Output } from "../../src/domain/jobs.js";
import { splitQuoted } from "../../src/text/article.js";
import type { Event } from "./event.js";
import { keyOfMessage } from "./flow/items.js";

const collected = formats.collection.pick({ items: true });

export function itemsBrought(event: Event): CollectedItem[] {
  if (event.kind !== "report" || event.report.outcome.kind !== "done") return [];
  const { output } = event.report.outcome;
  const page = formats.page.safeParse(output).data;
  return collected.safeParse(output).data?.items ?? (page ? [page] : []);
}

export function joinsBrought(event: Event): Output<"triage">["joins"] {
  if (event.kind !== "report" || event.report.outcome.kind !== "done") return [];
  return formats.triage.safeParse(event.report.outcome.output).data?.joins ?? [];
}

export function keysBrought(event: Event, items: readonly CollectedItem[]): string[] {
  if (event.kind !== "intent" || event.intent.type !== "message") return items.flatMap(({ keys }) => keys);
  const { text, quoted } = splitQuoted(event.intent.text);
  return [event.intent.text, text, ...quoted].map(keyOfMessage);
}

export function topicsNamed(event: Event, facts: Facts, reporting: Assignment | undefined): number[] {
  const heard = event.kind === "intent" ? event.intent : undefined;
  const intent = heard?.type === "confirm" ? heard.intent : heard;
  const named = [
    reporting?.subject.topic_id,
    intent && "topic_id" in intent ? intent.topic_id : undefined,
    intent && "about" in intent ? intent.about?.topic_id : undefined,
    intent && facts.asked?.about.topic_id,
  ];
  const output =
    event.kind === "report" && event.report.outcome.kind === "done" ? event.report.outcome.output : undefined;
  const wishes =
    intent?.type === "wishes" ? intent.wishes : (formats.wishes.safeParse(output).data?.wishes ?? []);
  return [...named, ...wishes.flatMap(({ topic }) => topic)].filter((id) => id !== undefined);
}

/** The sources of a card that a reviewer has just written. */
export function sourcesProposed(event: Event): string[] {
  if (event.kind !== "report" || event.report.outcome.kind !== "done") return [];
  return formats.candidate.safeParse(event.report.outcome.output).data?.merged_source_ids ?? [];
}
