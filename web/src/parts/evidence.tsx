import type { JSX } from "preact";
import { examples, exampleWork, pastedText, withPastedText, workOfFiles } from "../sources";
import { TYPING_PAUSE } from "../store";
import { WORK_ENDING } from "../work-file";
import { Controls, optionsOf, type Part } from "./controls";

const TABLE_ENDINGS = ".csv,.tsv,.txt,.xlsx,.xlsm,.dta,.sav,.zsav,.rm5,.zip";

interface FileButtonProps {
  id: string;
  label: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ id, label, multiple, onFiles }: FileButtonProps): JSX.Element {
  const take = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    // So that the same file can be chosen again, once it has been mended.
    input.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <label class="file">
      {label}
      <input
        id={id}
        type="file"
        multiple={multiple}
        accept={`${TABLE_ENDINGS},${WORK_ENDING}`}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}

export function Evidence({ store }: Part): JSX.Element {
  const { example } = store.work.origin;
  const choices = Object.entries(examples).map(([value, { label }]) => ({ value, label }));
  // Several lines take the place of the whole table, wherever the cursor is.
  const takeTable = (event: InputEvent): void => {
    if (!event.data || !/[\r\n]/.test(event.data.trim())) return;
    event.preventDefault();
    store.change(withPastedText(store.work, event.data.replace(/\r\n?/g, "\n")));
  };
  return (
    <section aria-labelledby="evidence-title">
      <h2 id="evidence-title">1. The evidence</h2>
      <select
        id="example"
        aria-label="Example"
        value={example ?? ""}
        onChange={(event) => store.change(exampleWork(event.currentTarget.value))}
      >
        <option value="" disabled>
          Try an example
        </option>
        {optionsOf(choices)}
      </select>
      <div class="either">
        <FileButton
          id="file"
          label="Open files"
          multiple
          onFiles={(files) => void store.open(workOfFiles(files))}
        />
        <textarea
          id="paste"
          aria-label="Paste cells, with their column names"
          placeholder="or paste cells"
          rows={store.work.origin.isPasted ? 4 : 1}
          spellcheck={false}
          autocomplete="off"
          value={pastedText(store.work)}
          onBeforeInput={takeTable}
          onInput={(event) =>
            store.change(withPastedText(store.work, event.currentTarget.value), TYPING_PAUSE)
          }
        />
      </div>
      <Controls store={store} place="files" />
    </section>
  );
}
