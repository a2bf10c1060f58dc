import type { IntentOf } from "../../../src/domain/intent.js";
import type { Source, SourceSpec } from "../../../src/domain/source.js";
import { openQuestion } from "../core/questions.js";
import { wantReview } from "../core/topic-records.js";
import type { Order, Stage, Turn } from "../turn.js";
import { startCollection } from "./collecting.js";
import { takeBack, wholeLoss } from "./taking-back.js";

function orderFor(turn: Turn): Order {
  return { subject: openQuestion(turn)?.first_step === "sources" ? { first_step: true } : {} };
}

export function addSource(turn: Turn, { address }: IntentOf<"add-source">): void {
  turn.assign("collector-feed", "find-sources", { address }, orderFor(turn));
}

export function importOpml(turn: Turn, { opml_base64 }: IntentOf<"import-opml">): void {
  turn.assign("collector-feed", "find-sources", { opml_base64 }, orderFor(turn));
}

/** Follows those that are not followed yet, and returns them. One that was removed or paused comes back. */
function follow(turn: Turn, specs: readonly SourceSpec[]): Source[] {
  const addressesOf = ({ address, cursor }: Source): string[] =>
    cursor.moved_to ? [address, cursor.moved_to] : [address];
  const known = new Map(
    turn.sources.all().flatMap((source) => addressesOf(source).map((address) => [address, source])),
  );
  return specs.flatMap((spec) => {
    const existing = known.get(spec.address);
    if (existing?.state === "active") return [];
    const id = existing?.id ?? turn.nextId("source");
    const source = turn.sources.put({
      ...spec,
      id,
      state: "active",
      cursor: {},
      collected_at: null,
      trouble: null,
    });
    known.set(spec.address, source);
    return [source];
  });
}

export const findSourcesStage: Stage<"find-sources"> = {
  done(turn, { subject }, { sources }) {
    const added = follow(turn, sources);
    const [first] = sources;
    if (first && sources.length === 1) {
      turn.say(added.length > 0 ? "source-added" : "source-known", { title: first.title || first.address });
    } else {
      turn.say("sources-added", { added: added.length, known: sources.length - added.length });
    }
    startCollection(turn, added, { requested: true });
    if (subject.first_step) wantReview(turn, { requested: true });
  },
  stopped(turn, _assignment, block) {
    turn.post({ kind: "notice", lines: [{ key: "source-not-added" }], blocks: [block] });
    return true;
  },
};

export function tryExamples(turn: Turn): void {
  const specs = turn.situation.examples.map((address) => ({
    kind: "feed",
    address,
    title: "",
    handed_over: true,
  }));
  startCollection(turn, follow(turn, specs), { requested: false });
  turn.answer("examples-added");
  wantReview(turn, { requested: true });
}

export function listSources(turn: Turn): void {
  turn.post({ kind: "sources", sources: turn.sources.all().filter(({ state }) => state !== "removed") });
}

export function setSource(turn: Turn, { source_id, state }: IntentOf<"set-source">): void {
  const source = turn.sources.get(source_id);
  if (!source || (source.state === "removed" && state !== "active")) {
    turn.answer("no-such-source", { id: String(source_id) });
    return;
  }
  const changed = turn.sources.put({ ...source, state, trouble: null });
  const undo = { label: "follow-again", intent: { type: "set-source", source_id, state: "active" } } as const;
  turn.say(`source-${state}`, { title: source.title || source.address }, state === "active" ? [] : [undo]);
  if (state === "removed" && turn.traitsOf(source).own)
    clearSource(turn, { type: "clear-source", source_id });
  if (state === "active" && !source.collected_at) startCollection(turn, [changed], { requested: true });
}

/** If it is followed again, it is read from the start. */
export function clearSource(turn: Turn, { source_id }: IntentOf<"clear-source">): void {
  const source = turn.sources.get(source_id);
  if (source?.state !== "removed") return;
  turn.sources.put({ ...source, cursor: {}, collected_at: null });
  const losses = turn.read("items_of", source_id).map(({ id }) => wholeLoss(id));
  const values = { title: source.title || source.address, count: losses.length };
  takeBack(turn, losses, losses.length > 0 ? { key: "source-taken-back", values } : null);
}

/** Format 003 kept what a removed source had given. */
export function clearRemovedSources(turn: Turn): void {
  const uncleared = turn.sources
    .all()
    .filter((source) => source.state === "removed" && source.collected_at && turn.traitsOf(source).own);
  turn.facts.agenda.push(...uncleared.map(({ id }) => ({ type: "clear-source", source_id: id }) as const));
}

export function isSourceName(turn: Turn, typed: string): boolean {
  return turn.catalogue.sources.some(({ recognise }) => recognise?.(typed));
}

/** Words from a model or from the chat must never be taken for a file on this machine. */
export function asRemoteAddress(turn: Turn, typed: string): string {
  return /^https?:\/\//i.test(typed) || isSourceName(turn, typed) ? typed : `https://${typed}`;
}
