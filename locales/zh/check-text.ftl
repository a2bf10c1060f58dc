## 文字检查的结果

block-text-doubled-word = 有词语重复：“{ $quote }”。
    .needs = 删掉多余的一个。

block-text-maybe-doubled = 这里可能多写了一个词：“{ $quote }”。
    .needs = 如果不是有意的，删掉一个。

block-text-leftover = 留下了待办或占位文字：“{ $quote }”。
    .needs = 补全内容，或者删掉它。

block-text-doubled-punctuation = 标点重复：“{ $quote }”。
    .needs = 只留一个。

block-text-english-spacing = 英文标点旁的空格不对：“{ $quote }”。
    .needs = 把空格放在标点后面。

block-text-chinese-spacing = 空格不规范：“{ $quote }”。
    .needs = 中文与英文、数字之间加空格，全角标点旁不加。

block-text-chinese-punctuation = 全角、半角混用：“{ $quote }”。
    .needs = 标点用全角，字母和数字用半角。

block-text-mixed-brackets = 括号一边全角、一边半角：“{ $quote }”。
    .needs = 两边改成同一种。

block-text-unclosed-bracket = 括号或引号没有闭合：“{ $quote }”。
    .needs = 补上后一半，或者删掉它。

block-text-unopened-bracket = 括号或引号缺少前一半：“{ $quote }”。
    .needs = 补上前一半，或者删掉它。

block-text-unclosed-quote = 引号似乎不成对：“{ $quote }”。
    .needs = 补上另一半。

block-text-unclosed-emphasis = 加粗没有生效，读者会看到星号：“{ $quote }”。
    .needs = 两端都写上 **，内侧不留空格。

block-text-unclosed-code = 行内代码没有闭合：“{ $quote }”。
    .needs = 补上结尾的反引号。

block-text-stray-mark = 强调符号不成对：“{ $quote }”。
    .needs = 补上另一半，或者删掉它。

block-text-unclosed-fence = 以“{ $quote }”开头的代码块没有闭合，后面的正文也成了代码。
    .needs = 在代码结束处补上结束标记。

block-text-empty-heading = 标题是空的：“{ $quote }”。
    .needs = 写上标题，或者删掉这一行。

block-text-heading-skips = 标题跳级：“{ $quote }”。
    .needs = 改成只比上一个标题低一级。

block-text-heading-unspaced = 这一行不会显示为标题：“{ $quote }”。
    .needs = 在 # 后面加一个空格。

block-text-almost-link = 这里像是链接，但不会显示为链接：“{ $quote }”。
    .needs = 写成 [文字](地址)，用半角括号，中间不留空格。

block-text-wiki-link = 读者会看到双链的方括号，还有里面那篇笔记的名字：“{ $quote }”。
    .needs = 只留下文字，或者改成指向已发布页面的链接。

block-text-embed-lost = 我手上没有这里嵌入的文件，发布时会略去：“{ $quote }”。
    .needs = 想带上图片的话，先点发布，再用图片回复随后的预览。
block-text-embed = 读者只会看到方括号和文件名，看不到嵌入的内容：“{ $quote }”。
    .needs = 把内容直接贴进来；如果是图片，回复预览把它发给我。

block-text-unclosed-comment = 注释没有结束，后面的内容都不会发出去：“{ $quote }”。
    .needs = 在注释结束的地方补上结束标记。

## 博客生成器会怎么处理

block-text-unclosed-tag = 模板标签不完整，可能让整个博客构建失败：“{ $quote }”。
    .needs = 把标签写完整。如果只想显示这几个字符，把每个左花括号写成 &#123;。

block-text-unknown-tag = 博客会把它当作模板标签运行，但站点里没有这个标签，构建会失败：“{ $quote }”。
    .needs = 改正标签名。如果只想显示出来，把每个左花括号写成 &#123;。

block-text-tag-in-code = 即使写在代码里，Hugo 也会运行短代码，遇到站点里没有的就会构建失败：“{ $quote }”。
    .needs = 在括号内侧加上 /* 和 */。

block-text-doubtful-tag = 如果主题或插件里没有这个模板标签，它会原样显示，或者让博客构建失败：“{ $quote }”。
    .needs = 确认站点里有它。如果只想显示出来，把每个左花括号写成 &#123;。

block-text-template-expression = Hexo 会运行花括号里的内容，结果是这段文字消失，或者构建失败：“{ $quote }”。
    .needs = 用反引号把它括起来，或者把每个左花括号写成 &#123;。

block-text-struck-through = 博客会给两个波浪号之间的文字加上删除线：“{ $quote }”。
    .needs = 在每个波浪号前加反斜杠，或者改用全角的 ～。

block-text-crowded-emphasis = 星号一侧是标点、另一侧是文字，博客会把星号原样显示：“{ $quote }”。
    .needs = 在星号外侧加一个空格，或者把标点挪到星号外面。

block-text-taken-for-html = 博客会把尖括号里的词当成 HTML，读者看不到它：“{ $quote }”。
    .needs = 用反引号把它括起来，或者在 < 前加反斜杠。

block-text-link-runs-on = Hexo 会把网址后面的文字也算进链接：“{ $quote }”。
    .needs = 用 < 和 > 把网址括起来。

block-text-html-dropped = 你的 Hugo 站点会去掉 HTML：“{ $quote }”。
    .needs = 改用 Markdown 写，或者在站点配置里打开 markup.goldmark.renderer.unsafe。

block-text-block-id = 读者会看到 Obsidian 给这一段加的块标记：“{ $quote }”。
    .needs = 去掉这个标记。
block-text-highlight = 在多数网站上，读者会看到这处高亮两边的等号：“{ $quote }”。
    .needs = 改成加粗。
block-text-closing-tags = 读者会把笔记的标签当成正文看到：“{ $quote }”。
    .needs = 删掉这一行。网站只认 front matter 里的标签。
block-text-callout = 除非你的主题支持提示框，读者会看到这个标记：“{ $quote }”。
    .needs = 把它的标题改成加粗。
block-text-link-lost = 这里链接的是你的另一篇笔记，读者只会看到文字：“{ $quote }”。
    .needs = 看看没有链接时，这句话是否还通。
