stalled = ⛔ 我的日常工作里有一步一直出错。其余的照常进行，这一步我会继续重试。
stall-over = 之前一直出错的那一步已经恢复正常。
block-step-stalled = { $step ->
        [results] 接收各岗位的结果
        [requests] 执行你的要求
        [sending] 发送已批准的稿件
        [looking] 查找结果不明的帖子
        [approving] 按规则自动批准
        [collect] 定时读取来源
        [review] 开始每日选题
        [reviewing] 选题
        [digest] 日报
        [retrospective] 每周复盘
        [pruning] 清理旧记录
       *[other] 「{ $step }」这一步
    }出错：{ $detail }
    .needs = 看一下 /doctor，以及最近改过的设置。完整的错误在日志里。
messages-missed = 从 { $time } 起我一直联系不上你。其间有 { $count } 条消息已经过时，就不补发了。等你处理的事都还在。
message-refused = ⚠️ 有一条消息 Telegram 不肯收。/status 可以看到现在的情况。
message-refused-about = ⚠️ 关于 #{ $id } 的一条消息 Telegram 不肯收。/topics { $id } 可以看到它现在的情况。
paste-interrupted = 你那条长消息还没收完，我就被重启了。它里面有私密内容，所以我没有存下来。请再发一次。
untouched-shelved = { $topics } 已经 { $days } 天没人动，没发出去的部分我先搁置了。稿子都还在，跟我说发哪一篇，它就原样回来。
button-status = 现在的情况
button-memory = 查看记忆
memory-left-out = ⚠️ USER.md 和 MEMORY.md 太长，提示词里放不下。规则会优先放进去，有 { $count } 行没放进去，比如「{ $line }」。请精简这两个文件；如果模型支持更长的上下文，也可以调高 model.context_tokens。
memory-left-out-list = ⚠️ 提示词里放不下，模型看不到这几行（{ $count } 行）：
memory-heading-unknown = ⚠️ 从这个标题看不出是想写还是不想写，所以我不按这几条找选题。
button-bring-back = 捡回 #{ $id }
