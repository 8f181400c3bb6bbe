// The server draws everything. This sends the forms, and changes only what the server has changed.
const address = new URLSearchParams(location.search);
const byId = (id) => document.getElementById(id);
const talk = byId("talk"), problem = byId("problem"), box = byId("ask").elements.text;
const sidebar = document.querySelector("nav");
const POLL_MS = 120, RETRY_MS = 1000, READING_MS = 1500;
let isWatching = false, isOutOfDate = false, isReading = false;

function url(path, more) {
  return `${path}?${new URLSearchParams({ ...Object.fromEntries(address), ...more })}`;
}

// The response if it is good, null if it was refused, and undefined if there was none.
async function get(path, more, options) {
  try {
    const response = await fetch(url(path, more), options);
    if (problem.textContent === problem.dataset.lost) problem.textContent = "";
    // The body is read here, because the connection can also break after the headers.
    if (response.ok) return new Response(await response.arrayBuffer());
    problem.textContent = await response.text();
    return null;
  } catch {
    problem.textContent = problem.dataset.lost;
  }
}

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
  const isAtEnd = innerHeight + scrollY >= document.documentElement.scrollHeight - 2;
  const waitedFor = talk.querySelector(".waiting");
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
  if (isNew || (isAtEnd && !isReading)) toEnd();
}

async function renewSidebar() {
  const response = await get("/list");
  const fresh = Object.assign(document.createElement("div"), { innerHTML: await response?.text() });
  if (response) morph(sidebar.firstElementChild, fresh);
}

async function attach(files) {
  const { most, tooBig } = byId("files").dataset;
  problem.textContent = "";
  for (const file of [...files]) {
    if (file.size > most) problem.textContent = `${file.name}: ${tooBig}`;
    const options = { method: "POST", body: file };
    const response = file.size > most ? null : await get("/upload", { name: file.name }, options);
    if (response) setDraft(`${box.value.trim()}\n${(await response.json()).line}\n`.trimStart());
  }
  byId("files").value = "";
  box.focus();
}

function showState(busy) {
  if (!busy && !byId("stop").hidden) problem.textContent = "";
  if (!busy && document.activeElement === byId("stop")) box.focus();
  byId("stop").hidden = !busy;
  byId("refuses").hidden = busy || !talk.querySelector(".waiting");
}

function toEnd() {
  scrollTo(0, document.documentElement.scrollHeight);
}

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

function setDraft(text) {
  box.value = text;
  sessionStorage.setItem("draft", text);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, button = event.submitter;
  const path = button?.getAttribute("formaction") || form.getAttribute("action");
  const fields = { c: address.get("c") || "", ...Object.fromEntries(new FormData(form, button)) };
  const isMessage = form.id === "ask" && path === "/ask";
  if (form.isSending || (isMessage && !box.value.trim())) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;

  problem.textContent = "";
  if (isMessage) setDraft(""); // at once, so that the next keys start the next message
  if (form.id === "ask") box.focus();
  form.isSending = true;
  const response = await get(path, {}, { method: "POST", body: JSON.stringify(fields) });
  const reply = await response?.json();
  form.isSending = Boolean(reply) && ["welcome", `wait-${fields.ticket}`].includes(form.id); // once

  if (!reply && isMessage) setDraft(fields.text + box.value);
  if (reply?.html) return void (form.querySelector("output").innerHTML = reply.html);
  if (reply && path === "/delete") {
    if (fields.c === address.get("c")) return location.assign(url("/", { c: "" }));
    return form.remove();
  }
  if (reply?.go && address.get("c") && reply.go !== address.get("c")) {
    return location.assign(url("/", { c: reply.go })); // a copy
  }
  if (reply?.go) {
    address.set("c", reply.go);
    history.replaceState(null, "", url("/"));
    byId("language").search = url("", { lang: byId("language").hreflang });
    box.focus({ preventScroll: true });
    isReading = false;
    toEnd();
  }
  if (address.get("c")) watch(); // after a refusal too, since this tab may be out of date
});

document.addEventListener("click", async (event) => {
  const { target } = event, link = target.closest("[data-origin]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault(); // its origin comes first, and has the link itself
    byId(link.dataset.origin).showPopover();
  }
  if (target.id === "attach") byId("files").click();
  if (!sidebar.contains(target)) sidebar.classList.toggle("open", target.id === "menu");
  if (!target.dataset.copy) return;
  await navigator.clipboard.writeText(target.dataset.copy);
  target.classList.add("done");
  setTimeout(() => target.classList.remove("done"), READING_MS);
});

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

byId("files")?.addEventListener("change", ({ target }) => attach(target.files));
for (const sign of byId("files") ? ["dragover", "dragleave", "drop"] : []) {
  addEventListener(sign, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", sign === "dragover");
    if (sign === "drop") attach(event.dataTransfer.files);
  });
}
box.addEventListener("input", () => {
  sessionStorage.setItem("draft", box.value);
  if (problem.textContent !== problem.dataset.lost) problem.textContent = "";
});
box.addEventListener("keydown", (event) => {
  // While Chinese is being typed, Enter belongs to the input method.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("ask").requestSubmit(byId("send"));
});

box.value ||= sessionStorage.getItem("draft") || "";
showState(Boolean(talk.querySelector("[aria-busy]")));
if (talk.querySelector("[aria-busy]")) watch();
if (!byId("welcome")) toEnd();
