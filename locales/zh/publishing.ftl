## 命令

command-edit = 改某个平台的稿子：编号 平台 正文
    .usage = 依次写选题编号、平台和新正文：/edit 12 微博 你的正文
command-retry = 重试某个选题卡住的部分
    .usage = 写选题编号；只重试一个平台就再写上平台：/retry 12 moltbook
command-withdraw = 撤下一条帖子：编号 平台
    .usage = 写选题编号和平台：/withdraw 12 微博。撤之前我会再问你一次。
button-withdraw-from = 撤下：{ $platform }
went-out = ✅ #{ $id } 已发出 · { $platform }：{ $url }
awaits-tap = 等你确认：{ $platforms }
command-also = 给选题加一个平台
    .usage = 写选题编号和平台：/also 12 微博
command-drop = 某个平台不发了
    .usage = 写选题编号和平台：/drop 12 微博
command-pause = 暂停发布、选题和日报
command-resume = 结束暂停
command-login = 登录微博
    .usage = 只有微博需要登录：/login weibo

## 按钮

button-schedule = ⏰ 定时
button-at = { $time }
button-edit = ✏️ 修改
button-send-now = 现在就发（{ $platform }）
button-send-held = ✅ 现在发出这 { $count } 条
button-keep-back = 先不发
button-send-repeat = ⚠️ 再发一遍
button-send-without-link = 不带链接发
button-platform-without-link = 不带链接发（{ $platform }）
button-remove-photos = 去掉图片
button-resume = 恢复
button-correct = 更正（{ $platform }）
button-correct-now = ✅ 确认更正
button-keep-published = 保持原样
button-withdraw = 撤下
button-confirm-withdraw = ✅ 确认撤下
button-never-mind = 算了
button-adopt = ✅ 就是这条
button-log-in = 登录
button-new-code = 换一个码
button-posted-by-hand = 我自己发了

## 预览与进度

field-author = 作者
field-images = 图片
field-photos = 图片
field-visibility = 可见范围
field-submolt = 版块
field-visible = 公开可见
correction-heading = 更正 #{ $id } · { $platform }
preview-blog-link = 结尾会带上博客链接，所以要等博客先发出。
preview-photos = 附 { $count } 张图。
preview-photos-left-out = ⚠️ 第 { $numbers } 张图带不上（{ $platform }）。
progress-held = 等你发话再发
progress-awaits-link = 在等博客链接
progress-interval = 受发帖间隔限制，{ $time } 发出
progress-by-hand = 你自己发的，我没有核对
progress-via = 经由{ $via ->
        [cdp] 你的 Chrome
        [openclaw] {" "}OpenClaw 的浏览器
       *[profile] 自带的浏览器
    }

## 定时与暂停

choose-time = #{ $id } 什么时候发？选一个，或者直接告诉我，比如“明天下午三点”。
confirm-time = 点一下这个时间，#{ $id } 就到点发出。
time-unread = 这个时间我拿不准，#{ $id } 还没定时。选一个，或者写成“明天下午两点”这样。
scheduled = #{ $id } 定在 { $time } 发出。
scheduled-already = #{ $id } 定在 { $time } 发。想马上发，请写“/publish { $id } 现在”。
preview-planned = ⏰ 确认后将在 { $time } 发出。
progress-correction = 已发布；更正{ $now }
heading-scheduled = 定时发布
pause-unread = 没看懂暂停到什么时候。可以这样写：/pause 3天，或 /pause 下周一8点。
time-passed = 这个时间已经过了，换一个晚些的吧。
unqueued = #{ $id } 先不发，等你再确认。
audience-changed = 你确认 #{ $id } 之后，平台（{ $platform }）的设置变了，请再看一眼。
sent-before = 同样的文字已经随 #{ $earlier } 发过（或正在发），平台：{ $platform }。#{ $id } 还要再发一遍吗？
overdue = 下面这些早就该发了，现在还发吗？
held-post = #{ $id } { $title } · { $platform } · 原定 { $time }
paused = ⏸ 已暂停，/resume 恢复。期间不发布，也没有选题和日报。
paused-until = ⏸ 暂停到 { $time }。期间不发布，也没有选题和日报。
paused-in-flight = 有一条已经在路上了，我会跟到底并告诉你结果。
queued-while-paused = #{ $id } 已确认，不过现在是暂停状态，恢复时我会再问你。
not-paused = 现在没有暂停。
unpaused = ▶️ 已恢复。收件箱 { $items } 条，待定选题 { $cards } 个，定时发布 { $scheduled } 条。
due-meanwhile = 暂停期间到点的：

## 修改与图片

ask-text = 把 #{ $id }（{ $platform }）的新正文整篇发给我，发出之前会先给你看。这是现在的：
ask-follow-up = 我改不了 { $platform } 上已发出的帖子，但可以再发一条更正。把更正的内容发给我，我会附上 #{ $id } 的链接，先给你看预览。
edit-taken = #{ $id }（{ $platform }）的新预览马上来。
reading-post = 正在读取现在的内容（{ $platform }）…
post-unread = 没能读到现在的内容（{ $platform }），下面是我上次见到的版本。你之后在那边做的改动会保留。
correction-not-made = ⚠️ #{ $id }（{ $platform }）没有更正，还是原样。你的更正附在下面，不用重新输入。
correction-half-made = ⚠️ #{ $id }（{ $platform }）可能只更正了一半，剩下的我改不了：{ $url } 你的更正附在下面，不用重新输入。
correction-dropped = #{ $id }（{ $platform }）保持原样。
not-a-target = #{ $id } 没有这个平台（{ $platform }）的稿子。/topics { $id } 可以看有哪些。
text-frozen = #{ $id }（{ $platform }）可能已经发出，弄清楚之前不能改。
photo-unplaced = 想给帖子配图，请用图片回复它的预览。
photo-too-late = 这篇已经发出，加不了图了。
photo-misses = ⚠️ #{ $id }（{ $platform }）已经发出，没带图。
photo-type = { $name } 放不进帖子，请发 JPEG、PNG 或 GIF。
too-many-photos = 一篇最多 { $most } 张图。
photos-removed = 不带图的预览马上来。

## 故障与登录

retrying = 正在重试 #{ $id }。
nothing-stuck = #{ $id } 没有卡住的地方。/topics { $id } 可以看进度。
text-to-copy = 想自己发的话，正文在这里：
ask-post-link = 把你发的那条（#{ $id }，{ $platform }）的链接给我。在此之前我不会发它。
not-a-post-link = 这不像一条新帖子（{ $platform }）的链接。请打开帖子，复制地址再发给我。
post-link-taken = #{ $id }（{ $platform }）已记为发布。
logging-in = 正在打开{ $platform }的登录页……
scan-code = 用{ $platform } App 扫这个码，再在 App 里确认。
scan-from-album = 就在这部手机上的话：保存图片，打开 App 的“扫一扫”，从相册里选它。
logged-in = 已登录{ $platform }：{ $account }
not-logged-in = { $platform }没登录上。

## 撤下

confirm-withdraw = 要撤下 #{ $id }“{ $title }”（{ $platform }）吗？
take-down-deletes = 帖子连同点赞和评论都会删除，无法恢复。
withdrawing = 正在撤下 #{ $id }（{ $platform }）……
withdrawn = #{ $id }（{ $platform }）已撤下，确认看不到了。

## 阻塞

block-no-blog-link = 这条结尾要带博客链接，但博客文章还没有发出。
    .needs = 先发出博客文章，之后这条会自动发出；或者你同意不带链接直接发。
block-only-comments = 正文里只有注释，而注释不会给读者看。
    .needs = 在 %% %% 和 <!-- --> 之外写点内容。
block-post-half-written = 更正中途断了，线上的页面（{ $platform }）可能只改了一半，新旧内容都有：{ $url }
    .needs = 重试，会在原页面上改完。我自己也会再试。
block-post-namesake = 平台（{ $platform }）上有你一篇标题和地址都相同的文章，但内容不同。可能就是这一篇，后来改过。
    .needs = 你确认一下是不是这一篇。
block-post-lookalike = 平台（{ $platform }）上有你一条一字不差的帖子，但时间比我发出的略早。可能是这台机器的时钟快了。
    .needs = 你确认一下是不是这一条。
block-no-login = { $name } 不需要登录。
    .needs = 用“copydesk login weibo”这条命令。

## 还没有定论的结果

not-seen-yet = #{ $id } 最新的稿子（{ $platforms }）你还没看过，所以没有发。稿子在下面。
switched-off = { $platform } 已关闭，#{ $id } 不会发到那里。重新开启后，需要再确认一次发布。
unqueued-in-doubt = #{ $id } 不再重发。第一次可能已经发出，我会继续找。
skipped-still-looking = #{ $id } 不会再发到 { $platform }，但它可能已经发出了。我会继续找，有结果告诉你。
skipped-in-doubt = #{ $id }（{ $platform }）我不再处理了。读者能不能看到它，我不确定，请你去看一眼。
out-before-skip = 你跳过之前，#{ $id } 已经发出了，现在就在 { $platform } 上：{ $url }
correction-left-in-doubt = #{ $id } 仍在 { $platform } 上。更正已经送出过，帖子可能是新稿，也可能是旧稿，请你去看一眼。
take-down-later = #{ $id } 正在发往 { $platform }，等这一步结束再撤。
post-not-in-hand = 我没在 { $platform } 上找到 #{ $id } 的帖子，没法撤下。如果你看到了，请直接在那边删除。
still-up = 我看过了：#{ $id } 还在 { $platform } 上。
take-down-in-doubt = 撤下没有得到明确的答复，我不确定 #{ $id } 还在不在 { $platform } 上。再撤一次是安全的，也能弄清楚。
second-copy = ⚠️ 之前那一次其实也发出去了，{ $platform } 上多了一份 #{ $id }：{ $where }
confirm-take-down-copy = 要撤下 #{ $id } 多出来的那一份（{ $platform }）吗？原来的那份保留。
copy-down = #{ $id } 多出来的那一份（{ $platform }）已撤下，确认看不到了。
button-take-down-copy = 撤下多出的那份
button-resend-beside-sender = ⚠️ 重发（上一次可能还会发出）
progress-in-doubt = { $state ->
        [success] 正在撤下，还没有明确答复，可能在也可能不在
       *[dropped] 已跳过，但可能已经发出
    }
progress-skipped-looking = 已跳过，仍在确认有没有发出
progress-half-corrected = 在线；更正中途放弃，内容可能是新稿或旧稿
progress-copy = 多了一份
writing-follow-up = { $platform } 上的帖子改不了，我来写一条更正，编号是 #{ $id }。
offer-follow-up = { $platforms }上的帖子改不了。如果那里也错了，我可以补发一条更正。
button-follow-up = 补发更正（{ $platform }）
preview-replaces-all = ⚠️ 这会替换掉整篇内容，而原文比这长一倍以上。
card-says = 要点
card-you-say = 你记的
ask-what-to-correct = #{ $id }（{ $platform }）要改哪里？直接说就行，也可以把新正文整篇发给我。发出之前会先给你看。这是现在的：
corrections-heading = 更正 #{ $id }
correction-same-words = 正文和已经发出的一样。
button-correct-all = ✅ 更正（{ $platforms }）
button-correct-too = 也更正（{ $platform }）
button-keep-one = 保持原样（{ $platform }）
field-address = 链接后缀
field-emptied = 已清空
correct-by-hand = ⚠️ { $platform }上那篇可能也有这个错。那边只有你能改，还在草稿箱里的也一样。
progress-heading-empty = #{ $id }  没有要发的平台了
correct-this-by-hand = ⚠️ { $platform }上那篇写的是：“{ $sentence }”那边只有你能改，还在草稿箱里的也一样。
line-corrected = ⚠️ 发之前记得把你的更正也改进去
offer-follow-up-surely = ⚠️ { $platforms }上的帖子里也是原来的数字，发出去就改不了。我可以补发一条更正。
follow-up-too-public = #{ $id } 在{ $platform }上不是公开的，现在补发的更正却是公开的，所以我没有写。不想留着那条，可以让我撤下。
