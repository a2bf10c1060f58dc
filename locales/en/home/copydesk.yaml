# Every setting is described in docs/settings.md. A change counts without a restart.

language: en # or zh
# timezone: Asia/Shanghai

schedule:
  collect: "0 * * * *"
  review: "08:00"
  digest: "21:00"

review:
  cards: 3
