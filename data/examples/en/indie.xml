<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Example: One-Person Software</title>
  <link>https://indie.example/</link>
  <description>An invented feed, for trying Copydesk.</description>
  <item>
    <title>Most platforms have no idempotency key, so a retry is a gamble</title>
    <link>https://indie.example/no-keys</link>
    <description>Of the seven platforms that my tool posts to, one accepts an idempotency key. On the other six, a retry after a timeout can make a duplicate post, and two of them list a new post only after a minute or more. Searching straight after the timeout finds nothing and proves nothing. I stopped the automatic retry and ask the user instead.</description>
  </item>
  <item>
    <title>I test my backup by doing a restore on my laptop</title>
    <link>https://indie.example/backup-test</link>
    <description>Every Friday a script fetches last night's backup and does a restore on my laptop, and I work against that copy all afternoon. A broken backup shows up within a week, because I need the restore to do my job. A drill that nobody depends on gets skipped. A restore that you use does not.</description>
  </item>
</channel>
</rss>
