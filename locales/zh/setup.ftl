block-setup-no-terminal = 设置过程要问几个问题，但现在不在终端里。
    .needs = 在终端里运行（ssh -t、docker run -it）。也可以照着 docs/settings.md 填好 { $path } 里的 .env，再用“copydesk doctor”检查。

setup-offer = 要接上机器人和模型吗？大约五分钟。
setup-declined = 随时可以运行“copydesk setup”。
setup-now = 现在
setup-later = 以后再说
setup-saving = 每个回答都会马上存进 { $path }，随时可以按 Ctrl-C 退出。用方向键选择，回车确认。
setup-enter-keeps = （直接回车沿用已保存的）
setup-enter-skips = （没有就直接回车）
setup-keep = 沿用 { $value }
setup-trying = 正在试……
setup-overridden = 当前 shell 里也设了 { $name }，它会盖过刚保存的值。请先取消这个环境变量，再重新设置。
setup-what-next = 接下来怎么办？
setup-choice = { $choice ->
        [change] 重新填
        [retry] 不改，再试一次
        [proxy] 设置代理
        [keep] 先这样保存
       *[skip] 跳过，恢复原样
    }

setup-proxy = 代理地址，如 127.0.0.1:7890 或 socks5://127.0.0.1:1080，直连填 direct
setup-which-proxy = 要走代理试试吗？
setup-same-proxy = 和 Telegram 用同一个
setup-other-proxy = 换一个，或者不用
setup-proxy-saved = 已保存：{ $name }={ $proxy }

setup-bot-how = 在 Telegram 里给 @BotFather 发 /newbot，建一个自己的机器人，它会回你一个 token。
setup-bot-token = 机器人的 token

setup-which-provider = 用哪家的模型？
setup-provider = { $provider ->
        [qwen] 通义千问
        [qwen-abroad] 通义千问（国际站）
        [kimi] Kimi
        [kimi-abroad] Kimi（国际站）
        [glm] 智谱 GLM
        [glm-abroad] 智谱 GLM（国际站）
       *[other] { $provider }
    }
setup-local-provider = { $provider }（本机）
setup-custom-provider = 其他兼容 OpenAI 接口的地址
setup-address = 接口地址，例如 https://api.example.com/v1
setup-bad-address = 这不是网址。
setup-key = API 密钥
block-setup-models = 接口通了，列出了 { $count } 个模型。
setup-which-model = 用哪个模型？
setup-type-model = 自己输入名称……
setup-model-name = 模型名称

setup-zone = 你所在的时区
setup-bad-zone = 不认识这个时区。可以写 Asia/Shanghai、北京或 UTC+8。
setup-zone-now = { $zone } 现在是 { $clock }。

setup-platform = { $platform }：要接上吗？
setup-platform-again = { $platform }：已经设置过了，要试一下或修改吗？
setup-notion-how = 先到 notion.so/profile/integrations 新建一个连接，再到数据库页面的 ••• → 连接 里把它加上。
setup-notion-token = 连接的 token
setup-notion-database = 数据库的链接
setup-link-missing = 把数据库以整页打开，点“拷贝链接”，粘贴到这里。
setup-moltbook-key = 你的智能体的 API 密钥

setup-done-pair =
    先运行“copydesk”启动编辑部，它开着，链接才有用。
    再在 Telegram 里打开这个一次性链接，成为机器人的主人：
    { $link }
setup-done-paired = 运行“copydesk”启动编辑部，然后到这里找它：{ $link }
setup-done-untried = 已保存，但机器人还没试通。可以用“copydesk doctor”再试；“copydesk”连上以后会给出配对链接。
setup-done-no-bot = 已保存。运行“copydesk”就能在终端里聊。
setup-done-starting = 已保存，编辑部这就启动。
setup-interrupted = 已经填的都保存了。再运行“copydesk setup”可以接着填，填过的直接回车就行。
setup-shell-model = 你的 shell 里设置了 { $name }，它会盖过我保存的值，把一家服务商的密钥发给另一家。请先取消这个变量，再运行 copydesk setup。
