## What was left out

notes-taken = { $title }: I took { $taken } { $taken ->
        [one] note
       *[other] notes
    }{ $marked ->
        [0] {""}
       *[other] {" "}and left out { $marked } as private
    }.{ $not_notes ->
        [0] {""}
       *[other] {" "}Templates, drawings and empty files, also left out: { $not_notes }.
    }
notes-taken-in-part = { $count ->
        [one] From 1 of those that I took, I left out the private passages.
       *[other] From { $count } of those that I took, I left out the private passages.
    }
notes-credentials = 🔑 I left out “{ $heading }” in { $name }, which is a list of credentials.
notes-go-to-model = When I review and write, passages of what I took go to your model's provider. To keep a note out, tag it #private. /forget and /remove take back what I have.
notes-will-go-to-model = Once you set a model, passages of what I took go to its provider. To keep a note out, tag it #private. /forget and /remove take back what I have.
private-left-out = 🔒 I left out what you marked as private. It is not stored, and no model has seen it.
credentials-left-out = 🔑 That held a list of credentials, which I left out. Delete your message from the chat too.
secret-left-out = 🔑 That held a password or a key. I kept “[secret]” in its place.
link-not-opened = I did not open that link: it looks like a webhook, or like one that works only once.
nothing-kept = I kept nothing of it, and did nothing.
block-article-private = Line { $line } marks this text, or a part of it, as private.
    .needs = the text without that part, or without the mark if it is meant for readers.
block-note-private = That whole note is marked as private, so I won't publish it.
    .needs = the mark taken off the top of the note, if it is meant for readers. Then ask me again.
block-note-partly-private = That note has a passage that is marked as private, from line { $line }.
    .needs = the note without that part, or without the mark.
block-note-has-credentials = That note lists passwords or keys, from line { $line }, so I won't publish it.
    .needs = that list moved to another note. Then ask me again.
ask-without-private = 🔒 { block-note-partly-private } I can leave out all that is private and show you the rest before it goes out. Your file stays as it is.
    If that part is meant for readers, take its mark off and ask me again.
button-without-private = Go on without it
block-ops-log-empty = { $address } is empty now. Its disk may not be mounted, or its files not synced.
    .needs = the notes back in that folder, or your word that they are gone.
block-ops-log-rules-unreadable = I could not read { $address } ({ $cause }). It says which notes to leave out, so I read none.
    .needs = that file readable and whole.
block-personal-detail-in-text = “{ $words }” is a phone, identity or card number, or an address, from your notes.
    .needs = Leave it out.
preview-notes = Written with your notes at hand: { $notes }
button-read-links = { $count ->
        [one] Read its link
       *[other] Read its links
    }
button-search-site = Search { $site } too
examples-stay-home = #{ $id } rests on the made-up example sources, so it goes to the folder only. Follow real sources with /add.

## Taking back

notes-kept-meanwhile = I have kept what it gave. If you meant to take that back, tap Remove it.
notes-taken-back = { $title }: { $count } { $count ->
        [one] passage is
       *[other] passages are
    } no longer in your notes, or private now, and I have erased { $count ->
        [one] it
       *[other] them
    }.
source-taken-back = I have erased all that { $title } gave ({ $count }). Your files are untouched.
topic-cleared = #{ $id } drew on what you took back, so I erased what the model wrote for it. { $status ->
        [candidate] It is a card again, with its other sources.
        [expired] It had no other source, and is closed.
       *[other] Your own texts and what is published stay. Check them before you send more.
    }
confirm-forget-note = Forget this note? What the model made of it and is not yet published goes too.
    “{ $opening }”
button-note = 📝 { $line }
button-forget-file = Forget all of { $name }
note-forgotten = Forgotten. It is out of search, prompts, exports and later backups.
note-forgotten-file-stays = Forgotten, and I won't read it in again. Your file is untouched.
text-erased = Erased, since it drew on a note that you took back.
topic-outdated = What the model wrote for #{ $id } still has words that you have since taken out of your note.
button-erase-writing = Erase what it wrote
memory-private = USER.md or MEMORY.md has parts marked as private. No model sees them, so a rule there has no effect.
notes-passed-over = Left out: { $name }
speech-all-private = 🔒 You called part of that private, and I could not tell where it begins, so I kept none of it and did nothing. Please say the rest again. I can keep what comes before an aside only if the aside opens with “Private:” and has no “this” or “that” that may point back.
button-forget-sentence = Only “{ $sentence }”
