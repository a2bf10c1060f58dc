size = { $length } { $language ->
        [zh] characters
       *[en] words
    }
size-asked = , where { $asked } were planned
length-limit = The longest that I write is { $most } { $language ->
        [zh] characters
       *[en] words
    }, so I aim for that. A longer piece can go in two parts.
interview-heading = Before I outline #{ $id }
interview-aim = I aim for about { $size }{ $notes ->
        [0] .
        [one] , and draw on this note of yours:
       *[other] , and draw on these { $notes } notes of yours:
    }
interview-hint = Answer in one message, and skip any that you like.
outline-heading = Outline of #{ $id }, { $size }
outline-opening = Opening
outline-material = { $exhibits ->
        [0] From
        [one] With your table or code block. From
       *[other] With { $exhibits } of your tables and code blocks. From
    }
outline-hint = Tell me what to change, or have it written.
draft-missing = ⚠️ { $missing }
draft-changed = { $added } sentences are new, and { $removed } are gone.
draft-more-warnings = “Read it here” shows { $count } more.
draft-file-hint = Tell me what to change, or edit the file and send it back.
draft-quote-hint = To change one sentence, select it, quote it and say how.
draft-awaits = The posts follow once you are content with this.
adapting = Making the posts for #{ $id }.
nothing-awaited = No interview, outline or draft of #{ $id } is waiting for you.
awaits-word = { $awaits ->
        [answers] my questions wait for you
        [outline] its outline waits for you
       *[draft] its draft waits for you
    }
wish-kept = Noted for the { $platforms } text of #{ $id }.
went-back-to = #{ $id } is back at version { $number }.
no-such-version = #{ $id } has no version { $number }. Its versions go up to { $most }.
at-that-version = #{ $id } is at version { $number } already.
titles-heading = Titles for #{ $id }
title-set = #{ $id } is now called “{ $title }”.
translating = The { $language ->
        [zh] Chinese
       *[en] English
    } version of #{ $id } will be #{ $twin }, due by { $time }. Each is published by itself.
in-that-language = #{ $id } is in { $language ->
        [zh] Chinese
       *[en] English
    } already.
file-unchanged = That file says the same as version { $number } of #{ $id }. Was it saved?
file-of-older-version = That file began as version { $sent } of #{ $id }, so it lacks what changed after that. Version { $number } is kept, and Go back returns to it.
ask-text-file = This is the { $platform } text of #{ $id }. Edit it and send it back. You will see it before it goes anywhere.
preview-file = The { $platform } text of #{ $id }. Its preview follows.
previews-heading = Previews of #{ $id }
preview-words-in = { $where ->
        [file] Its words are in the file above.
       *[other] Its words are those of version { $where }, unchanged.
    }
proof-heading = What I read back of #{ $id }
voice-heading = This is how I think you write. Every writer gets it.
voice-yours = This is how you describe your writing. Every writer gets it.
voice-learned = I have read your writing, and will write like this. /voice shows it again.
voice-none = I know nothing of your voice yet. I learn it from your past posts and from what you rewrite, or you can describe it.
voice-no-posts = There is nothing to learn from yet. Give me your past posts with /add posts: and their feed or folder.
ask-voice = Send the description as you want it. It will stay as you word it.
voice-set = From now on every writer gets that.
voice-too-long = That has { $length } characters, and a description may have { $most }. Send a shorter one.
button-write-long = 📖 Long piece
button-skip-interview = Skip to the outline
button-write-sections = ✅ Write it
button-adapt = ✅ Good, make the posts
button-read-here = Read it here
button-titles = Other titles
button-learn-voice = Learn it anew
button-publish-one = ✅ { $platform }
button-edit-one = ✏️ { $platform }
button-proof = What was verified
button-have-it-looked-at = Have the writer look
command-proceed = Go on from an interview, outline or draft
    .usage = Which topic? Write /proceed 12.
command-titles = Five titles for topic N
    .usage = Which topic? Write /titles 12.
command-translate = A version of topic N in the other language
    .usage = Which topic? Write /translate 12.
command-version = Go back to a version of a draft
    .usage = Write the topic's number and the version: /version 12 1.
command-voice = How you write
    .usage = Write /voice to see it, or /voice and your own description.
outline-no-headings = It will run on without headings, as your posts do.
wish-overtaken = Your file takes the place of the change that I was making: “{ $wish }”. Say it again if you still want it.
all-out = #{ $id } is published, so its draft stays as it is. To change a post, tap Correct under /topics { $id }.
outline-your-words = what you told me
