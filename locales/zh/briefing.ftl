command-briefing = 今天来源里还说了什么
    .usage = /briefing 看最近一份简报。/set review.briefing false 关掉，true 打开。
briefing-others = 📰 简报
briefing-rising = 📈 正在升温
briefing-link = 链接
briefing-more = 及另外 { $count } 个来源
briefing-trend = 近三天各有 { $counts } 个来源在说
briefing-left-out = { $count ->
        [0] 新来的就这些。
       *[other] 另有 { $count } 条新素材，我略过了。
    }
briefing-nothing-else = 📰 今天没有别的值得你花时间的，{ $count } 条都略过了。
briefing-ways = 点 💬 听我细说，点 ➕ 做成选题，也可以直接回复提问。
briefing-way = 点 ➕ 把那一条做成选题。
briefing-question = 这条具体是怎么回事？和我有什么关系？
no-briefing = 还没有简报。每天第一次选题时，卡片之外还有别的事，就会附上一份。
briefing-off = 简报已经关了。用 /set review.briefing true 可以打开。
ask-briefing-line = 简报里的哪一条？
reading-line = 正在读这一条…
button-ask-line = 💬{ $number }
button-line-as-topic = ➕{ $number }
briefing-needs-model = 没有模型，我听不懂这句。点 ➕ 可以把那一条做成选题，/note 记想法，/set review.briefing false 关掉简报。
briefing-of = { $time } 的简报
