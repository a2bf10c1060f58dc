size = { $length } { $language ->
        [zh] 字
       *[en] 词
    }
size-asked = ，原定 { $asked }
length-limit = 我一篇最长写 { $most } { $language ->
        [zh] 字
       *[en] 词
    }，就按这个长度来。更长的可以分成上下篇。
interview-heading = 动笔之前，想问你几件事 · #{ $id }
interview-aim = 打算写 { $size }左右{ $notes ->
        [0] 。
       *[other] ，用到你这 { $notes } 条笔记：
    }
interview-hint = 一条消息答完就行，不想答的可以跳过。
outline-heading = 大纲 #{ $id } · { $size }
outline-opening = 开头
outline-material = { $exhibits ->
        [0] 材料
       *[other] 含你的 { $exhibits } 个表格或代码块。材料
    }
outline-hint = 想改哪里直接说，没问题就开写。
draft-missing = ⚠️ { $missing }
draft-changed = 新写 { $added } 句，去掉 { $removed } 句。
draft-more-warnings = 还有 { $count } 条，点“在这里读”可以看到。
draft-file-hint = 想改哪里直接说，也可以改好文件发回来。
draft-quote-hint = 想改某一句：选中它，引用回复，说怎么改。
draft-awaits = 你觉得可以了，我再改写成各平台的版本。
adapting = 这就做 #{ $id } 各平台的版本。
nothing-awaited = #{ $id } 没有等你确认的问题、大纲或稿子。
awaits-word = { $awaits ->
        [answers] 等你回答几个问题
        [outline] 等你看大纲
       *[draft] 等你看稿
    }
wish-kept = 记下了，做 #{ $id }（{ $platforms }）的版本时照办。
went-back-to = #{ $id } 回到了第 { $number } 版。
no-such-version = #{ $id } 没有第 { $number } 版，最多到第 { $most } 版。
at-that-version = #{ $id } 现在就是第 { $number } 版。
titles-heading = #{ $id } 的几个标题
title-set = #{ $id } 的标题改成了“{ $title }”。
translating = #{ $id } 的{ $language ->
        [zh] 中文
       *[en] 英文
    }版是 #{ $twin }，{ $time } 前交。两篇各发各的。
in-that-language = #{ $id } 本来就是{ $language ->
        [zh] 中文
       *[en] 英文
    }。
file-unchanged = 这个文件和 #{ $id } 的第 { $number } 版一模一样，是不是忘了保存？
file-of-older-version = 这个文件是在 #{ $id } 第 { $sent } 版上改的，不含那之后的改动。第 { $number } 版还留着，点“回到上一版”就能找回。
ask-text-file = 这是 #{ $id }（{ $platform }）的正文，改好发回来就行，发出之前会先给你看。
preview-file = #{ $id }（{ $platform }）的正文，预览在下面。
previews-heading = 预览 #{ $id }
preview-words-in = { $where ->
        [file] 正文在上面的文件里。
       *[other] 正文就是第 { $where } 版，一字未改。
    }
proof-heading = #{ $id } 回读核对的结果
voice-heading = 我眼中你的文风，写手动笔前都会看：
voice-yours = 你自己写的文风说明，写手动笔前都会看：
voice-learned = 读了你写的东西，以后照这个文风写。/voice 可以随时再看：
voice-none = 还不了解你的文风。我会从你以前的文章和你改过的地方学，你也可以自己写一段。
voice-no-posts = 还没有可学的材料。用 /add posts: 加上订阅地址或文件夹，把你以前的文章给我。
ask-voice = 把你想要的文风说明发给我，以后就照你写的来，我不会再改。
voice-set = 好，以后写手都照这个来。
voice-too-long = 这段有 { $length } 个字符，文风说明最多 { $most } 个，请删短一些再发。
button-write-long = 📖 写长文
button-skip-interview = 跳过，先看大纲
button-write-sections = ✅ 照这个写
button-adapt = ✅ 可以了，做各平台版本
button-read-here = 在这里读
button-titles = 换个标题
button-learn-voice = 重新学一遍
button-publish-one = ✅ { $platform }
button-edit-one = ✏️ { $platform }
button-proof = 核对了什么
button-have-it-looked-at = 让写手看看
command-proceed = 从提问、大纲或稿子往下走
    .usage = 哪个选题？像这样写：/proceed 12
command-titles = 给选题想五个标题
    .usage = 哪个选题？像这样写：/titles 12
command-translate = 做一个另一种语言的版本
    .usage = 哪个选题？像这样写：/translate 12
command-version = 回到稿子的某一版
    .usage = 写选题编号和版本号：/version 12 1
command-voice = 你的文风
    .usage = 发 /voice 查看，或者在后面接上你自己的说明。
outline-no-headings = 正文不加小标题，和你平时一样一气写下来。
wish-overtaken = 你的文件顶替了我正在做的那处修改：“{ $wish }”。还想改的话，再说一遍就行。
all-out = #{ $id } 已经发出，稿子不再改动。要改某个平台上的文字，用 /topics { $id } 找到它，点「更正」。
outline-your-words = 你跟我说的话
