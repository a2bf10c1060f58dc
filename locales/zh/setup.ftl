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

setup-context = 服务给这个模型的上下文有多少 token？Ollama 通常是 4096，超出的部分会被悄悄截掉。
setup-bad-context = 请填 4000 或更大的数字。如果服务不到这么多，先把它的上下文调大。
setup-context-set = 提示词会按这个模型 { $context } 个 token 的上下文来准备。想让稿子用上更多素材，就把服务的上下文调大（Ollama 用 OLLAMA_CONTEXT_LENGTH=32000），再重新设置。
setup-context-roomy = 这个模型的上下文是 { $context } 个 token。

setup-budget = 每日预算：模型一天最多用多少 token？写一篇短稿的一天约 5 万；聊得多、再写一篇长文，可能到 20 万。不设上限就填“不限”。
setup-bad-budget = 请填 1 万以上的数字，比如 300000 或 30万；不设上限就填“不限”。
setup-no-budget = 不限
setup-budget-set = 一天用满 { $tokens } 个 token 后，编辑部会告诉你，并在午夜之前不再调用模型。
setup-budget-unset = 每天的 token 不设上限。

setup-zone = 你所在的时区
setup-bad-zone = 不认识这个时区。可以写 Asia/Shanghai、北京或 UTC+8。
setup-zone-now = { $zone } 现在是 { $clock }。

setup-platform = { $platform }：
setup-platform-again = { $label }（已设置；勾选可以试连或修改）
setup-link-missing = 把数据库以整页打开，点“拷贝链接”，粘贴到这里。

setup-no-such-folder = 这台机器上没有这个文件夹。请写完整路径，留空则跳过。

setup-notes = 要关注你的笔记文件夹，让稿子用上你自己的经历吗？
setup-notes-what-leaves = 笔记里的片段会发给模型服务商。标成私密的笔记不会收，比如写了“private: true”的，或者放在 Private 文件夹里的。其余的可以随时在聊天里用 /remove 收回。
setup-notes-folder = 笔记所在的文件夹
setup-notes-followed = 编辑部启动后会读取 { $path }，并告诉你收了几篇、略过几篇。
setup-notes-desk-running = 编辑部正在运行，请在聊天里发：/add { $path }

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
setup-speech = 要用语音吗？需要一个语音识别服务，语音会原样发给它。
setup-speech-other = 其他（自己填地址）
setup-speech-address = 它的地址，通常以 /v1 结尾
setup-speech-model = 语音识别模型
setup-platforms = 你在哪些地方发布？空格勾选，回车继续。
setup-local-off = 文章只会发到你勾选的平台。想在本机也存一份文件，就发 /set { $key_name } true。
