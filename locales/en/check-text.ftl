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
