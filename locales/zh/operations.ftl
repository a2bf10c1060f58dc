## 在聊天里上手

first-focus =
    你好，我是你的编辑部。先问三个小问题，好替你挑对选题；其他用法见 /help

    你平时写什么？列几个方向，用逗号隔开。
first-positioning = 你是做什么的？读者是谁？
first-style = 你的文风是什么样的？
first-sources = 接下来给我点东西读。发几个博客或订阅源的网址，或者传一个 OPML 文件，我来找你的第一个选题。
first-reading = 正在读。稍后给你第一批选题卡；如果没有，我会说明原因。
button-skip-question = 跳过

## 运行

command-doctor = 检查各项连接（不发帖）
doctor-at-work = 正在逐项检查，不会发出任何内容……
after-outage = 我刚才掉线了一阵，这期间你点的按钮可能被 Telegram 丢掉了。下面这些还在等你：
disk-full = ⛔ 编辑部的磁盘满了。什么都不会丢：你发来的我先留着，一有空间就接着做。
worker-away = ⏳ { $worker } 没在运行，它的活先等着。请在它那台机器上执行“copydesk worker --only { $worker }”。想改在本机运行，就在 copydesk.yaml 里把 workers.{ $worker } 设为 1。
worker-back = ✅ { $worker } 恢复运行了。
heading-workers = 其他机器上的 worker
worker-alive = 🟢 { $workers } · { $hosts }
worker-absent = 🔴 { $workers } · 没在运行
work-absent = 等 worker 上线
worker-running = 已上岗：{ $lanes }
worker-awaits-desk = 正在等同版本的编辑部把数据库准备好……
restore-kept = 恢复前的数据已存到 { $file }。
restore-moved = 编辑部已迁到 PostgreSQL。{ $file } 已停用，不会再被启动。
restore-joined = copydesk.yaml 保留了你在这台机器上做的设置，备份里的其余设置和私密词已经补了进去。
restore-beside = 这里有你改过的文件，仍以你的为准。备份里的那份放在了旁边，需要的内容可以抄过来：{ $names }
restore-done = 恢复完成。编辑部启动后会先暂停，并在聊天里告诉你该看什么。
restored = ⏸ 我是从 { $time } 的备份恢复的，现在处于暂停状态。以前的按钮都失效了，那之后发过什么我也不知道。{ $count ->
        [0] {""}
       *[other] 有 { $count } 篇没完成的稿子可能已经发出；你不点，我不会发。
    }

block-restored = 编辑部是从备份恢复的，这一篇可能在备份之后已经发出。
    .needs = 到平台上看一眼。
block-worker-lost = 它在 { $host } 上的进程没有回应了。
    .needs = 重新启动那个 worker，再重试。
block-worker-needs-postgres = worker 要通过 PostgreSQL 找到编辑部，但没有设置 DATABASE_URL。
    .needs = 把编辑部的 DATABASE_URL 写进这台机器的 .env。
block-worker-unknown = 没有叫“{ $name }”的 worker。
    .needs = 从这些里选：{ $known }。
block-worker-stays = { $name } 要修改编辑部自己的文件，只能在那台机器上运行。
    .needs = 把它从列表里去掉。
block-database-url = DATABASE_URL 不是 PostgreSQL 的地址。
    .needs = 形如 postgres://user@host/copydesk 的地址；留空则使用 SQLite。
block-database-unreachable = 连不上 PostgreSQL：{ $detail }
    .needs = 确认服务器在运行，DATABASE_URL 也没写错。
block-database-unopened = { $location } 没法当作编辑部的数据库打开：{ $detail }
    .needs = 检查读写权限。“copydesk doctor”能查出它是否损坏。
database-remedy = { $taken ->
        [never] 一份备份，但我没找到完好的。想从头开始，就把 copydesk.db（如果还在）移走，再删掉同一目录里的 desk.lock。别处有备份的话，运行：
       *[other] 恢复最新的备份（{ $taken }）。先停掉编辑部，再运行：
    }{ $command }
block-database-unreadable = 数据库 { $location } 已损坏（{ $detail }）。
    .needs = { database-remedy }
block-database-emptied = 数据库 { $location } 被清成了空文件。直接从头开始的话，我不会知道哪些已经发过。
    .needs = { database-remedy }
block-database-missing = 这个目录里有过编辑部，但数据库 { $location } 不见了。直接从头开始的话，我不会知道哪些已经发过。如果数据在 PostgreSQL 里，请重新设置 DATABASE_URL。
    .needs = { database-remedy }
block-database-newer = { $location } 是更新版本的 Copydesk 写的，我没有动它。
    .needs = 升级到那个版本或更新的版本。
block-database-in-use = 已经有一个编辑部在用这个数据库。
    .needs = 先停掉那一个。想增加机器，请在新机器上运行 copydesk worker。
block-database-retired = 这个编辑部已经迁到 PostgreSQL。再启动旧数据库，可能把所有东西重发一遍。
    .needs = 重新设置 DATABASE_URL。想迁回来，就先带着它备份，再去掉它恢复。
block-database-not-moved = PostgreSQL 里还是空的，你的数据仍在 { $file }。
    .needs = 先运行 copydesk backup，再用它给出的文件运行 copydesk restore。或者去掉 DATABASE_URL。
block-backup-failed = 备份 { $file } 没写成：{ $detail }
    .needs = 确认那块磁盘有空间，也有写入权限。
block-backup-exists = { $file } 已经存在，我不会覆盖它。
    .needs = 换个文件名，或者给一个文件夹。
block-no-home = 目录 { $home } 不存在。
    .needs = 用 --home 或 COPYDESK_HOME 指定正确的目录。想在那里新建编辑部，就运行 copydesk setup。
block-no-desk = { $home } 里还没有编辑部。
    .needs = 用 --home 指定正确的目录。
block-not-a-backup = { $file } 不存在、已损坏，或者不是备份文件。什么都没改。
    .needs = 一个由 copydesk backup 生成的文件。
block-workers-running = { $host } 上还有 worker 在运行。什么都没改。
    .needs = 先停掉所有 copydesk worker。
block-database-no-room = 打不开 { $location }，多半是磁盘满了。数据不会因此受损。
    .needs = 给那块磁盘腾出空间，再重新启动。
block-worker-away = 它的 worker 没在运行，没法检查。
    .needs = 在它那台机器上运行 copydesk worker --only { $worker }
button-follow-feed = 关注它

## 编辑部目录里的文件

block-setting-too-large = copydesk.yaml 第 { $line } 行，“{ $key }”的数值太大。
    .needs = 改成 { $most } 或更小，或者删掉这一行。
block-setting-too-small = copydesk.yaml 第 { $line } 行，“{ $key }”的数值太小。
    .needs = 改成 { $least } 或更大，或者删掉这一行。
block-variable-misnamed = .env 里写了 { $name }，我不读这个名字。最接近的是 { $nearest }。
    .needs = 把那一行的名字改成 { $nearest }，或者删掉它。
block-file-misnamed = 我不读 { $file }。最接近的文件名是 { $nearest }。
    .needs = 把它改名为 { $nearest }，或者把内容挪过去再删掉它。
block-tilde-folder = { $path } 是一个名字就叫“~”的文件夹，里面可能有本该进博客的文章。
    .needs = 把里面的内容挪到该去的地方，再用完整路径删掉这个空文件夹（单写 ~ 指的是你的用户主目录）。
