// The server draws everything. This sends the forms, and puts what comes back in its place.
const address = new URLSearchParams(location.search);
const token = address.get("token"), c = address.get("c") || "";
const byId = (id) => document.getElementById(id);
const url = (path, more) => `${path}?${new URLSearchParams({ token, c, ...more })}`;
const box = byId("ask").elements.text;
const toEnd = () => scrollTo(0, document.body.scrollHeight);

async function get(address, options) {
  byId("problem").textContent = "";
  try {
    const response = await fetch(address, options);
    if (response.ok) return response;
    byId("problem").textContent = await response.text();
  } catch {
    byId("problem").textContent = byId("problem").dataset.lost;
  }
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, button = event.submitter;
  const path = button?.getAttribute("formaction") || form.getAttribute("action");
  const body = JSON.stringify({ c, ...Object.fromEntries(new FormData(form, button)) });
  if (form.inert) return;
  form.inert = true; // a second click would start a second conversation
  const reply = await (await get(url(path), { method: "POST", body }))?.json();
  if (reply?.go) {
    if (path === "/ask") sessionStorage.removeItem("draft");
    return location.assign(url("/", { c: reply.go }));
  }
  form.inert = false;
  (button || box).focus();
  if (reply?.html) form.querySelector("output").innerHTML = reply.html;
});

document.addEventListener("toggle", async ({ target }) => {
  const inside = target.dataset.step && target.open && target.querySelector("div");
  if (!inside || inside.innerHTML) return;
  const response = await get(url("/step", { step: target.dataset.step }));
  if (response) inside.innerHTML = await response.text();
}, true);

box.value = sessionStorage.getItem("draft") || "";
box.addEventListener("input", () => sessionStorage.setItem("draft", box.value));
box.addEventListener("keydown", (event) => {
  // While Chinese is being typed, Enter belongs to the input method.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("ask").requestSubmit(byId("send"));
});

if (byId("last")?.hasAttribute("data-busy")) {
  const updates = new EventSource(url("/events", { run: byId("last").dataset.busy }));
  let drawn = "";
  updates.onmessage = ({ data }) => {
    const { html, busy } = JSON.parse(data);
    const wasAtEnd = innerHeight + scrollY >= document.body.scrollHeight - 80;
    if (html !== drawn) byId("last").innerHTML = drawn = html;
    byId("stop").hidden = !busy;
    byId("send").hidden = busy;
    if (wasAtEnd) toEnd();
    if (!busy) updates.close();
  };
  updates.onerror = () => (byId("problem").textContent = byId("problem").dataset.lost);
}
toEnd();
