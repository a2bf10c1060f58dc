block-text-too-heavy = Reading this text takes more than { $seconds } seconds or { $megabytes } MB of memory, so I stopped. That happens with very long tables, logs and runs of brackets.
    .needs = a shorter text, or the same one with such parts inside a code block.
