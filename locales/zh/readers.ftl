command-comments = 现在看读者评论
command-reply = 回复第 N 条评论
    .usage = 先写评论的序号，再写回复：/reply 1 谢谢。/comments 可以看序号。
comments-heading = 💬 读者的反应
responses-counted = { $platform } · { $likes ->
        [0] {""}
       *[other] { $likes } 个赞，
    }{ $count } 条评论
a-reader = 一位读者
comment-in-private = 私下回复了你。内容我不保存，请到原处查看和回复。
comment-objects = 💡 第 { $number } 条值得写一篇：{ $why }
comments-reading = 正在读评论……
comments-none = 最近的帖子都还没有评论。
comments-no-posts = 最近 30 天里，我没有在能读到评论的平台上发过东西。
comments-unweighed = 这次没能从评论里挑出值得写的反对意见。
no-comments-listed = 我手头没有这份评论列表。/comments 可以现在去读。
no-such-comment = 没有第 { $number } 条评论，列表里只有 { $count } 条。
comment-is-private = 第 { $number } 条是私下发给你的，我不会公开回复，也不会拿它写稿。你可以在 { $platform } 上回复：{ $url }
ask-which-comment = 回复哪一条评论？
ask-reply = 把你对第 { $number } 条评论（{ $name }，{ $platform }）的回复发给我。回复我不代写，会照你的原话发，发之前再给你看一遍。
reply-by-hand =
    我没法替你在 { $platform } 上回复。点一下下面的回复即可复制，再贴到这条评论下面：
    { $name }：“{ $said }”
    { $url }
answered-before = 这条评论你已经回复过了（#{ $id }），下面这条会是第二次回复。
reply-heading = 回复 #{ $id } · { $platform }
reply-yours = ↩ 你的回复
is-a-reply = #{ $id } 是一条回复，只按你的原话发到那条评论下面。想改，请点预览下的“修改”，或者重新回复那条评论。
reply-is-out = 回复 #{ $id } 已经发出，改不了了。可以用 /withdraw 撤下，再重新回复。
button-reply = ↩ { $number }
button-send-reply = ✅ 发送回复
button-write-on-comment = 📝 把第 { $number } 条立为选题
block-reply-too-long = { $platform } 上的回复只能是一条，这段放不下。
    .needs = 改到 { $limit } 个字符以内。
block-comment-gone = 那条评论已经不在 { $platform } 上了，所以回复没有发出。
    .needs = 放弃这条回复；如果你还能看到那条评论，可以重试。
block-comment-private = { $platform } 上的那条评论不是公开的，所以我没有回复。
    .needs = 请你到原处回复，这里选择不发。
retro-best = 和平时比
retro-standout = #{ $id } { $title } 在 { $platform } 上反响最好：{ $likes } 个赞、{ $comments } 条评论，平时合计约 { $usual } 个。
retro-no-standout = 没有哪篇明显好于平时。
retro-too-few = 还看不出哪篇反响更好（{ $platforms }），同一平台满 { $least } 篇才好比。
retro-own = 你自己立题或动笔的，发布了 { $count } 篇。
reply-shelved = 回复 #{ $id } 等了 { $days } 天没人点，我先收起来了，没有发出。还想回的话，重新回复那条评论就行。
