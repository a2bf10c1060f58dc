command-comments = Read your readers' comments now
command-reply = Answer comment N
    .usage = Write the comment's number and then your reply: /reply 1 Thank you. /comments lists them.
comments-heading = 💬 From your readers
responses-counted = { $platform } · { $likes ->
        [0] {""}
        [one] 1 like,{" "}
       *[other] { $likes } likes,{" "}
    }{ $count ->
        [one] 1 comment
       *[other] { $count } comments
    }
a-reader = A reader
comment-in-private = replied in private. I keep none of it; read and answer it there.
comment-objects = 💡 Comment { $number } could be a piece: { $why }
comments-reading = Reading the comments…
comments-none = Your recent posts have no comments.
comments-no-posts = I have published nothing in the last 30 days on a platform whose comments I can read.
comments-unweighed = I could not look through these for objections that deserve a piece.
no-comments-listed = I have no such list of comments any more. /comments reads them now.
no-such-comment = There is no comment { $number }. The list has { $count }.
comment-is-private = Comment { $number } was sent to you in private, so I will neither answer it in public nor write from it. You can answer it on { $platform }: { $url }
ask-which-comment = Which comment does that answer?
ask-reply = Send me your reply to comment { $number }, by { $name } on { $platform }. I do not write replies, so it goes out word for word. You will see it once more first.
reply-by-hand =
    I cannot reply on { $platform } for you. Tap your reply below to copy it, and paste it under this comment:
    { $name }: “{ $said }”
    { $url }
answered-before = You have answered that comment already, in #{ $id }. This would be a second reply.
reply-heading = Reply #{ $id } on { $platform }
reply-yours = ↩ Your reply
is-a-reply = #{ $id } is a reply, which goes out in your own words and to one place. To change it, tap Edit under its preview, or answer the comment anew.
reply-is-out = The reply #{ $id } is out, and cannot be changed. You can take it down with /withdraw, and answer again.
button-reply = ↩ { $number }
button-send-reply = ✅ Send the reply
button-write-on-comment = 📝 Make comment { $number } a topic
block-reply-too-long = A reply on { $platform } is one post, and this one does not fit.
    .needs = a reply of { $limit } characters at most.
block-comment-gone = The comment is no longer on { $platform }, so I did not send the reply.
    .needs = that you skip it, or retry if you can still see the comment there.
block-comment-private = The comment on { $platform } is not public, so I did not answer it.
    .needs = that you answer it there yourself, and skip it here.
retro-best = Against your usual
retro-standout = #{ $id } { $title } did best on { $platform }: likes { $likes } and comments { $comments }, where you usually get { $usual } in all.
retro-no-standout = No post did much better than usual.
retro-too-few = It is too early to say what does best on { $platforms }: that takes { $least } posts on a platform.
retro-own = You published { $count ->
        [one] one piece from an idea or text
       *[other] { $count } pieces from ideas or texts
    } of your own.
reply-shelved = Your reply #{ $id } waited { $days } days for your tap, so I put it away unsent. To reply after all, answer the comment anew.
