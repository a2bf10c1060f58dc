command-check = 检查文章：文件、链接、正文或选题编号
button-check = 检查一下
button-check-again = 重新检查
button-apply-fixes = 帮我改好
button-publish-article = ✅ 发布
button-publish-article-anyway = 仍要发布
ask-article = 哪一篇？可以传 Markdown、Word 或 PDF 文件，粘贴正文，或者发来链接、Notion 页面。
cannot-read-file = 这个文件我读不了。
preview-local-images = ⚠️ 本地文件里的图片在这个平台（{ $platform }）上显示不出来。
preview-images-not-given = ⚠️ 我手上没有这些图片，站点里有它们才能显示：{ $files }。
preview-callout = ⚠️ 如果主题不支持 callout，它会显示成一段带着标记的引用。
preview-one-category = ⚠️ { $platform } 只能有一个分类，这些不会带过去：{ $categories }。
preview-fields-left-out = 这些字段不会带到 { $platform }：{ $fields }。
preview-dated-when-sent = 日期按发布的时间填。
comments-left-out = 你的 { $count } 条注释已经去掉，读者不会看到。
comment-unclosed = ⚠️ 第 { $line } 行的注释没有结束，它和后面的内容都不会发出去。
front-matter-unread = front matter 第 { $line } 行读不懂，这样发布会丢掉里面的字段。请改好这一行，再把文章发给我。
article-empty = 这篇文章没有正文。
article-too-long = 超过了 { $most } 字，一次查不了这么多。
checking = 正在检查 { $name } 的文字、链接和标签……
check-under-way = 正在查，结果马上来。
verdict-of-check = { $verdict ->
        [passed] ✅ 通过
        [failed] ❌ 未通过
       *[incomplete] ❔ 没查完
    }：{ $name }
report-counts = 不通过 { $failed } · 提醒 { $warned } · 未查 { $unchecked }
checker-incomplete = ⛔ { $worker ->
        [checker-links] 链接与图片
        [checker-taxonomy] 分类与标签
       *[other] 文字
    }没能查完。
checker-field = { $checker ->
        [checker-text] 文字
        [checker-links] 链接与图片
        [checker-taxonomy] 分类与标签
        [checker-grounding] 来源
       *[other] { $name }
    }
note-fields-left-out = 笔记的这些属性不会发出去：{ $fields }。
row-line = 第 { $line } 行
row-times = （共 { $count } 处）
report-columns = | 行 | 检查项 | 结果 | 问题 | 怎么改 |
full-report = 完整报告。
rest-in-report = ……另有 { $count } 条，见上面的完整报告。
diff-heading = { $name } 的改动
fixed-copy = 改好的副本，也存在 { $path }
nothing-fixable = 剩下的都得你自己来定。在文件里改好后再发给我吧。

block-all-clear = 没发现问题。
    .needs = 不用改。
block-looked-again = 又看了一遍，没发现问题。
    .needs = 不用改。
block-no-second-look = 没能再看一遍。
    .needs = 请你自己判断。
block-not-proofread = 没有模型通读错别字和病句，只跑了规则。
    .needs = 能用上模型时再查一遍。
block-misprint = “{ $quote }”：{ $problem }
    .needs = 改为“{ $replacement }”。
block-misreading = “{ $quote }”：{ $problem }
    .needs = 按你的本意改写这一处。
block-not-text = { $name } 不是文本、PDF 或 Word 文件。
    .needs = PDF、Word（.docx）、Markdown 或纯文本。
block-nothing-to-check = { $name } 没有内容。
    .needs = 一个有正文的文件。
preview-dated-earlier = 它带着原来的日期，在你的网站上会排到旧文章里。想按发布的时间算，点“修改”，删掉 date 那一行。
