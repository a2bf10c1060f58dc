block-address-invalid = { $address } is not a web address that I can read.
    .needs = an address that starts with http:// or https://.
block-address-private = The link leads to { $host }, on a private network, so I did not follow it.
    .needs = a public link, or a copy of the text. If the server is yours, add it as a source.
block-address-unreachable = I could not reach { $address } ({ $cause }).
    .needs = the site to be up, or HTTPS_PROXY if it can only be reached through a proxy.
plain-cause = { $kind ->
        [proxy] the proxy did not let it through
        [name] no site of that name was found
        [offline] this computer seems to be offline
        [refused] the site, or the proxy if you use one, is not taking connections
        [silent] no answer came
        [cut] the connection was cut off
        [certificate] its security certificate is out of date or cannot be trusted
        [forbidden] I am not allowed to read it
        [missing] it is not there
        [locked] another program is using it
        [disk] the disk would not give it
       *[connection] the connection failed
    }
block-address-slow = { $address } did not finish answering within { $seconds } seconds.
    .needs = another try later.
block-address-busy = { $address } is busy or down (it answered { $status }).
    .needs = another try later.
block-address-gone = There is nothing at { $address } (it answered { $status }).
    .needs = the right address.
block-address-refused = { $address } refused the request (it answered { $status }).
    .needs = a copy of its text, or another link.
block-address-redirects = { $address } redirected more than { $limit } times.
    .needs = the final address, as your browser shows it.
block-proxy-invalid = { $name } does not hold a proxy's address.
    .needs = a value such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080.
block-source-too-big = { $address } is larger than { $megabytes } MB.
    .needs = a smaller version of it.
block-source-too-heavy = Reading { $address } takes more time or memory than Copydesk allows one source.
    .needs = a smaller version of it.
block-source-gone = { $address } says that it is gone for good (it answered 410), so I have paused it.
    .needs = /add with its new address, if it has one. /unmute { $id } tries the old one again.
block-source-empty = The file { $address } is empty.
    .needs = the file saved or exported again.
block-source-encoding = { $address } does not name its encoding, or names the wrong one, so its text comes out garbled.
    .needs = a copy of its text, or another address.
block-source-file-missing = There is no file at { $address }.
    .needs = the right path, or a web address.
block-source-file-unreadable = I could not open { $address } ({ $cause }).
    .needs = a file that Copydesk is allowed to read.
block-source-not-a-file = { $address } is a folder or a device, not a file.
    .needs = the path of one file.
block-source-kind-unknown = This version of Copydesk cannot read sources of the kind “{ $kind }”.
    .needs = a newer Copydesk, or the source removed.
block-markup-entities = The document defines XML entities that expand into others or read files, which is unsafe.
    .needs = a version without those entities.
block-markup-too-deep = The document nests its elements more than { $limit } deep.
    .needs = a copy of its text, or another link.
block-feed-not-a-feed = { $address } is not an RSS, Atom or JSON feed.
    .needs = the feed's current address. Adding the site's home page may find it.
block-feed-damaged = The feed at { $address } is damaged.
    .needs = its publisher to mend it, or another address.
block-feed-entry-damaged = Entry { $entry } of { $address } is damaged or cut off.
    .needs = nothing from you; the other entries were read.
block-feed-entry-too-deep = Entry { $entry } of { $address } nests its HTML too deeply to read.
    .needs = nothing from you; the other entries were read.
block-feed-entry-encoding = Entry { $entry } of { $address } is not in the feed's encoding, so its text comes out garbled.
    .needs = nothing from you; the other entries were read.
block-json-array-damaged = { $address } opens as a JSON array, but is damaged or cut off ({ $cause }).
    .needs = the file exported again, or one JSON object on each line.
block-json-entry-no-text = Entry { $entry } of { $address } has no text.
    .needs = an object with a "text" or "content" field in that place.
block-group-entry = Entry { $entry } of { $address } is not a JSON object with an id.
    .needs = an id, a title and a text in each entry.
block-jsonl-date-unclear = { $unit ->
        [entry] Entry
       *[line] Line
    } { $number } of { $address } was read without its date, since I can't tell which day “{ $date }” is.
    .needs = the date written as year-month-day, such as 2026-12-03.
block-jsonl-not-json = Line { $line } of { $address } is not a JSON object.
    .needs = one complete JSON object on each line.
block-jsonl-not-utf8 = Line { $line } of { $address } is not in UTF-8.
    .needs = the file saved again, with UTF-8 as its encoding.
block-jsonl-no-text = Line { $line } of { $address } has no text.
    .needs = a "text" or "content" field on that line.
block-opml-not-opml = That file is not an OPML subscription list.
    .needs = the OPML file that your feed reader exports.
block-opml-empty = The OPML file lists no feed that I can follow.
    .needs = a list with at least one public http:// or https:// feed.
block-page-no-text = I found no readable text at { $address }. It may need a login or JavaScript.
    .needs = a copy of its text, or another link.
block-page-human-check = { $address } asks for proof that I am human instead of showing the article, and I don't get around such checks.
    .needs = the article's text: open it in your browser and paste it here.
block-page-login = { $address } asks for a login instead of showing the article.
    .needs = the article's text: open it in your browser and paste it here.
block-page-gone = { $address } says that the article has been removed or does not exist.
    .needs = a copy of its text, or another link.
block-page-moved = { $address } only sends its visitors on to another page.
    .needs = the final address, as your browser shows it.
block-page-not-text = { $address } is a picture or another file that is not text.
    .needs = a copy of its text, or a link to a web page.
block-page-is-feed = { $address } is a feed or a list of feeds, not an article.
    .needs = /add and that address to follow it, or the link of one article.
paste-too-long = That message is over { $most } characters, so I did nothing with it. Please send it in shorter pieces, or as a file.
block-page-closed = { $address } says that it is closed for maintenance.
    .needs = the link again later, or the text pasted here.
command-suggest = Propose sources for your focus
sources-proposed = For what you write about, I would read these:
proposed-source = · { $kind ->
        [hacker-news] { $title }, with the top comments
        [hacker-news-search] What Hacker News has on “{ $words }”, with the top comments
        [arxiv] New papers in { $title }
        [arxiv-search] New papers on “{ $words }” at arXiv
        [reddit] The day's best posts in { $title } on Reddit
        [github] The releases of { $title }
       *[other] { $title }, to tell which stories are hot
    }
or-your-own-sources = Or send addresses of your own, or an OPML file.
no-sources-to-propose = I have nothing more to propose for your focus. Tell me more of what you write about, or name a site with /add.
hot-list-added = Following { $title }. It gives only titles, so it lifts stories from your other sources, and is never a source itself.
button-follow-these = ✅ Follow { $count ->
        [one] it
       *[other] these { $count }
    }
button-propose-sources = Propose some
block-site-unreadable = { $address } answered with something that I cannot read.
    .needs = a little time, or the right address for that site in .env.
block-rsshub-none = No RSSHub is set up.
    .needs = the address of your own RSSHub, as RSSHUB_URL in .env. The public one turns feed readers away.
block-arxiv-refused = arXiv refused the query: { $cause }
    .needs = another category or other words.
block-arxiv-empty = arXiv lists no papers under { $name }.
    .needs = a category as arXiv spells it, such as cs.AI.
block-telegram-not-public = { $address } is not a public channel, or does not show its posts on the web.
    .needs = the name of a public channel. From any other, forward the posts to me.
block-hot-list-unknown = NewsNow has no list named { $id }.
    .needs = one of its names, such as hot:zhihu or hot:baidu.
block-hot-list-stale = { $title } has not been updated for over { $hours } hours, so I do not take it for news.
    .needs = a little time, or another NewsNow server as NEWSNOW_URL in .env.
block-hot-list-astray = Links in { $title } lead away from its own site, so I have not used it.
    .needs = another NewsNow server, as NEWSNOW_URL in .env.
examples-need-local = A piece on made-up sources can go only to “{ $platform }”, which is switched off.
button-switch-on = Switch it on
