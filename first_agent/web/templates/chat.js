// The server draws everything. This sends the forms, and changes only what the server has changed.
const talk = byId("talk"), sidebar = document.querySelector("nav");
const POLL_MS = 120, RETRY_MS = 1000, READING_MS = 1500, LIST_MS = 3000, HEADER_PX = 64;
let isWatching = false, isOutOfDate = false, isReading = false, listed = "", listings = 0;

// Makes `old` look like `fresh`. A node that stays keeps its selection, focus and scroll.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType === Node.TEXT_NODE) {
    if (fresh.data.startsWith(old.data)) old.appendData(fresh.data.slice(old.data.length));
    else old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || name === "open") continue; // only the reader folds
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const before = [...old.childNodes], after = [...fresh.childNodes];
  after.forEach((node, at) => (before[at] ? morph(before[at], node) : old.append(node)));
  before.slice(after.length).forEach((node) => node.remove());
}

function draw({ html, busy }) {
  const isFollowing = !isReading && scrollY >= placeToRead() - 2;
  const waitedFor = talk.querySelector(".waiting"), hadFocus = talk.contains(document.activeElement);
  const isPastTheTop = scrollY > topOfAnswer() + 2, wasAtEnd = scrollY >= endOfPage() - 2;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const turn of [...fresh.content.children]) {
    byId("welcome")?.remove();
    if (byId(turn.id)) morph(byId(turn.id), turn);
    else talk.append(turn);
  }
  // A click that was meant for the last action must not decide the next, which nobody has read.
  const waiting = talk.querySelector(".waiting"), isNew = waiting && waiting !== waitedFor;
  for (const button of isNew ? waiting.querySelectorAll(".verdict button") : []) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), READING_MS);
  }
  showState(busy);
  if (hadFocus && !talk.contains(document.activeElement)) box.focus({ preventScroll: true });
  if (isNew || (isFollowing && isPastTheTop && wasAtEnd)) scrollTo(0, endOfPage());
  else if (isFollowing && !isPastTheTop) scrollTo(0, placeToRead());
  const state = [busy, waiting?.id, talk.lastElementChild?.id].join();
  if (state !== listed) renewSidebar();
  listed = state;
}

async function renewSidebar() {
  const mine = ++listings, response = await get("/list", { q: byId("search").value });
  const fresh = Object.assign(document.createElement("div"), { innerHTML: await response?.text() });
  if (response && mine === listings) morph(byId("list"), fresh.firstElementChild);
}

function showState(busy) {
  if (!busy && !byId("stop").hidden) problem.textContent = "";
  if (!busy && document.activeElement === byId("stop")) box.focus();
  byId("stop").hidden = !busy;
  byId("refuses").hidden = busy || !talk.querySelector(".waiting");
}

const endOfPage = () => document.documentElement.scrollHeight - innerHeight;

function topOfAnswer() {
  const answer = talk.querySelector("article:last-child .answer");
  return answer ? scrollY + answer.getBoundingClientRect().top - HEADER_PX : Infinity;
}

// The end of the page, unless that would hide the start of the last answer.
const placeToRead = () => Math.min(endOfPage(), topOfAnswer());

// Short requests, not a stream: a browser has six connections for all tabs, and Stop needs one.
async function watch() {
  isOutOfDate = true;
  if (isWatching) return;
  isWatching = true;
  for (let busy = true; busy || isOutOfDate; ) {
    isOutOfDate = false;
    const run = [...talk.querySelectorAll("article")].at(-1)?.dataset.run || 1;
    const response = await get("/update", { run });
    const update = await response?.json();
    if (update) draw(update);
    busy = update ? update.busy : response === undefined;
    if (busy) await new Promise((wake) => setTimeout(wake, update ? POLL_MS : RETRY_MS));
  }
  isWatching = false;
  renewSidebar();
}

// The server does nothing for a request whose `once` it has seen.
async function post(form, path, fields) {
  form.once ||= crypto.getRandomValues(new Uint32Array(2)).join();
  const body = JSON.stringify({ c: address.get("c") || "", ...fields, once: form.once });
  return (await get(path, {}, { method: "POST", body }))?.json();
}

// An offered question takes the files, and leaves the text in the box.
async function ask(form, offered) {
  if (!(await uploadsHaveArrived())) return;
  const text = offered || box.value, files = attachedFiles();
  const message = [text.trim(), ...files.map((each) => each.line)].join("\n").trim();
  if (!message) return;
  setDraft({ text: offered ? box.value : "", files: [] }); // so the next keys start the next message
  const reply = await post(form, "/ask", { text: message });
  if (reply && !offered) form.once = ""; // the same words may well be sent again
  if (!reply) setDraft({ text: (offered ? "" : text) + box.value, files: [...files, ...attachedFiles()] });
  return reply;
}

function goTo(name) {
  if (address.get("c") && name !== address.get("c")) return location.assign(url("/", { c: name }));
  sessionStorage.removeItem(draftKey());
  address.set("c", name);
  saveDraft();
  history.replaceState(null, "", url("/"));
  byId("language").search = url("", { lang: byId("language").hreflang });
  box.focus({ preventScroll: true });
  isReading = false;
  scrollTo(0, endOfPage());
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, button = event.submitter;
  const path = button?.getAttribute("formaction") || form.getAttribute("action");
  const fields = Object.fromEntries(new FormData(form, button));
  if (form.isSending && path !== "/stop") return;
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;

  problem.textContent = "";
  if (form.id === "ask") box.focus();
  form.isSending = true;
  const reply = await (path === "/ask" ? ask(form, button?.value) : post(form, path, fields));
  form.isSending = Boolean(reply) && form.id === "welcome"; // one question starts one conversation

  if (reply?.html) return void (form.querySelector("output").innerHTML = reply.html);
  if (sidebar.contains(form)) {
    if (reply && path === "/delete" && fields.c === address.get("c")) location.assign(url("/", { c: "" }));
    form.parentElement.open = !reply;
    return renewSidebar();
  }
  if (reply?.go) goTo(reply.go);
  if (address.get("c")) watch(); // after a refusal too, since this tab may be out of date
});

document.addEventListener("click", async (event) => {
  const { target } = event, link = target.closest("[data-origin], a[download]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault(); // a link that no result gave opens its warning, which has the link
    if (link.download) download(link);
    else byId(link.dataset.origin).showPopover();
  }
  if (event.detail > 1 && target.form && target.type === "submit") event.preventDefault();
  if (!sidebar.contains(target)) showSidebar(target.id === "menu");
  const text = target.matches(".copy") ? target.closest(".code").lastElementChild.textContent : target.dataset.copy;
  if (!text) return;
  await navigator.clipboard.writeText(text);
  target.classList.add("done");
  setTimeout(() => target.classList.remove("done"), READING_MS);
});

function showSidebar(isOpen) {
  if (!isOpen && sidebar.classList.contains("open")) box.focus({ preventScroll: true });
  sidebar.classList.toggle("open", isOpen);
}

addEventListener("keydown", ({ key }) => key === "Escape" && showSidebar(false));
byId("search").addEventListener("input", () => {
  address.delete("skip");
  renewSidebar();
});
setInterval(() => sidebar.querySelector("[data-running]") && renewSidebar(), LIST_MS);

document.addEventListener("toggle", async ({ target }) => {
  const { load, ...more } = target.dataset;
  const inside = load && target.open && target.querySelector("div");
  if (!inside || inside.innerHTML) return;
  const response = await get(load, more);
  if (response) inside.innerHTML = await response.text();
}, true);

// The page follows a growing answer, but not while someone is reading what came before it.
addEventListener("wheel", ({ deltaY }) => (isReading = deltaY < 0));
for (const sign of ["pointerdown", "keydown"]) talk.addEventListener(sign, () => (isReading = true));
talk.addEventListener("pointermove", ({ target, movementX, movementY }) => {
  if ((movementX || movementY) && target.closest(".step")) isReading = true;
});

history.scrollRestoration = "manual";
box.focus({ preventScroll: true });
showState(Boolean(talk.querySelector("[aria-busy]")));
if (talk.querySelector("[aria-busy]")) watch();
if (!byId("welcome")) scrollTo(0, placeToRead());
