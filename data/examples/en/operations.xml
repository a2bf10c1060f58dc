<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Example: Operations Notes</title>
  <link>https://operations.example/</link>
  <description>An invented feed, for trying Copydesk.</description>
  <item>
    <title>A timeout and a retry posted our report three times</title>
    <link>https://operations.example/three-reports</link>
    <description>Our agent sends a weekly report to a forum. Last week the request hit a timeout, so the agent ran a retry, and then another. All three requests had gone through, and readers got a duplicate post twice over. A timeout tells you that the connection ended. It tells you nothing about whether the post exists. We now search for the post before any retry, and the duplicates have stopped.</description>
  </item>
  <item>
    <title>A small local model cut our bill by 80%</title>
    <link>https://operations.example/small-model-bill</link>
    <description>We moved ticket sorting from a hosted model to a small local model on one spare machine. The monthly bill fell from 500 dollars to 100, which is mostly electricity. Accuracy on sorting stayed the same. The small model still fails at long summaries, so those go to the hosted model. The saving is real, but someone has to keep the local machine running.</description>
  </item>
  <item>
    <title>A backup is a rumour until you restore it</title>
    <link>https://operations.example/restore-drill</link>
    <description>We took a nightly backup for two years and never tried a restore. When the disk died, the backup turned out to hold the schema and no rows. A restore drill takes twenty minutes a month. We now restore every backup into a scratch database and count the rows before we call it a backup.</description>
  </item>
</channel>
</rss>
