import type { Intent } from "../../src/domain/intent.js";
import type { Read } from "../../src/domain/records.js";
import { applyFixes } from "./articles/fixes.js";
import { checkArticle, takeUpload } from "./articles/intake.js";
import { publishArticle } from "./articles/publishing.js";
import { recoverRunning, takeReport } from "./core/assignments.js";
import { keepCardsTrue } from "./core/cards.js";
import { takeTappedAnswer } from "./core/questions.js";
import { giveUp, resume } from "./core/resuming.js";
import { tellCost } from "./desk/cost.js";
import { examineDesk } from "./desk/doctor.js";
import { forgetNote, offerForget } from "./desk/forgetting.js";
import { noteIncidents } from "./desk/incidents.js";
import { showMemory } from "./desk/memory.js";
import { listAfterOutage, listTopics, sendDigest, showHelp, showStatus } from "./desk/overview.js";
import { holdForQuietHours } from "./desk/quiet-hours.js";
import { wakeRestored } from "./desk/restoring.js";
import { answerProposal, lookBack } from "./desk/retrospective.js";
import { amend, setSetting } from "./desk/settings.js";
import { noteStalls } from "./desk/stalls.js";
import { noteDecision, tellStory } from "./desk/story.js";
import { override } from "./drafts/check-results.js";
import { askForText, editText } from "./drafts/editing.js";
import { ownDraft, ownPost } from "./drafts/own-text.js";
import { addPhoto, removePhotos } from "./drafts/photos.js";
import { revise } from "./drafts/revising.js";
import { setTarget, setTargets } from "./drafts/targets.js";
import { formatPlainly } from "./drafts/texts.js";
import { goBack, showChanges } from "./drafts/versions.js";
import type { Event } from "./event.js";
import { publish, sendNow, unqueue, unschedule } from "./posts/approve.js";
import { askForPostLink } from "./posts/by-hand.js";
import { offerTimes } from "./posts/choosing-time.js";
import { logIn } from "./posts/login.js";
import { pause, unpause } from "./posts/pause.js";
import { resend, retryPost, retryTopic } from "./posts/recover.js";
import { holdOverdueSends } from "./posts/send.js";
import { withdraw } from "./posts/take-down.js";
import { collectNow } from "./sources/collecting.js";
import {
  addSource,
  clearRemovedSources,
  clearSource,
  importOpml,
  listSources,
  setSource,
  tryExamples,
} from "./sources/following.js";
import { readLinks } from "./sources/handed-over.js";
import { search, searchSite, tellFate } from "./sources/searching.js";
import { stages } from "./stages.js";
import { confirm, offerFollow, offerPublish, offerRetry } from "./talk/confirm.js";
import { start } from "./talk/first-steps.js";
import { takeMessage } from "./talk/messages.js";
import { grant } from "./talk/wishes.js";
import { tickSteps } from "./tick.js";
import { cancel } from "./topics/cancel.js";
import { writeAbout } from "./topics/commission.js";
import { approve, later, reject, shelve, write } from "./topics/deciding.js";
import { clearWhatWasTakenBack, eraseWriting } from "./topics/erasing.js";
import { requestReview } from "./topics/review.js";
import { showEvidence, showTopic } from "./topics/showing.js";
import { giveReason, resetTaste, showTaste } from "./topics/taste.js";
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
  "search-site": searchSite,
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
export function decide(read: Read, event: Event, situation: Situation): Decision {
  const turn = new Turn(read, situation, event.kind === "intent" && event.tapped, stages);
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
  clearWhatWasTakenBack(turn);
  noteIncidents(turn);
  keepCardsTrue(turn);
  holdForQuietHours(turn);
  return turn.decision();
}
