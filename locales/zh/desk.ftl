## 名称

role = { $family ->
        [publisher] 发布员（{ $platform }）
        [reviewer] 选题编辑
        [writer] 写手
        [editor] 编辑
        [researcher] 研究员
        [checker] 校对
        [fixer] 改稿员
        [collector] 资料员
        [transcriber] 录入员
        [keeper] 管家
        [retrospective] 复盘员
       *[other] 主编
    }
date-format = L月d日 HH:mm
link = 链接
and-more = ……还有 { $count } 条
sources-heading = 参考来源
field-database = 数据库
field-title = 标题
field-status = 状态
field-type = 类型
field-slug = slug
field-summary = 摘要
field-date = 日期
field-category = 分类
field-tags = 标签
field-body = 正文
topic-status = { $status ->
        [candidate] 等你决定
        [approved] 写作中
        [drafted] 已成稿
        [published] 已发布
        [rejected] 已否决
        [shelved] 已搁置
       *[expired] 已过期
    }

## 上手

welcome =
    Copydesk，你一个人的编辑部。文件都在 { $home }。
    输入序号即可选择，/help 查看命令，/quit 退出。
welcome-telegram = 想在手机上用，请运行“copydesk setup”；或者到 Telegram 找 @BotFather 领一个 token，写进 .env 的 TELEGRAM_BOT_TOKEN，再重新启动。
no-model = 还没接模型，所以我只收集、归并、发布你自己写的文字，不做判断，也不代笔。要接模型，请运行“copydesk setup”，或者在 .env 里填好 OPENAI_BASE_URL、OPENAI_API_KEY 和 COPYDESK_MODEL。
welcome-empty = 还没有来源。可以先试试示例，或者用“/add 网址”关注一个网站。想先介绍一下自己，就发 /start
welcome-back = /topics 看手头的选题，/review 找新的。
pair-by-link = 在 Telegram 里打开这个一次性链接，成为机器人的主人：{ $link }
bot-running = 编辑部已开工：{ $link }
help =
    我替你读来源，挑出几个值得写的选题，写成稿，你点一下才发布。想做什么，直接说就行：

    “今天有什么可写的？”
    “我想写一篇：没恢复过的备份不算备份。”
    “再短一点，明早九点发。”
    “关注 example.com。”
    “排一下下周。”

    链接、随手记发给我（转发也行），我收作素材。对哪个选题有看法，直接回复它。

    /topics 看手头的选题，/status 看什么在等你，/pause 暂停发布。
button-commands = 全部命令
commands-heading = 全部命令
examples-added = 正在读示例来源。内容都是虚构的，之后可以在 /sources 里移除。

## 命令

command-review = 现在挑选题
command-topics = 手头的选题
    .usage = /topics 看列表，/topics 12 看其中一个。
command-approve = 写这个选题：编号，后接你的看法
    .usage = 哪个选题？像这样写：/approve 12，后面可以接你的看法。/topics 可以看编号。
command-reject = 否决选题：编号，后接原因
    .usage = 哪个选题？像这样写：/reject 12，后面可以接原因。
command-draft = 用你自己的文字作稿：编号 正文
    .usage = 先写选题编号，再写正文：/draft 12 你的正文。第一行写“# 标题”可以指定标题。
command-post = 发一篇你自己写的
    .usage = 在命令后面写正文：/post 你的正文。发布前会先给你预览。
command-publish = 发出某个选题已备好的稿子
    .usage = 写选题编号，后面可以接平台和时间（说清上午还是下午）：/publish 12 微博 明早九点。这次什么都没发。
command-status = 谁在做什么
command-digest = 今天到目前为止
command-add = 关注网站、订阅源或社区
    .usage = 在后面写地址：/add example.com、/add hn、/add r/rust、/add arxiv:cs.AI、/add github:nodejs/node、/add t.me/频道名、/add 知乎热榜 或 /add m/general。OPML 文件也可以；想让我推荐，发 /suggest
command-sources = 来源及其状况
command-collect = 现在读一遍来源
command-mute = 暂停某个来源
    .usage = 写上 /sources 里的来源编号：/mute 3。
command-unmute = 恢复某个来源
    .usage = 写上 /sources 里的来源编号：/unmute 3。
command-remove = 移除某个来源
    .usage = 写上 /sources 里的来源编号：/remove 3。
command-memory = 我对你的了解
command-help = 怎么用
unknown-command = 没有 /{ $name } 这个命令，用法见 /help
no-such-choice = 没有第 { $number } 项。/topics 可以看手头的选题。
no-local-paths = 从 Telegram 不能打开编辑部所在电脑上的文件。请发网址，或者把 OPML 文件直接传上来。
cannot-read-message = 我能读文字、链接、语音、图片，还有 PDF、Word 和 Markdown 文件，这个读不了。
upload-too-big = { $name } 超过了 { $megabytes } MB，Telegram 不让我下载。请把要紧的部分存成小一点的文件再发。
upload-failed = 文件没下载下来（{ $detail }），请再发一次。
update-failed = 这条没存下来，所以什么都没做。请再发一次，原因记在日志里了。
attachment-lost = ⚠️ 这条消息本该附带的文件或图片没能传到 Telegram。
message-lost = 有条消息没能生成。/status 可以看现在的情况。
file-mistake = ⚠️ 你刚才的改动没有生效。
out-of-date = 这个按钮已经过期了。/topics 可以看现在的情况。

## 按钮

button-write = ✅ 写这个
button-reject = ❌ 不写
button-later = ⏸ 改天
button-sources = 来源
button-publish = ✅ 发布（{ $platform }）
button-publish-all = ✅ 全部发布
button-publish-ready = ✅ 发布已备好的 { $count } 篇
button-publish-planned = ✅ 到点发（{ $platform }）
button-publish-all-planned = ✅ 到点全发
button-publish-ready-planned = ✅ 到点发已备好的 { $count } 篇
button-skip = 不发这里
button-retry = 重试
button-give-up = 算了
button-shelve = 搁置
button-drop = 跳过（{ $platform }）
button-format-plainly = 直接用原稿
button-look-again = 再找一次
button-resend = ⚠️ 重发（可能重复）
button-review = 现在挑选题
button-review-again = 还是再看一遍
button-review-without-model = 不用模型继续
button-topics = 手头的选题
button-try-examples = 试试示例来源
button-pause-source = 暂停
button-remove-source = 移除
button-follow-again = 撤销

## 来源

no-sources = 还没有来源。用“/add 网址”关注一个，或者直接发链接给我。
source-added = 已关注：{ $title }
reading-source = 正在读：{ $title }……
first-items = { $count ->
        [0] 最近没有更新，有了我会收进来。
       *[other] 新增 { $count } 条。
    }
source-known = 早就关注了：{ $title }
sources-added = 新关注了 { $added } 个来源{ $known ->
        [0] 。
       *[other] ，另有 { $known } 个之前就在。
    }
source-not-added = 没加上。
source-active = 已恢复：{ $title }
source-paused = 已暂停：{ $title }
source-removed = 已移除：{ $title }
no-such-source = 没有 { $id } 号来源。/sources 可以看编号。
source-broken = ⚠️ 读不了“{ $title }”{ $others ->
        [0] 。
       *[other] 和另外 { $others } 个来源。
    }我会放慢频率继续试，之后只在日报里提它。
entries-skipped = ⚠️ “{ $title }”有 { $count } 条读不了，已跳过，其余都读了。
collecting = 正在读 { $count } 个来源……
sources-resting = 来源那边要求稍等，时间一到我就去读。
collected = 读了 { $read } 个来源，{ $new_items ->
        [0] 没有新内容
       *[other] 新增 { $new_items } 条
    }。{ $failed ->
        [0] {""}
       *[other] 另有 { $failed } 个没读到，详见 /sources
    }
sources-list = 来源（{ $count }）
sources-hint = /mute 编号 暂停，/unmute 编号 恢复，/remove 编号 移除。
item-kept = 收下了，下次选题时一起看：{ $title }
note-kept = 已记为你自己的素材，下次选题时一起看。
item-known = 这条已经有了。
too-many-links = 我只读了前 { $most } 个链接，其余的请另发一条。
reply-unused = #{ $id } 已经写完了，这条加不进去。想改正文，告诉我改哪个平台、怎么改。

## 挑选题

reviewing = 正在看新进来的内容……
review-under-way = 正在挑，选题卡马上就来。
review-empty = 最近没有新内容，没什么可挑的。/collect 可以马上读一遍来源。
review-nothing-new = 上次挑完之后没有新内容。
review-quiet = 今天没有值得写的。
review-blind = 没挑出选题，不过这次没看全。
review-remark = 审稿意见：{ $remark }
review-sources-failed = ⚠️ { $count } 个来源里有 { $failed } 个读取失败：{ $names }。原因见 /sources
review-stopped = ⛔ 选题编辑{ $cards ->
        [0] 停下了
       *[other] 出了 { $cards } 张卡之后停下了
    }。没处理的素材都还在收件箱里。
review-model-down = ⛔ 选题编辑用不了模型，接下来的选题卡未经审阅。素材仍留在收件箱里。
items-filtered = 有一组素材（{ $count } 条）被模型服务商的内容审核拦下，我把它放到一边，其余照常看了。
unreviewed-target = 未经审阅，默认发往长文平台。

## 选题

card-counts = { $sources } 条素材{ $copies ->
        [0] {""}
       *[other] ，其中 { $voices } 个独立来源
    }
card-own = 含你自己的素材
your-own = 你写的
card-agreed = 共识
card-disputed = 分歧
card-unsaid = 还没人提
card-edge = 你能补充
card-angle = 角度
card-unreviewed = 未经模型审阅，以下是来源的原标题：
card-prompt-unreviewed = 想自己写：/draft { $id } 你的正文
card-put-off = ⏸ { $time } 再提。
card-replaced = 已由审阅过的 #{ $id } 取代。
card-status = { $status ->
        [approved] ✍️ 正在写。
        [drafted] ✍️ 已成稿。
        [published] ✅ 已发布。
        [rejected] ❌ 已否决。
        [shelved] 已搁置。
       *[expired] 已过期。/approve { $id } 仍然可以写。
    }
evidence-heading = 选题 #{ $id } 的来源
verdict = { $platform }：{ $reason }
topics-list = 手头的选题
no-topics = 手头没有选题。
no-such-topic = 没有 #{ $id } 这个选题。/topics 可以看手头有哪些。
topic-is = #{ $id } { $status ->
        [candidate] 还只是候选。先通过它，或者用 /draft { $id } 给出你自己的正文
        [approved] 已经通过，在等成稿
        [drafted] 已经成稿，/topics { $id } 可以查看
        [published] 已经发布了
        [rejected] 已被否决，/approve { $id } 可以捡回来
        [shelved] 已搁置，/approve { $id } 可以捡回来
       *[expired] 已过期，/approve { $id } 可以捡回来
    }。
approved-no-model = #{ $id } 已通过。
approved-no-budget = #{ $id } 已通过，等有了预算就写。也可以用你自己的文字：/draft { $id }
budget-spent = 💸 今天的模型预算用完了。{ $time } 之前我不用模型接着干：选题卡不经审阅，只认命令，稿子先等着。想现在继续，就调高每日预算。
note-kept-no-budget = 已记为你自己的素材。今天的预算用完了，暂时听不懂口头吩咐，命令见 /help
rejected = #{ $id } 不写了。
shelved = #{ $id } 已搁置。
put-off = #{ $id } 一天后再提。
put-off-before = #{ $id } 已经推迟过一次，再不处理就会过期。
already-out = #{ $id } 有一部分已经发出（或可能已发出），不能这样改。/topics { $id } 可以查看。
target-added = #{ $id } 加上了：{ $platform }
target-dropped = #{ $id } 不发：{ $platform }
last-target-dropped = #{ $id } 不发 { $platform } 了。它没有别的平台，先搁置；发 /also { $id } 加平台名可以恢复。
last-target = 至少要留一个平台。先打开另一个，或者直接否决。
no-such-platform = { $platform } 还没接上，发不了那里。

## 稿件与发布

no-platforms = 没有可发布的地方。请在 copydesk.yaml 里打开 folder，或者配置别的平台。
button-add-target = + { $platform }
own-draft-taken = #{ $id } 就用你的文字，预览马上来。
draft-heading = #{ $id } 的稿子 · 第 { $version } 版
draft-hint = 校对完就给你看预览。想改的话，直接回复这条。
draft-directions = 还可以展开
preview-heading = 预览 #{ $id } · { $platform }
preview-gist = 大意：{ $gist }
preview-field = { $field }：{ $value }
preview-closed = { $state ->
        [dropped] ➖ 不发这里。
        [success] ➖ 未采用。
        [pending] 已有新版本。
       *[other] ✅ 已确认。
    }
publishing = 正在发布 #{ $id }……
nothing-ready = #{ $id } 没有待发的稿子。/topics { $id } 可以看各平台的进度。
progress-heading = #{ $id }  已发布 { $done }/{ $count }
progress-stuck = 停下了，原因见 ⛔ 消息
progress-waiting = { $time } 发出
progress-state = { $state ->
        [pending] 准备中
        [ready] 等你确认
        [queued] 发送中
        [sending] 发送中
        [unknown] 没收到明确答复，正在找这条帖子
        [handed] 等你来发，发完告诉我
        [dropped] 不发
        [withdrawn] 已撤下
       *[other] 停下了
    }
file-published = #{ $id } 已存为 { $path }
problem-looked-again = { $time } 我又去找了一遍 #{ $id }（{ $platform }），结果见它的进度卡片。
problem-cleared = #{ $id }（{ $platform }）的这个问题不用你处理了。

## 阻塞与总览

stopped = ⛔ { $role }停下了
stopped-on = ⛔ { $role }在 #{ $id } 上停下了
needs = 需要：{ $needs }
resumed = { $role }接着做了。
block-closed = 这个问题已经过去了，不用再管。
given-up = 好，不管它了。
status-idle = 眼下没有任务。
status-busy = 正在做 { $count } 件事。
status-material = 手头有 { $count } 条近期素材可供选题。
heading-working = 进行中
heading-waiting = 等你处理
heading-published = 已发布
heading-stuck = 卡住了
task = { $task ->
        [find-sources] 找订阅源
        [collect] 收集
        [check-by-skill] 按你的规则检查
        [read-link] 读链接
        [transcribe] 听语音
        [read-pictures] 读图
        [read-document] 读文件
        [read-full-text] 取全文
        [write-briefing] 写简报
        [weigh-comments] 看评论
        [outline-series] 列系列大纲
        [triage] 挑选题
        [propose] 写选题卡
        [write] 写稿
        [interview] 准备提问
        [outline] 写大纲
        [titles] 想标题
        [learn-voice] 学你的文风
        [check-claims] 检查
        [check] 检查
        [adapt] 整理文字
        [send] 发布
        [look] 找帖子
        [inspect] 查看帖子
        [withdraw] 撤下
        [read-article] 读文章
        [read-post] 读取现有内容
        [proofread] 检查
        [fix] 修改
        [understand] 理解你的话
        [log-incidents] 记录故障
        [read-responses] 看点赞和评论
        [draw-lessons] 总结经验
        [examine] 检查连接
        [answer] 回答你的问题
        [word-queries] 找材料
        [research] 找材料
        [divide] 拆分选题
        [amend] 保存改动
        [search] 搜索
        [login] 登录
       *[other] { $task }
    }
work-queued = 排队中
work-running = { $since } 开始，{ $until } 前交
digest-heading = 编辑部日报
digest-nothing = 没有等你处理的，也没有新发布。
digest-sources = 来源：共 { $count } 个，{ $failed ->
        [0] 都正常
       *[other] { $failed } 个读取失败
    }。
memory-empty = 我还不了解你。说说你写什么、写给谁看；也可以发“/remember 关注 某个主题”。
memory-hint = 想改就直接说，比如“以后别推币圈的”“把讲标点的那条忘掉”。用 /remember 和 /forget 也行。
