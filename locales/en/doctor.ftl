doctor-part = { $part ->
        [telegram] Telegram
        [model] Model
        [speech] Speech
        [sight] Pictures
        [sources] Sources
        [search] Web search
        [disk] Disk
        [database] Database
        [cache] Cache
        [settings] Settings
       *[other] { $platform }
    }
doctor-trying = Trying each part. Nothing is posted.

block-doctor-error = It could not be tried: { $detail }
    .needs = its lines in .env and copydesk.yaml checked, then another try.
block-doctor-slow = No answer came within { $seconds } seconds.
    .needs = the network and the proxy checked, then another try.

block-doctor-bot = The token works, and the bot is @{ $username }.
block-doctor-no-bot = No bot is set, so the desk is a terminal chat.
    .needs = a token from @BotFather, given to “copydesk setup”.
block-doctor-webhook = A webhook sends this bot's messages to { $host }, and the desk gets none while it is set.
    .needs = the program there stopped and the desk started again, which removes the webhook. Or a bot of Copydesk's own.
block-telegram-unreachable = Telegram cannot be reached ({ $detail }).
    .needs = a working network, or a proxy in .env, such as TELEGRAM_PROXY=http://127.0.0.1:7890.
block-telegram-proxy-unreachable = Telegram cannot be reached through the proxy at { $proxy } ({ $detail }).
    .needs = that proxy running, or its address and password put right in TELEGRAM_PROXY or HTTPS_PROXY.

block-doctor-model = { $model } answers.

block-doctor-sources = { $count } of { $total } can be read.
block-doctor-no-sources = There are no sources yet.
    .needs = /add ADDRESS in the chat.
block-doctor-sources-unlisted = They were not tried, since their list is in the database.
    .needs = the database put right first.
block-doctor-more-sources = Further sources that failed: { $count }.
    .needs = the network checked, or a proxy in SOURCES_PROXY.
block-doctor-sources-untried = Sources not tried for lack of time: { $count }.
    .needs = the slow ones mended or removed, then another try.

block-doctor-database = Every page of { $location } is sound.
block-doctor-database-answers = { $location } answers.
block-doctor-database-new = There is none yet. The first start makes it.
block-doctor-database-slow = Its pages could not all be read within { $seconds } seconds.
    .needs = another try when the machine is less busy.
block-doctor-cache = It can be read and written.
block-doctor-cache-module = Its module sqlite3 does not load ({ $detail }). The desk works without a cache, but fetches pages and pays for answers again.
    .needs = “npm rebuild sqlite3 --build-from-source” in Copydesk's folder, then a restart.
block-doctor-cache-file = { $path } cannot be used ({ $detail }). The desk works without it, but fetches pages and pays for answers again.
    .needs = any other program that has it open closed, or else the file deleted. The desk makes a new one.

block-doctor-disk = { $path } can be written to, with { $gigabytes } GB free.
block-doctor-disk-low = Only { $megabytes } MB are free for { $path }.
    .needs = room made on that disk.
block-doctor-env-open = Other users of this machine have access to your secrets.
    .needs = chmod 600 "{ $path }"
