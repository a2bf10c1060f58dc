stalled = ⛔ A part of my routine keeps failing. The rest goes on, and I keep trying this part.
stall-over = The part of my routine that was failing works again.
block-step-stalled = { $step ->
        [results] Taking in the workers' results
        [requests] Carrying out your requests
        [sending] Sending approved posts
        [looking] Looking for posts whose fate is unknown
        [approving] Approving by rule
        [collect] The regular reading of your sources
        [review] Starting the daily review
        [reviewing] The review
        [digest] The daily digest
        [retrospective] The weekly retrospective
        [pruning] Clearing out old records
       *[other] The step “{ $step }”
    } fails: { $detail }
    .needs = a look at /doctor, and at any setting that you changed lately. The desk's log has the whole error.
messages-missed = I could not reach you from { $time } on. Of what I had to say, { $count } messages are out of date, so I left them out. Nothing that waits for you is lost.
message-refused = ⚠️ Telegram would not take one of my messages. /status shows where things stand.
message-refused-about = ⚠️ Telegram would not take my message about #{ $id }. /topics { $id } shows where it stands.
paste-interrupted = I was restarted while your long message came in. It held something private, so I had not stored it. Please send it again.
untouched-shelved = Nothing was done with { $topics } for { $days } days, so I put away what was unsent. The drafts are kept, and come back as they were if you ask me to publish one.
button-status = How things stand
button-memory = Show my memory
memory-left-out = ⚠️ Your USER.md and MEMORY.md are longer than a prompt has room for. Rules go in first, and { $count } { $count ->
        [one] line is
       *[other] lines are
    } left out, such as “{ $line }”. Shorten the files, or raise model.context_tokens if your model takes more.
memory-left-out-list = ⚠️ Too long for a prompt. No model sees these lines ({ $count }):
memory-heading-unknown = ⚠️ I cannot tell from this heading whether you want these or not, so I pick no topics by them.
button-bring-back = Bring #{ $id } back
