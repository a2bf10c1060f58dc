import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import type { Source, SourceSpec } from "../../../src/domain/source.js";
import { expectAnswer, isAskingFor } from "../core/questions.js";
import { thenDo } from "../core/runs.js";
import { wantReview } from "../core/topic-records.js";
import type { Order, Stage, Turn } from "../turn.js";
import { lastLinkAtHand } from "./at-hand.js";
import { readNewSource, readNewSources, startCollection } from "./collecting.js";
import { takeBack, wholeLoss } from "./taking-back.js";

function orderFor(turn: Turn): Order {
  return {
    subject: isAskingFor(turn, ({ first_step }) => first_step === "sources") ? { first_step: true } : {},
  };
}

export function followAddress(turn: Turn, { address = "" }: RequestOf<"follow">): void {
  turn.assign("collector-feed", "find-sources", { address }, orderFor(turn));
}

export function offerToFollow(turn: Turn, { address: named }: RequestOf<"follow">): Offer | undefined {
  const written = named ?? lastLinkAtHand(turn);
  if (!written) {
    expectAnswer(turn, { expects: "address" });
    turn.say("ask-address");
    return undefined;
  }
  const address = asRemoteAddress(turn, written);
  return {
    lines: [{ key: "confirm-follow", values: { address: sourceNamed(turn, address)?.title ?? address } }],
    request: { type: "follow", address },
  };
}

export function importOpml(turn: Turn, { opml_base64 }: RequestOf<"import-opml">): void {
  turn.assign("collector-feed", "find-sources", { opml_base64 }, orderFor(turn));
}

/** Follows the sources that are not followed yet, and returns them. One that was removed or paused comes back. */
function follow(turn: Turn, specs: readonly SourceSpec[]): Source[] {
  const addressesOf = ({ address, cursor }: Source): string[] =>
    cursor.moved_to ? [address, cursor.moved_to] : [address];
  const known = new Map(
    turn.sources.all().flatMap((source) => addressesOf(source).map((address) => [address, source])),
  );
  return specs.flatMap((spec) => {
    const existing = known.get(spec.address);
    const isVouchedFor = existing?.from_stranger && !spec.from_stranger;
    if (existing?.state === "active" && !isVouchedFor) return [];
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
    if (!first || sources.length > 1) readNewSources(turn, added, sources.length - added.length);
    else if (added[0]) readNewSource(turn, added[0]);
    else turn.say("source-known", { title: first.title || first.address });
    if (subject.first_step) wantReview(turn, { requested: true, is_first: true });
  },
  stopped(turn, _assignment, block) {
    turn.post({ kind: "notice", lines: [{ key: "source-not-added" }], blocks: [block] });
    return true;
  },
};

export function followProposed(turn: Turn, { addresses }: RequestOf<"follow-proposed">): void {
  const isFirst = turn.sources.all().length === 0;
  const specs = addresses.flatMap((address) => sourceNamed(turn, address) ?? []);
  const added = follow(turn, specs);
  readNewSources(turn, added, addresses.length - added.length);
  if (isFirst) wantReview(turn, { requested: true, is_first: true });
}

export function tryExamples(turn: Turn): void {
  const specs = turn.situation.examples.map((address) => ({
    kind: "feed",
    address,
    title: "",
    handed_over: true,
  }));
  startCollection(turn, follow(turn, specs), { requested: false });
  turn.answer("examples-added");
  const platform = turn.catalogue.local_platform;
  if (!turn.platform(platform)) {
    const request = { type: "set", key: `${platform}.enabled`, value: "true" } as const;
    turn.say("examples-need-local", { platform }, [{ label: "switch-on", request }]);
  }
  wantReview(turn, { requested: true });
}

export function listSources(turn: Turn): void {
  turn.post({ kind: "sources", sources: turn.sources.all().filter(({ state }) => state !== "removed") });
}

const statesAfter = {
  "mute-source": "paused",
  "unmute-source": "active",
  "remove-source": "removed",
} as const;

type SourceRequest = RequestOf<keyof typeof statesAfter>;

function sourceIn(turn: Turn, { type, source_id }: SourceRequest): Source | undefined {
  const source = turn.sources.get(source_id);
  if (source && (source.state !== "removed" || type === "unmute-source")) return source;
  turn.answer("no-such-source", { id: String(source_id) });
  return undefined;
}

export function offerToSetSource(turn: Turn, request: SourceRequest): Offer | undefined {
  const source = sourceIn(turn, request);
  if (!source) return undefined;
  const values = { state: statesAfter[request.type], title: source.title || source.address };
  return { lines: [{ key: "confirm-source", values }], request };
}

export function setSource(turn: Turn, request: SourceRequest): void {
  const source = sourceIn(turn, request);
  if (!source) return;
  const { source_id } = request;
  const state = statesAfter[request.type];
  const changed = turn.sources.put({ ...source, state, trouble: null });
  if (state === "active" && !source.collected_at) {
    readNewSource(turn, changed);
    return;
  }
  const undo = { label: "follow-again", request: { type: "unmute-source", source_id } } as const;
  turn.say(`source-${state}`, { title: source.title || source.address }, state === "active" ? [] : [undo]);
  if (state === "removed" && turn.traitsOf(source).own) {
    clearSource(turn, { type: "clear-source", source_id });
  }
}

/** Takes back all that a removed source gave, and resets it so that following it again reads it from the start. */
export function clearSource(turn: Turn, { source_id }: RequestOf<"clear-source">): void {
  const source = turn.sources.get(source_id);
  if (source?.state !== "removed") return;
  turn.sources.put({ ...source, cursor: {}, collected_at: null });
  const losses = turn.read("items_of", source_id).map(({ id }) => wholeLoss(id));
  const values = { title: source.title || source.address, count: losses.length };
  takeBack(turn, losses, losses.length > 0 ? { key: "source-taken-back", values } : null);
}

/** Clears the owner's sources that were removed under database format 003, which kept their items. */
export function clearRemovedSources(turn: Turn): void {
  const uncleared = turn.sources
    .all()
    .filter((source) => source.state === "removed" && source.collected_at && turn.traitsOf(source).own);
  for (const { id } of uncleared) thenDo(turn, { type: "clear-source", source_id: id });
}

export function sourceNamed(turn: Turn, typed: string): SourceSpec | undefined {
  return turn.catalogue.sources.map(({ recognise }) => recognise?.(typed)).find(Boolean);
}

/** Words from a model or from the chat must never be taken for a file on this machine. */
export function asRemoteAddress(turn: Turn, typed: string): string {
  return /^https?:\/\//i.test(typed) || sourceNamed(turn, typed) ? typed : `https://${typed}`;
}
