block-text-too-heavy = 解析这段文字超过了 { $seconds } 秒或 { $megabytes } MB 内存，我停下了。很长的表格、日志或成串的括号都会这样。
    .needs = 一段短一些的文字，或把这类内容放进代码块。
