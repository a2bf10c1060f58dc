## Commands

command-edit = Change one platform's text: N, platform, text
    .usage = Write the topic's number, the platform and the new text: /edit 12 weibo Your text.
command-retry = Retry what has stopped on topic N
    .usage = Write the topic's number, and a platform if you mean only one: /retry 12 moltbook.
command-withdraw = Take a post down: N, then the platform
    .usage = Write the topic's number and the platform: /withdraw 12 weibo. I will ask before I do it.
button-withdraw-from = Take down: { $platform }
went-out = ✅ #{ $id } is out on { $platform }: { $url }
awaits-tap = needs your tap for { $platforms }
command-also = Add a platform to topic N
    .usage = Write the topic's number and the platform: /also 12 weibo.
command-drop = Skip a platform for topic N
    .usage = Write the topic's number and the platform: /drop 12 weibo.
command-pause = Stop sending, reviews and digests
command-resume = End the pause
command-login = Log in to Weibo
    .usage = Only Weibo needs a login: /login weibo.

## Buttons

button-schedule = ⏰ Later
button-at = { $time }
button-edit = ✏️ Edit
button-send-now = Send { $platform } now
button-send-held = ✅ Send { $count ->
        [one] it
       *[other] all { $count }
    } now
button-keep-back = Keep back
button-send-repeat = ⚠️ Post it again
button-send-without-link = Send without link
button-platform-without-link = { $platform }: send without link
button-remove-photos = Remove the photos
button-resume = Resume
button-correct = Correct { $platform }
button-correct-now = ✅ Correct it
button-keep-published = Keep it as published
button-withdraw = Take down
button-confirm-withdraw = ✅ Take it down
button-never-mind = Never mind
button-adopt = ✅ That is the one
button-log-in = Log in
button-new-code = New code
button-posted-by-hand = I posted it myself

## Previews and progress

field-author = author
field-images = images
field-photos = photos
field-visibility = visibility
field-submolt = submolt
field-visible = visible to all
correction-heading = Correction to #{ $id } on { $platform }
preview-blog-link = It ends with the blog's link, so it waits until the blog has the post.
preview-photos = With { $count } { $count ->
        [one] photo
       *[other] photos
    }.
preview-photos-left-out = ⚠️ { $platform } cannot carry photo { $numbers }.
progress-held = held until you say so
progress-awaits-link = waiting for the blog's link
progress-interval = its limit allows the next post at { $time }
progress-by-hand = posted by you; I have not checked it
progress-via = through { $via ->
        [cdp] your Chrome
        [openclaw] OpenClaw's browser
       *[profile] Copydesk's own browser
    }

## Times and pauses

choose-time = When should #{ $id } go out? Pick a time, or type one such as “tomorrow 9:30”.
confirm-time = Tap the time, and #{ $id } goes out then.
time-unread = I could not read that as one time, so #{ $id } is not scheduled. Pick a time, or type one such as “tomorrow 14:00”.
scheduled = #{ $id } goes out at { $time }.
scheduled-already = #{ $id } is set for { $time }. To send it at once, write /publish { $id } now.
preview-planned = ⏰ Once approved, it goes out at { $time }.
progress-correction = published; correction { $now }
heading-scheduled = Scheduled
pause-unread = I could not read when it should end. Try /pause 3d or /pause monday 8:00.
time-passed = That time has passed. Name a later one.
unqueued = #{ $id } will not go out until you say so.
audience-changed = The { $platform } settings have changed since you approved #{ $id }, so please look at it once more.
sent-before = This same text went to { $platform } with #{ $earlier }, or is on its way there. Post it again for #{ $id }?
overdue = These should have gone out a good while ago. Do you still want them sent?
held-post = #{ $id } { $title } · { $platform } · due { $time }
paused = ⏸ Paused until you /resume: nothing is sent, and there are no reviews or digests.
paused-until = ⏸ Paused until { $time }: nothing is sent, and there are no reviews or digests.
paused-in-flight = A post had already left. I will see it through and tell you.
queued-while-paused = #{ $id } is approved, but the desk is paused. I will ask again when you resume.
not-paused = The desk is not paused.
unpaused = ▶️ The desk is running again. In the inbox: { $items }. Cards waiting: { $cards }. Posts scheduled: { $scheduled }.
due-meanwhile = These came due during the pause:

## Edits and photos

ask-text = Send the whole new { $platform } text for #{ $id }. You will see it before it goes anywhere. Here is the present one:
ask-follow-up = I cannot change a post on { $platform }, but a follow-up can correct it. Send its text, and I will add the link to #{ $id } and show it to you first.
edit-taken = The new { $platform } preview of #{ $id } will follow.
reading-post = Reading the post on { $platform }…
post-unread = I could not read the post on { $platform }, so the text below is as I last knew it. What you have changed there since will stay.
correction-not-made = ⚠️ #{ $id } was not corrected, and stays on { $platform } as it is. Your correction is below, so that you need not type it again.
correction-half-made = ⚠️ #{ $id } may be half corrected on { $platform }, and I cannot finish it: { $url } Your correction is below, so that you need not type it again.
correction-dropped = #{ $id } stays on { $platform } as it is.
not-a-target = #{ $id } has no { $platform } text. /topics { $id } shows what it has.
text-frozen = #{ $id } may already be on { $platform }, so its text cannot change until that is settled.
photo-unplaced = To put a photo in a post, send it as a reply to the post's preview.
photo-too-late = That post has gone out, so it cannot take a photo.
photo-misses = ⚠️ #{ $id } has already left for { $platform }, without photos.
photo-type = { $name } cannot go in a post. Send a JPEG, PNG or GIF.
too-many-photos = A post takes { $most } photos at most.
photos-removed = The previews will follow without photos.

## Trouble and logins

retrying = Trying #{ $id } again.
nothing-stuck = Nothing has stopped on #{ $id }. /topics { $id } shows where it stands.
text-to-copy = The text, if you would rather post it yourself:
ask-post-link = Send me the link of your { $platform } post for #{ $id }. Until then I will not send it.
not-a-post-link = That is not the link of a new { $platform } post. Open the post, copy its address and send it here.
post-link-taken = #{ $id } is recorded as posted on { $platform }.
logging-in = Opening { $platform }'s login page…
scan-code = Scan this with the { $platform } app, and confirm there.
scan-from-album = On this phone: save the picture, open Scan in the app, and pick it from the album.
logged-in = Logged in to { $platform } as { $account }.
not-logged-in = Not logged in to { $platform }.

## Taking down

confirm-withdraw = Take #{ $id } “{ $title }” down from { $platform }?
take-down-deletes = The post is deleted for good, with its likes and comments.
withdrawing = Taking #{ $id } down from { $platform }…
withdrawn = #{ $id } is down from { $platform }; I checked.

## Blocks

block-no-blog-link = This text ends with the blog's link, and the blog's post has not been published.
    .needs = that post, after which this goes by itself, or your word to send it without.
block-only-comments = The text holds nothing but comments, which no reader is shown.
    .needs = some words outside %% %% and <!-- -->.
block-post-half-written = The correction broke off, so the live page on { $platform } may be half written, with parts of both versions: { $url }
    .needs = a retry, which finishes the same page. I also try again by myself.
block-post-lookalike = { $platform } has a post of yours with this very text, but dated a little before I sent it. This machine's clock may be fast.
    .needs = your word on whether it is this post.
block-post-namesake = { $platform } has a post of yours with this title and address, but other words. It may be this one, changed since.
    .needs = your word on whether it is this post.
block-no-login = { $name } has no login.
    .needs = the command “copydesk login weibo”.

## Outcomes that are still open

not-seen-yet = You have not seen the newest { $platforms } text of #{ $id } yet, so nothing was sent. Here it is.
switched-off = { $platform } is switched off, so #{ $id } will not go there. Once it is on again, publish the text anew.
unqueued-in-doubt = #{ $id } will not be sent again. The first try may have got through, so I will go on looking for it.
skipped-still-looking = I will not send #{ $id } to { $platform } again, but it may be out already. I will keep looking, and tell you.
skipped-in-doubt = I have stopped work on #{ $id } for { $platform }. I do not know whether readers can see a post there, so please look.
out-before-skip = #{ $id } had gone out before you skipped it. It is live on { $platform }: { $url }
correction-left-in-doubt = #{ $id } stays on { $platform }. Its correction had already left, so the post may say either text. Please look.
take-down-later = I am sending #{ $id } to { $platform } this very moment. Ask again when that has ended.
post-not-in-hand = I have not found a post of #{ $id } on { $platform }, so I cannot take one down. If you see one, delete it there.
still-up = I looked: #{ $id } is still up on { $platform }.
take-down-in-doubt = I do not know whether #{ $id } is still up on { $platform }, since taking it down has had no clear answer. Taking it down again is safe, and settles it.
second-copy = ⚠️ An earlier try got through after all, so { $platform } has a second copy of #{ $id }: { $where }
confirm-take-down-copy = Take the second copy of #{ $id } down from { $platform }? The first one stays.
copy-down = The second copy of #{ $id } is down from { $platform }; I checked.
button-take-down-copy = Take the copy down
button-resend-beside-sender = ⚠️ Send again (the first may still post)
progress-in-doubt = { $state ->
        [success] being taken down, with no clear answer yet; it may be up or down
       *[dropped] skipped, but it may be live
    }
progress-skipped-looking = skipped; I am still looking whether it went out
progress-half-corrected = live; a correction was given up on its way, so it may say either text
progress-copy = there is a second copy
writing-follow-up = A post on { $platform } cannot be changed, so I am writing a follow-up that corrects it, as #{ $id }.
offer-follow-up = What is on { $platforms } cannot be changed. If it has the same mistake, I can write a follow-up there.
button-follow-up = Follow up on { $platform }
preview-replaces-all = ⚠️ This replaces the whole post, which is more than twice as long.
card-says = It says
card-you-say = You say
ask-what-to-correct = Tell me what to change in #{ $id } on { $platform }, or send the whole new text. You will see it before it goes anywhere. Here is the present one:
corrections-heading = Correction to #{ $id }
correction-same-words = Its words are the same as those that are out.
button-correct-all = ✅ Correct { $platforms }
button-correct-too = Correct { $platform } too
button-keep-one = Leave { $platform } as it is
field-address = name in its address
field-emptied = removed
correct-by-hand = ⚠️ Your text on { $platform } may have the same mistake. Only you can change it there, also while it is a draft.
progress-heading-empty = #{ $id }  no platform left
correct-this-by-hand = ⚠️ Your text on { $platform } says: “{ $sentence }” Only you can change it there, also while it is a draft.
line-corrected = ⚠️ first make your correction there too
offer-follow-up-surely = ⚠️ The old figure is also on { $platforms }, where a post cannot be changed. I can write a follow-up there.
follow-up-too-public = Not everybody can see #{ $id } on { $platform }, but a follow-up there would now be public, so I have written none. You can have the post taken down instead.
