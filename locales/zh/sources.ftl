block-address-invalid = { $address } 不是能读取的网址。
    .needs = 以 http:// 或 https:// 开头的网址。
block-address-private = 链接指向内网地址 { $host }，所以没有打开。
    .needs = 一个公开的链接，或直接发来正文。如果那是你自己的服务器，请把它添加为来源。
block-address-unreachable = 连不上 { $address }（{ $cause }）。
    .needs = 等网站恢复；如果必须走代理，请设置 HTTPS_PROXY。
plain-cause = { $kind ->
        [proxy] 代理没有放行
        [name] 查不到这个网站
        [offline] 这台电脑好像断网了
        [refused] 网站或你用的代理拒绝连接
        [silent] 一直没有回应
        [cut] 连接中途断了
        [certificate] 它的安全证书过期了，或者不可信
        [forbidden] 没有读取权限
        [missing] 它不在那里了
        [locked] 别的程序正在用它
        [disk] 磁盘读不出来
       *[connection] 网络连接失败
    }
block-address-slow = { $address } 在 { $seconds } 秒内没有响应完。
    .needs = 稍后再试。
block-address-busy = { $address } 正忙或出了故障（返回 { $status }）。
    .needs = 稍后再试。
block-address-gone = { $address } 不存在（返回 { $status }）。
    .needs = 正确的网址。
block-address-refused = { $address } 拒绝了访问（返回 { $status }）。
    .needs = 直接发来正文，或换一个链接。
block-address-redirects = { $address } 跳转超过了 { $limit } 次。
    .needs = 浏览器里最终显示的网址。
block-proxy-invalid = { $name } 的值不是代理地址。
    .needs = 形如 http://127.0.0.1:7890 或 socks5://127.0.0.1:1080 的值。
block-source-too-big = { $address } 超过了 { $megabytes } MB。
    .needs = 一个小一些的版本。
block-source-too-heavy = 读取 { $address } 超过了单个来源可用的时间或内存。
    .needs = 一个小一些的版本。
block-source-gone = { $address } 表示已永久关闭（返回 410），所以我暂停了这个来源。
    .needs = 如果它有新地址，用 /add 添加；想再试旧地址，发 /unmute { $id }。
block-source-empty = 文件 { $address } 是空的。
    .needs = 重新保存或导出这个文件。
block-source-encoding = { $address } 没有声明编码，或者声明错了，读出来是乱码。
    .needs = 直接发来正文，或换一个地址。
block-source-file-missing = 找不到文件 { $address }。
    .needs = 正确的路径，或一个网址。
block-source-file-unreadable = 打不开 { $address }（{ $cause }）。
    .needs = 一个 Copydesk 有权读取的文件。
block-source-not-a-file = { $address } 是文件夹或设备，不是文件。
    .needs = 单个文件的路径。
block-source-kind-unknown = 这个版本的 Copydesk 读不了“{ $kind }”类型的来源。
    .needs = 升级 Copydesk，或移除这个来源。
block-markup-entities = 文档定义了会层层展开或读取文件的 XML 实体，不安全。
    .needs = 一个不含这些实体的版本。
block-markup-too-deep = 文档的元素嵌套超过了 { $limit } 层。
    .needs = 直接发来正文，或换一个链接。
block-feed-not-a-feed = { $address } 不是 RSS、Atom 或 JSON 订阅源。
    .needs = 订阅源现在的地址；添加网站首页也许能找到。
block-feed-damaged = { $address } 的订阅源已损坏。
    .needs = 等发布者修好，或换一个地址。
block-feed-entry-damaged = { $address } 的第 { $entry } 条已损坏或不完整。
    .needs = 不必处理，其余条目已读取。
block-feed-entry-too-deep = { $address } 的第 { $entry } 条 HTML 嵌套太深，无法读取。
    .needs = 不必处理，其余条目已读取。
block-feed-entry-encoding = { $address } 的第 { $entry } 条与订阅源的编码不符，读出来是乱码。
    .needs = 不必处理，其余条目已读取。
block-json-array-damaged = { $address } 是 JSON 数组，但已损坏或不完整（{ $cause }）。
    .needs = 重新导出这个文件，或改成每行一个 JSON 对象。
block-json-entry-no-text = { $address } 的第 { $entry } 条没有正文。
    .needs = 把这一条写成带 "text" 或 "content" 字段的对象。
block-group-entry = { $address } 的第 { $entry } 条不是带 id 的 JSON 对象。
    .needs = 每一条都有 id、title 和 text。
block-jsonl-date-unclear = { $address } 的第 { $number } { $unit ->
        [entry] 条
       *[line] 行
    }已读取，但看不出“{ $date }”是哪一天，所以没有记日期。
    .needs = 把日期写成“年-月-日”，如 2026-12-03。
block-jsonl-not-json = { $address } 的第 { $line } 行不是 JSON 对象。
    .needs = 每行一个完整的 JSON 对象。
block-jsonl-not-utf8 = { $address } 的第 { $line } 行不是 UTF-8 编码。
    .needs = 把文件另存为 UTF-8 编码。
block-jsonl-no-text = { $address } 的第 { $line } 行没有正文。
    .needs = 在这一行加上 "text" 或 "content" 字段。
block-opml-not-opml = 这个文件不是 OPML 订阅列表。
    .needs = 从阅读器导出的 OPML 文件。
block-opml-empty = OPML 文件里没有可以订阅的源。
    .needs = 至少含一个公开 http:// 或 https:// 订阅源的列表。
block-page-no-text = 在 { $address } 没找到可读的正文，它可能需要登录或运行 JavaScript。
    .needs = 直接发来正文，或换一个链接。
block-page-human-check = { $address } 没有显示文章，而是要求人机验证；我不会绕过这类验证。
    .needs = 在浏览器里打开文章，把正文粘贴过来。
block-page-login = { $address } 没有显示文章，而是要求登录。
    .needs = 在浏览器里打开文章，把正文粘贴过来。
block-page-gone = { $address } 显示文章已删除或不存在。
    .needs = 直接发来正文，或换一个链接。
block-page-moved = { $address } 只是一个跳转页。
    .needs = 浏览器里最终显示的网址。
block-page-not-text = { $address } 是图片或其他非文本文件。
    .needs = 直接发来正文，或一个网页链接。
block-page-is-feed = { $address } 是订阅源或订阅列表，不是文章。
    .needs = 用 /add 加这个地址来订阅，或发来某一篇文章的链接。
paste-too-long = 这条消息超过了 { $most } 字，我没有处理。请分几次发，或者作为文件发来。
block-page-closed = { $address } 说它正在维护。
    .needs = 过一会儿再发这个链接，或者把正文贴过来。
command-suggest = 按你的方向推荐来源
sources-proposed = 按你写的方向，我建议读这几个：
proposed-source = · { $kind ->
        [hacker-news] { $title }，连同热门评论
        [hacker-news-search] Hacker News 上关于“{ $words }”的讨论
        [arxiv] { $title } 的新论文
        [arxiv-search] arXiv 上关于“{ $words }”的新论文
        [reddit] Reddit { $title } 每天的热帖
        [github] { $title } 的新版本
       *[other] { $title }，用来判断哪些事正热
    }
or-your-own-sources = 也可以发你自己的网址，或者传一个 OPML 文件。
no-sources-to-propose = 按你现在的方向，我没有更多可推荐的了。可以再说说你写什么，或者用 /add 指定一个网站。
hot-list-added = 已关注：{ $title }。热榜只有标题，所以我只用它给别的来源里的同一件事加分，不拿它当依据。
button-follow-these = ✅ 关注这 { $count } 个
button-propose-sources = 推荐几个
block-site-unreadable = { $address } 返回的内容我读不懂。
    .needs = 等一会儿，或者在 .env 里填对这个网站的地址。
block-rsshub-none = 还没有配置 RSSHub。
    .needs = 在 .env 的 RSSHUB_URL 里填你自己部署的 RSSHub 地址，公共实例不接待阅读器。
block-arxiv-refused = arXiv 拒绝了这个查询：{ $cause }
    .needs = 换一个分类或别的关键词。
block-arxiv-empty = arXiv 的 { $name } 下面没有论文。
    .needs = arXiv 里确实存在的分类，比如 cs.AI。
block-telegram-not-public = { $address } 不是公开频道，或者不在网页上显示内容。
    .needs = 一个公开频道的名字。其他频道的消息，可以转发给我。
block-hot-list-unknown = NewsNow 没有叫 { $id } 的榜单。
    .needs = 它认识的名字，比如 hot:zhihu 或 hot:baidu。
block-hot-list-stale = { $title } 已经超过 { $hours } 小时没更新了，我不拿它当新消息。
    .needs = 等一等，或者在 .env 的 NEWSNOW_URL 里换一个 NewsNow 服务器。
block-hot-list-astray = { $title } 里有链接指向别的网站，所以我没有用它。
    .needs = 在 .env 的 NEWSNOW_URL 里换一个 NewsNow 服务器。
examples-need-local = 用虚构来源写的稿子只能存到“{ $platform }”，而它现在是关着的。
button-switch-on = 打开它
