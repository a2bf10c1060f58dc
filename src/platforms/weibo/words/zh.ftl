block-weibo-empty = 要发到微博的内容是空的。
    .needs = 一段正文。
block-weibo-too-long = 正文有 { $length } 字，微博发不下。
    .needs = 删到 { $limit } 字以内。
block-weibo-no-browser = 没有可以打开微博的浏览器（{ $tried }）。
    .needs = 以下任选一项：在 weibo.cdp 填上正在运行的 Chrome 的地址；安装 Chrome 或 Chromium，或在 weibo.browser 填上它的路径；安装 OpenClaw 并启动网关。
block-weibo-snap-browser = { $path } 是 snap 版浏览器，无权打开 Copydesk 保存微博登录的目录，其他方式也都不通（{ $tried }）。
    .needs = 到 https://www.google.com/chrome/ 下载 .deb 安装 Google Chrome（Ubuntu 自带的 chromium 软件包就是 snap 版），或在 weibo.cdp 填上正在运行的 Chrome 的地址。
block-doctor-weibo-headless = 不开窗口时，这个浏览器会向微博自报为“HeadlessChrome”，微博可能因此要求人工验证。Copydesk 不会替它伪装。
    .needs = 如果遇到验证，在 weibo.cdp 里改用你自己的 Chrome，或把 weibo.headless 设为 false。
block-weibo-profile-busy = 另一个浏览器正占用着 Copydesk 的微博配置目录。
    .needs = 关掉那个浏览器，或等那边登录完成。
block-weibo-logged-out = 微博还没登录，或登录已过期。
    .needs = 重新登录：/login weibo。
block-weibo-human-check = 微博要求人工验证。
    .needs = 由你来完成验证：把 weibo.headless 设为 false 或改用自己的 Chrome，再发送 /login weibo。也可以自己手动发布。
block-weibo-code-expired = 二维码还没扫就过期了。
    .needs = 一张新的二维码。
block-weibo-other-account = 浏览器登录的微博账号是 { $account }，而这条微博是用账号 { $sender } 发的。
    .needs = 换回原来的账号。
block-weibo-unreachable = 没能打开微博：{ $reason }
    .needs = 过一会儿再试。
block-weibo-throttled = 微博正在限制访问：{ $reason }
    .needs = 等一等，可能要几个小时。
block-weibo-page = 微博页面上没有出现“{ $part }”，可能是加载太慢，也可能是改版了。
    .needs = 再试一次，或自己手动发布。
block-weibo-upload = { $wanted } 张图片只传上去 { $found } 张，所以没有发布。
    .needs = 再试一次，或换几张图片。
block-weibo-not-typed = 微博输入框里的内容和正文不一致，所以没有发布。
    .needs = 再试一次，或自己手动发布。
block-weibo-no-answer = 微博没有明确答复是否发布成功：{ $reason }
    .needs = 重发之前，先到你的微博主页看一眼。
block-weibo-too-fast = 微博提示发布太频繁：{ $reason }
    .needs = 多等一阵再重试，急着重试会让限制更久。
block-weibo-repeated = 微博提示刚发过相同或相似的内容：{ $reason }
    .needs = 先看看你的微博主页，再改写正文或等十分钟。
block-weibo-content = 微博拒绝了这段内容：{ $reason }
    .needs = 去掉有问题的链接或措辞。
block-weibo-account = 微博不允许这个账号或网络发布：{ $reason }
    .needs = 到微博 App 里查看账号状态。
block-weibo-length = 微博认为正文为空或太长：{ $reason }
    .needs = 调整正文的长度。
block-weibo-not-readable = 微博上暂时还看不到这条内容。
    .needs = 等几分钟再查。
block-weibo-wrong-author = 这条微博不是 { $account } 发的。
    .needs = 你自己那条微博的链接。
block-weibo-wrong-text = 微博上的内容和批准的正文不一致。
    .needs = 看一下这条微博，再决定保留还是撤下。
block-weibo-wrong-visibility = 这条微博的可见范围不是“{ $wanted }”，可能被微博限制了。
    .needs = 到微博 App 里查看这条微博。
block-weibo-wrong-photos = 这条微博有 { $found } 张图片，应该是 { $wanted } 张。
    .needs = 看一下这条微博，再决定保留还是撤下。
block-weibo-not-deleted = 微博没有删除这条内容：{ $reason }
    .needs = 再试一次，或到微博 App 里删除。
block-weibo-still-there = 微博说已经删除，但这条内容还看得到。
    .needs = 过一会儿再试。
only-me-posted = #{ $id } 在微博上仅你自己可见。看着没问题的话，在微博 App 里打开它，把可见范围改为公开。想让以后的微博都公开，点下面的按钮，或发送 /set weibo.visibility public。
button-go-public = 以后都公开发布

block-doctor-weibo-way = 用的是{ $via ->
        [cdp] 你正开着的 Chrome（cdp）
        [profile] 编辑部自己的浏览器（profile）
       *[openclaw] { " " }OpenClaw 的浏览器（openclaw）
    }。
block-doctor-weibo-no-cdp = weibo.cdp 指向的 Chrome 没有回应，所以改用了“{ $via }”。
    .needs = 以远程调试方式启动那个 Chrome，或者从 copydesk.yaml 里删掉 weibo.cdp。
block-doctor-weibo-proxy-unused = 用的是“{ $via }”，这个浏览器不由 Copydesk 启动，所以 WEIBO_PROXY 不起作用。
    .needs = 在那个浏览器里设置代理。
block-doctor-weibo-login = 已登录：{ $account }。
setup-weibo-visibility = 微博发出后谁能看到？建议第一条先设为“仅自己可见”，看看效果。
setup-weibo-audience = { $visibility ->
        [only-me] 仅自己可见，以后再改
        [friends] 好友圈
        [followers] 粉丝
       *[public] 公开
    }
setup-weibo-only-me = 效果满意后，在聊天里发“/set weibo.visibility public”改成公开。
setup-weibo-browser = 用哪个浏览器发？用你自己的 Chrome，能看着它操作，遇到人机验证也可以自己来。
setup-weibo-profile = 让 Copydesk 自己启动一个
setup-weibo-chrome = 我自己的 Chrome，我会一直开着
setup-weibo-chrome-how = 用 --remote-debugging-port=9222 --user-data-dir=<一个单独的文件夹> 启动 Chrome，并让它开着。
setup-weibo-chrome-address = Chrome 的调试地址
block-setup-no-chrome = { $address } 上没有 Chrome 响应：{ $detail }
    .needs = 启动 Chrome 时带上那两个参数。不指定单独的文件夹，它会忽略端口。
preview-visibility = 可见范围：{ $visibility ->
        [followers] 粉丝
        [friends] 好友圈
        [only-me] 仅自己可见
       *[public] 公开
    }。
preview-ai-label = 会标注“内容由AI生成”。
