## Names

role = { $family ->
        [publisher] The { $platform } publisher
        [reviewer] The reviewer
        [writer] The writer
        [editor] The editor
        [researcher] The researcher
        [checker] The checker
        [fixer] The corrector
        [collector] The collector
        [transcriber] The transcriber
        [keeper] The housekeeper
        [retrospective] The analyst
       *[other] The desk
    }
date-format = d LLL HH:mm
link = link
and-more = …and { $count } more
sources-heading = Sources
field-database = database
field-title = title
field-status = status
field-type = type
field-slug = slug
field-summary = summary
field-date = date
field-category = category
field-tags = tags
field-body = body
topic-status = { $status ->
        [candidate] waiting for your decision
        [approved] being written
        [drafted] drafted
        [published] published
        [rejected] rejected
        [shelved] shelved
       *[expired] expired
    }

## First steps

welcome =
    Copydesk, your editorial desk. Its files are in { $home }.
    Type a choice's number to take it, /help for the commands, /quit to leave.
welcome-telegram = To work from your phone, run “copydesk setup”, or put a token from @BotFather in .env as TELEGRAM_BOT_TOKEN and start again.
no-model = No model is set, so I collect, group and publish your own words, but I neither judge nor write. To connect one, run “copydesk setup”, or set OPENAI_BASE_URL, OPENAI_API_KEY and COPYDESK_MODEL in .env.
welcome-empty = You have no sources yet. Try the examples, or follow a site with /add ADDRESS. /start asks three questions about you first.
welcome-back = /topics shows what is open, and /review looks for something new.
pair-by-link = Open this link once in Telegram to become the bot's owner: { $link }
bot-running = The desk is running: { $link }
help =
    I read your sources, propose the few topics worth writing about, draft them and publish when you tap. Just tell me what you want:

    “What is worth writing today?”
    “I want to write that a backup is worthless until you restore it.”
    “Make it shorter, and post it at nine tomorrow.”
    “Follow example.com.”
    “Plan next week.”

    Send or forward a link or a note, and I keep it as material. Reply to a topic to give your view.

    /topics shows what is open, /status what waits for you, and /pause holds all posts back.
button-commands = All commands
commands-heading = All commands
examples-added = Reading the example sources. They are made up, and /sources shows how to remove them.

## Commands

command-review = Look for topics now
command-topics = Open topics
    .usage = Write /topics for the list, or /topics 12 for one of them.
command-approve = Write a topic: N, then your take
    .usage = Which topic? Write /approve 12, with your take after it if you have one. /topics lists them.
command-reject = Reject a topic: N, then why
    .usage = Which topic? Write /reject 12, with a reason after it if you like.
command-draft = Use your own text for topic N
    .usage = Write the topic's number and then your text: /draft 12 Your text. A first line such as “# Title” names it.
command-post = Publish a text of your own
    .usage = Write your text after the command: /post Your text. You will see a preview first.
command-publish = Send topic N's ready texts
    .usage = Write the topic's number, then any platforms or a time with its hour: /publish 12 weibo tomorrow 9:00. Nothing was sent.
command-status = Who is doing what
command-digest = Today so far
command-add = Follow a site, a feed or a community
    .usage = Write an address after it: /add example.com, /add hn, /add r/rust, /add arxiv:cs.AI, /add github:nodejs/node, /add t.me/name, /add hot:zhihu or /add m/general. An OPML file works too, and /suggest proposes some.
command-sources = Your sources and their health
command-collect = Read the sources now
command-mute = Pause source N
    .usage = Write the source's number from /sources: /mute 3.
command-unmute = Read source N again
    .usage = Write the source's number from /sources: /unmute 3.
command-remove = Stop following source N
    .usage = Write the source's number from /sources: /remove 3.
command-memory = What I know about you
command-help = How this works
unknown-command = There is no /{ $name }. /help lists the commands.
no-such-choice = There is no choice { $number }. /topics shows what is open.
no-local-paths = I don't open files on the desk's machine from Telegram. Send a web address, or upload the OPML file here.
cannot-read-message = I can read text, links, voice notes, pictures, PDF, Word and Markdown files, but not this.
upload-too-big = { $name } is over { $megabytes } MB, which is more than Telegram lets me fetch. Please send the part that matters as a smaller file.
upload-failed = I could not download that file ({ $detail }). Please send it again.
update-failed = I could not store that, so nothing was done. Please send it again; the desk's log says what went wrong.
attachment-lost = ⚠️ Telegram would not take the file or picture that belongs here.
message-lost = I had something to tell you and could not put it into words. /status shows where things stand.
file-mistake = ⚠️ Your last edit has not taken effect.
out-of-date = That button is out of date. /topics shows how things stand now.

## Buttons

button-write = ✅ Write it
button-reject = ❌ Reject
button-later = ⏸ Later
button-sources = Sources
button-publish = ✅ Publish to { $platform }
button-publish-all = ✅ Publish all
button-publish-ready = ✅ Publish what is ready ({ $count })
button-publish-planned = ✅ Schedule for { $platform }
button-publish-all-planned = ✅ Schedule all
button-publish-ready-planned = ✅ Schedule what is ready ({ $count })
button-skip = Skip
button-retry = Retry
button-give-up = Leave it
button-shelve = Shelve
button-drop = Skip { $platform }
button-format-plainly = Use the draft as it is
button-look-again = Look again
button-resend = ⚠️ Send again (may post twice)
button-review = Review now
button-review-again = Review anyway
button-review-without-model = Go on without the model
button-topics = Open topics
button-try-examples = Try the example sources
button-pause-source = Pause it
button-remove-source = Remove it
button-follow-again = Undo

## Sources

no-sources = You have no sources yet. Follow one with /add ADDRESS, or send me a link.
source-added = Following { $title }.
reading-source = Reading { $title }…
first-items = { $count ->
        [0] It has nothing recent. I'll keep reading it.
        [one] 1 new item.
       *[other] { $count } new items.
    }
source-known = You already follow { $title }.
sources-added = Following { $added } more { $added ->
        [one] source
       *[other] sources
    }{ $known ->
        [0] .
       *[other] ; you already had { $known }.
    }
source-not-added = I could not add that.
source-active = Reading { $title } again.
source-paused = Paused { $title }.
source-removed = Removed { $title }.
no-such-source = There is no source { $id }. /sources lists them.
source-broken = ⚠️ I can't read { $title }{ $others ->
        [0] .
       *[other] {" "}and { $others } more.
    } I'll keep trying, less often, and won't bring it up again outside the digest.
entries-skipped = ⚠️ { $title }: I skipped { $count } { $count ->
        [one] entry
       *[other] entries
    } and read the rest.
collecting = Reading { $count } { $count ->
        [one] source
       *[other] sources
    }…
sources-resting = Your sources have asked us to wait. I'll read them as soon as they allow it.
collected = { $new_items ->
        [0] Nothing new
        [one] 1 new item
       *[other] { $new_items } new items
    } from { $read } { $read ->
        [one] source
       *[other] sources
    }.{ $failed ->
        [0] {""}
       *[other] {" "}{ $failed } could not be read: see /sources.
    }
sources-list = Sources ({ $count })
sources-hint = /mute N pauses one, /unmute N resumes it, /remove N removes it.
item-kept = Kept for the next review: { $title }
note-kept = Kept as your own note, for the next review.
item-known = I already have that.
too-many-links = I read the first { $most } links. Send the rest in another message.
reply-unused = #{ $id } is past the point where I can take that in. To change a text, tell me what to change and on which platform.

## Review

reviewing = Looking through what has come in…
review-under-way = A review is under way. Its cards will follow.
review-empty = Nothing has come in lately, so there is nothing to review. /collect reads the sources now.
review-nothing-new = Nothing new has come in since the last review.
review-quiet = Nothing worth writing today.
review-blind = I have no topic for you, but I did not see everything.
review-remark = The reviewer says: { $remark }
review-sources-failed = ⚠️ { $failed } of { $count } sources failed: { $names }. /sources says why.
review-stopped = ⛔ The reviewer stopped{ $cards ->
        [0] .
       *[other] {" "}after { $cards } of today's cards.
    } The items it did not get to are still in the inbox.
review-model-down = ⛔ The reviewer cannot use its model, so any cards that follow are not reviewed. Their items stay in the inbox.
items-filtered = The provider's content filter refused a group of { $count } { $count ->
        [one] item
       *[other] items
    }, so I set it aside and reviewed the rest.
unreviewed-target = Not reviewed; long-form platforms are the default.

## Topics

card-counts = { $sources } { $sources ->
        [one] source
       *[other] sources
    }{ $copies ->
        [0] {""}
       *[other] , { $voices } independent
    }
card-own = + your own
your-own = yours
card-agreed = Agreed
card-disputed = Disputed
card-unsaid = Unsaid
card-edge = Your edge
card-angle = Angle
card-unreviewed = Not reviewed by a model. These are the sources' own titles:
card-prompt-unreviewed = To write it yourself: /draft { $id } and your text.
card-put-off = ⏸ Back { $time }.
card-replaced = Replaced by #{ $id }, which is reviewed.
card-status = { $status ->
        [approved] ✍️ Being written.
        [drafted] ✍️ Written.
        [published] ✅ Published.
        [rejected] ❌ Rejected.
        [shelved] Shelved.
       *[expired] Expired. /approve { $id } still writes it.
    }
evidence-heading = Sources of #{ $id }
verdict = { $platform }: { $reason }
topics-list = Open topics
no-topics = No topic is open.
no-such-topic = There is no topic #{ $id }. /topics lists the open ones.
topic-is = #{ $id } is { $status ->
        [candidate] still a candidate. Approve it first, or give your own text with /draft { $id }
        [approved] approved and waiting for its draft
        [drafted] already drafted. /topics { $id } shows it
        [published] already published
        [rejected] rejected. /approve { $id } brings it back
        [shelved] shelved. /approve { $id } brings it back
       *[expired] past its time. /approve { $id } brings it back
    }.
approved-no-model = #{ $id } is approved.
approved-no-budget = #{ $id } is approved, and will be written once there is budget. Or use your own text: /draft { $id }
budget-spent = 💸 Today's budget for the model is spent. Until { $time } I carry on without it: cards come unreviewed, only commands are understood, and drafts wait. To go on now, raise the daily budget.
note-kept-no-budget = Kept as your own note. With today's budget spent I can't take requests in plain words; /help lists the commands.
rejected = #{ $id } is rejected.
shelved = #{ $id } is shelved.
put-off = #{ $id } will come back in a day.
put-off-before = #{ $id } has already come back once. Left alone, it expires.
already-out = Part of #{ $id } has gone out, or may have, so I can't do that. /topics { $id } shows it.
target-added = { $platform } is on for #{ $id }.
target-dropped = { $platform } is off for #{ $id }.
last-target-dropped = { $platform } is off for #{ $id }. That was its last platform, so it is shelved; /also { $id } and a platform brings it back.
last-target = A topic needs one platform at least. Switch another on first, or reject it.
no-such-platform = { $platform } is not switched on, so nothing can go there.

## Drafts and publishing

no-platforms = There is nowhere to publish. Switch the folder on in copydesk.yaml, or set up another platform.
button-add-target = + { $platform }
own-draft-taken = Your text is now the draft of #{ $id }. The preview will follow.
draft-heading = Draft of #{ $id }, version { $version }
draft-hint = Previews follow once it is checked. Reply here to have it changed.
draft-directions = To take further
preview-heading = { $platform } preview of #{ $id }
preview-gist = In short: { $gist }
preview-field = { $field }: { $value }
preview-closed = { $state ->
        [dropped] ➖ Skipped.
        [success] ➖ Not used.
        [pending] Replaced by a newer text.
       *[other] ✅ Approved.
    }
publishing = Sending #{ $id }…
nothing-ready = #{ $id } has no text waiting to be sent. /topics { $id } shows where each one stands.
progress-heading = #{ $id }  { $done } of { $count } published
progress-stuck = stopped; its ⛔ message says why
progress-waiting = goes out at { $time }
progress-state = { $state ->
        [pending] being prepared
        [ready] ready for your tap
        [queued] sending
        [sending] sending
        [unknown] no clear answer; I am looking for the post
        [handed] yours to post; tell me when you have
        [dropped] skipped
        [withdrawn] taken down
       *[other] stopped
    }
file-published = #{ $id } is saved as { $path }
problem-looked-again = At { $time } I went to look for #{ $id } on { $platform } again. Its progress card shows what came of it.
problem-cleared = The { $platform } problem of #{ $id } no longer needs you.

## Blocks and overviews

stopped = ⛔ { $role } stopped
stopped-on = ⛔ { $role } stopped on #{ $id }
needs = It needs: { $needs }
resumed = { $role } is on it again.
block-closed = This no longer needs you.
given-up = Left as it is.
status-idle = Nothing is running.
status-busy = { $count } { $count ->
        [one] job is
       *[other] jobs are
    } under way.
status-material = I have { $count } recent { $count ->
        [one] article or note
       *[other] articles and notes
    } to pick topics from.
heading-working = At work
heading-waiting = Waiting for you
heading-published = Published
heading-stuck = Stuck
task = { $task ->
        [find-sources] finding the feed
        [collect] collecting
        [check-by-skill] applying your own rules
        [read-link] reading a link
        [transcribe] listening
        [read-pictures] reading a picture
        [read-document] reading a document
        [read-full-text] fetching full text
        [write-briefing] writing the briefing
        [weigh-comments] reading comments
        [outline-series] outlining a series
        [triage] picking topics
        [propose] writing a card
        [write] writing
        [interview] preparing questions on
        [outline] outlining
        [titles] finding titles
        [learn-voice] learning your voice
        [check-claims] checking
        [check] checking
        [adapt] preparing the text of
        [send] sending
        [look] looking for the post of
        [inspect] looking at a post
        [withdraw] taking down
        [read-article] reading an article
        [read-post] reading the post of
        [proofread] checking
        [fix] fixing
        [understand] reading your message
        [log-incidents] noting what went wrong
        [read-responses] reading likes and replies
        [draw-lessons] drawing lessons
        [examine] trying its connections
        [answer] answering you
        [word-queries] researching
        [research] researching
        [divide] splitting
        [amend] saving a change
        [search] searching
        [login] logging in
       *[other] { $task }
    }
work-queued = queued
work-running = since { $since }, due { $until }
digest-heading = Daily digest
digest-nothing = Nothing is waiting, and nothing went out.
digest-sources = Sources: { $count } followed, { $failed ->
        [0] none
       *[other] { $failed }
    } failing.
memory-empty = I know nothing about you yet. Tell me what you write about and for whom, or send /remember focus and a subject.
memory-hint = To change this, just tell me: “Never suggest crypto”, or “Forget the line about spelling”. /remember and /forget do the same.
