button-choose-targets = Platforms…
button-targets-chosen = Done
button-more-targets = ➕ More platforms…
button-one-by-one = Publish, edit or skip one…
button-change-posts = Change a post…
card-targets = For { $platforms }
ask-more-targets = Where else should #{ $id } go?
ask-which-text = The texts of #{ $id }, one by one:
ask-which-post = The posts of #{ $id }, one by one:
field-thread = every part of the thread
field-cover = cover
preview-title-cut = ⚠️ The title is cut to fit { $platform }. Edit lets you write a shorter one.
preview-no-blog = ⚠️ It goes without a link to your blog, since no blog is set up: neither a git site, nor WordPress, nor notion.blog_url.
preview-not-on-blog = It goes without a link to your blog, since this topic is not going there.
progress-thread = { $posted } of { $count } parts are up
thread-half-posted = ⚠️ The thread of #{ $id } on { $platform } is half posted: readers can see { $posted } of its { $count } parts. { $state ->
        [unknown] I am finding out what became of the next one, and will repeat none.
        [queued] The rest follows as soon as it can.
        [dropped] I have stopped work on it. /withdraw takes it down, and /also finishes it.
       *[other] The ⛔ message says what it needs.
    } { $url }
thread-in-doubt = ⚠️ I do not know whether the first part of #{ $id } reached { $platform }. If it did, the thread is half posted: readers can see that part and no other.
thread-not-begun = No part of the thread of #{ $id } is on { $platform }.
thread-settled = The thread of #{ $id } on { $platform } { $state ->
        [withdrawn] has been taken down.
       *[success] is whole now.
    }
block-part-not-found = { $platform } gave no clear answer for part { $number } of the thread, and I have not found that part. The parts before it are up.
    .needs = you to check { $platform }. Send again only if part { $number } is not there; I then go on from it.
block-part-too-long = Part { $number } of the text is over the limit of { $limit } that { $platform } now has. Nothing was posted.
    .needs = the text edited, which divides it anew.
block-thread-too-long = On { $platform } this text would be a thread of more than { $most } posts.
    .needs = a shorter text.
progress-building = sent; waiting for the site to show it
block-post-not-shown = { $platform } has the post, but its page should have shown it by now and does not: { $url }
    .needs = a look at your site's build, which may have failed, and at whether that address is right. I will keep looking.
button-hand-over = ✅ { $gets ->
        [draft] Put it in the draft box
       *[text] Get it ready to post
    }
button-posted = ✅ I have posted it
button-not-posting = Not posting it
hand-over-heading = #{ $id } is ready for you to post on { $platform }
hand-over-photos = Add the { $count ->
        [one] photo
       *[other] { $count } photos
    } that you sent for it.
open-composer = Open { $platform } with the text filled in
hand-over-closed = #{ $id } on { $platform }: { $state ->
        [success] posted by you. To keep its link, send it as a reply to this message.
       *[other] not posted.
    }
ask-published-link = Send me the link of #{ $id } as it is published on { $platform }.
yours-to-change = Only you can change #{ $id } on { $platform }, whether it is a draft or published. Please open it there.
draft-left = I have stopped waiting for #{ $id } on { $platform }, and have not touched its draft. /withdraw deletes that.
notes-heading = Notes
setup-not-like-that = That does not look right. Compare it with the example, or leave it empty to skip.
block-text-too-long-for = The text has { $length } characters, too many for { $platform }.
    .needs = a text of { $limit } characters at most.
block-platform-unreachable = { $platform } did not answer ({ $reason }).
    .needs = another try later, or { $proxy } in .env if your network cannot reach it.
block-platform-down = { $platform } is having trouble of its own ({ $status }).
    .needs = another try later.
block-platform-rate-limited = { $platform } takes no more requests for now.
    .needs = a wait of { $seconds } s.
block-platform-unreadable = { $platform } answered { $status }, but not with the data asked for.
    .needs = a look at its address in copydesk.yaml, and at any proxy or firewall in front of it. If those are right, another try later.
block-platform-moved = { $platform } sends me on to { $address }, and I take no password to another address.
    .needs = that site's address in copydesk.yaml, if it is yours.
block-platform-refused = { $platform } refused the request ({ $status }): { $reason }
    .needs = what it names put right, then another try.
block-post-gone = { $platform } does not have the post, or no longer has it: { $url }
    .needs = a look at { $platform }. It may have been deleted, or held back as spam.
block-post-differs = The post on { $platform } is not as you approved it. What differs: { $fields_named }. { $url }
    .needs = a look at it. You can put it right there and retry, or take it down.
block-post-not-deleted = { $platform } still has the post: { $url }
    .needs = another try, or that you delete it there.
confirm-posted = Shall I record #{ $id } as posted on { $platform }?
confirm-down-by-hand = Only you can delete #{ $id } on { $platform }. Have you, or was it never posted? I will then record it as down.
down-by-hand = #{ $id } is recorded as down from { $platform }, on your word.
hand-over-restored = ⚠️ The desk was restored from a backup, so you may have posted this already. Please look first.
preview-link-too-late = It goes without a link to your blog, since it was written before one was wanted. Edit it to get a version that has the link.
preview-template-tags = ⚠️ { $platform } shows a blog's template tags as they are typed.
progress-waiting-for-blog = goes out at { $time }, or as soon after as the blog has the post
awaits-posting = yours to post on { $platforms }
button-change-first = ✏️ Change it first
handed-already = You have the text of #{ $id } to post on { $platform }. If you have not posted it, tap “Change it first” under it, and I can work on it again.
hand-over-own-cover = Put your own cover first, before the cards.
hand-over-linked = #{ $id } on { $platform }: posted by you.
ask-whose-link = Is that the link of a post of yours, or something for me to read?
button-my-post = It is #{ $id } on { $platform }
button-posted-without-link = ✅ It is out, but I have no link
