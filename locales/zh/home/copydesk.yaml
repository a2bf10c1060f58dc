# 全部设置项见 docs/settings.md。改完即生效，不用重启。

language: zh # 或 en
# timezone: Asia/Shanghai

schedule:
  collect: "0 * * * *"
  review: "08:00"
  digest: "21:00"

review:
  cards: 3
