<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>示例：接口设计周刊</title>
  <link>https://api-design.example/</link>
  <description>An invented feed, for trying Copydesk.</description>
  <item>
    <title>超时重试导致重复发帖，该用幂等键解决</title>
    <link>https://api-design.example/idempotency-keys</link>
    <description>客户端遇到超时，没法知道帖子存没存下，所以每次重试都可能造成重复。这件事应该由服务端解决：有了幂等键，平台能认出这是一次重试，直接返回第一条帖子，而不是再发一条。让每个客户端在重试之前自己查帖子，只是把平台的活推给了所有人。</description>
  </item>
  <item>
    <title>算上工时，本地小模型未必更便宜</title>
    <link>https://api-design.example/hosted-or-local</link>
    <description>本地小模型没有按 token 计费的账单，多数对比算到这里就停了。我们把工时也记了下来：升级驱动、磁盘写满、模型文件损坏，一个季度花掉 30 个小时。按我们的用量，云端模型反而比本地的便宜。只有任务很窄、用量很大的时候，小模型才划算。</description>
  </item>
</channel>
</rss>
