## Commands

command-why = The story of topic N, or of an item
    .usage = Write a topic's number, or words from a story: /why 12, /why Rust.
command-cancel = Stop all work, or topic N's
    .usage = Write /cancel to stop everything, or /cancel 12 for one topic.
command-search = Find collected items
    .usage = Write what to look for: /search agent memory.
command-cost = What the model has cost
    .usage = Write /cost for a week, or /cost 30 for that many days.
command-note = Keep a thought as your own material
    .usage = Write your note after it: /note Retries bit me again today.
command-set = Change a setting
    .usage = Write the setting and its value: /set schedule.digest 22:00.

## Buttons

button-confirm = ✅ Yes, do that
button-topic = #{ $id } { $title }
button-platform = { $platform }
button-line = { $line }
button-other-model = Try { $model }
button-use-as-take = Use it as my take
button-keep-as-note = Keep it as a note
button-write-about = Write about these
button-follow-search = Follow this search

## Questions

chat = I'm here whenever you have a thought or a question.
cannot = I can't do that. I can find topics, research, write, check and publish; /help has the details.
ask-meaning = I'm not sure what you would like me to do. Could you put it another way?
ask-topic = Which topic do you mean?
ask-platform = On which platform?
ask-time = When? Pick a time, or tell me one.
ask-later-time = That time has passed. When instead?
ask-value = What should it be?
changed-since-asked = A text of #{ $id } has changed since I asked, so nothing of it was sent.
question-replaced = Replaced by a newer question.
planned-time-passed = #{ $id } was meant for { $time }, which has passed. Send it now?
review-still-open = Nothing new has come in since the last review. These still wait for you:
nothing-scheduled = Nothing of #{ $id } is set to go out.
story-decision = You { $intent ->
        [reject] rejected it
        [later] put it off
        [shelve] shelved it
        [own-draft] gave your own text
        [revise] asked for a change
        [edit-text] edited a text
        [publish] approved sending
        [unschedule] took its time off
        [cancel] stopped the work
       *[approve] had it written
    }
ask-address = Which site? Send me its address.
ask-material = What should I write about? Send the link, or forward the posts.
ask-line = Which one should go?
question-answered = ✔ Answered.
not-understood = I could not read your message just now, so I have done nothing. Commands and buttons still work.
not-understood-reply = I could not read your reply just now, so I have not kept it. If it is your take on #{ $id }, one tap uses it.
note-kept-no-model = Kept as your own note, for the next review. With no model set I can't take requests in plain words; /help lists the commands.

## Confirmations

confirm-publish = Publish #{ $id } to { $platform } now: “{ $opening }”
confirm-publish-at = Publish #{ $id } to { $platform } at { $time }: “{ $opening }”
confirm-retry = #{ $id } “{ $title }”, { $platform }: { $state ->
        [unknown] look for the post again, without sending it.
        [mismatch] repair the post where I can, and read it back.
        [success] try again to take it down.
       *[other] send the text that you approved.
    }
confirm-resume = End the pause? Scheduled posts will go at their times, and I will ask about any that came due.
confirm-shorter-pause = End the pause at { $time }? Scheduled posts will then go at their times.
confirm-remove-photos = Take the photos out of #{ $id } “{ $title }”?
confirm-put-away = Put #{ $id } “{ $title }” away? Its texts will not go out, scheduled or not.
confirm-targets = Have #{ $id } “{ $title }” go to { $platforms }, and nowhere else?
confirm-follow = Follow { $address }?
confirm-source = { $state ->
        [active] Read
        [paused] Pause
       *[removed] Remove
    } the source “{ $title }”?
confirm-setting = Change { $setting } from { $from } to { $to }?
confirm-remember = Keep under “{ memory-section }”: { $line }
confirm-forget = Remove this line from your memory?
    { $line }
memory-section = { $section ->
        [avoid] Avoid
        [style] Style
        [positioning] Positioning
        [quality] Quality threshold
       *[focus] Focus
    }
not-amended = I changed nothing.
no-such-setting = From the chat I can change: { $keys }. The rest is in copydesk.yaml.
setting-refused = That does not fit { $setting }: { advice }.
nothing-to-forget = Neither your memory nor a note that I hold says that. /memory and /search show what is there.
nothing-to-withdraw = #{ $id } has no such post to take down.

## Work

handed-over = { $role } has it: { task }{ $topic }, by { $time } at the latest.
planned-for = #{ $id } is for { $platforms }.
time-remembered = I'll remember { $time } for #{ $id }. Its previews will still need your tap.
not-written-yet = #{ $id } has no text to publish yet. You will see its previews first.
targets-unchanged = The platforms of #{ $id } stay as they are.
late = ⏳ { $role } is late: { task }{ $topic }. At { $time } I will stop it and go on another way.
cancelled = { $count ->
        [0] Nothing was running.
        [one] Stopped 1 assignment.
       *[other] Stopped { $count } assignments.
    }
also-stopped = Also stopped by this, and resuming with it: { $others }.
doubt-returned = ⚠️ A note on #{ $id } from its writer: { $doubt }
doubt-stands = ⚠️ { $role } has a doubt about #{ $id } that is yours to judge: { $doubt }

## Answers

cost = { $tokens } tokens in { $calls } { $calls ->
        [one] call
       *[other] calls
    }
cost-period = { $days ->
        [one] the last day
       *[other] the last { $days } days
    }
cost-heading = The model cost about { $money } in { cost-period }
cost-heading-shares = What the model worked on in { cost-period }
cost-none = The model has cost nothing in { cost-period }.
cost-work = { $work ->
        [talking] Understanding your messages
        [topics] Picking topics and reporting
        [research] Answers and research
        [writing] Writing
        [adapting] Versions for each platform
        [checking] Checking
       *[other] Other work
    }
cost-in-tokens = That is { cost }. Your provider charges by the token.
cost-no-price = To see money, tell me what it charges for a million tokens in and out, like this: /set model.price {"$"}3 {"$"}15
cost-money = The model cost about { $money }.
digest-budget = The model has used { $percent }% of today's budget.
story-heading = The story of #{ $id } { $title }
story-opened = Opened from { $sources } { $sources ->
        [one] source
       *[other] sources
    }
story-state = { $state ->
        [done] done
        [blocked] stopped
        [timed_out] timed out
        [cancelled] cancelled
       *[other] under way
    }{ $attempt ->
        [1] {""}
       *[other] , attempt { $attempt }
    }
story-result = { $result ->
        [success] published and read back
        [failed] refused
        [unknown] no clear answer
        [mismatch] posted, but not as approved
        [by-hand] posted by you
        [building] sent, and waiting for the site to show it
        [handed] ready for you to post
        [unfinished] begun, and not yet complete
        [absent] looked for, and not found
        [not-sent] not sent
       *[withdrawn] taken down
    }
search-heading = What has come in on “{ $terms }”:
search-heading-more = More on “{ $terms }”:
button-more-hits = Show more
search-nothing = Nothing that I have collected mentions “{ $terms }”.
search-site = Posts found on { $site }: { $count }.
fate-heading = What became of “{ $terms }”:
fate-never-came = Nothing about “{ $terms }” came in from your { $count } sources. Send me its link, and it goes before the reviewer.
fate-topic = It is part of #{ $id }.
fate-too-old = It was already older than the review window when it came in.
fate-passed-over = It made the shortlist at { $time }, and other topics were picked. { fate-still }
fate-not-shortlisted = It missed the shortlist, which goes by your focus and by how many independent sources tell a story, and leaves out what you avoid (see /memory) and stories that you published or rejected. Send me its link to have it looked at. { fate-still }
fate-not-reviewed = No review has run since it came in. { fate-still }
fate-still = { $still ->
        [raw] It is still in the inbox.
       *[expired] It has since expired.
    }

## Blocks

block-no-material = Its sources are only headlines, and I could not get their text.
    .needs = the text or link of one of them, or your own view. Reply here with either.
block-doubt = A colleague doubts this: { $doubt }
    .needs = the draft checked against its sources, and put right if the doubt holds.
block-line-gone = The line “{ $line }” is no longer there.
    .needs = nothing more; /memory shows what is.
confirm-correction = Correct #{ $id } on { $platform } now, where it stands: “{ $opening }”
