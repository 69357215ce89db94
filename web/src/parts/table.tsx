// The table as it was read. Its columns can be given roles, and its cells typed over.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Form, Table } from "../protocol";
import { isAt, withEdit, withRole } from "../question";
import { TYPING_PAUSE } from "../store";
import { Controls, controlsAt, isNamedByFault, optionsOf, type Part } from "./controls";
import { Fold } from "./fold";

const ROWS_IN_VIEW = 50;

interface Shown extends Part {
  form: Form;
}

function RoleList({
  store,
  form,
  name,
  table,
}: Shown & { name: string; table?: Table }): JSX.Element {
  const { question } = store.work;
  const chosen = question.roles.find(({ column }) => column === name)?.role;
  const role = chosen ?? table?.roles[table.names.indexOf(name)] ?? "";
  const first = chosen ? [{ value: "", label: "as read" }] : [];
  if (!form.roles.some(({ value }) => value === role))
    first.push({ value: role, label: role || "no role" });
  const choose = (value: string): void =>
    store.ask(
      withRole(
        question,
        name,
        form.roles.find((choice) => choice.value === value),
        table,
      ),
    );
  return (
    <select
      aria-label={`Role of ${name}`}
      value={role}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {optionsOf([...first, ...form.roles])}
    </select>
  );
}

function Row({
  store,
  form,
  table,
  row,
}: Shown & { table: number; row: Table["rows"][0] }): JSX.Element {
  const { question } = store.work;
  const { names } = form.tables[table];
  const faulty = form.fault?.cell;
  const cells = Array.from({ length: Math.max(names.length, row.cells.length) }, (_, column) => {
    const [place, original] = [{ table, row: row.number, column }, row.cells[column] ?? ""];
    const edit = question.edits.find((other) => isAt(other, place));
    const isFaulty =
      faulty?.table === table &&
      faulty.row === row.number &&
      ["", names[column]].includes(faulty.column);
    return (
      <td key={column}>
        <input
          class={isFaulty ? "faulty" : edit && "edited"}
          aria-label={`Row ${row.number}, ${names[column] || `column ${column + 1}`}`}
          aria-invalid={isFaulty}
          aria-describedby={isFaulty ? "fault" : undefined}
          title={edit && `The file has “${original}”`}
          size={Math.min(Math.max(original.length, 4), 24)}
          autocomplete="off"
          spellcheck={false}
          value={edit?.text ?? original}
          onInput={(event) =>
            store.ask(
              withEdit(question, { ...place, text: event.currentTarget.value }, original),
              TYPING_PAUSE,
            )
          }
        />
      </td>
    );
  });
  return (
    <tr>
      <th scope="row">{row.number}</th>
      {cells}
    </tr>
  );
}

const bodyOf = ({ rows, headerRow }: Table): Table["rows"] =>
  rows.filter(({ number }) => number > headerRow);

function Grid({ store, form }: Shown): JSX.Element {
  // Where the user looks is no part of the question. A row's number outlasts rows that come and go.
  const [look, lookAt] = useState({ table: 0, row: 0 });
  const region = useRef<HTMLDivElement>(null);
  const faulty = form.fault?.cell;
  const isTyping = (): boolean => region.current?.contains(document.activeElement) ?? false;
  useLayoutEffect(() => {
    if (faulty && !isTyping()) lookAt(faulty);
  }, [faulty?.table, faulty?.row]);
  useLayoutEffect(() => {
    const cell = region.current?.querySelector(".faulty")?.closest("td");
    if (cell && !isTyping()) region.current?.scrollTo(cell.offsetLeft - 100, cell.offsetTop - 130);
  }, [look, faulty?.row]);

  const index = Math.min(look.table, form.tables.length - 1);
  const table = form.tables[index];
  const rows = bodyOf(table);
  const at = Math.max(
    rows.findIndex(({ number }) => number >= look.row),
    0,
  );
  const first = at - (at % ROWS_IN_VIEW);
  const turn = (label: string, to: number): JSX.Element => (
    <button disabled={!rows[to]} onClick={() => lookAt({ table: index, row: rows[to].number })}>
      {label}
    </button>
  );
  return (
    <>
      {form.tables.length > 1 && (
        <select
          aria-label="Table"
          value={index}
          onChange={(event) => lookAt({ table: event.currentTarget.selectedIndex, row: 0 })}
        >
          {optionsOf(form.tables.map(({ source }, i) => ({ value: String(i), label: source })))}
        </select>
      )}
      <div id="preview" ref={region} tabIndex={0} role="region" aria-label="The table's cells">
        <table>
          <caption>{table.source}</caption>
          <thead>
            <tr>
              <th scope="col">Row</th>
              {table.names.map((name, i) => (
                <th key={i} scope="col">
                  {name || `column ${i + 1}`}
                  {name && <RoleList store={store} form={form} name={name} table={table} />}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(first, first + ROWS_IN_VIEW).map((row) => (
              <Row key={row.number} store={store} form={form} table={index} row={row} />
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > ROWS_IN_VIEW && (
        <p class="buttons hint">
          {turn("Earlier rows", first - ROWS_IN_VIEW)}
          {turn("Later rows", first + ROWS_IN_VIEW)}
          {table.rowsNotShown > 0 &&
            `${table.rowsNotShown.toLocaleString("en")} more rows are read, and not shown.`}
        </p>
      )}
    </>
  );
}

export function Reading({ store }: Part): JSX.Element {
  const { form, work } = store;
  const names = work.files.filter(({ isPrior }) => !isPrior).map(({ name }) => name);
  const isCalledFor =
    form?.fault !== undefined ||
    isNamedByFault(store, "roles") ||
    controlsAt(store, ["reading"]).some(({ key }) => isNamedByFault(store, key));
  return (
    <Fold
      id="reading"
      title={`See or change ${names.length > 3 ? `${names.length} files` : names.join(", ")}`}
      isCalledFor={isCalledFor}
    >
      {form && form.tables.length > 0 && <Grid store={store} form={form} />}
      {work.question.edits.length > 0 && (
        <p class="buttons">
          <button onClick={() => store.ask({ ...work.question, edits: [] })}>
            Undo my changes to cells
          </button>
        </p>
      )}
      <div class="options">
        {form?.otherColumns.map((name) => (
          <label key={name}>
            Role of {name}
            <RoleList store={store} form={form} name={name} />
          </label>
        ))}
        <Controls store={store} place="reading" />
      </div>
    </Fold>
  );
}
