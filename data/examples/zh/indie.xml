<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>示例：一个人做软件</title>
  <link>https://indie.example/</link>
  <description>An invented feed, for trying Copydesk.</description>
  <item>
    <title>多数平台没有幂等键，超时后重试就是在赌</title>
    <link>https://indie.example/no-keys</link>
    <description>我的工具要往七个平台发帖，只有一个支持幂等键。另外六个，超时之后重试都可能重复发帖，其中两个要过一分多钟才会列出新帖子。超时后马上去查，查不到也证明不了什么。我干脆关掉了自动重试，改成去问用户。</description>
  </item>
  <item>
    <title>我验证备份的办法：每周在笔记本上恢复一次</title>
    <link>https://indie.example/backup-test</link>
    <description>每周五，脚本会取回前一晚的备份，在我的笔记本上恢复出来，整个下午我都用这份数据干活。备份要是坏了，一周之内一定会发现，因为不恢复我就没法开工。没人依赖的恢复演练迟早被跳过，天天要用的不会。</description>
  </item>
</channel>
</rss>
