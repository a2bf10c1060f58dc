button-override = 照样继续
button-write-without = 不说了，直接写
button-passages = 看引文
button-changes = 改了什么
button-go-back = ↩️ 回到上一版
card-question = { $question }回复这条说说看法，或者直接点“写这个”。
card-question-alone = { $question }回复这条说说你的看法：只有一家之言，不加你的观点就成转载了。
card-question-first = { $question }回复这条，我就开写。
auto-capped = 今天 { $cap } 次自动发布（{ $platform }）的额度用完了，#{ $id } 等你来点。
ask-take = 写 #{ $id } 之前，想先听听你的看法。{ $question }
default-question = 你怎么看？或者你自己遇到过什么？
credit-line = 来源：{ $names }
evidence-line = { $checked ->
        [0] 未经模型核对
       *[other] { $unsupported ->
                [0] ✓ { $checked } 句已对照来源
               *[other] { $checked } 句里有 { $unsupported } 句没有依据
            }
    } · { $overlap ->
        [0] 没有照抄
       *[other] { $overlap }% 的文字与来源相同
    }{ $take ->
        [used] { " " }· 用上了你的看法
        [stated] { " " }· 用上了你的看法
        [unused] { " " }· 没用上你的看法
       *[none] { "" }
    }
adapted-from-yours = 这一版是模型照你的原文改写的。想用你自己的话，点 ✏️。
passage-missing = ❌ 稿子引用了，但这个来源里没有：“{ $passage }”
overridden = 你放行了。预览里仍会列出查到的问题。
auto-approved = #{ $id } 各项检查都通过了，自动发出（{ $platform }）。
changes-heading = 选题 #{ $id } 的改动
no-changes = 文字没有变化。
no-earlier-version = 没有更早的版本。
went-back = #{ $id } 回到了上一版，预览马上来。

demo-review = 读三个虚构的订阅源，把内容归并成选题。全程不用模型。
demo-take = 给 #{ $id } 的示例看法：“{ $take }”
demo-flawed = 用一份示例稿代替写手。它照抄了一段话，还编了一个数字：
demo-stopped = 真正的检查把它拦下了：
demo-corrected = 改好的示例稿再过一遍同样的检查。
demo-publish = 发布到文件夹，再读回来核对。
demo-done = 演示结束，文件在 { $home }。运行 copydesk 就能开始用你自己的编辑部。

block-point-unsupported = “{ $point }”所引的原文撑不起这个论点。{ $reason }
    .needs = 只说原文说了的，或者换一段引文。
block-only-restates = 稿子只是复述了来源。{ $reason }
    .needs = 给出一个它们都没下过的判断。
block-support-not-judged = 没有模型对照来源核对过它的说法。
    .needs = 你自己看一下出处。
button-changes-of = { $platform } 改了什么
