// The live preview. `jopan serve` adds it to the pages that it sends; built sites never have it.
let shown = JSON.parse(document.currentScript.dataset.state);
let latest = shown;
let updating = false;
let ahead = ""; // The site to come, if this page of it has been sent already.
let socket;
let noticed = { text: "" };
const pageOf = (url) => decodeURIComponent(url.pathname.slice(1)) || "index.html";
let page = pageOf(location); // Its name in the latest site.
const NOTICE_AFTER_MS = 400; // A quick build says nothing.
const PIECE = /(<section class="piece" data-version="(\w+)"[^>]*>).*?<\/section><!--\/piece-->/gs;
// What the reader or the site's script has set, and the new HTML knows nothing of.
const READERS_OWN = new Set(["open", "tabindex"]);

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !READERS_OWN.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

const versionOf = (node) => node.dataset?.version;
const nameOf = (node) => versionOf(node) ?? node.id;
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const same = (a, b) => (versionOf(a) ? versionOf(a) === versionOf(b) : a.isEqualNode(b));
const alike = (a, b) => a.nodeName === b.nodeName && a.className === b.className;

// Makes `old` like `fresh`, touching little, so that scrolling and unfolded boxes stay.
function morph(old, fresh) {
  copyAttributes(old, fresh);
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  let end = null;
  while (had.length && wanted.length && same(had.at(-1), wanted.at(-1))) {
    end = had.pop();
    wanted.pop();
  }
  for (const node of wanted) {
    const at = counterpart(node, had, wanted);
    if (at < 0) {
      old.insertBefore(node, had[0] ?? end);
      continue;
    }
    had.splice(0, at).forEach((gone) => gone.remove());
    const kept = had.shift();
    if (same(kept, node)) continue;
    if (isElement(node)) morph(kept, node);
    else kept.data = node.data;
  }
  had.forEach((gone) => gone.remove());
}

// Returns which of the old nodes is to become `node`, or -1 if it is new.
function counterpart(node, had, wanted) {
  if (!isElement(node)) return had[0]?.nodeType === node.nodeType ? 0 : -1;
  const named = nameOf(node) ? had.findIndex((each) => nameOf(each) === nameOf(node)) : -1;
  if (named >= 0 && had[named].nodeName === node.nodeName) return named;
  const next = had.findIndex(isElement);
  if (next < 0 || !alike(had[next], node)) return -1;
  const comesLater = nameOf(had[next]) && wanted.some((each) => nameOf(each) === nameOf(had[next]));
  return comesLater ? -1 : next;
}

const piecesOf = (page) => [...page.getElementsByClassName("piece")];
const shownPieces = () => new Map(piecesOf(document).map((piece) => [versionOf(piece), piece]));

// The server then sends this page ahead of the rest of each site, without the pieces that it has.
function report() {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ page, pieces: [...shownPieces().keys()] }));
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function patch(fresh) {
  const pieces = shownPieces();
  const wanted = new Set(piecesOf(fresh).map(versionOf));
  const unchanged = new Map([...pieces].filter(([version]) => wanted.has(version)));
  const [layout, freshLayout] = [document, fresh].map((page) => page.querySelector(".layout"));
  if (!layout || !freshLayout) return location.reload();
  document.title = fresh.title;
  keepingPlace(unchanged, () => {
    morph(layout, freshLayout);
    for (const piece of piecesOf(document)) { // Those that have changed places.
      const whole = pieces.get(versionOf(piece));
      if (whole && whole !== piece) piece.replaceWith(whole);
    }
  });
  report();
}

function patchAhead(sent) {
  if (updating || sent.page !== page) return;
  const [fresh, pieces] = [parse(sent.html), shownPieces()];
  // The page may have changed since its last report.
  if (piecesOf(fresh).some((piece) => !("place" in piece.dataset || pieces.has(versionOf(piece))))) return;
  patch(fresh);
  ahead = sent.coming;
}

function restyle(name, version) {
  const old = [...document.querySelectorAll(`link[href*="${name}"]`)];
  const link = old.at(-1)?.cloneNode();
  if (!link) return;
  link.href = `/${name}?${version}`;
  link.onload = () => old.forEach((each) => each.remove());
  old.at(-1).after(link);
}

async function update(state) {
  if (ahead !== state.site) {
    const response = await fetch(`/${page.split("/").map(encodeURIComponent).join("/")}`);
    if (response.redirected) return location.replace(response.url); // This page is no more.
    if (page !== pageOf(location)) history.replaceState(null, "", response.url);
    const [html, pieces] = [await response.text(), shownPieces()];
    // Most of a page is sections that it has already. Leaving them out spares parsing them.
    const emptied = (all, opening, version) => (pieces.has(version) ? `${opening}</section><!--/piece-->` : all);
    patch(parse(html.replace(PIECE, emptied)));
  }
  // Only the text and the styles can be replaced in place. A reload keeps the place just found.
  if (state.frame !== shown.frame) return location.reload();
  document.dispatchEvent(new Event("jopan-updated"));
  // New fonts make the browser lay out the whole page, so the text is painted first.
  const changed = Object.entries(state.assets).filter(([name, now]) => now !== shown.assets[name]);
  requestAnimationFrame(() => setTimeout(() => changed.forEach((asset) => restyle(...asset))));
}

async function catchUp() {
  if (updating) return;
  updating = true;
  try {
    while (shown.site !== latest.site) {
      const state = latest;
      await update(state);
      shown = state;
    }
  } finally {
    updating = false;
  }
}

const part = (tag, textContent, style) => Object.assign(document.createElement(tag), { textContent, style });

function showNotice(text) {
  if (noticed.text === text) return;
  clearTimeout(noticed.timer);
  document.getElementById("live--notice")?.remove();
  noticed = { text, timer: text && setTimeout(addNotice, NOTICE_AFTER_MS, text) };
}

function addNotice(text) {
  const notice = part("div", text, `position: fixed; top: 4rem; right: 1rem; z-index: 9; padding: 0.3rem 0.9rem;
    border-radius: 1rem; background: #33383f; color: #fff; font: 14px/1.6 system-ui, var(--sans, sans-serif)`);
  document.body.append(Object.assign(notice, { id: "live--notice", role: "status" }));
}

function showErrors({ errors, words }) {
  document.getElementById("live--errors")?.remove();
  if (!errors.length) return;
  const panel = part("div", "", `position: fixed; inset: auto 1rem 1rem; z-index: 9; max-width: 60rem;
    max-height: 55vh; margin: auto; padding: 1rem 1.25rem; overflow: auto; border-left: 4px solid #ff8a80;
    border-radius: 0.5rem; background: #2a1517; box-shadow: 0 0.5rem 2rem #0008; color: #fbe9e7;
    font: 14px/1.6 system-ui, var(--sans, sans-serif)`);
  Object.assign(panel, { id: "live--errors", role: "alert", tabIndex: 0 });
  panel.append(part("b", words["site-error"], "font-family: inherit; color: #ff8a80"));
  if (document.querySelector(".layout")) panel.append(" ", part("span", words["site-error-stale"], "opacity: 0.8"));
  const style = `margin: 0.6rem 0 0; padding: 0; background: none; white-space: pre-wrap;
    font: 13px/1.6 ui-monospace, var(--mono, monospace)`;
  panel.append(...errors.map((error) => part("pre", error, style)));
  document.body.append(panel);
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/.live`);
  socket.onopen = report;
  socket.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    if (state.coming) return patchAhead(state);
    if (state.site !== latest.site) page = state.renamed[page] ?? page;
    latest = state;
    showErrors(state);
    showNotice(state.busy ? state.words["site-live-busy"] : "");
    catchUp();
  };
  socket.onclose = () => {
    showNotice(latest.words["site-live-lost"]);
    setTimeout(connect, 1000);
  };
}

document.getElementById("live--waiting")?.append(
  part("p", shown.words["site-live-missing"], "margin: 20vh 1rem; font: 1.1rem system-ui; text-align: center"));
connect();
