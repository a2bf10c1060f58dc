## What was left out

notes-taken = { $title }：收了 { $taken } 篇笔记{ $marked ->
        [0] {""}
       *[other] ，另有 { $marked } 篇是私密的，没有收
    }。{ $not_notes ->
        [0] {""}
       *[other] 模板、画板和空文件共 { $not_notes } 个，也没有收。
    }
notes-taken-in-part = 收下的笔记里，有 { $count } 篇去掉了私密的部分。
notes-credentials = 🔑 { $name } 里的「{ $heading }」是一份账号密码清单，整段没有收。
notes-go-to-model = 选题和写稿时，收下的内容会有片段发给模型服务商。不想让我读的笔记，加上 #私密 标签即可。已经收下的，可以用 /forget 或 /remove 收回。
notes-will-go-to-model = 接上模型以后，收下的内容会有片段发给模型服务商。不想让我读的笔记，加上 #私密 标签即可。已经收下的，可以用 /forget 或 /remove 收回。
private-left-out = 🔒 你标成私密的内容我没有收：没有保存，也没有发给模型。
credentials-left-out = 🔑 里面有一份账号密码清单，我没有收。建议把你那条消息也从聊天里删掉。
secret-left-out = 🔑 里面有密码或密钥，我用「[secret]」代替了它。
link-not-opened = 那个链接像是 webhook，或者只能用一次，所以我没有打开。
nothing-kept = 这条我什么都没存，也什么都没做。
block-article-private = 第 { $line } 行把这篇文章（或其中一部分）标成了私密。
    .needs = 去掉那部分再发来；如果本来就是给读者看的，去掉标记即可。
block-note-private = 这篇笔记整篇标了私密，我不会发。
    .needs = 如果是写给读者看的，去掉笔记开头的私密标记，再跟我说一声。
block-note-partly-private = 这篇笔记从第 { $line } 行起有一段私密内容。
    .needs = 删掉那一段，或者去掉私密标记。
block-note-has-credentials = 这篇笔记从第 { $line } 行起记着密码或密钥，我不会发。
    .needs = 把它们挪到别的笔记里，再跟我说一声。
ask-without-private = 🔒 { block-note-partly-private }我可以略去所有私密内容，其余的发之前先给你过目，原文件不动。
    如果那段本来就能公开，去掉标记再跟我说一声。
button-without-private = 略去私密内容，继续
block-ops-log-empty = { $address } 现在是空的，可能是磁盘没挂上，或者文件还没同步。
    .needs = 把笔记放回这个文件夹，或者告诉我它们确实不要了。
block-ops-log-rules-unreadable = 读不了 { $address }（{ $cause }）。哪些笔记不该读就写在它里面，所以我一篇也没读。
    .needs = 让这个文件可读，且内容完整。
block-personal-detail-in-text = 「{ $words }」是你笔记里的电话、证件号、卡号或地址。
    .needs = 把它去掉。
preview-notes = 写的时候参考了你的笔记：{ $notes }
button-read-links = 读里面的 { $count } 个链接
button-search-site = 也搜一下 { $site }
examples-stay-home = #{ $id } 用的是虚构的示例来源，所以只能存到本地文件夹。用 /add 添加真实的来源吧。

## Taking back

notes-kept-meanwhile = 之前从它收下的内容我都还留着。如果你是想收回，请点移除。
notes-taken-back = { $title }：有 { $count } 段已经不在笔记里，或者改成了私密，我已经删掉。
source-taken-back = 从 { $title } 收下的内容（{ $count } 条）已全部删掉。你的文件没有动。
topic-cleared = #{ $id } 用到了你收回的内容，所以模型为它写的东西我都删了。{ $status ->
        [candidate] 它带着其余的来源，退回成一张选题卡。
        [expired] 它没有别的来源，已经关闭。
       *[other] 你自己写的和已经发出去的都还在，再发之前请看一眼。
    }
confirm-forget-note = 忘掉这条笔记吗？模型根据它写出来、还没发布的内容也会一起删掉。
    「{ $opening }」
button-note = 📝 { $line }
button-forget-file = 忘掉整篇 { $name }
note-forgotten = 忘掉了。搜索、提示词、导出和以后的备份里都不会再有它。
note-forgotten-file-stays = 忘掉了，以后也不会再读进来。你的文件没有动。
text-erased = 已删除：它用到了你收回的笔记。
topic-outdated = 模型为 #{ $id } 写的内容里，还留着你后来从笔记里删掉或改掉的字词。
button-erase-writing = 删掉它写的内容
memory-private = USER.md 或 MEMORY.md 里有标成私密的部分。模型看不到它们，所以写在那里的规则不会生效。
notes-passed-over = 没有收：{ $name }
speech-all-private = 🔒 你说其中有不能写的，我分不清从哪里开始，所以整条都没存，也什么都没做。其余的请再说一遍。私事放在最后、用“私事”开头，而且里面没有“这个”“那些”“刚才”这类可能指前面的话，我才能把前面的留下。
button-forget-sentence = 只忘掉「{ $sentence }」
