// The message that is being written, with its files. Each conversation has its own.
const box = byId("ask").elements.text, attached = byId("attached");
const uploads = new Set();
const draftKey = () => `draft:${address.get("c") || ""}`;
const attachedFiles = () => [...attached.children].flatMap((chip) => chip.file || []);

function saveDraft() {
  sessionStorage.setItem(draftKey(), JSON.stringify({ text: box.value, files: attachedFiles() }));
}

function setDraft({ text, files }) {
  box.value = text;
  for (const chip of [...attached.children]) if (chip.file) chip.remove();
  for (const file of files) showAsSaved(addChip(file.name), file);
  saveDraft();
}

function addChip(name) {
  const chip = byId("chip").content.firstElementChild.cloneNode(true);
  chip.querySelector("span").textContent = name;
  chip.querySelector("button").onclick = () => {
    chip.remove();
    saveDraft();
    box.focus();
  };
  return attached.appendChild(chip);
}

function showAsSaved(chip, file) {
  chip.file = file;
  chip.querySelector("span").textContent = file.name;
  chip.querySelector("progress").remove();
}

function attach(files) {
  const { most, tooBig } = byId("files").dataset;
  problem.textContent = "";
  for (const file of files) {
    if (file.size > most) {
      problem.textContent = `${file.name}: ${tooBig}`;
      continue;
    }
    const chip = addChip(file.name);
    const sent = upload(file, chip.querySelector("progress")).then((saved) => {
      if (saved) showAsSaved(chip, saved);
      else chip.remove();
      uploads.delete(sent);
      saveDraft();
      return saved;
    });
    uploads.add(sent);
  }
  byId("files").value = "";
  box.focus();
}

// False if one of them failed, as the message would then go without its file.
async function uploadsHaveArrived() {
  while (uploads.size) if (!(await Promise.all(uploads)).every(Boolean)) return false;
  return true;
}

byId("files")?.addEventListener("change", ({ target }) => attach([...target.files]));
byId("attach")?.addEventListener("click", () => byId("files").click());
for (const sign of byId("files") ? ["dragover", "dragleave", "drop"] : []) {
  addEventListener(sign, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", sign === "dragover");
    if (sign === "drop") attach([...event.dataTransfer.files]);
  });
}
box.addEventListener("input", () => {
  saveDraft();
  if (problem.textContent !== problem.dataset.lost) problem.textContent = "";
});
box.addEventListener("keydown", (event) => {
  // While Chinese is being typed, Enter belongs to the input method.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("ask").requestSubmit(byId("send"));
});
setDraft(JSON.parse(sessionStorage.getItem(draftKey())) || { text: box.value, files: [] });

