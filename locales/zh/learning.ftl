## 命令

command-retro = 复盘这一周
    .usage = /retro 复盘最近一周；也可以写天数，最多 90 天：/retro 30。
command-taste = 我从你的取舍里学到了什么
command-remember = 往记忆里加一条
    .usage = 在命令后面写要记的话，前面加上“关注”“不写”“风格”“定位”或“质量”：/remember 不写 融资新闻。
command-forget = 忘掉一条记忆或笔记
    .usage = 写上那一条里的几个字：/forget 融资。

## 你自己的素材

posts-collected = { $title }：记下了你发表过的 { $count } 篇文章，同样的题不会再推给你。
card-experience = 你{ $day }遇到过：
day-today = 今天
day-yesterday = 昨天
day-other = { $day }
weekday-format = ccc
day-format = L月d日
incident-title = 发布时出了问题（{ $platform }）
incident-text = 发布《{ $title }》（{ $platform }）时：{ $reason }{ $times ->
        [1] {""}
       *[other] 共发生 { $times } 次。
    }
reply-source = #{ $id } 的评论（{ $platform }）
reply-title = { $opening }（评《{ $title }》）
responses-unread = ⚠️ 没能读到点赞和评论（{ $platform }）。下次发日报时再试。

## 后续

card-follows = 续写
card-rejected-before = 你否决过
card-new = 新进展
credit-follows = 前文：{ $link }
items-joined = #{ $id } 又添了 { $count } 条素材，还在等你决定：{ $title }
hit-posted = 这是你发表过的。
search-texts = 你的稿子和帖子

## 取舍

ask-reason = 为什么不写？点一下，我下次挑得更准。
reject-kind = { $kind ->
        [subject] 不是我的方向
        [seen] 没有新意
        [thin] 材料太薄
       *[timing] 时机不对
    }
button-reason = { reject-kind }
reason-taken = { $kind ->
        [subject] 记下了，这类题以后少推。
        [timing] 记下了，不影响这类题的排序。
       *[other] 记下了，只算这一篇的问题，同类的题基本不受影响。
    }
story-moved = { $up ->
        [yes] ↑ 排得靠前，因为你通过了
       *[no] ↓ 排得靠后，因为你否决了
    } #{ $id } { $title }
taste = 你的 { $approved } 次通过和 { $rejected } 次否决正在影响排序。“/why 编号”可以看某个选题受了哪几次的影响。每三张卡里留一张给新方向。
taste-none = 还没有哪次取舍影响排序。从现在起，每次通过或否决都算数。
button-reset-taste = 清空学到的偏好
confirm-reset-taste = 不再按你以往的通过和否决来排序吗？记忆文件不变，发过的、否决过的题也仍然不会再推。
taste-reset = 已清空。往后只按你新的取舍来排序。

## 复盘

retro-heading = 复盘：{ $from }—{ $to }
retro-proposed = { $items ->
        [0] 没有新素材
       *[other] 收到 { $items } 条素材
    }，{ $cards ->
        [0] 没有提出选题
       *[other] 我提了 { $cards } 个选题
    }。
retro-decided = { $approved ->
        [0] 你还没有选用
       *[other] 你选用了 { $approved } 个
    }{ $rejected ->
        [0] {""}
       *[other] ，否决了 { $rejected } 个
    }{ $published ->
        [0] 。
       *[other] ，已发布 { $published } 个。
    }
chart-caption = 从素材到发布，每一步留下了多少
chart-stage = { $stage ->
        [items] 素材
        [shortlisted] 入围
        [cards] 选题
        [approved] 选用
       *[published] 发布
    }
chart-scale = 条形长度按对数刻度绘制。
retro-platform = { $platform }：{ $posts } 篇
retro-platform-read = { retro-platform } · { $likes } 个赞，{ $comments } 条评论
retro-earning = 出了选题的来源
retro-source = { $title }：{ $cards } 个选题{ $approved ->
        [0] {""}
       *[other] ，你选用了 { $approved } 个
    }
retro-idle = 没出选题的来源
retro-source-idle = { $title }：{ $items ->
        [0] 没有更新
       *[other] 更新了 { $items } 条
    }
retro-idle-hint = 想停掉哪个，见 /sources
retro-rewrites = 你改过的地方
retro-edited = 你亲手改了 { $count } 篇。
retro-blocks = 卡在了哪里
retro-block = { $role }{ $times ->
        [1] {""}
       *[other] ，{ $times } 次
    } · { $reason }
lessons-no-model = 没接模型，所以不总结经验。你的取舍照样会影响排序。
lessons-too-early = 这段时间的取舍太少，还总结不出什么。
proposal-heading = { $state ->
        [accepted] ✅ 记住了
        [refused] 没有记
        [undone] 已撤销
       *[proposed] 要记住这一条吗？
    }
lesson-line = { memory-section }：{ $line }
proposal-ground = 你{ $did ->
        [rejected] 否决了
        [rewrote] 改过
        [published] 发表了
       *[approved] 通过了
    } #{ $id } { $title }
button-accept-lesson = ✅ 记下
button-refuse-lesson = 不用
button-undo-lesson = 撤销
block-memory-full = MEMORY.md 里的经验最多 { $most } 字，这一条放不下了。
    .needs = 先删掉一条旧的：/forget 加上其中几个字。
block-lesson-yours = 这一条已经不是我写下时的样子，算你自己的了，我不动它：{ $line }
    .needs = 如果想删，发 /forget 加上其中几个字。
term-forgotten = “{ $term }”对应的英文，我已经忘掉了。
button-learnt-term = “{ $term }”的英文说法
lessons-none = 这些取舍里没发现需要新记下的习惯。
