button-override = Go on anyway
button-write-without = Write it without
button-passages = Passages
button-changes = What changed
button-go-back = ↩️ Go back
card-question = { $question } Reply, or just tap.
card-question-alone = { $question } Reply with your take: with only one source it would be a repost.
card-question-first = { $question } Reply, and I will write it.
auto-capped = Today's { $cap } automatic approvals for { $platform } are used up, so #{ $id } waits for your tap.
ask-take = Before #{ $id } is written, I'd like your view. { $question }
default-question = What do you think, or what have you seen yourself?
credit-line = Sources: { $names }
evidence-line = { $checked ->
        [0] Checked without a model
       *[other] { $unsupported ->
                [0] ✓ { $checked } sentences checked against the sources
               *[other] { $unsupported } of { $checked } sentences not borne out
            }
    } · { $overlap ->
        [0] no wording copied
       *[other] { $overlap }% of the wording is a source's
    }{ $take ->
        [used] { " " }· your view is in it
        [stated] { " " }· your view is in it
        [unused] { " " }· your view is missing
       *[none] { "" }
    }
adapted-from-yours = A model worded this from what you wrote. To use your own words, tap ✏️.
passage-missing = ❌ Cited, but not in this source: “{ $passage }”
overridden = You let it pass. The preview will still say what was found.
auto-approved = #{ $id } passed every check, so it goes to { $platform } by itself.
changes-heading = What changed in #{ $id }
no-changes = The words are the same.
no-earlier-version = There is no earlier version to go by.
went-back = #{ $id } is back at the version before. Its preview will follow.

demo-review = Reading three made-up feeds, and grouping their items. No model is involved.
demo-take = A sample take on #{ $id }: “{ $take }”
demo-flawed = A sample draft stands in for the writer's. It copies one passage and invents one number:
demo-stopped = The real checks stop it:
demo-corrected = The corrected sample goes through the same checks.
demo-publish = Publishing to the folder, and reading the file back.
demo-done = That was a demo, in { $home }. Run copydesk to start your own desk.

block-point-unsupported = The passage cited for “{ $point }” does not support it. { $reason }
    .needs = Say only what the passage says, or cite another.
block-only-restates = The draft only restates its sources. { $reason }
    .needs = Make a judgement that none of them makes.
block-support-not-judged = No model checked its claims against the sources.
    .needs = a look at the passages yourself.
button-changes-of = What changed: { $platform }
