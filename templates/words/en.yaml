# Every word that readers see. `words:` in book.yaml overrides single entries.
part: Part {}
chapter: Chapter {}
appendix: Appendix {}
section: Section {}
equation: Equation {}
line: line {}
line-of: "{line} of {box}"
figure: Figure {}
table: Table {}
listing: Listing {}
not-run: (a result of code that was not run)
lecture: Lecture {}
lecture-code: L{}
list-separator: ", "
gloss: " ({})"
quoted: “{}”
edition: edition {}
volume: vol. {}
issue: no. {}
et-al: "{} et al."
two-authors: " and "
cited-author: "{}\u00a0"
no-date: n.d.
editors: "{} (ed.)"
translators: translated by {}
phdthesis: PhD thesis
mastersthesis: Master’s thesis
techreport: Technical report
withheld: not included
logo: Logo
draft: Draft
draft-error: To mend

box-def: Definition
box-res: Result
box-thm: Theorem
box-lem: Lemma
box-cor: Corollary
box-prp: Proposition
box-axm: Axiom
box-asm: Assumption
box-cnj: Conjecture
box-crt: Criterion
box-pty: Property
box-obs: Observation
box-ntn: Notation
box-exm: Example
box-alg: Algorithm
box-proof: Proof
box-extra: Extra
box-lab: Lab
box-exr: Exercise
box-sol: Solution
box-callout-note: Note
box-callout-warning: Warning
box-callout-caution: Caution
box-callout-important: Important
box-callout-tip: Tip
box-details: Details

preface: Preface
contents: Contents
plan: Lectures and chapters
plan-number: Lecture
plan-date: Date
plan-title: Subject
plan-place: In this book
plan-lab: Lab
plan-exam: Exam
plan-omitted: not included
plan-planned: (planned)
in-this-part: In this part
in-this-chapter: In this chapter
lectures: Lectures
reading: Reading
solutions: Solutions
solution-page: Solution
page: p. {}
notation: Notation
notation-symbol: Symbol
notation-meaning: Meaning
notation-first: First used
datasets: Data sets
datasets-name: Data
datasets-description: Description
datasets-sections: Used in
references: References
index: Index
index-english: English terms
index-see: see
index-key: A bold number is the page that defines the term.
index-key-site: A bold number is the section that defines the term.
index-other: Symbols
colophon: Colophon
colophon-credits: By
colophon-pages: Pages
colophon-paper: Paper
colophon-fonts: Fonts
colophon-typesetting: Typeset with
landscape: landscape
portrait: portrait

handout: Handout
handout-cited: Cited from elsewhere
handout-lacks-code: "Note: some variables in these labs come from code that is not shown here."
handout-elsewhere: Other parts of the book that the text mentions
homework: Homework
homework-name: Name
homework-number: Student number
homework-answers: Solutions

ranges-number: Chapter
ranges-title: Title
ranges-pages: Pages
ranges-count: Count
print-landscape: >-
  Print on {paper} paper at 100% (actual size), two-sided, and choose **flip on short edge**.
  The left edge of a landscape page is the paper's short edge, so a long-edge flip turns every back upside down.
print-portrait: >-
  Print on {paper} paper at 100% (actual size), two-sided, and choose **flip on long edge**.
  The left edge of a portrait page is the paper's long edge, so a short-edge flip turns every back upside down.
print-binding: >-
  The inner margin is wider, for binding on the left. Page numbers equal positions in the PDF, so they go into
  a print dialog as they are, and every chapter starts on a front side, so it can be printed alone.

labs-title: labs and scripts
labs-needs: This is the code and data to run the book's labs and draw its figures again. Unpack all of it, and run the commands below in this file's folder. They need Python 3.11 or later.
labs-versions: If something fails or differs from the book, install the versions that the book was made with.
labs-notebooks: Running the labs
labs-notebooks-how: Each chapter has a notebook. Leave it in this folder, and open it in Jupyter or VS Code.
labs-run-in-order: Run the cells in order. The first sets the folder, the random seed and the style of figures as the book had them.
labs-incomplete: A cell that relies on unpublished code or data may not run as it is.
labs-figures: Drawing a figure
labs-figures-how: Give a figure's number or its script, and the picture is written to the current folder. Try changing the script and drawing it again.
labs-draw-usage: Draws a figure of the book, given its number (2.1), its script (name.py) or one drawing of a script (name.py#loss).
labs-draw-unknown: "there is no such figure or script: {}"
labs-credits: Credits and licences
labs-engine: "`jopan/` holds the code and fonts of the figures' style. Their licences are in `jopan/LICENSE.txt` and `jopan/fonts/LICENSE.txt`."
labs-scripts: The script of each figure
site-skip: Skip to the text
site-by-chapter: By chapter
site-by-lecture: By lecture
site-see-in: See in {}
site-on-this-page: On this page
site-neighbors: Previous and next
site-previous: Previous
site-next: Next
site-start: Start reading
site-theme: Switch between light and dark
site-close: Close
site-section: Section
site-slides: Slides
site-in-print: In print
site-book-pdf: PDF of the book
site-chapter-pdf: PDF of this chapter
site-handout: This lecture's handout (PDF)
site-tasks: Labs and exercises
site-copy: Copy
site-copy-tex: Copy TeX
site-copied: Copied
site-picture: Figure
site-enlarge: Enlarge
site-zoom-in: Zoom in
site-zoom-out: Zoom out
site-zoom-fit: Fit to screen
site-made-by: Code and data
site-reads: Files that it uses
site-used-in: Used in
site-used-in-many: "{} figures"
site-labs: Labs and scripts (labs.zip)
site-download: Download
site-note: Footnote {}
site-note-back: Back to the text
site-preview: Preview
site-go: Go there
site-search: Search
site-search-hint: Search for a term, a heading or any words. Spacing does not matter.
site-search-count: "Results: {}"
site-search-none: Nothing was found.
site-search-loading: Loading the search index…
site-search-failed: The search index could not be loaded. Check the connection and press Enter.
site-search-more: Show more
site-term: Term
site-error: The book has errors
site-live-busy: Building…
site-live-lost: The preview has lost its server
site-live-missing: There is no page at this address yet.
site-error-stale: Behind this is the last page that was built.
