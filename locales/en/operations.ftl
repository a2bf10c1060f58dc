## First steps in the chat

first-focus =
    Hello, I am your desk. Three short questions, so that I pick the right topics; /help lists everything else.

    What do you write about? A few subjects, with commas between them.
first-positioning = Who are you, and who reads you?
first-style = How should you sound?
first-sources = Now something to read. Send the addresses of a few blogs or feeds, or upload an OPML file, and I will look for your first topic.
first-reading = Reading those. Your first cards follow, or the reason why there are none.
button-skip-question = Skip

## Running

command-doctor = Try every connection, without posting
doctor-at-work = Trying every part, without posting anything…
after-outage = I was out of reach for a while, and Telegram may have dropped your taps meanwhile. These still wait for one:
disk-full = ⛔ The desk's disk is full. Nothing is lost: I hold on to what you send, and carry on as soon as there is room.
worker-away = ⏳ { $worker } is not running, so its work waits. Start it on its machine with “copydesk worker --only { $worker }”. To run it here instead, set workers.{ $worker } to 1 in copydesk.yaml.
worker-back = ✅ { $worker } is running again.
heading-workers = Workers on other machines
worker-alive = 🟢 { $workers } · { $hosts }
worker-absent = 🔴 { $workers } · not running
work-absent = waits for its worker
worker-running = Working for the desk as: { $lanes }
worker-awaits-desk = Waiting for a desk of this version to prepare the database…
restore-kept = What the desk held until now is in { $file }.
restore-moved = The desk has moved to PostgreSQL. { $file } is retired, and will not start again.
restore-joined = copydesk.yaml keeps what you set on this machine. The backup's other settings and its private words have been added to it.
restore-beside = You have changed files in this home, and those stay in force. The backup's lie beside them, for you to copy from: { $names }
restore-done = Restored. The desk will start paused, and tell you in the chat what to look at.
restored = ⏸ I was restored from a backup of { $time }, and am paused. Older buttons no longer work, and I know nothing of what went out since then.{ $count ->
        [0] {""}
       *[other] {" "}Unfinished texts that may have: { $count }. I send none of them without your tap.
    }

block-restored = The desk was restored from a backup, and this may have gone out since.
    .needs = a look at the platform.
block-worker-lost = Its process on { $host } has stopped answering.
    .needs = that worker running again, then a retry.
block-worker-needs-postgres = A worker finds its desk through PostgreSQL, and DATABASE_URL is not set.
    .needs = the desk's DATABASE_URL in this machine's .env.
block-worker-unknown = There is no worker “{ $name }”.
    .needs = one or more of { $known }.
block-worker-stays = { $name } edits the desk's own files, so it runs only there.
    .needs = a list without it.
block-database-url = DATABASE_URL is not a PostgreSQL address.
    .needs = one such as postgres://user@host/copydesk, or none, for SQLite.
block-database-unreachable = PostgreSQL cannot be reached: { $detail }
    .needs = a running server, and the right DATABASE_URL.
block-database-unopened = { $location } cannot be opened as a desk's database: { $detail }
    .needs = permission to read and write it. “copydesk doctor” shows whether it is damaged.
database-remedy = { $taken ->
        [never] a backup, and I know of none that is whole. To start an empty desk, move any copydesk.db out of the home and delete desk.lock there. If you have a backup elsewhere, run:
       *[other] the newest backup restored, which is of { $taken }. With the desk stopped, run:
    } { $command }
block-database-unreadable = The database { $location } is damaged ({ $detail }).
    .needs = { database-remedy }
block-database-emptied = The database { $location } has been cut to nothing. An empty desk in its place would not know what has been posted.
    .needs = { database-remedy }
block-database-missing = This home has had a desk, but its database { $location } is missing. An empty desk in its place would not know what has been posted. If the records are in PostgreSQL, set DATABASE_URL again.
    .needs = { database-remedy }
block-database-newer = { $location } was written by a newer Copydesk. I have not touched it.
    .needs = that version, or a later one.
block-database-in-use = Another desk is running on this database.
    .needs = that one stopped. To add a machine, run copydesk worker there.
block-database-retired = This desk has moved to PostgreSQL. Starting its old database could post everything twice.
    .needs = DATABASE_URL set again. To move back, back up with it set and restore without it.
block-database-not-moved = The PostgreSQL database is empty, while { $file } still holds your desk.
    .needs = copydesk backup, then copydesk restore with the file that it names. Or take DATABASE_URL out again.
block-backup-failed = The backup { $file } could not be written: { $detail }
    .needs = room on that disk, and permission to write there.
block-backup-exists = { $file } exists already, and I overwrite nothing.
    .needs = another name, or a folder.
block-no-home = The home { $home } does not exist.
    .needs = the right --home or COPYDESK_HOME. To make a new desk there, run copydesk setup.
block-no-desk = There is no desk in { $home } yet.
    .needs = the right --home.
block-not-a-backup = { $file } is missing, damaged or not a backup. Nothing was changed.
    .needs = a file that copydesk backup wrote.
block-workers-running = A worker on { $host } is still running. Nothing was changed.
    .needs = every copydesk worker stopped first.
block-database-no-room = { $location } cannot be opened, most likely because its disk is full. The records are unharmed by that.
    .needs = room on that disk, and a new start.
block-worker-away = Its worker is not running, so it could not be tried.
    .needs = copydesk worker --only { $worker }, on its machine.
button-follow-feed = Follow it

## The home's files

block-setting-too-large = Line { $line } of copydesk.yaml has too large a number for “{ $key }”.
    .needs = { $most } or less there, or the line taken out.
block-setting-too-small = Line { $line } of copydesk.yaml has too small a number for “{ $key }”.
    .needs = { $least } or more there, or the line taken out.
block-variable-misnamed = .env sets { $name }, which I do not read. The nearest name is { $nearest }.
    .needs = that line renamed to { $nearest }, or taken out.
block-file-misnamed = I do not read { $file }. The nearest name is { $nearest }.
    .needs = that file renamed to { $nearest }, or its contents moved there and the file removed.
block-tilde-folder = { $path } is a folder that is itself named “~”, and may hold posts that were meant for your blog.
    .needs = its contents moved to where they belong, and the empty folder removed by its whole path, since a bare ~ is your own folder.
