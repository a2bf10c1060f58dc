advice = { $advice ->
        [time-of-day] 请写一个时刻，比如 21:00
        [path] 请写完整路径，或者用 ~/ 表示你的主目录
        [address] 请写不带密码的网址，比如 https://example.com
        [time-zone] 请写一个时区，比如 Asia/Shanghai
        [day-and-time] 请写星期和时刻，比如 sunday 20:00；不需要就写 never
        [two-times] 请写起止两个时刻，比如 23:00-08:00
        [word] 请写一个词，带冒号的要加引号
        [hours] 请写时刻，前面可以加星期，比如“8:30 20:00”或“周一三五 9:00”
        [price] 请写每百万 token 的两个价格，先输入、后输出，比如 ¥2 ¥8
        [flag] 请写“开”或“关”（true 或 false）
        [list] 请写成带方括号的列表，比如 [一, 二]
        [git-address] 请写一个 git 地址，比如 git@github.com:you/blog.git
        [branch] 请写分支名，比如 main
        [posts-folder] 请写仓库里的一个文件夹，比如 content/posts
        [post-address] 请写带 {"{slug}"} 的网址，比如 https://example.com/posts/{"{slug}"}/
        [chat-link] 请写频道的链接，比如 t.me/yourchannel；私密频道请写其中一条帖子的链接
        [app-id] 请写以 wx 开头的 AppID
        [characters] 最多写 { $first } 个字
        [number] 请写 { $first } 到 { $second } 之间的数
        [whole-number] 请写 { $first } 到 { $second } 之间的整数
        [longer-list] 列表里至少要有 { $first } 项
        [one-of] 请从这些里选一个：{ $first }
       *[other] { $advice }
    }
