import type { RequestOf, RequestType } from "../../src/domain/requests/index.js";
import { applyFixes } from "./articles/fixes.js";
import { postNote } from "./articles/from-notes.js";
import { checkArticle } from "./articles/intake.js";
import { publishArticle } from "./articles/publishing.js";
import { takeUpload, useAsText } from "./attachments/documents.js";
import { keepFile } from "./attachments/material.js";
import { attach } from "./attachments/receiving.js";
import { useTranscript } from "./attachments/transcripts.js";
import { showBriefing } from "./briefing/briefing.js";
import { useBriefingLine } from "./briefing/lines.js";
import { showCalendar } from "./calendar/bookings.js";
import { chooseTime, keep, publishAtTimes, reschedule } from "./calendar/moving.js";
import { linkParts, openSeries, outlineSeries } from "./calendar/series.js";
import { keepPlan, planWeek } from "./calendar/week.js";
import type { Action } from "./core/consent.js";
import { takeTappedAnswer } from "./core/questions.js";
import { giveUp, retryWork } from "./core/resuming.js";
import { tellCost } from "./desk/cost.js";
import { examineDesk } from "./desk/doctor.js";
import {
  findWhatToForget,
  forgetLine,
  forgetNote,
  forgetUpload,
  offerToForgetLine,
  offerToForgetNote,
  offerToForgetUpload,
} from "./desk/forgetting.js";
import { offerToRemember, remember, showMemory } from "./desk/memory.js";
import { listAfterOutage, listTopics, sendDigest, showHelp, showStatus } from "./desk/overview.js";
import { answerProposal, lookBack } from "./desk/retrospective.js";
import { offerToSet, setSetting } from "./desk/settings.js";
import { tellWhy } from "./desk/story.js";
import { override } from "./drafts/check-results.js";
import { edit } from "./drafts/editing.js";
import { askForOwnDraft, ownDraft, ownPost } from "./drafts/own-text.js";
import { readDraft } from "./drafts/showing.js";
import {
  addTarget,
  bringBack,
  chooseTargets,
  dropTarget,
  setTargets,
  stakesOfTargets,
} from "./drafts/targets.js";
import { formatPlainly } from "./drafts/texts.js";
import { learnVoice, setVoice, showVoice } from "./drafts/voice.js";
import { askForDraft, checkForAgent, handIn, proposeTopic } from "./outside/adding.js";
import { listPosts, readTopic, showCheckReport } from "./outside/looking.js";
import { chooseCover } from "./photos/covers.js";
import { describePhoto, offerToRemovePhotos, placePhoto, removePhotos } from "./photos/photos.js";
import { cancelWithPlans, skipStep, stopPlan } from "./plans/stopping.js";
import { sendNow } from "./posts/approve.js";
import { askForPostLink } from "./posts/by-hand.js";
import { nameCopies } from "./posts/copies.js";
import { logIn } from "./posts/login.js";
import { offerToPublish } from "./posts/offering.js";
import { offerToResume, pause, resume, stakesOfPause } from "./posts/pause.js";
import { resend, retryPost, retryTopic, stakesOfRetry } from "./posts/recover.js";
import { offerToTakeDown, takeDown } from "./posts/take-down.js";
import { unqueue, unschedule } from "./posts/unapprove.js";
import { writeOnComment } from "./readers/comments.js";
import { reply } from "./readers/replying.js";
import { readCommentsNow } from "./readers/responses.js";
import { askEditor, showCitation } from "./research/answering.js";
import { runSearches, startResearch } from "./research/researching.js";
import { allowSearch, askAgainToSearch, offerToSearch } from "./research/services.js";
import { acceptSuggestion } from "./research/suggestions.js";
import { collectNow } from "./sources/collecting.js";
import {
  clearSource,
  followAddress,
  followProposed,
  importOpml,
  listSources,
  offerToFollow,
  offerToSetSource,
  setSource,
  tryExamples,
} from "./sources/following.js";
import { readLinks, takeNote } from "./sources/handed-over.js";
import { proposeSources } from "./sources/proposing.js";
import { search, searchSite } from "./sources/searching.js";
import { forgetTerm } from "./sources/terms.js";
import { correctMessage, correctTranscript } from "./talk/corrections.js";
import { start } from "./talk/first-steps.js";
import { takeMessage } from "./talk/messages.js";
import { grant } from "./talk/wishes.js";
import { commission, writeAbout } from "./topics/commission.js";
import { later, reject, shelve, stakesOfPuttingAway, write, writeFromAngle } from "./topics/deciding.js";
import { eraseWriting } from "./topics/erasing.js";
import { openIdea } from "./topics/ideas.js";
import { addMaterial, chooseSource, dropSources, pinSources, stakesOfDropping } from "./topics/material.js";
import { changeAngle, merge, split, stakesOfMerging } from "./topics/reshaping.js";
import { requestReview } from "./topics/review.js";
import { showEvidence, showProof, showTopic, unfold } from "./topics/showing.js";
import { giveReason, resetTaste, showTaste } from "./topics/taste.js";
import { changeCredits } from "./writing/credits.js";
import { proceed } from "./writing/long-form.js";
import { revise } from "./writing/revising.js";
import { askForTitles, retitle } from "./writing/titles.js";
import { translate } from "./writing/translation.js";
import { showChanges, undo } from "./writing/versions.js";

/** What the Router does for each request. */
export const actions: { [T in RequestType]: Action<RequestOf<T>> } = {
  review: requestReview,
  topics: listTopics,
  show: showTopic,
  evidence: showEvidence,
  write: { run: write, stakes: stakesOfTargets },
  idea: openIdea,
  "write-about": writeAbout,
  commission,
  reject: { run: reject, stakes: stakesOfPuttingAway },
  "give-reason": giveReason,
  later,
  shelve: { run: shelve, stakes: stakesOfPuttingAway },
  cancel: cancelWithPlans,
  "erase-writing": eraseWriting,
  taste: showTaste,
  "reset-taste": {
    run: resetTaste,
    offer: (_turn, request) => ({ lines: [{ key: "confirm-reset-taste" }], request }),
  },

  ask: askEditor,
  cannot: askEditor,
  accept: acceptSuggestion,
  citation: showCitation,
  research: startResearch,
  "run-searches": runSearches,
  "allow-search": { run: allowSearch, offer: offerToSearch },

  "add-material": addMaterial,
  "drop-sources": { run: dropSources, stakes: stakesOfDropping },
  "pin-sources": pinSources,
  "unpin-sources": pinSources,
  "choose-source": chooseSource,
  angle: changeAngle,
  "write-from-angle": { run: writeFromAngle, stakes: stakesOfTargets },
  merge: { run: merge, stakes: stakesOfMerging },
  split,

  proceed,
  "read-draft": readDraft,
  titles: askForTitles,
  retitle,
  translate,
  credit: changeCredits,
  voice: (turn) => showVoice(turn),
  "set-voice": { run: setVoice, offer: (_turn, request) => ({ lines: [{ key: "confirm-voice" }], request }) },
  "learn-voice": learnVoice,

  "own-draft": ownDraft,
  "write-myself": askForOwnDraft,
  "own-post": ownPost,
  revise,
  undo,
  changes: showChanges,
  edit,
  override,
  "format-plainly": formatPlainly,
  "place-photo": placePhoto,
  "describe-photo": describePhoto,
  cover: chooseCover,
  "remove-photos": { run: removePhotos, offer: offerToRemovePhotos },
  targets: { run: setTargets, stakes: stakesOfTargets },
  "choose-targets": chooseTargets,
  "bring-back": bringBack,
  "add-target": addTarget,
  "drop-target": dropTarget,

  publish: { run: publishAtTimes, offer: offerToPublish },
  "choose-time": chooseTime,
  proof: showProof,
  "send-now": sendNow,
  unqueue,
  unschedule,
  retry: { run: retryTopic, stakes: stakesOfRetry },
  "retry-post": retryPost,
  resend,
  "take-down": { run: takeDown, offer: offerToTakeDown },
  "name-copies": nameCopies,
  "posted-myself": askForPostLink,
  pause: { run: pause, stakes: stakesOfPause },
  resume: { run: resume, offer: offerToResume },
  login: logIn,

  calendar: showCalendar,
  "plan-week": planWeek,
  "keep-plan": keepPlan,
  reschedule,
  keep,
  series: outlineSeries,
  "open-series": openSeries,
  "link-parts": linkParts,

  comments: readCommentsNow,
  reply,
  "write-on-comment": writeOnComment,

  check: checkArticle,
  "apply-fixes": applyFixes,
  "post-note": postNote,
  "publish-article": publishArticle,

  attach,
  upload: takeUpload,
  "use-as-text": useAsText,
  "keep-file": keepFile,

  search,
  briefing: showBriefing,
  "briefing-line": useBriefingLine,
  "search-site": searchSite,
  note: takeNote,
  "read-links": (turn, { links, forwarded }) => readLinks(turn, links, {}, forwarded),
  follow: { run: followAddress, offer: offerToFollow },
  "propose-sources": proposeSources,
  "follow-proposed": followProposed,
  "import-opml": importOpml,
  "try-examples": tryExamples,
  sources: listSources,
  collect: collectNow,
  "mute-source": { run: setSource, offer: offerToSetSource },
  "unmute-source": { run: setSource, offer: offerToSetSource },
  "remove-source": { run: setSource, offer: offerToSetSource },
  "clear-source": clearSource,

  status: showStatus,
  why(turn, request) {
    tellWhy(turn, request);
    if (request.topic_id) askAgainToSearch(turn, request.topic_id);
  },
  cost: tellCost,
  digest: sendDigest,
  retrospective: (turn, { days }) => lookBack(turn, days, true),
  "answer-proposal": answerProposal,
  set: { run: setSetting, offer: offerToSet },
  memory: showMemory,
  remember: { run: remember, offer: offerToRemember },
  forget: findWhatToForget,
  "forget-line": { run: forgetLine, offer: offerToForgetLine },
  "forget-note": { run: forgetNote, offer: offerToForgetNote },
  "forget-upload": { run: forgetUpload, offer: offerToForgetUpload },
  "forget-term": forgetTerm,
  "retry-work": retryWork,
  "give-up": giveUp,
  "after-outage": listAfterOutage,
  doctor: examineDesk,
  help: showHelp,
  commands: (turn) => turn.post({ kind: "commands" }),

  message: takeMessage,
  correct: correctMessage,
  "correct-transcript": correctTranscript,
  "use-transcript": useTranscript,
  wishes: grant,
  answer: takeTappedAnswer,
  start,
  complain: (turn, { complaint, block }) =>
    turn.post({ kind: "notice", lines: [complaint], blocks: block && [block] }),
  unfold,
  chat: (turn) => turn.say("chat"),
  unclear: (turn) => turn.say("ask-meaning"),
  "stop-plan": stopPlan,
  "skip-step": skipStep,

  read: readTopic,
  posts: listPosts,
  "hand-in": handIn,
  "propose-topic": proposeTopic,
  "ask-for-draft": askForDraft,
  "check-article": checkForAgent,
  "check-report": showCheckReport,
};
