command-briefing = What else the sources said today
    .usage = /briefing shows the latest one. /set review.briefing false switches it off, and true switches it on.
briefing-others = 📰 Briefing
briefing-rising = 📈 Rising
briefing-link = link
briefing-more = and { $count } more
briefing-trend = sources by day: { $counts }
briefing-left-out = { $count ->
        [0] Nothing else has come in.
        [one] I left out 1 other item.
       *[other] I left out { $count } other items.
    }
briefing-nothing-else = 📰 Nothing else seems worth your time today. Items left out: { $count }.
briefing-ways = 💬 tells you more of a line, and ➕ makes it a topic. Or reply with a question.
briefing-way = ➕ makes a line a topic.
briefing-question = What happened here, and why might it matter to me?
no-briefing = There is no briefing yet. One comes with the day's first review, if other stories are left beside its cards.
briefing-off = The briefing is switched off. /set review.briefing true switches it on.
ask-briefing-line = Which line of the briefing?
reading-line = Reading that story…
button-ask-line = 💬{ $number }
button-line-as-topic = ➕{ $number }
briefing-needs-model = I need a model to understand that. ➕ makes a line a topic, /note keeps a thought, and /set review.briefing false switches the briefing off.
briefing-of = From { $time }
