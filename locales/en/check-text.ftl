## The text checker's findings

block-text-doubled-word = A word is doubled: “{ $quote }”.
    .needs = Delete one of the two.

block-text-maybe-doubled = A word may be doubled by mistake: “{ $quote }”.
    .needs = Delete one, unless both are meant.

block-text-leftover = A note or placeholder was left in: “{ $quote }”.
    .needs = Finish the passage, or delete the note.

block-text-doubled-punctuation = A punctuation mark is doubled: “{ $quote }”.
    .needs = Keep one.

block-text-english-spacing = A space is out of place around punctuation: “{ $quote }”.
    .needs = Put the space after the mark, not before it.

block-text-chinese-spacing = The spacing in Chinese text is uneven: “{ $quote }”.
    .needs = Put a space between Chinese and letters or digits, and none beside full-width marks.

block-text-chinese-punctuation = A character has the wrong width for Chinese text: “{ $quote }”.
    .needs = Use full-width punctuation, and half-width letters and digits.

block-text-mixed-brackets = A full-width bracket is paired with a half-width one: “{ $quote }”.
    .needs = Use the same kind at both ends.

block-text-unclosed-bracket = A bracket or quotation mark is never closed: “{ $quote }”.
    .needs = Close it, or delete it.

block-text-unopened-bracket = A bracket or quotation mark was never opened: “{ $quote }”.
    .needs = Open it, or delete it.

block-text-unclosed-quote = A quotation mark seems to have no partner: “{ $quote }”.
    .needs = Close the quotation.

block-text-unclosed-emphasis = Readers will see asterisks instead of bold: “{ $quote }”.
    .needs = Put ** at both ends, with no space inside them.

block-text-unclosed-code = Inline code is never closed: “{ $quote }”.
    .needs = Add the closing backtick.

block-text-stray-mark = An emphasis mark has no partner: “{ $quote }”.
    .needs = Close it, or delete it.

block-text-unclosed-fence = The code block that starts with “{ $quote }” is never closed, and swallows the text after it.
    .needs = Add a closing fence where the code ends.

block-text-empty-heading = A heading is empty: “{ $quote }”.
    .needs = Give it words, or delete the line.

block-text-heading-skips = A heading skips a level: “{ $quote }”.
    .needs = Make it one level below the heading before it.

block-text-heading-unspaced = This will not show as a heading: “{ $quote }”.
    .needs = Put a space after the # marks.

block-text-almost-link = This looks like a link, but will not show as one: “{ $quote }”.
    .needs = Write it as [words](address), with half-width brackets and no space between them.

block-text-wiki-link = Readers will see the brackets of a wiki link, and the name of the note in them: “{ $quote }”.
    .needs = Keep only its words, or link to a published page.

block-text-embed-lost = I do not have this embedded file, so the article goes out without it: “{ $quote }”.
    .needs = To add a picture, tap Publish, and send it as a reply to the preview that follows.
block-text-embed = Readers will see the brackets of an embed, and not the file: “{ $quote }”.
    .needs = Paste the text in, or send the image as a reply to the preview.

block-text-unclosed-comment = A comment is never closed, so all that follows it is left out: “{ $quote }”.
    .needs = Close it where it ends.

## What the blog's generator would make of it

block-text-unclosed-tag = A template tag is never closed, or never opened, which can stop the blog's build: “{ $quote }”.
    .needs = Complete the tag. To show it as text, write &#123; for each opening brace.

block-text-unknown-tag = The blog runs this as a template tag that it does not have, which stops its build: “{ $quote }”.
    .needs = Correct its name. To show it as text, write &#123; for each opening brace.

block-text-tag-in-code = Hugo runs a shortcode even in code, and its build stops at one that it does not have: “{ $quote }”.
    .needs = Put /* and */ just inside its brackets.

block-text-doubtful-tag = Unless the blog’s theme or a plugin has this template tag, it shows as text or stops the build: “{ $quote }”.
    .needs = Make sure that it has. To show it as text, write &#123; for each opening brace.

block-text-template-expression = Hexo runs what is between these braces, and then drops it or stops its build: “{ $quote }”.
    .needs = Put it between backticks, or write &#123; for each opening brace.

block-text-struck-through = The blog strikes out the text between two tildes: “{ $quote }”.
    .needs = Put a backslash before each tilde, or use ～.

block-text-crowded-emphasis = The blog shows these asterisks, as they have punctuation on one side and a word on the other: “{ $quote }”.
    .needs = Put a space outside them, or move the punctuation out.

block-text-taken-for-html = The blog takes the word in angle brackets for HTML, and readers will not see it: “{ $quote }”.
    .needs = Put it between backticks, or put a backslash before the <.

block-text-link-runs-on = Hexo takes the words after this address for a part of it: “{ $quote }”.
    .needs = Put the address between < and >.

block-text-html-dropped = Your Hugo site leaves out HTML: “{ $quote }”.
    .needs = Write it in Markdown, or set markup.goldmark.renderer.unsafe in the site's settings.

block-text-block-id = Readers will see the mark that Obsidian gave this paragraph: “{ $quote }”.
    .needs = Take the mark out.
block-text-highlight = On most sites, readers will see the equals signs of this highlight: “{ $quote }”.
    .needs = Make it bold instead.
block-text-closing-tags = Readers will see your note's tags as ordinary text: “{ $quote }”.
    .needs = Take the line out. A site reads its tags from the front matter.
block-text-callout = Unless your theme draws callouts, readers will see this marker: “{ $quote }”.
    .needs = Make its title bold instead.
block-text-link-lost = This links to another of your notes, so readers get only its words: “{ $quote }”.
    .needs = See that the sentence makes sense without the link.
