## Commands

command-retro = Look back on the week
    .usage = Write /retro for the last week, or a number of days up to 90: /retro 30.
command-taste = What your decisions have taught me
command-remember = Add a line to my memory
    .usage = Write the line after the command, and before it one of focus, avoid, style, positioning or quality: /remember avoid funding rounds.
command-forget = Forget a line of my memory, or a note
    .usage = Write a few words of the line or the note: /forget funding.

## The owner's own work

posts-collected = { $title }: I now know { $count } more of your published { $count ->
        [one] posts, and will not propose it
       *[other] posts, and will not propose them
    } again.
card-experience = From your own notes { $day }:
day-today = today
day-yesterday = yesterday
day-other = on { $day }
weekday-format = cccc
day-format = d LLL
incident-title = Trouble publishing to { $platform }
incident-text = While publishing “{ $title }” to { $platform }: { $reason }{ $times ->
        [one] {""}
       *[other] {" "}It happened { $times } times.
    }
reply-source = reply to #{ $id } on { $platform }
reply-title = { $opening } (on “{ $title }”)
responses-unread = ⚠️ I could not read back likes and replies from { $platform }. I will try again with the next digest.

## Follow-ups

card-follows = Follows
card-rejected-before = You rejected
card-new = New
credit-follows = Earlier: { $link }
items-joined = { $count } new { $count ->
        [one] item has
       *[other] items have
    } joined #{ $id }, which still waits for you: { $title }
hit-posted = You published this.
search-texts = Your drafts and posts

## Decisions

ask-reason = Why not? One tap helps me choose better.
reject-kind = { $kind ->
        [subject] Not my subject
        [seen] Nothing new
        [thin] Too thin
       *[timing] Not now
    }
button-reason = { reject-kind }
reason-taken = { $kind ->
        [subject] Noted. You will see less of this subject.
        [timing] Noted. I won't hold it against the subject.
       *[other] Noted. I hold it against this story, hardly against its subject.
    }
story-moved = { $up ->
        [yes] ↑ Ranked higher because you approved
       *[no] ↓ Ranked lower because you rejected
    } #{ $id } { $title }
taste = { $approved } of your approvals and { $rejected } of your rejections shape the shortlist. /why N names those that moved a topic. One card in three stays open to new subjects.
taste-none = No decision shapes the shortlist yet. Each approval and rejection from now on will.
button-reset-taste = Reset what I learned
confirm-reset-taste = Stop ranking by your past approvals and rejections? Your memory files stay, and stories that you published or rejected still do not come back.
taste-reset = Done. Only your decisions from now on shape the shortlist.

## The retrospective

retro-heading = Looking back: { $from } to { $to }
retro-proposed = { $items ->
        [0] No new articles or notes
        [one] One article or note
       *[other] { $items } articles and parts of notes
    } came in, and I proposed { $cards ->
        [0] no topic
        [one] one topic
       *[other] { $cards } topics
    }.
retro-decided = You took up { $approved ->
        [0] none
       *[other] { $approved }
    }{ $rejected ->
        [0] {""}
       *[other] {" "}and turned down { $rejected }
    }{ $published ->
        [0] .
        [one] , and 1 is published.
       *[other] , and { $published } are published.
    }
chart-caption = From what came in to what you published
chart-stage = { $stage ->
        [items] Came in
        [shortlisted] Considered
        [cards] Proposed
        [approved] Taken up
       *[published] Published
    }
chart-scale = Bars are on a logarithmic scale.
retro-platform = { $platform }: { $posts } { $posts ->
        [one] post
       *[other] posts
    }
retro-platform-read = { retro-platform } · { $likes } { $likes ->
        [one] like
       *[other] likes
    }, { $comments } { $comments ->
        [one] comment
       *[other] comments
    }
retro-earning = Sources that led to topics
retro-source = { $title }: { $cards } { $cards ->
        [one] topic
       *[other] topics
    }{ $approved ->
        [0] {""}
       *[other] , and you took up { $approved }
    }
retro-idle = Sources that led to no topic
retro-source-idle = { $title }: { $items ->
        [0] nothing new
       *[other] { $items } new
    }
retro-idle-hint = To pause one, see /sources.
retro-rewrites = What you changed
retro-edited = You edited { $count ->
        [one] one text
       *[other] { $count } texts
    } yourself.
retro-blocks = What got stuck
retro-block = { $role }{ $times ->
        [1] {""}
       *[other] , { $times } times
    } · { $reason }
lessons-no-model = With no model I draw no lessons. Your decisions still shape the shortlist.
lessons-too-early = There were too few decisions to draw a lesson from.
proposal-heading = { $state ->
        [accepted] ✅ Remembered
        [refused] Not saved
        [undone] Undone
       *[proposed] Shall I remember this?
    }
lesson-line = { memory-section }: { $line }
proposal-ground = You { $did ->
        [rejected] rejected
        [rewrote] rewrote
        [published] published
       *[approved] approved
    } #{ $id } { $title }
button-accept-lesson = ✅ Accept
button-refuse-lesson = No
button-undo-lesson = Undo
block-memory-full = Lessons may take up { $most } characters of MEMORY.md, and there is no room for this one.
    .needs = an older lesson removed, with /forget and a few of its words.
block-lesson-yours = That line is no longer as I wrote it, so it is yours now and I leave it alone: { $line }
    .needs = /forget and a few of its words, if you want it gone.
term-forgotten = I have forgotten the English that I had learnt for { $term }.
button-learnt-term = The English for { $term }
lessons-none = No new lessons this time.
