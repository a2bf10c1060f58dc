import type { Intent } from "../../src/domain/intent.js";
import type { Records } from "../../src/domain/records.js";
import type { Event } from "./event.js";
import { formatPlainly } from "./flow/adapt.js";
import { amend, setSetting } from "./flow/amend.js";
import { applyFixes, checkArticle, publishArticle, takeUpload } from "./flow/articles.js";
import { giveUp, resume } from "./flow/blocks.js";
import { cancel, unschedule } from "./flow/cancel.js";
import { keepCardsTrue, showEvidence, showTopic } from "./flow/cards.js";
import { override } from "./flow/checked.js";
import { offerTimes } from "./flow/choose-time.js";
import { collectNow } from "./flow/collect.js";
import { writeAbout } from "./flow/commission.js";
import { confirm, offerFollow, offerPublish, offerRetry, takeTappedAnswer } from "./flow/confirm.js";
import { examineDesk } from "./flow/doctor.js";
import { ownDraft, ownPost } from "./flow/draft.js";
import { addPhoto, askForText, editText, removePhotos } from "./flow/edit.js";
import { noteDecision, search, searchMoltbook, tellCost, tellFate, tellStory } from "./flow/explain.js";
import { start } from "./flow/first-steps.js";
import { forgetNote, offerForget } from "./flow/forget.js";
import { noteIncidents } from "./flow/incidents.js";
import { logIn } from "./flow/login.js";
import { showMemory } from "./flow/memory.js";
import { readLinks, takeMessage } from "./flow/messages.js";
import { listAfterOutage, listTopics, sendDigest, showHelp, showStatus } from "./flow/overview.js";
import { pause, unpause } from "./flow/pause.js";
import { publish, sendNow, unqueue } from "./flow/publish.js";
import { holdForQuietHours } from "./flow/quiet.js";
import { answerProposal, lookBack } from "./flow/retrospective.js";
import { requestReview } from "./flow/review.js";
import { holdOverdueSends } from "./flow/sending.js";
import {
  addSource,
  clearRemovedSources,
  clearSource,
  importOpml,
  listSources,
  setSource,
  tryExamples,
} from "./flow/sources.js";
import { noteStalls } from "./flow/stalls.js";
import { eraseWriting } from "./flow/take-back.js";
import { setTarget } from "./flow/targets.js";
import { giveReason, resetTaste, showTaste } from "./flow/taste.js";
import { approve, later, reject, shelve } from "./flow/topics.js";
import { recoverRunning, takeReport } from "./flow/track.js";
import { askForPostLink, resend, retryPost, retryTopic } from "./flow/trouble.js";
import { wakeRestored } from "./flow/upkeep.js";
import { goBack, showChanges } from "./flow/versions.js";
import { grant } from "./flow/wishes.js";
import { withdraw } from "./flow/withdraw.js";
import { revise, setTargets, write } from "./flow/writing.js";
import { tickSteps } from "./tick.js";
import { type Decision, type Situation, Turn } from "./turn.js";

type IntentHandlers = { [I in Intent as I["type"]]: (turn: Turn, intent: I) => void };

const intentHandlers: IntentHandlers = {
  unclear: (turn, { complaint, block }) =>
    turn.post({ kind: "notice", lines: [complaint], blocks: block && [block] }),
  "file-mistake": (turn, { block }) =>
    turn.post({ kind: "notice", lines: [{ key: "file-mistake" }], blocks: [block] }),
  help: showHelp,
  start,
  doctor: examineDesk,
  "after-outage": listAfterOutage,
  status: showStatus,
  digest: sendDigest,
  memory: showMemory,
  retrospective: (turn, { days }) => lookBack(turn, days, true),
  "answer-proposal": answerProposal,
  "show-taste": showTaste,
  "reset-taste": resetTaste,
  "give-reason": giveReason,
  "add-source": addSource,
  "import-opml": importOpml,
  "list-sources": listSources,
  "set-source": setSource,
  "clear-source": clearSource,
  "try-examples": tryExamples,
  collect: collectNow,
  review: requestReview,
  message: takeMessage,
  wishes: grant,
  answer: takeTappedAnswer,
  several: (turn, { intents }) => void turn.facts.agenda.push(...intents),
  confirm,
  "offer-publish": offerPublish,
  "offer-retry": offerRetry,
  "offer-follow": offerFollow,
  "offer-forget": offerForget,
  "forget-note": forgetNote,
  "erase-writing": eraseWriting,
  "read-links": (turn, { links }) => readLinks(turn, links),
  set: setSetting,
  amend,
  write,
  "write-about": writeAbout,
  revise,
  "set-targets": setTargets,
  unschedule,
  cancel,
  check: checkArticle,
  upload: takeUpload,
  "apply-fixes": applyFixes,
  "publish-article": publishArticle,
  override,
  "show-changes": showChanges,
  "go-back": goBack,
  why: tellStory,
  "why-not": tellFate,
  search,
  "search-moltbook": searchMoltbook,
  cost: tellCost,
  "list-topics": listTopics,
  "show-topic": showTopic,
  "show-sources": showEvidence,
  approve,
  reject,
  later,
  shelve,
  "set-target": setTarget,
  "own-draft": ownDraft,
  "own-post": ownPost,
  "format-plainly": formatPlainly,
  "ask-text": askForText,
  "edit-text": editText,
  photo: addPhoto,
  "remove-photos": removePhotos,
  publish,
  "choose-time": offerTimes,
  "send-now": sendNow,
  unqueue,
  pause,
  unpause,
  login: logIn,
  "posted-by-hand": askForPostLink,
  withdraw,
  "never-mind": (turn) =>
    turn.post({ kind: "notice", lines: [{ key: "given-up" }] }, { card: "question", mode: "update" }),
  retry: retryTopic,
  "retry-post": retryPost,
  resend,
  resume,
  "give-up": giveUp,
};

/** These only look. Anything else that the owner does ends an open question. */
const glances: readonly Intent["type"][] = [
  "help",
  "status",
  "digest",
  "why",
  "cost",
  "memory",
  "show-taste",
  "list-topics",
  "show-topic",
  "show-sources",
  "list-sources",
  "unclear",
  "file-mistake",
  "after-outage",
];

/** Records and one event in; changes, assignments and messages out. */
export function decide(records: Records, event: Event, situation: Situation): Decision {
  const turn = new Turn(records, situation, event.kind === "intent" && event.tapped);
  if (event.kind === "intent") {
    const handle = intentHandlers[event.intent.type] as (turn: Turn, intent: Intent) => void;
    if (event.planned) turn.facts.agenda.shift();
    else if (event.intent.type !== "after-outage") turn.facts.last_heard_at = turn.now;
    if (!glances.includes(event.intent.type)) turn.facts.asked = null;
    if (event.remarks?.length) turn.post({ kind: "notice", lines: event.remarks }, { silent: true });
    handle(turn, event.intent);
    noteDecision(turn, event.intent);
  } else if (event.kind === "report") {
    takeReport(turn, event.report);
  } else if (event.kind === "start") {
    wakeRestored(turn);
    recoverRunning(turn);
    holdOverdueSends(turn);
    clearRemovedSources(turn);
  } else if (event.kind === "stalled") {
    noteStalls(turn, event.stalls);
  } else if (event.step) {
    tickSteps[event.step](turn);
  } else {
    for (const step of Object.values(tickSteps)) step(turn);
  }
  noteIncidents(turn);
  keepCardsTrue(turn);
  holdForQuietHours(turn);
  return turn.decision();
}
