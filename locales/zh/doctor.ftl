doctor-part = { $part ->
        [telegram] Telegram
        [model] 模型
        [speech] 语音
        [sight] 看图
        [sources] 来源
        [search] 网络搜索
        [disk] 磁盘
        [database] 数据库
        [cache] 缓存
        [settings] 设置
       *[other] { $platform }
    }
doctor-trying = 正在逐项检查，不会发布任何内容。

block-doctor-error = 没能完成检查：{ $detail }
    .needs = 核对 .env 和 copydesk.yaml 里的相关设置，再试一次。
block-doctor-slow = 等了 { $seconds } 秒也没有回应。
    .needs = 检查网络和代理，再试一次。

block-doctor-bot = token 有效，机器人是 @{ $username }。
block-doctor-no-bot = 还没接机器人，只能在终端里聊。
    .needs = 找 @BotFather 领一个 token，再运行“copydesk setup”。
block-doctor-webhook = 这个机器人设了 webhook，消息都发往 { $host }，编辑部收不到。
    .needs = 停掉那边的程序，再重新启动编辑部，启动时会清除 webhook。或者给 Copydesk 单独建一个机器人。
block-telegram-unreachable = 连不上 Telegram（{ $detail }）。
    .needs = 检查网络，或者在 .env 里设代理，例如 TELEGRAM_PROXY=http://127.0.0.1:7890。
block-telegram-proxy-unreachable = 通过代理 { $proxy } 连不上 Telegram（{ $detail }）。
    .needs = 确认代理开着，并核对 TELEGRAM_PROXY 或 HTTPS_PROXY 里的地址和密码。

block-doctor-model = { $model } 能正常回答。

block-doctor-sources = 共 { $total } 个，{ $count } 个能正常读取。
block-doctor-no-sources = 还没有来源。
    .needs = 在聊天里发“/add 网址”。
block-doctor-sources-unlisted = 来源列表存在数据库里，所以没能检查。
    .needs = 先解决数据库的问题。
block-doctor-more-sources = 另有 { $count } 个来源也读不了。
    .needs = 检查网络，或者在 SOURCES_PROXY 里设代理。
block-doctor-sources-untried = 还有 { $count } 个来源没来得及试。
    .needs = 修好或移除太慢的来源，再试一次。

block-doctor-database = { $location } 的每一页都完好。
block-doctor-database-answers = { $location } 连接正常。
block-doctor-database-new = 还没有数据库，第一次启动时会建好。
block-doctor-database-slow = { $seconds } 秒内没能读完所有数据页。
    .needs = 等机器空闲些再试一次。
block-doctor-cache = 读写正常。
block-doctor-cache-module = 它用的 sqlite3 模块加载不了（{ $detail }）。没有缓存编辑部照常工作，只是网页要重新抓，模型的回答要重新付费。
    .needs = 在 Copydesk 的安装目录里运行“npm rebuild sqlite3 --build-from-source”，再重新启动。
block-doctor-cache-file = { $path } 用不了（{ $detail }）。没有它编辑部照常工作，只是网页要重新抓，模型的回答要重新付费。
    .needs = 关掉占用它的其他程序，或者直接删掉这个文件，编辑部会重建。

block-doctor-disk = { $path } 可以写入，还剩 { $gigabytes } GB。
block-doctor-disk-low = { $path } 所在的磁盘只剩 { $megabytes } MB。
    .needs = 腾出一些空间。
block-doctor-env-open = 这台机器上的其他用户也能访问你的密钥。
    .needs = 运行 chmod 600 "{ $path }"
