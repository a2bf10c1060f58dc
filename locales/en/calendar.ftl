command-calendar = What goes out when
command-plan = Plan the coming week
    .usage = Write /plan, or name the days: /plan mon wed fri.
command-move = Move topic N to another day or time
    .usage = Write the topic's number and then a day or a time: /move 12 friday, /move 12 tomorrow 9:00 or /move 12 next slot.
command-keep = Keep topic N without expiring
    .usage = Write the topic's number: /keep 12. For a new idea, write /idea and your words, and tap Keep on its card.
command-series = Outline a series, or list yours
    .usage = Write the series' title after /series, and then each part's title on a line of its own.
calendar-day-format = ccc d LLL
calendar-heading = 📅 Calendar
calendar-empty = Nothing is planned.
calendar-overdue = { $on_day } (passed)
calendar-free = ▫️ Free: { $hours }
calendar-state = { $is ->
        [scheduled] approved
        [written] not yet approved
       *[unwritten] not yet written
    }
calendar-kept = Kept for some day
calendar-no-hours = Tell me your usual hours for a platform, such as “I post to the blog on Mondays at 9:00”, and I will show the free slots.
hours-setting = your usual time to post on { $platform }
no-hours = You have set no usual hours for #{ $id }'s platforms, so there is no next slot. Name a time, or set them: /set hours.{ $name } 9:00 20:00
ask-time-no-hours = You have set no usual hours, so there is no next slot. When? Pick a time, or tell me one.
plan-heading = 📅 Shall I plan it like this?
plan-piece = { $on_day } · #{ $id } { $title }{ $status ->
        [candidate] {" "}(not yet written)
       *[other] {""}
    }
plan-time = {"      "}{ $clock } { $platforms }
plan-day-taken = { $on_day } has #{ $id } already.
plan-day-empty = { $on_day } stays empty: no topic is left for it.
plan-day-passed = { $on_day } stays empty: its hour has passed.
plan-approves-nothing = This only sets the times. Each text still needs your tap.
plan-nothing = I could plan nothing. Tell me what you want to write about, or ask which of your notes are still unused.
plan-kept = { $count ->
        [0] Nothing was planned.
       *[other] Planned. I will remind you a day ahead of any piece that is not ready. /calendar shows them all.
    }
plan-piece-left-out = #{ $id } is left as it was: it has been approved or closed, or its time has passed. /move gives it another time.
nothing-to-move = #{ $id } has nothing there that is still to go out.
move-when = To when? Name a day or a time for #{ $id }.
move-shares-day = #{ $id } is on that day too.
unplanned = #{ $id } is off the calendar.
kept = #{ $id } is kept, and will not expire. /calendar lists it.
line-kept = kept for some day
line-planned = planned for { $time }
remind-unwritten = ⏰ #{ $id } “{ $title }” is planned for { $time }, and is not written yet.
remind-unapproved = ⏰ #{ $id } “{ $title }” is planned for { $time }, and will not go out until you have approved it.
series-title = 📚 { $title }
series-part = { $number }. { $title }{ $status ->
        [published] {" "}(published)
        [drafted] {" "}(written)
       *[other] {""}
    }
series-gist = {"      "}{ $gist }
series-ask = Shall the series be like this? Or tell me what to change.
series-ask-plainly = Shall the series be like this?
series-none = You have no series under way. To begin one, write /series and what it is about.
series-opened = The series is { $topics }. Its parts do not expire, and each will link the earlier ones that are out.
series-linking = #{ $earlier } is out, so I am adding its link to #{ $id }.
series-unlinked = #{ $earlier } is out now. You approved #{ $id } before that, so it has no link to it, and goes out as it is unless you add one.
series-heading = Earlier in this series
series-link = Part { $number }: { $link }
card-part = 📚 Part { $number } of { $count } · { $title }
button-plan-week = 📅 Plan the week
button-keep-plan = ✅ Plan it so
button-write-planned = ✍️ Write #{ $id }
button-look-at-planned = 👀 Open #{ $id }
button-unplan = Take it off the calendar
button-keep = 📌 Keep
button-next-slot = Next slot: { $time }
button-next-slots = Next slots, from { $time }
button-open-series = ✅ Keep this outline
button-link-parts = Add the link, and show me again
plan-time-other-day = {"      "}{ $on_day } { $clock } { $platforms }
move-crosses-part = ⚠️ With #{ $id }, the parts of its series are now out of order.
scheduled-on = #{ $id } goes to { $platforms } at { $time }.
line-missed = ⏰ was planned for { $time }, and { $status ->
        [candidate] is not written yet
       *[other] has not gone out
    }
planned-expired = #{ $id } “{ $title }” was planned for { $time } and never written, so I have put it away.
piece-moved = Moved:
piece-planned = Planned:
