command-check = Check an article: a file, link, text or topic N
button-check = Check it
button-check-again = Check again
button-apply-fixes = Apply fixes
button-publish-article = ✅ Publish
button-publish-article-anyway = Publish anyway
ask-article = Which article? Upload it as Markdown, Word or PDF, paste its text, or send its link or Notion page.
cannot-read-file = I cannot read that file.
preview-local-images = ⚠️ Images that are files on your machine will not show on { $platform }.
preview-images-not-given = ⚠️ I do not have these images, so they show only if your site has them: { $files }.
preview-callout = ⚠️ A callout shows as a quotation with its marker, unless your theme draws callouts.
preview-one-category = ⚠️ { $platform } takes one category, so these are left out there: { $categories }.
preview-fields-left-out = These fields do not go to { $platform }: { $fields }.
preview-dated-when-sent = It is dated when it goes out.
comments-left-out = { $count ->
        [one] The hidden comment in your text is
       *[other] The { $count } hidden comments in your text are
    } left out. No reader will see { $count ->
        [one] it
       *[other] them
    }.
comment-unclosed = ⚠️ The comment on line { $line } is never closed, so it and all that follows it are left out.
front-matter-unread = I cannot read the front matter at line { $line }, so its fields would be lost. Correct that line and send the article again.
article-empty = That article has no text.
article-too-long = That is more than { $most } characters, which is more than I check at once.
checking = Checking the text, links and tags of { $name }…
check-under-way = That check is under way. Its result will follow.
verdict-of-check = { $verdict ->
        [passed] ✅ Passed
        [failed] ❌ Not ready
       *[incomplete] ❔ Incomplete
    }: { $name }
report-counts = Failed { $failed } · warnings { $warned } · unchecked { $unchecked }
checker-incomplete = ⛔ The check of { $worker ->
        [checker-links] links and pictures
        [checker-taxonomy] categories and tags
       *[other] the text
    } could not be finished.
checker-field = { $checker ->
        [checker-text] Text
        [checker-links] Links and images
        [checker-taxonomy] Categories and tags
        [checker-grounding] Sources
       *[other] { $name }
    }
note-fields-left-out = These properties of your note will not be published: { $fields }.
row-line = Line { $line }
row-times = ({ $count } times)
report-columns = | Line | Check | Result | Problem | Fix |
full-report = The full report.
rest-in-report = …and { $count } more, in the full report above.
diff-heading = Changes to { $name }
fixed-copy = The corrected copy, also saved as { $path }
nothing-fixable = None of these can be fixed without you. Change them in your file, and send it again.

block-all-clear = Nothing found.
    .needs = Nothing.
block-looked-again = Looked at this once more, and found nothing wrong.
    .needs = Nothing.
block-no-second-look = Could not look at this once more.
    .needs = Judge it yourself.
block-not-proofread = No model read it for typos and broken sentences; only the rules ran.
    .needs = Check it again with a model within reach.
block-misprint = “{ $quote }”: { $problem }
    .needs = Write “{ $replacement }”.
block-misreading = “{ $quote }”: { $problem }
    .needs = Reword it to say what you mean.
block-not-text = { $name } is neither text, PDF nor Word.
    .needs = the text as PDF, Word (.docx), Markdown or plain text.
block-nothing-to-check = { $name } has no text.
    .needs = a file with the article in it.
preview-dated-earlier = It keeps its own earlier date, so your site will file it among older posts. To date it when it goes out, tap Edit and delete that line.
