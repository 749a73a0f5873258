// Keeps the same text in view, and the same boxes unfolded, while the live preview changes a page.
// Ids cannot tell which text is the same: they follow from numbers and from the section around it.
const BLOCKS = "h1, h2, h3, h4, p, .equation, .picture, pre, tr, summary";
// What changes when something above is added or removed.
const NUMBERED = ".name, .heading-number, .equation-number, .katex-mathml, .ref:not(.term), .note-mark";

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches(NUMBERED)) return "";
  return node.matches("img") ? node.alt : [...node.childNodes].map(wordsOf).join("");
}

// A page has tens of thousands of elements. Each of the pieces `whole` counts as one block.
function blocksIn(element, whole) {
  if (element.matches(".piece")) return whole.has(element) ? [element] : [...element.querySelectorAll(BLOCKS)];
  const inner = [...element.children].flatMap((child) => blocksIn(child, whole));
  return element.matches(BLOCKS) ? [element, ...inner] : inner;
}

// Blocks in the pieces `unchanged` need not be read: their place in the piece names them.
function readBlocks(unchanged, whole) {
  const counts = new Map();
  return blocksIn(document.querySelector("main"), whole).map((element) => {
    const version = element.closest(".piece")?.dataset.version;
    counts.set(version, (counts.get(version) ?? 0) + 1);
    const key = unchanged.has(version) ? `${version} ${counts.get(version)}` : wordsOf(element);
    const box = element.closest("details");
    const hidden = (element.matches("summary") ? box.parentElement : element).closest("details:not([open])");
    const { top, bottom } = hidden ? {} : element.getBoundingClientRect();
    return { element, key, kind: element.tagName, box, open: box?.open, top, bottom };
  });
}

// Sets `twin` on the blocks that are the same, or were edited in place. This is Heckel's diff:
// texts that occur once pair off, and then so do the neighbours of pairs.
function pairBlocks(old, fresh) {
  const pair = (a, b) => ([a.twin, b.twin] = [b, a]);
  const [oldByKey, freshByKey] = [old, fresh].map((blocks) => {
    const byKey = new Map();
    blocks.forEach((block, index) => {
      byKey.set(block.key, byKey.has(block.key) ? null : block);
      Object.assign(block, { before: blocks[index - 1], after: blocks[index + 1] });
    });
    return byKey;
  });
  for (const [key, block] of oldByKey) if (block && freshByKey.get(key)) pair(block, freshByKey.get(key));
  for (const property of ["key", "kind"]) {
    for (const [side, blocks] of [["after", old], ["before", [...old].reverse()]]) {
      for (const block of blocks) {
        const [a, b] = [block[side], block.twin?.[side]];
        if (a && b && !a.twin && !b.twin && a[property] === b[property]) pair(a, b);
      }
    }
  }
}

function restoreFolds(fresh) {
  const open = new Map();
  for (const { box, twin, kind } of fresh) {
    if (!box) continue;
    // What a box holds says more than its title.
    if (twin?.box && (kind !== "SUMMARY" || !open.has(box))) open.set(box, twin.open);
    else if (!open.has(box)) open.set(box, false);
  }
  open.forEach((isOpen, box) => (box.open = isOpen));
}

// Holds still the highest text in view that has not itself been moved.
function restoreScroll(old) {
  const shifts = old.filter(({ twin, top, bottom }) => twin && bottom > 0 && top < innerHeight)
    .map(({ twin, top }) => twin.element.getBoundingClientRect().top - top);
  const median = [...shifts].sort((a, b) => a - b)[shifts.length >> 1] ?? 0;
  const isSteady = (shift, index) =>
    Math.abs(shift - shifts[index + 1]) < 1 && Math.abs(shift - median) < innerHeight / 2;
  scrollBy(0, shifts.find(isSteady) ?? median);
}

function isOutOfView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom <= 0 || top >= innerHeight;
}

// `unchanged` has the pieces that stay as they are, by their versions.
function keepingPlace(unchanged, change) {
  const whole = new Set([...unchanged.values()].filter(isOutOfView));
  const [old, atTop] = [readBlocks(unchanged, whole), scrollY === 0];
  change();
  const fresh = readBlocks(unchanged, whole);
  pairBlocks(old, fresh);
  restoreFolds(fresh);
  if (!atTop) restoreScroll(old);
}
