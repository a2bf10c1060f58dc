<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
  <title>Example: API Design Weekly</title>
  <link>https://api-design.example/</link>
  <description>An invented feed, for trying Copydesk.</description>
  <item>
    <title>Idempotency keys end the duplicate post after a timeout</title>
    <link>https://api-design.example/idempotency-keys</link>
    <description>A client that meets a timeout cannot know whether its post was stored, so every retry risks a duplicate. The cure belongs on the server. With an idempotency key, the platform recognises the retry and returns the first post instead of making a second. Asking each client to search for its own post before a retry only moves the platform's work onto everyone else.</description>
  </item>
  <item>
    <title>The small local model is cheaper until you count the hours</title>
    <link>https://api-design.example/hosted-or-local</link>
    <description>A small local model has no bill per token, and that is where most comparisons stop. We tracked the hours too. Driver updates, a full disk and one bad model file cost us 30 hours in a quarter. At our volume the hosted model was cheaper than the local one. The small model wins only when the work is narrow and the volume is high.</description>
  </item>
</channel>
</rss>
