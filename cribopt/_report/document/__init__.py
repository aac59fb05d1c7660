"""One model of a document, and its writers: `text`, `markdown` and `html`.

Commands yield `blocks`. Sheets and reviews add `drawings`, and set them out on `pages`. Nothing
here needs a library beyond Python's own, and only `blocks` and `text` load at start-up.
"""
