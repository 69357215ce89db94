import { Analysis } from "./analysis";
import { byId, download, field } from "./dom";
import { examples, fromFile, fromText } from "./sources";
import "./style.css";

const analysis = new Analysis();
let file: File | undefined;

/** The counts of one setting must not carry over to another test. */
function start(name: string, threshold = analysis.setting.threshold, audit?: number[]): void {
  analysis.clear();
  analysis.sheet = "";
  analysis.setting.fill(threshold, audit);
  byId("source").textContent = name;
  byId("sheet-choice").hidden = true;
  file = undefined;
}

function openExample(): Promise<void> {
  const name = field("example").value;
  const { text, threshold, audit } = examples[name];
  start(`${name}.csv`, threshold, audit);
  return analysis.attempt(async () => analysis.read(await fromText(`${name}.csv`, text)));
}

function openFile(chosen: File | undefined): void {
  if (!chosen) return;
  start(chosen.name);
  file = chosen;
  field("example").value = field("file").value = "";
  void analysis.attempt(async () => {
    const tables = await fromFile(chosen, field("encoding").value);
    if (file !== chosen) return;
    const sheets = byId<HTMLSelectElement>("sheet");
    sheets.replaceChildren(...[...tables.keys()].map((name) => new Option(name, name)));
    byId("sheet-choice").hidden = tables.size < 2;
    const openSheet = (): Promise<void> => {
      analysis.clear();
      analysis.sheet = sheets.value;
      return analysis.read(tables.get(sheets.value));
    };
    sheets.onchange = openSheet;
    await openSheet();
  });
}

field("example").onchange = openExample;
field("file").onchange = () => openFile(field("file").files?.[0]);
field("encoding").onchange = () => openFile(file);
field("paste").oninput = () => {
  const text = field("paste").value;
  start("pasted cells");
  field("example").value = "";
  if (text.trim())
    void analysis.attempt(async () => analysis.read(await fromText("pasted.txt", text)));
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
};

for (const id of ["event", "where", "percent"]) field(id).onchange = () => analysis.read();
for (const id of ["prior", "compare"]) field(id).onchange = () => analysis.update();

const tabs = byId("views").querySelectorAll("button");
for (const tab of tabs) {
  tab.onclick = () => {
    for (const other of tabs) other.ariaPressed = String(other === tab);
    analysis.view = tab.value;
    return analysis.showView();
  };
}

byId("cancel").onclick = () => {
  analysis.cancel();
  byId("fault").textContent = "Cancelled. Change a control or choose a view to start again.";
};
byId("save-report").onclick = () =>
  analysis.withReport(({ page }) => download("report.html", "text/html", page));
byId("save-table").onclick = () =>
  analysis.withReport(({ csv }) => download("results.csv", "text/csv", "\uFEFF" + csv));
for (const id of ["command", "r-code"]) {
  byId(`copy-${id}`).onclick = () => navigator.clipboard.writeText(byId(id).textContent ?? "");
}

void openExample();
