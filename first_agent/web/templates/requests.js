// Talking to the server.
const address = new URLSearchParams(location.search);
const byId = (id) => document.getElementById(id);
const problem = byId("problem");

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

// fetch cannot tell how much has been sent.
function upload(file, bar) {
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / (total || 1));
  request.open("POST", url("/upload", { name: file.name }));
  request.send(file);
  return new Promise((done) => {
    request.onloadend = () => {
      if (request.status === 200) return done(JSON.parse(request.responseText));
      problem.textContent = `${file.name}: ${request.responseText || problem.dataset.lost}`;
      done(null);
    };
  });
}

// A link would save the server's refusal as if it were the file.
async function download({ href, download }) {
  const fields = Object.fromEntries(new URL(href).searchParams);
  const isThere = await get("/file", { ...fields, check: 1 });
  if (isThere) Object.assign(document.createElement("a"), { href, download }).click();
}

