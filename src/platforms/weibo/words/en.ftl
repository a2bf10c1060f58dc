block-weibo-empty = The text for Weibo is empty.
    .needs = something to post.
block-weibo-too-long = The text has { $length } characters, too many for Weibo.
    .needs = one of { $limit } characters at most.
block-weibo-no-browser = There is no browser to reach Weibo with ({ $tried }).
    .needs = any one of these: a running Chrome's address in weibo.cdp; Chrome or Chromium installed, or its path in weibo.browser; or OpenClaw with its gateway running.
block-weibo-snap-browser = The browser at { $path } is a snap, which may not open Copydesk's Weibo profile, and no other way in worked ({ $tried }).
    .needs = Google Chrome installed from its .deb at https://www.google.com/chrome/ (Ubuntu's own chromium package is the snap), or a running Chrome's address in weibo.cdp.
block-doctor-weibo-headless = Without a window, this browser tells Weibo that it is “HeadlessChrome”, and Weibo may ask it for a human check. Copydesk does not disguise it.
    .needs = if such checks come, your own Chrome in weibo.cdp, or weibo.headless set to false.
block-weibo-profile-busy = Another browser has Copydesk's Weibo profile open.
    .needs = that browser closed, or the login in it finished.
block-weibo-logged-out = Weibo is not logged in, or the login has expired.
    .needs = a new login: /login weibo.
block-weibo-human-check = Weibo is asking for a human check.
    .needs = you to answer it: set weibo.headless to false or use your own Chrome, then /login weibo. Or post the text yourself.
block-weibo-code-expired = The login code expired before it was scanned.
    .needs = a new code.
block-weibo-other-account = The browser is logged in to Weibo as { $account }, but this post was sent from account { $sender }.
    .needs = that account logged in again.
block-weibo-unreachable = Weibo could not be read: { $reason }
    .needs = another try in a while.
block-weibo-throttled = Weibo is limiting our requests: { $reason }
    .needs = a wait, perhaps of some hours.
block-weibo-page = Weibo's page did not show “{ $part }”. It may be slow, or it may have changed.
    .needs = another try, or the text posted by hand.
block-weibo-upload = Weibo took { $found } of the { $wanted } photos, so nothing was posted.
    .needs = another try, or other photos.
block-weibo-not-typed = Weibo's text box did not keep the text as typed, so nothing was posted.
    .needs = another try, or the text posted by hand.
block-weibo-no-answer = Weibo did not say clearly whether it took the post: { $reason }
    .needs = a look at your Weibo page before it is sent again.
block-weibo-too-fast = Weibo says that you are posting too often: { $reason }
    .needs = a good wait before you retry. Retrying early prolongs the limit.
block-weibo-repeated = Weibo says that it has just had the same or a similar text: { $reason }
    .needs = a look at your Weibo page, then a different text or a wait of ten minutes.
block-weibo-content = Weibo refused the text: { $reason }
    .needs = a text without the link or wording that it objects to.
block-weibo-account = Weibo is not letting this account or network post: { $reason }
    .needs = the account's standing checked in the Weibo app.
block-weibo-length = Weibo found the text empty or too long: { $reason }
    .needs = a text of a length that it takes.
block-weibo-not-readable = Weibo does not show the post yet.
    .needs = a few minutes, then another look.
block-weibo-wrong-author = That post is not by { $account }.
    .needs = the link of your own post.
block-weibo-wrong-text = The post on Weibo does not read as the approved text.
    .needs = a look at the post, which you can keep or take down.
block-weibo-wrong-visibility = The post's audience is not “{ $wanted }”. Weibo may have restricted it.
    .needs = a look at the post in the Weibo app.
block-weibo-wrong-photos = The post's photo count is { $found }, not { $wanted }.
    .needs = a look at the post, which you can keep or take down.
block-weibo-not-deleted = Weibo did not delete the post: { $reason }
    .needs = another try, or the post deleted in the Weibo app.
block-weibo-still-there = Weibo said that it deleted the post, but still shows it.
    .needs = another try in a while.
only-me-posted = Only you can see #{ $id } on Weibo. If it looks right, open it in the Weibo app and change its audience to 公开. For later posts to be public, tap below or send /set weibo.visibility public.
button-go-public = Make later posts public

block-doctor-weibo-way = The way in is { $via ->
        [cdp] your running Chrome (cdp)
        [profile] Copydesk's own browser (profile)
       *[openclaw] OpenClaw's browser (openclaw)
    }.
block-doctor-weibo-no-cdp = The Chrome in weibo.cdp does not answer, so the way in is “{ $via }”.
    .needs = that Chrome started with remote debugging, or weibo.cdp taken out of copydesk.yaml.
block-doctor-weibo-proxy-unused = The way in is “{ $via }”, a browser that Copydesk does not start, so WEIBO_PROXY has no effect.
    .needs = the proxy set in that browser itself.
block-doctor-weibo-login = Logged in as { $account }.
setup-weibo-visibility = Who sees your posts on Weibo? Make the first one “only me”, to see how it comes out.
setup-weibo-audience = { $visibility ->
        [only-me] Only me, until I change it
        [friends] Friends
        [followers] Followers
       *[public] Everyone
    }
setup-weibo-only-me = When you are happy with a post, send “/set weibo.visibility public” in the chat.
setup-weibo-browser = Which browser posts? In your own Chrome you can watch, and answer a human check yourself.
setup-weibo-profile = One that Copydesk starts by itself
setup-weibo-chrome = My own Chrome, which I keep running
setup-weibo-chrome-how = Start Chrome with --remote-debugging-port=9222 --user-data-dir=<a folder of its own>, and leave it open.
setup-weibo-chrome-address = Chrome's debugging address
block-setup-no-chrome = No Chrome answers at { $address }: { $detail }
    .needs = Chrome started with both of those options. It ignores the port without a folder of its own.
preview-visibility = Visible to { $visibility ->
        [followers] followers
        [friends] friends
        [only-me] you only
       *[public] everyone
    }.
preview-ai-label = Labelled as AI content.
