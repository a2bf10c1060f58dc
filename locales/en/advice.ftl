advice = { $advice ->
        [time-of-day] write a time of day, such as 21:00
        [path] write ~/ for your own folder, or a whole path
        [address] write an address with no password in it, such as https://example.com
        [time-zone] write a time zone, such as Asia/Shanghai
        [day-and-time] write a day and a time, such as sunday 20:00, or never
        [two-times] write two times, such as 23:00-08:00
        [word] write a word, in quotes if it holds a colon
        [hours] write times, with days before them if you like: 8:30 20:00, or mon wed fri 9:00
        [price] write two prices for a million tokens, in and then out, such as {"$"}3 {"$"}15
        [flag] write true or false
        [list] write a list in brackets, such as [one, two]
        [git-address] write a git address, such as git@github.com:you/blog.git
        [branch] write the name of a branch, such as main
        [posts-folder] write a folder inside the repository, such as content/posts
        [post-address] write an address with {"{slug}"} in it, such as https://example.com/posts/{"{slug}"}/
        [chat-link] write the channel's link, such as t.me/yourchannel, or for a private one the link of a post in it
        [app-id] write the AppID, which begins with wx
        [characters] write { $first } characters at most
        [number] write a number from { $first } to { $second }
        [whole-number] write a whole number from { $first } to { $second }
        [longer-list] write a list of at least { $first }
        [one-of] write one of { $first }
       *[other] { $advice }
    }
