command-calendar = 发布日历
command-plan = 排下一周的发布
    .usage = 发 /plan，也可以指定哪几天：/plan 周一三五。
command-move = 把选题 N 挪到别的日子或时间
    .usage = 先写选题编号，再写日子或时间：/move 12 周五、/move 12 明早九点，或 /move 12 下个空档。
command-keep = 把选题 N 一直留着
    .usage = 请写选题编号：/keep 12。新点子可以先发 /idea 加内容，再点卡片上的“留着”。
command-series = 开一个系列，或看已有的系列
    .usage = 在 /series 后面写系列名，再每行写一篇的标题。
calendar-day-format = L月d日 ccc
calendar-heading = 📅 发布日历
calendar-empty = 还没有排任何内容。
calendar-overdue = { $on_day }（已过）
calendar-free = ▫️ 空档：{ $hours }
calendar-state = { $is ->
        [scheduled] 已确认
        [written] 待你确认
       *[unwritten] 还没写
    }
calendar-kept = 留着的点子
calendar-no-hours = 告诉我你平时几点发（比如“微博我一般晚上八点发”），这里就会列出空档。
hours-setting = { $platform } 的常用发布时间
no-hours = #{ $id } 要发的平台还没设常用时间，所以没有“下个空档”。可以直接说时间，或者先设置：/set hours.{ $name } 9:00 20:00
ask-time-no-hours = 你还没设常用发布时间，所以没有“下个空档”。几点发？选一个，或者直接告诉我。
plan-heading = 📅 这样排可以吗？
plan-piece = { $on_day } · #{ $id } { $title }{ $status ->
        [candidate] （还没写）
       *[other] {""}
    }
plan-time = {"      "}{ $clock } { $platforms }
plan-day-taken = { $on_day } 已经排了 #{ $id }。
plan-day-empty = { $on_day } 先空着：没有选题可排了。
plan-day-passed = { $on_day } 先空着：时间已经过了。
plan-approves-nothing = 这只是排期，每篇稿子仍要你点过才发。
plan-nothing = 这次没有可排的。告诉我你想写什么，或者问我还有哪些笔记没写过。
plan-kept = { $count ->
        [0] 这次什么都没排上。
       *[other] 排好了。哪篇还没备好，我会提前一天提醒你。/calendar 可以看全部。
    }
plan-piece-left-out = #{ $id } 没有动：它已经确认或结束了，或者时间已过。可以用 /move 另定时间。
nothing-to-move = #{ $id } 在那里已经没有待发的稿子了。
move-when = #{ $id } 挪到什么时候？请说个日子或时间。
move-shares-day = 那天还排了 #{ $id }。
unplanned = #{ $id } 已从日历上拿掉。
kept = #{ $id } 留着了，不会过期。/calendar 里能看到。
line-kept = 留着，不会过期
line-planned = 排在 { $time }
remind-unwritten = ⏰ #{ $id }「{ $title }」排在 { $time }，还没写。
remind-unapproved = ⏰ #{ $id }「{ $title }」排在 { $time }，你确认之后才会发。
series-title = 📚 { $title }
series-part = { $number }. { $title }{ $status ->
        [published] （已发布）
        [drafted] （已写好）
       *[other] {""}
    }
series-gist = {"      "}{ $gist }
series-ask = 系列就按这个大纲吗？想改哪里，直接说。
series-ask-plainly = 系列就按这个大纲吗？
series-none = 现在没有进行中的系列。想开一个，发 /series 加上它要讲什么。
series-opened = 这个系列现在是 { $topics }。这几篇不会过期，每篇都会链接到已发布的前几篇。
series-linking = #{ $earlier } 已经发布，我把它的链接加到 #{ $id } 里。
series-unlinked = #{ $earlier } 已经发布。#{ $id } 是在这之前确认的，里面没有它的链接；不加的话就照原样发。
series-heading = 本系列前文
series-link = 第 { $number } 篇：{ $link }
card-part = 📚 第 { $number }/{ $count } 篇 · { $title }
button-plan-week = 📅 排下一周
button-keep-plan = ✅ 就这么排
button-write-planned = ✍️ 写 #{ $id }
button-look-at-planned = 👀 看 #{ $id }
button-unplan = 从日历上拿掉
button-keep = 📌 留着
button-next-slot = 下个空档：{ $time }
button-next-slots = 各自的下个空档（{ $time } 起）
button-open-series = ✅ 就按这个大纲
button-link-parts = 加上链接，再给我看
plan-time-other-day = {"      "}{ $on_day } { $clock } { $platforms }
move-crosses-part = ⚠️ 这样它和 #{ $id } 在系列里的先后就颠倒了。
scheduled-on = #{ $id } 定在 { $time } 发到 { $platforms }。
line-missed = ⏰ 原定 { $time }，{ $status ->
        [candidate] 还没写
       *[other] 还没发
    }
planned-expired = #{ $id }《{ $title }》原定 { $time }，一直没写，我先收起来了。
piece-moved = 改期了：
piece-planned = 排好了：
