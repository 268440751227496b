// Importing a vault: sending a zip or a folder, and showing how far it has come.

import { listPages } from "./views.js";

const isHidden = (file) => file.webkitRelativePath.split("/").slice(1).some((name) => name.startsWith("."));

// One line that lists the files, and then their bytes. A file that cannot come in is only listed, to be reported.
function packed(files, endings) {
  const contents = files.map((file) => (endings.some((ending) => file.name.toLowerCase().endsWith(ending)) ? file : new Blob()));
  return new Blob([JSON.stringify(files.map((file, at) => [file.webkitRelativePath, contents[at].size])), "\n", ...contents]);
}

export function start(section) {
  const { vault, endings, most } = section.dataset;
  const [bar, report] = [section.querySelector("progress"), section.querySelector("[data-report]")];

  function progress(label, done = 0, steps = 1) {
    bar.parentElement.hidden = !label;
    for (const input of section.querySelectorAll("[type=file]")) input.disabled = Boolean(label);
    bar.previousElementSibling.textContent = label;
    bar.value = done / (steps || 1);
  }

  function finish({ report: html, message = "The import was cut off. The log says whether it came in." }) {
    progress("");
    if (html) report.innerHTML = html;
    else report.replaceChildren(Object.assign(document.createElement("p"), { className: "mistake", textContent: message }));
    listPages();
  }

  section.addEventListener("change", ({ target }) => {
    const [files, folder] = [[...target.files], target.webkitdirectory];
    target.value = "";
    if (!files.length) return;
    const name = folder ? files[0].webkitRelativePath.split("/")[0] : files[0].name;
    const body = folder ? packed(files.filter((file) => !isHidden(file)), endings.split(" ")) : files[0];
    if (body.size > most) return finish({ message: `${name} is over ${most / 2 ** 20} MB, the most that this notebook holds.` });
    // Unlike `fetch`, this tells how much has been sent.
    const request = new XMLHttpRequest();
    const news = () => JSON.parse(request.responseText.match(/\{.*\}(?=\s*$)/)?.[0] ?? "{}");
    request.open("POST", `${vault}?${new URLSearchParams({ name, folder: folder ? "yes" : "" })}`);
    request.setRequestHeader("accept", "application/json");
    request.upload.onprogress = ({ loaded, total }) => progress(`Sending ${name}…`, loaded, total);
    request.onprogress = () => request.responseText.endsWith("\n\n") && progress(`Importing ${name}…`, news().done, news().steps);
    request.onloadend = () => finish(news());
    report.replaceChildren();
    progress(`Sending ${name}…`);
    request.send(body);
  });
}
