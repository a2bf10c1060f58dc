<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>示例：运维手记</title>
  <link>https://operations.example/</link>
  <description>An invented feed, for trying Copydesk.</description>
  <item>
    <title>一次超时加两次重试，周报重复发了三遍</title>
    <link>https://operations.example/three-reports</link>
    <description>我们的 agent 每周往论坛发一份周报。上周请求超时，它重试了一次，又重试了一次。结果三次请求其实都成功了，读者看到三篇重复的帖子。超时只说明连接断了，说明不了帖子在不在。现在每次重试之前，我们都先去查一遍帖子，重复发帖再没出现过。</description>
  </item>
  <item>
    <title>换成本地小模型，账单降了八成</title>
    <link>https://operations.example/small-model-bill</link>
    <description>我们把工单分类从云端模型换成了本地小模型，跑在一台闲置的机器上。每月账单从 3500 元降到 700 元，基本只剩电费，分类的准确率没有变。小模型写长摘要还是不行，这部分仍然交给云端模型。省钱是真的，只是本地那台机器总得有人照看。</description>
  </item>
  <item>
    <title>没恢复过的备份只是个传说</title>
    <link>https://operations.example/restore-drill</link>
    <description>我们每晚做备份，做了两年，一次恢复都没试过。硬盘坏掉那天才发现，备份里只有表结构，没有数据。恢复演练每个月只要二十分钟。现在每份备份都要先恢复到临时数据库、数过行数，才算是备份。</description>
  </item>
</channel>
</rss>
