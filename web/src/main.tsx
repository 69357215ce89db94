import { render } from "preact";
import { Page } from "./parts/page";
import { exampleWork, workOfFiles } from "./sources";
import { Store } from "./store";
import "./style.css";

const store: Store = new Store(exampleWork("centor"), () =>
  render(<Page store={store} />, document.body),
);

document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  void store.open(workOfFiles(files));
};
window.onbeforeunload = (event) => {
  if (store.hasUnsavedWork) event.preventDefault();
};

store.start();
