button-choose-targets = 选平台…
button-targets-chosen = 选好了
button-more-targets = ➕ 其他平台…
button-one-by-one = 单独发布、修改或跳过…
button-change-posts = 处理某个平台…
card-targets = 发往：{ $platforms }
ask-more-targets = #{ $id } 还要发到哪里？
ask-which-text = #{ $id } 的各篇稿子：
ask-which-post = #{ $id } 在各个平台上的帖子：
field-thread = 串里的每一条
field-cover = 封面
preview-title-cut = ⚠️ 标题超出 { $platform } 的限制，已截短。点“修改”可以自己写一个短的。
preview-no-blog = ⚠️ 这条不带博客链接，因为还没有设置博客（git 站点、WordPress 或 notion.blog_url）。
preview-not-on-blog = 这条不带博客链接，因为这个选题不发博客。
progress-thread = { $count } 条里已发出 { $posted } 条
thread-half-posted = ⚠️ #{ $id } 在 { $platform } 上的串只发了一部分：共 { $count } 条，读者能看到 { $posted } 条。{ $state ->
        [unknown] 我在查下一条有没有发出去，不会重复发。
        [queued] 剩下的会尽快接着发。
        [dropped] 我已经停手了。/withdraw 可以撤下，/also 可以发完。
       *[other] 需要做什么，见 ⛔ 消息。
    } { $url }
thread-in-doubt = ⚠️ 我不确定 #{ $id } 的第一条有没有发到 { $platform }。如果发到了，这个串就只发了一部分：读者只能看到这一条。
thread-not-begun = #{ $id } 的串在 { $platform } 上一条都没有发出。
thread-settled = #{ $id } 在 { $platform } 上的串{ $state ->
        [withdrawn] 已撤下。
       *[success] 已经发完整了。
    }
block-part-not-found = 串的第 { $number } 条，{ $platform } 没有给出明确答复，我也没找到它。前面几条已经发出。
    .needs = 请到 { $platform } 上看一眼。只有第 { $number } 条不在时才重发，我会从这一条接着发。
block-part-too-long = 第 { $number } 条超过了 { $platform } 现在的长度限制（{ $limit }），什么都还没发。
    .needs = 修改一下稿子，我会重新分条。
block-thread-too-long = 这篇在 { $platform } 上会分成超过 { $most } 条。
    .needs = 把稿子改短。
progress-building = 已提交，等网站更新
block-post-not-shown = 文章已经交给 { $platform }，按说早该能看到了，页面上却还没有：{ $url }
    .needs = 看一下网站的构建是不是失败了，以及这个地址对不对。我会继续查看。
button-hand-over = ✅ { $gets ->
        [draft] 存入草稿箱
       *[text] 准备好，我来发
    }
button-posted = ✅ 我发好了
button-not-posting = 不发了
hand-over-heading = #{ $id } 已备好，请你发到 { $platform }
hand-over-photos = 记得加上你发来的 { $count } 张图。
open-composer = 打开 { $platform }，文字已填好
hand-over-closed = #{ $id } · { $platform }：{ $state ->
        [success] 你已发出。想记下链接，就用链接回复这条消息。
       *[other] 没有发。
    }
ask-published-link = 把 #{ $id } 在 { $platform } 上发布后的链接发给我。
yours-to-change = #{ $id } 在{ $platform }上只有你能改，草稿和已发布的都一样，请到那边打开修改。
draft-left = 我不再等 #{ $id } 在 { $platform } 发布了，草稿没有动。要删草稿，用 /withdraw。
notes-heading = 注释
setup-not-like-that = 看起来不太对。请对照示例再填一次，或者留空跳过。
block-text-too-long-for = 这篇有 { $length } 个字符，超过了 { $platform } 的限制。
    .needs = 改到 { $limit } 个字符以内。
block-platform-unreachable = { $platform } 没有回应（{ $reason }）。
    .needs = 稍后再试；如果你的网络连不上它，在 .env 里设置 { $proxy }。
block-platform-down = { $platform } 那边出了故障（{ $status }）。
    .needs = 稍后再试。
block-platform-rate-limited = { $platform } 暂时不接受更多请求。
    .needs = 等 { $seconds } 秒。
block-platform-unreadable = { $platform } 返回了 { $status }，但内容不是我要的数据。
    .needs = 检查 copydesk.yaml 里它的地址，以及它前面的代理或防火墙。如果都没问题，稍后再试。
block-platform-moved = { $platform } 让我转去 { $address }，但我不会把密码带到别的地址。
    .needs = 如果那是你的站点，把 copydesk.yaml 里的地址改成它。
block-platform-refused = { $platform } 拒绝了请求（{ $status }）：{ $reason }
    .needs = 按它说的改好，再试一次。
block-post-gone = { $platform } 上没有这条帖子，或者已经不在了：{ $url }
    .needs = 到 { $platform } 上看一眼，可能被删了，也可能被当成垃圾信息拦下了。
block-post-differs = { $platform } 上的帖子和你确认的不一样，不同的是：{ $fields_named }。{ $url }
    .needs = 去看一眼。可以在那边改好后重试，也可以撤下。
block-post-not-deleted = { $platform } 上这条帖子还在：{ $url }
    .needs = 再试一次，或者你到那边删掉。
confirm-posted = 把 #{ $id } 记为已发到 { $platform }？
confirm-down-by-hand = #{ $id } 在 { $platform } 上只有你能删。已经删了，或者其实没发过？确认后我记为已撤下。
down-by-hand = 按你说的，#{ $id } 记为已从 { $platform } 撤下。
hand-over-restored = ⚠️ 编辑部是从备份恢复的，这篇你可能已经发过了，请先看一眼。
preview-link-too-late = 这条不带博客链接，因为写它的时候还不需要。点“修改”重新出一版，就会带上。
preview-template-tags = ⚠️ 博客的模板标签在 { $platform } 上会原样显示出来。
progress-waiting-for-blog = { $time } 发出；如果那时博客还没发，就等博客
awaits-posting = 等你自己去发：{ $platforms }
button-change-first = ✏️ 先改一改
handed-already = #{ $id } 发 { $platform } 的稿子已经交给你了。如果还没发，点它下面的“先改一改”，我就能接着改。
hand-over-own-cover = 把你自己的封面放在第一张，卡片跟在后面。
hand-over-linked = #{ $id } · { $platform }：你已发出。
ask-whose-link = 这是你刚发的帖子的链接，还是给我读的材料？
button-my-post = 是 #{ $id } 在 { $platform } 的帖子
button-posted-without-link = ✅ 发了，链接不给了
