## 编辑

command-ask = 问编辑一个问题
    .usage = 在后面写问题：/ask 我以前怎么说重试的？
command-idea = 用你自己的想法开一个选题
    .usage = 在后面写想法：/idea 没恢复过的备份只是传闻
command-research = 在本地和网上找材料
    .usage = 写要找什么，或者选题编号：/research agent 记忆、/research #12
needs-model = 这件事要用模型，现在用不了。/search 可以搜已收集的内容。
answer-opinion = 我的看法：
answer-missing = 材料里没有：
answer-unproved = （⚠️ 这句没能在来源里核实）
answer-angle = 建议的角度：
answer-change = 建议这样改：
answer-kept-view = ✍️ 这句已记作你对 #{ $id } 的看法。
answer-withdrawn = 刚有笔记被收回，正在写的回答已作废，请再问一次。
citation-kind = { $kind ->
        [own] 你写的 { $source }
        [card] 选题卡
        [draft] 稿子
        [post] 你发过的 { $source }
       *[other] 使用手册
    }
post-figures = { $day } 发在 { $platform }，{ $likes } 个赞，{ $comments } 条评论。
post-no-figures = { $day } 发在 { $platform }，没有读者数据。
question-out-of-calls = 这句话我费了点劲才读懂，为了不多花你的钱，先停在这里。
button-answer-anyway = 还是回答一下
button-citation = 📄 [{ $number }] { $title }
button-write-from-angle = ✅ 按这个角度写
button-write-topic = ✅ 写 #{ $id }
button-open-idea = ✅ 用这个想法开题
button-revise-so = ✅ 就这样改
button-find-material = 找些材料
button-find-objections = 找些反方
button-get-started = 继续设置
button-show-texts = 看看这篇
button-doctor = 检查一下连接
button-how-to-reach = 想发 { $platform } 怎么办
block-answer-out-of-calls = 一个问题最多调用两次模型，这两次里没得到能用的回答。
    .needs = 再试一次，或者换个更强的模型。

## 找材料

research-under-way = 已经在找了。
confirm-search =
    我打算搜这些词：
    { $queries }

    它们会发给 { $sites }。你同意过的服务，以后就不再问了。
confirm-search-on = 以后找材料时可以用 { $sites } 吗？
confirm-search-off = 以后不再用 { $sites } 找材料吗？
no-such-service = 我能搜的是 { $sites }。想搜整个网络，可以用“copydesk setup”接一个搜索服务。
button-allow-search = ✅ 可以，搜吧
button-only-service = 只用 { $site }
button-without-them = 这次不用它们
button-research-web = 去网上找
research-found = 读了 { $read } 篇，采用 { $kept } 篇。
research-added = 已加入 #{ $id }。
research-failed = 这次没搜成，所以还不知道有没有。
research-partly-failed = 暂时没有收获，不过有的地方没搜成。
research-none-fit = 读了 { $read } 篇，没有用得上的。
research-none-read = 搜到了结果，但一篇都没打开。
research-nothing = 什么都没找到。
research-nothing-here = 本地没有相关的材料，这次也没有上网搜。
research-stance = { $stance ->
        [objection] 反方：
        [support] 佐证：
        [origin] 原始出处：
       *[other] 背景：
    }
research-gaps = 没找到：
research-unread = 有 { $count } 篇打不开
research-limit-pages = 一次最多读 { $most } 页，已经到了。还想要可以再叫我找。
research-limit-calls = 一次最多调用 { $most } 次模型，已经到了，没有再往下追链接。
research-withheld = 有 { $count } 条搜索词含私密内容，没有发出去。
research-places = 找过：{ $sites }。
research-own-store = 本地收集的内容
block-research-out-of-calls = 找一次材料最多调用六次模型，这六次里没得到能用的结果。
    .needs = 再试一次，或者换个更强的模型。
block-search-unreachable = { $site } 没搜成：{ $cause }。
    .needs = 稍后再试，或者配一个代理。
block-search-busy = { $site } 嫌请求太频繁。
    .needs = 过几分钟再试。
block-search-refused = { $site } 拒绝了这次搜索（{ $status }）。
    .needs = 稍后再试。
block-search-key = { $site } 不认这个密钥。
    .needs = 用“copydesk setup”重新填一次。
block-search-quota = { $site } 的额度用完了。
    .needs = 去那边充值，或者换一个服务。
block-search-no-json = 这个 { $site } 没有对程序开放结果。
    .needs = 在它的 settings.yml 里，把“json”加进 search.formats。
block-search-unreadable = { $site } 返回的不是搜索结果。
    .needs = 核对它的地址，或者稍后再试。
block-search-address = { $site } 的地址写得不对。
    .needs = 形如 http://127.0.0.1:8080 的地址。
block-doctor-search = { $site } 试搜成功，有 { $count } 条结果。
setup-search = 要接一个全网搜索来找材料吗？不接的话，我只能搜几个英文网站。
setup-search-which = 用哪个服务？
setup-search-choice = { $site }：{ $name ->
        [searxng] 免费，需要自己部署
        [bocha] 博查，需要密钥，中文网页多
       *[other] 需要密钥
    }
setup-search-key = 它的 API 密钥
setup-search-address = 它的地址，例如 http://127.0.0.1:8080

## 调整选题

card-thesis = 你说的
card-prompt-idea = 可以直接写，也可以先找些材料。你的笔记和链接也能加进来。
card-merged = 已并入 #{ $id }。
card-reshaped = { $did ->
        [dropped] ➖ 去掉了：{ $of }
        [pinned] 📌 一定用上：{ $of }
        [unpinned] 不再固定：{ $of }
        [angle] 🔄 换了个角度
        [merged] 🔗 并入了 #{ $of }
        [split] ✂️ 另一半拆成了单独的选题
       *[other] ➕ 加上了：{ $of }
    }
material-known = #{ $id } 里已经有这条了。
no-notes-of-day = 没找到你 { $day }的笔记。如果是刚存的，先发 /collect，再跟我说一次。
no-notes-on = 没找到你关于“{ $terms }”的笔记。
ask-note = 你指哪一条笔记？
ask-more-material = 把要加进 #{ $id } 的东西发给我：链接、转发的帖子、你自己的话都行。
or-name-a-note = 也可以告诉我是哪条笔记。
ask-source-to-drop = 去掉哪一个？
ask-source-to-pin = 哪一个一定要用上？再点已固定的可以取消。
ask-merge = 要合并哪两个？比如“把 1 和 3 合并”。
ask-own-draft = 还没接模型，把你给 #{ $id } 写的正文发给我吧。发出之前会先给你预览。
confirm-drop-source = 把“{ $title }”从 #{ $id } 里去掉吗？这条是你固定的，或者你自己写的。
last-source = 去掉之后 #{ $id } 就没有材料了。先加点别的，或者干脆不写。
topic-has-no-sources = #{ $id } 是你自己的文字，没有来源可以重新组织。
button-all-of-them = 都加上
button-add-material = ➕ 加材料
button-drop-source = ➖ 去掉一个
button-pin-source = 📌 固定一个
button-another-angle = 换个角度
button-add-to-topic = ➕ 加进 #{ $id }
button-write-about-it = 就写这个
button-rewrite = ✅ 按新材料重写
button-write-myself = ✅ 我来写

## 安排

plan-heading-untitled = 安排如下
plan-heading-of = #{ $id } 的安排
plan-step = { $kind ->
        [idea] 开选题
        [research] 找材料
        [add-material] 加上你的材料
        [drop-sources] 去掉来源
        [pin-sources] 固定来源
        [unpin-sources] 取消固定
        [angle] 换角度
        [merge] 合并
        [split] 拆分
        [revise] 修改
        [check] 检查
        [ask] 回答你
        [reschedule] 排进日历
        [plan-week] 排这一周
        [keep] 留着以后写
        [targets] 定好平台
        [retitle] 用你的标题
       *[other] 写稿
    }
plan-add-notes = 加上 { $day }的笔记
plan-publish = 发布
plan-publish-to = 发 { $platforms }
plan-at = { $time } { $what }
plan-held = { $role }，{ $time } 前
plan-will-ask = 你看过预览后再确认
plan-state = { $state ->
        [asking] 等你回话
        [stuck] 卡住了，原因见 ⛔ 消息
        [failed] 没办成
        [skipped] 跳过了
        [stopped] 不做了
       *[other] {""}
    }
plan-changed = 上面的安排改好了。
plan-waits = 有一步没办成，后面的等你发话：
plan-stopped = 停下了，已经做完的都留着。
no-such-step = 眼下的安排里没有这一步了。
button-stop = 停下
button-go-on = ✅ 跳过这步继续

## 主人和设置

first-introduction = 你好，我是你的编辑。用一段话介绍一下自己吧：写什么，写给谁，什么文风，不想碰什么。有问题也可以先问我。
first-done = 这些就够了。有想法直接说，发链接也行，或者让我先挑几个选题。
question-confirmed = ✔ 已确认。
confirm-remember-until = 要记到“{ memory-section }”，{ $day }过后自动失效：{ $line }
memory-until = （到 { $day }为止）
remembered = 记下了。
setting-changed = 改好了：{ $setting }现在是 { $to }。
progress-verified-fields = 已核对{ $fields }
button-raise-budget = 调到每天 { $tokens } token
setting = { $name ->
        [schedule-review] 挑选题的时间
        [schedule-digest] 日报时间
        [schedule-collect] 读来源的时间表
        [schedule-retrospective] 每周复盘的时间
        [quiet_hours] 免打扰时段
        [language] 语言
        [timezone] 时区
        [review-cards] 每次的选题数
        [review-briefing] “每日简报”
        [review-wait_for_take] “写之前先问你的看法”
        [cover_style] 封面样式
        [model-fallback] 备用模型
        [model-price] 每百万 token 的输入价和输出价
        [model-daily_tokens] 每日 token 预算
       *[other] { $name }
    }
platform-setting = { $name ->
        [enabled] “发到{ $platform }”
        [blog_link] “每条{ $platform }都附博客链接”
        [visibility] { $platform }的可见范围
        [ai_label] { $platform }的 AI 标识
       *[other] { $platform } 的 { $name }
    }
setting-value = { $value ->
        [true] 开
        [false] 关
        [unset] 未设置
       *[other] { $value }
    }
setting-unchanged = 不用改，{ $setting }本来就是：{ $to }。
tap-to-confirm = 这件事要你亲手点一下才算数，请点上面那条消息下的 ✅ 按钮。
needs-a-tap = 这件事光说不算，请点一下按钮。
plan-revise-for = 修改（{ $platforms }）
search-only-some = 只想用其中几个，告诉我是哪几个就行。
