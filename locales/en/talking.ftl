## The editor

command-ask = Ask the editor a question
    .usage = Write your question after it: /ask What did I say about retries?
command-idea = Start a topic from your own idea
    .usage = Write your idea after it: /idea Backups are rumours until restored.
command-research = Find material, here and on the web
    .usage = Write what to find, or a topic: /research agent memory, /research #12.
needs-model = That needs a model, and none can be used just now. /search finds what I have collected.
answer-opinion = My view:
answer-missing = Not in the material:
answer-unproved = (⚠️ I could not find this in the sources.)
answer-angle = Suggested angle:
answer-change = Suggested change:
answer-kept-view = ✍️ Kept as your view for #{ $id }.
answer-withdrawn = I dropped the answer that I was working on, since a note has just been taken back. Please ask again.
citation-kind = { $kind ->
        [own] yours { $source }
        [card] its card
        [draft] draft
        [post] your post { $source }
       *[other] the manual
    }
post-figures = Published on { $platform } on { $day }. Likes: { $likes }. Comments: { $comments }.
post-no-figures = Published on { $platform } on { $day }. No figures of its readers are known.
question-out-of-calls = I had trouble making that out, so I have stopped to save you a further model call.
button-answer-anyway = Answer it all the same
button-citation = 📄 [{ $number }] { $title }
button-write-from-angle = ✅ Write from this angle
button-write-topic = ✅ Write #{ $id }
button-open-idea = ✅ Make this a topic
button-revise-so = ✅ Change it so
button-find-material = Find material
button-find-objections = Find objections
button-get-started = Go on setting up
button-show-texts = Show it
button-doctor = Try my connections
button-how-to-reach = What can I do for { $platform }?
block-answer-out-of-calls = The model gave no usable answer within the two calls that a question may cost.
    .needs = another try, or a stronger model.

## Research

research-under-way = I am already looking for that.
confirm-search =
    I would search for:
    { $queries }

    These words would go to { $sites }. I ask only once for each service.
confirm-search-on = Let my searches go to { $sites }?
confirm-search-off = Stop searching { $sites }?
no-such-service = I can search { $sites }. “copydesk setup” adds a service for the whole web.
button-allow-search = ✅ Yes, search
button-only-service = Only { $site }
button-without-them = Not there, this time
button-research-web = Research it on the web
research-found = Read { $read }, and kept { $kept }.
research-added = {" "}They are now part of #{ $id }.
research-failed = The search failed, so I do not know what there is.
research-partly-failed = I have nothing yet, but part of the search failed.
research-none-fit = Read { $read }, and none is of use.
research-none-read = There were hits, but I could open none of them.
research-nothing = I found nothing.
research-nothing-here = I have nothing on it here, and did not search the web.
research-stance = { $stance ->
        [objection] Against:
        [support] For:
        [origin] The original:
       *[other] Background:
    }
research-gaps = Not found:
research-unread = Could not open { $count }
research-limit-pages = I stopped at my limit of { $most } pages. Ask again for more.
research-limit-calls = I reached my limit of { $most } model calls, and followed no more links.
research-withheld = Queries kept back because they held something private: { $count }.
research-places = Looked in: { $sites }.
research-own-store = what I have collected
block-research-out-of-calls = The model gave no usable answer within the six calls that research may cost.
    .needs = another try, or a stronger model.
block-search-unreachable = { $site } could not be searched: { $cause }.
    .needs = another try later, or a proxy.
block-search-busy = { $site } says that it is asked too often.
    .needs = another try in a few minutes.
block-search-refused = { $site } refused the search, with { $status }.
    .needs = another try later.
block-search-key = { $site } does not accept its key.
    .needs = the right key, which “copydesk setup” asks for.
block-search-quota = Your { $site } account has run out.
    .needs = more credit there, or another service.
block-search-no-json = This { $site } does not give its results to programs.
    .needs = “json” added to search.formats in its own settings.yml.
block-search-unreadable = { $site } answered with something other than search results.
    .needs = its address checked, or another try later.
block-search-address = The address of { $site } cannot be read.
    .needs = one such as http://127.0.0.1:8080.
block-doctor-search = { $site } answered a trial search. Hits: { $count }.
setup-search = Add a search of the whole web, for research? Without one I search only a few sites, in English.
setup-search-which = Which service?
setup-search-choice = { $site }: { $name ->
        [searxng] free, on a server of your own
        [bocha] by key, good for Chinese pages
       *[other] by key
    }
setup-search-key = Its API key
setup-search-address = Its address, such as http://127.0.0.1:8080

## Shaping a topic

card-thesis = You said
card-prompt-idea = I can write it now, or find material first. Notes and links that you send can go in too.
card-merged = Merged into #{ $id }.
card-reshaped = { $did ->
        [dropped] ➖ Taken out: { $of }
        [pinned] 📌 Pinned: { $of }
        [unpinned] No longer pinned: { $of }
        [angle] 🔄 From another angle
        [merged] 🔗 Merged with #{ $of }
        [split] ✂️ One part is now a topic of its own
       *[other] ➕ Added: { $of }
    }
material-known = #{ $id } has that already.
no-notes-of-day = I have no note of yours from { $day }. If you have only just saved it, send /collect and ask again.
no-notes-on = I have no note of yours on “{ $terms }”.
ask-note = Which note do you mean?
ask-more-material = Send what should go into #{ $id }: a link, a forwarded post or your own words.
or-name-a-note = Or tell me which of your notes you mean.
ask-source-to-drop = Which source should go?
ask-source-to-pin = Which source must be in the piece? Tap a pinned one to let it go.
ask-merge = Name the two topics, as in “merge #1 and #3”.
ask-own-draft = No model is set, so send me your own text for #{ $id }. You will see a preview before it goes anywhere.
confirm-drop-source = Take “{ $title }” out of #{ $id }? You pinned or wrote it.
last-source = #{ $id } would have nothing left. Add other material first, or reject it.
topic-has-no-sources = #{ $id } is your own text, so it has no sources to work from.
button-all-of-them = All of them
button-add-material = ➕ Add material
button-drop-source = ➖ Take one out
button-pin-source = 📌 Pin one
button-another-angle = Another angle
button-add-to-topic = ➕ Add to #{ $id }
button-write-about-it = Write about it
button-rewrite = ✅ Rewrite with this
button-write-myself = ✅ I will write it

## Plans

plan-heading-untitled = The plan
plan-heading-of = The plan for #{ $id }
plan-step = { $kind ->
        [idea] Open the topic
        [research] Find material
        [add-material] Add your material
        [drop-sources] Take a source out
        [pin-sources] Pin a source
        [unpin-sources] Unpin a source
        [angle] Find another angle
        [merge] Merge
        [split] Split
        [revise] Revise
        [check] Check
        [ask] Answer you
        [reschedule] Put it in the calendar
        [plan-week] Plan the week
        [keep] Keep it for later
        [targets] Choose its platforms
        [retitle] Give it your title
       *[other] Write
    }
plan-add-notes = Add your notes of { $day }
plan-publish = Publish
plan-publish-to = Publish to { $platforms }
plan-at = { $what } at { $time }
plan-held = { $role }, by { $time }
plan-will-ask = I will ask once you have seen it
plan-state = { $state ->
        [asking] waiting for you
        [stuck] stopped; its ⛔ message says why
        [failed] not done
        [skipped] left out
        [stopped] called off
       *[other] {""}
    }
plan-changed = I have changed the plan above.
plan-waits = One step did not work out, and the rest waits for you:
plan-stopped = Stopped. What was done so far is kept.
no-such-step = No plan has that step still to come.
button-stop = Stop
button-go-on = ✅ Go on without it

## The owner and their settings

first-introduction = Hello, I am your editor. Tell me about yourself in a few lines: what you write about, for whom, how you sound, and what you never touch. Or ask me anything first.
first-done = That is all I need. Tell me an idea, send a link, or let me look for a topic.
question-confirmed = ✔ Confirmed.
confirm-remember-until = Keep under “{ memory-section }” until the end of { $day }: { $line }
memory-until = (until { $day })
remembered = Noted.
setting-changed = Done: { $setting } is now { $to }.
progress-verified-fields = { $fields } verified
button-raise-budget = Raise it to { $tokens } tokens
setting = { $name ->
        [schedule-review] the time of the review
        [schedule-digest] the time of the digest
        [schedule-collect] the timetable for reading sources
        [schedule-retrospective] the time of the weekly look back
        [quiet_hours] the quiet hours
        [language] the language
        [timezone] the time zone
        [review-cards] the number of cards a day
        [review-briefing] the daily briefing
        [review-wait_for_take] waiting for your view before writing
        [cover_style] the style of covers
        [model-fallback] the spare model
        [model-price] the price of a million tokens in and out
        [model-daily_tokens] the daily budget in tokens
       *[other] { $name }
    }
platform-setting = { $name ->
        [enabled] publishing to { $platform }
        [blog_link] the link to your blog under every { $platform } post
        [visibility] who sees your posts on { $platform }
        [ai_label] the AI label on { $platform }
       *[other] the { $name } on { $platform }
    }
setting-value = { $value ->
        [true] on
        [false] off
        [unset] not set
       *[other] { $value }
    }
setting-unchanged = Nothing to change: { $setting } is { $to } already.
tap-to-confirm = That one needs your tap. Please use the ✅ button under my question above.
needs-a-tap = A yes in words is not enough for this. Please tap the button.
plan-revise-for = Change the text for { $platforms }
search-only-some = To allow only some of them, tell me which.
