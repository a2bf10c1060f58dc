## 命令

command-why = 某个选题或某条素材的来龙去脉
    .usage = 写选题编号，或者那件事里的几个词：/why 12、/why Rust
command-cancel = 停下全部工作，或某个选题的
    .usage = /cancel 停下全部，/cancel 12 只停一个选题。
command-search = 搜已收集的素材
    .usage = 在后面写要找什么：/search agent 记忆
command-cost = 模型花了多少
    .usage = /cost 看最近一周，/cost 30 看最近 30 天。
command-note = 记一条自己的素材
    .usage = 在后面写内容：/note 今天又被重试坑了
command-set = 改一项设置
    .usage = 写设置项和值：/set schedule.digest 22:00

## 按钮

button-confirm = ✅ 就这么办
button-topic = #{ $id } { $title }
button-platform = { $platform }
button-line = { $line }
button-other-model = 换 { $model }
button-use-as-take = 当作我的看法
button-keep-as-note = 记为素材
button-write-about = 就写这些
button-follow-search = 持续关注

## 提问

chat = 我在，有想法随时说。
cannot = 这件事我办不了。我能挑选题、找材料、写稿、检查和发布，详见 /help
ask-meaning = 我没弄明白你想让我做什么，能换个说法吗？
ask-topic = 你指哪个选题？
ask-platform = 哪个平台？
ask-time = 什么时候？选一个，或者直接告诉我。
ask-later-time = 那个时间已经过了，改到什么时候？
ask-value = 改成什么？
changed-since-asked = 我问你之后 #{ $id } 的稿子改过了，所以这篇还没发。
question-replaced = 已被后面的问题取代。
planned-time-passed = #{ $id } 原定 { $time } 发，已经过点了。现在发吗？
review-still-open = 上次挑完之后没有新内容。这几个还在等你决定：
nothing-scheduled = #{ $id } 没有等着发出的稿子。
story-decision = 你{ $intent ->
        [reject] 否决了它
        [later] 推迟了它
        [shelve] 搁置了它
        [own-draft] 给了自己的正文
        [revise] 要求修改
        [edit-text] 改了稿子
        [publish] 确认发布
        [unschedule] 取消了定时
        [cancel] 叫停了工作
       *[approve] 通过了选题
    }
ask-address = 哪个网站？把网址发给我。
ask-material = 写什么呢？把链接发来，或者把帖子转发给我。
ask-line = 删哪一条？
question-answered = ✔ 已回答。
not-understood = 这条消息我暂时读不了，所以什么都没做。命令和按钮照常可用。
not-understood-reply = 这条回复我暂时读不了，所以还没收下。如果是你对 #{ $id } 的看法，点一下就能用上。
note-kept-no-model = 已记为你自己的素材，下次选题时一起看。没接模型时我听不懂口头吩咐，命令见 /help

## 确认

confirm-publish = 现在发布 #{ $id }（{ $platform }）：“{ $opening }”
confirm-publish-at = { $time } 发布 #{ $id }（{ $platform }）：“{ $opening }”
confirm-retry = #{ $id }“{ $title }”（{ $platform }）：{ $state ->
        [unknown] 再找一次这条帖子，不会重发。
        [mismatch] 能修就原地修好，再回读核对。
        [success] 再试着撤下一次。
       *[other] 发出你确认过的那份稿子。
    }
confirm-resume = 结束暂停吗？定时的会按时发出，期间到点的我会再问你。
confirm-shorter-pause = 把暂停改到 { $time } 结束吗？之后定时的会按时发出。
confirm-remove-photos = 去掉 #{ $id }“{ $title }”的图片吗？
confirm-put-away = 不要 #{ $id }“{ $title }”了吗？写好的稿子（包括定时的）都不会发。
confirm-targets = #{ $id }“{ $title }”只发往 { $platforms } 吗？
confirm-follow = 关注 { $address } 吗？
confirm-source = { $state ->
        [active] 恢复
        [paused] 暂停
       *[removed] 移除
    }来源“{ $title }”吗？
confirm-setting = 把“{ $setting }”从 { $from } 改成 { $to } 吗？
confirm-remember = 要记到“{ memory-section }”：{ $line }
confirm-forget = 从记忆里删掉这一条吗？
    { $line }
memory-section = { $section ->
        [avoid] 不写
        [style] 风格
        [positioning] 定位
        [quality] 质量门槛
       *[focus] 关注
    }
not-amended = 什么都没改。
no-such-setting = 聊天里能改的有：{ $keys }。其余的在 copydesk.yaml 里改。
setting-refused = { $setting }不能设成这个值：{ advice }。
nothing-to-forget = 记忆和笔记里都没有这一条。/memory 和 /search 可以查。
nothing-to-withdraw = #{ $id } 在那里没有帖子可撤。

## 工作

handed-over = 已交给{ $role }：{ task }{ $topic }，最迟 { $time } 交。
planned-for = #{ $id } 发往：{ $platforms }。
time-remembered = 记下了，#{ $id } 定在 { $time } 发。预览出来后仍要你点一下确认。
not-written-yet = #{ $id } 还没有可发的稿子，写好会先给你预览。
targets-unchanged = #{ $id } 的平台不变。
late = ⏳ { $role }超时了：{ task }{ $topic }。到 { $time } 还没交，我就叫停它，另想办法。
cancelled = { $count ->
        [0] 没有正在做的任务。
       *[other] 停下了 { $count } 项任务。
    }
also-stopped = 同一个原因还卡住了 { $others }，解决后会一起继续。
doubt-returned = ⚠️ 写手对 #{ $id } 有句话：{ $doubt }
doubt-stands = ⚠️ { $role }对 #{ $id } 有个疑问，请你判断：{ $doubt }

## 回答

cost = 调用 { $calls } 次，{ $tokens } 个 token
cost-period = 最近 { $days } 天
cost-heading = { cost-period }，模型费用约 { $money }
cost-heading-shares = { cost-period }，模型用在了这些事上
cost-none = { cost-period }没有模型费用。
cost-work = { $work ->
        [talking] 理解你的话
        [topics] 选题、简报和复盘
        [research] 答疑和找材料
        [writing] 写稿
        [adapting] 改成各平台版本
        [checking] 校对
       *[other] 其他
    }
cost-in-tokens = 一共{ cost }。服务商按 token 计费。
cost-no-price = 想看金额，把每百万 token 的输入价和输出价告诉我，像这样：/set model.price ¥2 ¥8
cost-money = 模型费用约 { $money }。
digest-budget = 模型用掉了今天预算的 { $percent }%。
story-heading = 来龙去脉：#{ $id } { $title }
story-opened = 根据 { $sources } 条素材提出
story-state = { $state ->
        [done] 完成
        [blocked] 停下了
        [timed_out] 超时
        [cancelled] 已取消
       *[other] 进行中
    }{ $attempt ->
        [1] {""}
       *[other] （第 { $attempt } 次）
    }
story-result = { $result ->
        [success] 已发布并核对
        [failed] 被拒绝
        [unknown] 没有明确答复
        [mismatch] 已发出，但与确认的不符
        [by-hand] 你自己发的
        [building] 已送出，等网站显示
        [handed] 已备好，等你来发
        [unfinished] 开了头，还没发完
        [absent] 找过，没找到
        [not-sent] 没有发出
       *[withdrawn] 已撤下
    }
search-heading = 收到过的、关于“{ $terms }”的内容：
search-heading-more = 关于“{ $terms }”的还有：
button-more-hits = 再看几条
search-nothing = 收集到的内容里没有提到“{ $terms }”的。
search-site = { $count ->
        [0] { $site } 上没找到。
       *[other] 在 { $site } 上找到 { $count } 条。
    }
fate-heading = “{ $terms }”的去向：
fate-never-came = 你的 { $count } 个来源里都没出现过“{ $terms }”。把链接发给我，下次选题一定会看到它。
fate-topic = 已并入 #{ $id }。
fate-too-old = 收进来时就已经超出选题的时间窗口了。
fate-passed-over = { $time } 那次进了候选名单，但最后挑了别的。{ fate-still }
fate-not-shortlisted = 没进候选名单。名单按你的关注点和独立来源的多少来排；你不想写的（见 /memory）、发过或否决过的题不在其中。把链接发给我，就一定会看。{ fate-still }
fate-not-reviewed = 收进来之后还没挑过选题。{ fate-still }
fate-still = { $still ->
        [raw] 它还在收件箱里。
       *[expired] 它已经过期。
    }

## 阻塞

block-no-material = 来源都只有标题，正文也没取到。
    .needs = 其中一篇的正文或链接，或者你自己的看法。直接回复这条就行。
block-doubt = 同事有疑问：{ $doubt }
    .needs = 对照来源复核，确有问题就改正。
block-line-gone = “{ $line }”这一条已经不在了。
    .needs = 不用再做什么，/memory 可以看现在的内容。
confirm-correction = 现在更正 #{ $id }（{ $platform }），改原帖，不另发：“{ $opening }”
